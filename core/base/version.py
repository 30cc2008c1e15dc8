"""The version of Sandsaw."""

VERSION = "2.0.0"
