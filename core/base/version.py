"""The version of Sandsaw."""

VERSION = "1.0.0"
