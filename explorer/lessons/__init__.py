"""Lessons: documents whose scenes have titles, captions and stops."""
