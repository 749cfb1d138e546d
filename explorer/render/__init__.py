"""Pictures drawn with a QPainter: the same code serves the window and every export."""
