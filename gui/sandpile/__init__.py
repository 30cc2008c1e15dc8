"""The Sandpile tab."""
