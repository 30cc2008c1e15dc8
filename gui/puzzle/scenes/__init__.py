"""Where the pieces lie on screen, and what their faces show. Start at `scene`.

`arranging` makes the scenes of a set, and `table` those of a game. Nothing here paints.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.puzzle.scenes.arranging import assembled_scene, shuffled_scene
    from gui.puzzle.scenes.cache import SceneCache
    from gui.puzzle.scenes.look import Colours, PictureLook, PieceLook, look_of
    from gui.puzzle.scenes.motion import FEW, Motion
    from gui.puzzle.scenes.paths import centred_path, placing, seam_path
    from gui.puzzle.scenes.photo import (
        Photo,
        cell_picture,
        encoded,
        fitted_size,
        is_photo,
        photo_filter,
        photo_of,
        read_photo,
        resized,
        used_part,
    )
    from gui.puzzle.scenes.scene import (
        TRAY_PADDING,
        Indexes,
        Poses,
        PuzzleScene,
        Slot,
        SlotGrid,
        clamped,
        grown,
    )
    from gui.puzzle.scenes.table import TableScene, table_scene
else:
    __getattr__ = lazy_names(__name__)
