"""Pictures as data: marks, plots, controls and the text of numbers."""
