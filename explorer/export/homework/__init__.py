"""Homework: a method's questions laid out for paper and pencil, and their answers."""
