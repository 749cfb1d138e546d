"""The document, its fits, and the pictures and words for each step. No widgets."""
