"""A lesson or a run as one HTML file: words as text, and pictures painted as in any export."""
