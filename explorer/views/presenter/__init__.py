"""Giving a lecture: the presenter's screen, and the bar and the editor of a lesson."""
