"""What the user has made, as immutable values, and the edits to it."""
