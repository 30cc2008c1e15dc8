"""An MP4 in the H.264 form that every player takes."""

from collections.abc import Iterable
from typing import BinaryIO

import av
import numpy as np
from av.container import OutputContainer

from core.base.errors import SandsawError
from core.sandpile.films.camera import Camera
from core.sandpile.model.checks import Counts
from core.sandpile.pictures import on_white

# As H.273 numbers them. Players guess what is not tagged, and guess by the size of the film.
_BT709, _SRGB_CURVE, _LIMITED_RANGE = 1, 13, 1


def write_video(stream: BinaryIO, camera: Camera, frames: Iterable[Counts], rate: int) -> None:
    """Sides must be even, so an odd one repeats its last pixel."""
    width, height = camera.framed.size
    padding = (0, height % 2), (0, width % 2), (0, 0)
    try:
        with _index_first(stream) as container:
            video = container.add_stream("h264", rate, {"crf": "16", "preset": "fast"})
            video.width, video.height = width + width % 2, height + height % 2
            video.pix_fmt, codec = "yuv420p", video.codec_context
            codec.colorspace = codec.color_primaries = _BT709
            codec.color_trc, codec.color_range = _SRGB_CURVE, _LIMITED_RANGE
            for heights in frames:
                pixels = np.pad(np.asarray(on_white(camera.smooth(heights))), padding, "edge")
                frame = av.VideoFrame.from_ndarray(pixels, "rgb24").reformat(
                    format=video.pix_fmt, dst_colorspace="ITU709", dst_color_range="MPEG"
                )
                container.mux(video.encode(frame))
            container.mux(video.encode(None))
    except av.FFmpegError as error:
        raise SandsawError(f"The MP4 cannot be written: {error.strerror}.") from error


def _index_first(stream: BinaryIO) -> OutputContainer:
    """So that the film plays before all of it has arrived."""
    if stream.readable():  # FFmpeg moves the index by reading the file back, by its name
        return av.open(stream.name, "w", "mp4", {"movflags": "faststart"})
    return av.open(stream, "w", "mp4", {"movflags": "frag_keyframe+empty_moov"})
