"""Widgets. They draw the model and send it edits; they calculate nothing."""
