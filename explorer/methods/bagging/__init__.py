"""One tree, Bagging and the forest on the canvas, for classes and for numbers."""
