"""Ensemble methods on arrays, written to be read beside the formulas."""
