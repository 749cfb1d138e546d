"""Gradient boosting on the canvas: its settings, pseudocode and words."""
