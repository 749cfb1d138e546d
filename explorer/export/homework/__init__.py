"""Homework: AdaBoost problems for paper and pencil, and their worked answers."""
