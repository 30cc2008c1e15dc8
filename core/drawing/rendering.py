"""A sheet as pixels or as PDF, by Matplotlib's renderers, which need neither Qt nor a display."""

import threading
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
from PIL import Image

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.base.version import VERSION
from core.drawing.bitmaps import opened
from core.drawing.fonts import lettered, usual_font
from core.drawing.geometry import Trace, angle_of, rectangle, traced, turning
from core.drawing.items import Bitmap, Path, Polygons, Sheet, Stamps, Style, Text
from core.drawing.paper import MM_PER_INCH, check_pdf_page
from core.drawing.walking import Place, channels, flattened

if TYPE_CHECKING:
    from matplotlib.backend_bases import RendererBase
    from matplotlib.path import Path as Outline

MOST_PIXELS = 2**28

settings_lock = threading.Lock()
"""Matplotlib's settings are global."""

_POINTS_PER_INCH, _PDF_BITMAP_DPI = 72, 300


def sheet_image(
    sheet: Sheet, scale: float, size: tuple[int, int], progress: Progress = no_progress
) -> Image.Image:
    """As RGBA, `scale` pixels to a unit."""
    from matplotlib.backends.backend_agg import RendererAgg

    if size[0] * size[1] > MOST_PIXELS:
        raise SandsawError(f"A picture such as this has up to {MOST_PIXELS:,} pixels.")
    renderer: Any = RendererAgg(*size, _POINTS_PER_INCH)  # type: ignore[no-untyped-call]
    _Pen(renderer, size[1], in_pixels=True).draw(sheet, scale, progress)
    return Image.fromarray(np.asarray(renderer.buffer_rgba()))


def write_pdf(sheet: Sheet, stream: BinaryIO, progress: Progress) -> None:
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfFile, RendererPdf

    check_pdf_page(sheet.size * sheet.millimetres)
    inches = sheet.size * sheet.millimetres / MM_PER_INCH
    about = {"Title": sheet.title, "Creator": f"Sandsaw {VERSION}", "CreationDate": None}
    # Journals refuse fonts of Type 3.
    with settings_lock, rc_context({"pdf.fonttype": 42, "pdf.use14corefonts": False}):
        file: Any = PdfFile(stream, about)  # type: ignore[no-untyped-call]
        file.newPage(inches.real, inches.imag)
        renderer: Any = RendererPdf(file, _PDF_BITMAP_DPI, inches.imag, inches.real)  # type: ignore[no-untyped-call]
        scale = sheet.millimetres / MM_PER_INCH * _POINTS_PER_INCH
        _Pen(renderer, sheet.size.imag * scale, in_pixels=False).draw(sheet, scale, progress)
        renderer.finalize()
        file.finalize()
        file.close()


class _Pen:
    """A renderer's y runs up from the foot of the page, which is `height` below its top."""

    def __init__(self, renderer: "RendererBase", height: float, *, in_pixels: bool) -> None:
        from matplotlib.transforms import Affine2D

        self._unmoved = Affine2D()
        self._renderer, self._height, self._in_pixels = renderer, height, in_pixels

    def draw(self, sheet: Sheet, scale: float, progress: Progress) -> None:
        ground = Path([rectangle(-sheet.size, 3 * sheet.size)], Style("", sheet.background))
        for items in [ground] * bool(sheet.background), sheet.items:
            flat = flattened(items, Place(0j, scale), in_pixels=self._in_pixels, progress=progress)
            for item, place in flat:
                if isinstance(item, Text):
                    self._text(item, place.inner(item.centre, item.size * turning(item.angle)))
                elif isinstance(item, Bitmap):
                    self._bitmap(item, place)
                else:
                    self._shapes(item, place)

    def _shapes(self, item: Path | Polygons | Stamps, place: Place) -> None:
        style, zoom = item.style, abs(place.factor)
        fill, stroke = map(tuple, (channels([style.fill, style.stroke]) / 255).tolist())
        pen = self._renderer.new_gc()
        pen.set_foreground(stroke, isRGBA=True)
        pen.set_linewidth(style.width_at(zoom * self._in_pixels) * zoom * bool(style.stroke))
        pen.set_capstyle("projecting")
        pen.set_snap(False)
        for trace in traced(item):
            outline = self._outline(trace, place)
            self._renderer.draw_path(pen, outline, self._unmoved, fill if style.fill else None)

    def _text(self, text: Text, place: Place) -> None:
        from matplotlib.font_manager import FontProperties

        letters, style = lettered(text.text, text.is_bold), text.style
        if style.stroke:
            halo = Style("", stroke=style.stroke, width=style.width / text.size)
            self._shapes(Path(letters.curves, halo), place)
        if self._in_pixels or text.is_outline or not letters.is_usual:
            self._shapes(Path(letters.curves, Style("", style.fill)), place)
            return
        start, pen = place.origin + place.factor * letters.start, self._renderer.new_gc()
        pen.set_foreground(style.fill)
        font = FontProperties(fname=usual_font(text.is_bold), size=abs(place.factor))
        x, y = start.real, self._height - start.imag
        self._renderer.draw_text(pen, x, y, text.text, font, -angle_of(place.factor))

    def _bitmap(self, bitmap: Bitmap, place: Place) -> None:
        """It is brought to the renderer's own pixels first."""
        from matplotlib.transforms import TransformedPath

        pen, image = self._renderer.new_gc(), opened(bitmap).convert("RGBA")
        own = place.inner(bitmap.origin, turning(bitmap.angle))
        rim = own.of(np.array(rectangle(0j, bitmap.size)))
        if bitmap.clip:
            (trace,) = traced(Path([bitmap.clip], Style("")))
            pen.set_clip_path(TransformedPath(self._outline(trace, place), self._unmoved))
            rim = place.of(trace[0])
        zoom = self._renderer.get_image_magnification()
        left, top, right, bottom = (
            round(end(part) * zoom) for end in (np.min, np.max) for part in (rim.real, rim.imag)
        )
        start = (complex(left, top) / zoom - own.origin) / own.factor
        step = 1 / zoom / own.factor
        across, down = image.width / bitmap.size.real, image.height / bitmap.size.imag
        matrix = [across * each for each in (step.real, -step.imag, start.real)]
        matrix += [down * each for each in (step.imag, step.real, start.imag)]
        how = Image.Resampling["BICUBIC" if isinstance(bitmap.image, bytes) else "NEAREST"]
        size = max(right - left, 1), max(bottom - top, 1)
        pixels = np.asarray(image.transform(size, Image.Transform.AFFINE, matrix, how))[::-1]
        self._renderer.draw_image(pen, left / zoom, self._height - bottom / zoom, pixels)

    def _outline(self, trace: Trace, place: Place) -> "Outline":
        from matplotlib.path import Path as Outline

        points = place.of(trace[0])
        outline = Outline(np.c_[points.real, self._height - points.imag], trace[1])
        outline.should_simplify = False
        return outline
