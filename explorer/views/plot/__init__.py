"""The widgets that show plots, and what the mouse does on them."""
