"""Ensemble Explorer: the window, the command line and their files."""
