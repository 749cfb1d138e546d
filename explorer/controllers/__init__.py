"""The state of a running window, and the work that it hands to other threads."""
