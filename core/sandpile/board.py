"""Pickles of version 1.0 name this module. Code imports `core.sandpile.model.board`."""

from core.sandpile.model.board import Board as Board
