"""Icons, help and examples, read through importlib.resources."""
