"""The side panels and the step card."""
