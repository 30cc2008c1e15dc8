"""The window. `app` starts it and `window` holds the two tabs; each folder is a layer below."""
