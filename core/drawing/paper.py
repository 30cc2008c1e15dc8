"""Paper sizes. This module loads nothing heavy, since the commands' help needs it."""

import reprlib

from core.base.errors import SandsawError

MM_PER_INCH = 25.4
_LONGEST_PDF_MM = 5080  # the 200 inches that readers allow

PAPERS = {
    "A5": 148 + 210j,
    "A4": 210 + 297j,
    "A3": 297 + 420j,
    "A2": 420 + 594j,
    "A1": 594 + 841j,
    "A0": 841 + 1189j,
    "Letter": 215.9 + 279.4j,
    "Legal": 215.9 + 355.6j,
    "Tabloid": 279.4 + 431.8j,
}
"""Width and height in millimetres, upright."""


def paper_named(name: object) -> complex:
    if not isinstance(name, str) or name.title() not in PAPERS:
        raise SandsawError(
            f"There is no paper {reprlib.repr(name)}. Choose from {', '.join(PAPERS)}."
        )
    return PAPERS[name.title()]


def orientations(paper: complex) -> tuple[complex, complex]:
    return paper, complex(paper.imag, paper.real)


def fitting(size: complex, room: complex) -> float:
    """The most that `size` can be scaled by within `room`."""
    return min(room.real / size.real, room.imag / size.imag)


def check_pdf_page(page: complex) -> None:
    if max(page.real, page.imag) > _LONGEST_PDF_MM:
        raise SandsawError(f"A PDF page is up to {_LONGEST_PDF_MM:,} mm long. Write an SVG.")
