"""The window, and what both tabs share."""
