"""Figures, animations and tables, drawn by the code that draws the window."""
