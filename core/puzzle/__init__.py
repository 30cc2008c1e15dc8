"""Puzzles. Each folder imports only from those on later lines; start reading at `model`.

workspace
assembly  making  printing
formats
play  diagnosis
search
model
"""
