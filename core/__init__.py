"""The model behind Sandsaw."""
