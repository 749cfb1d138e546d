"""AdaBoost on the canvas: its fit, pictures, words and inspectors."""
