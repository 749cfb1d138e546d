"""The dialogs: files, importing, exporting and help."""
