"""Buttons, fields and the bars that are made of them."""
