"""Every action of the window, one menu to a module."""
