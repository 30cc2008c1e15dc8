"""An MP4 in the H.264 form that every player takes."""

from collections.abc import Iterable
from typing import BinaryIO

import av
import numpy as np

from core.base.errors import SandsawError
from core.sandpile.films.camera import Camera
from core.sandpile.model.checks import Counts
from core.sandpile.pictures.raster import on_white

_BT601 = 6  # the colour matrix that frames are converted by; players guess another for large ones


def write_video(stream: BinaryIO, camera: Camera, frames: Iterable[Counts], rate: int) -> None:
    """Sides must be even, so an odd one repeats its last pixel."""
    width, height = camera.framed.size
    padding = (0, height % 2), (0, width % 2), (0, 0)
    try:
        with av.open(stream, "w", "mp4") as container:
            video = container.add_stream("h264", rate, {"crf": "16", "preset": "fast"})
            video.width, video.height = width + width % 2, height + height % 2
            video.pix_fmt, video.codec_context.colorspace = "yuv420p", _BT601
            for heights in frames:
                pixels = np.pad(np.asarray(on_white(camera.smooth(heights))), padding, "edge")
                container.mux(video.encode(av.VideoFrame.from_ndarray(pixels, "rgb24")))
            container.mux(video.encode(None))
    except av.FFmpegError as error:
        raise SandsawError(f"The MP4 cannot be written: {error.strerror}.") from error
