"""AdaBoost.R2 on the canvas: its fit, pictures, words and the weighted median."""
