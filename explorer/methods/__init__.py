"""Each method: its settings, its fit, and the picture and words for each step."""
