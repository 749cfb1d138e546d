"""The dialogs that export figures and homework."""
