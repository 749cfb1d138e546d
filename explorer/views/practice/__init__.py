"""Practise: the page on which a student does each step, and the app checks it."""
