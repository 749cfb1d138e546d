"""What stands in each part of the window, whichever method is on the canvas."""
