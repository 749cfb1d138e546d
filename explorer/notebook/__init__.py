"""What stands behind `explorer.show`, `explorer.figure` and `explorer.trace`."""
