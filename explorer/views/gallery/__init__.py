"""The gallery: examples and lessons, chosen by their pictures."""
