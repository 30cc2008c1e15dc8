"""Carries out the fix that a finding offers."""

from dataclasses import replace

from core.puzzle.diagnosis.findings import Fix
from core.puzzle.pieces import PieceSet, with_sides, written_sides


def apply_fix(pieces: PieceSet, fix: Fix) -> PieceSet:
    """A new set in which the mended pieces are new mappings. Order, lines and rows stay."""
    written = _border_as_written(pieces) if fix.value is None else fix.value
    mended = list(pieces.pieces)
    tops, rights, bottoms, lefts = columns = [list(column) for column in pieces.columns]
    for piece, side in fix.targets:
        mended[piece] = with_sides(mended[piece], {side: written})
        columns[side][piece] = fix.value
    return replace(pieces, pieces=tuple(mended), columns=(tops, rights, bottoms, lefts))


def _border_as_written(pieces: PieceSet) -> object:
    """False, or None in a set that writes its borders so."""
    for side, column in enumerate(pieces.columns):
        if None in column:
            return written_sides(pieces.pieces[column.index(None)])[side]
    return False
