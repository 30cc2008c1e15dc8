"""How a tab's work is opened, saved, and kept between runs. See docs/guides/saving.md.

Start at `keeper`, which joins the parts. A tab describes its work through `files`, and the user is
told and asked things through `prompts`. `tracker` decides what goes into the `store` on disk, and
`autosave` decides when. `migrations` lists all that older releases wrote differently.
"""

from core.session.keeping.encodings import encoding_menu
from core.session.keeping.files import THUMBNAIL_SIDE, WorkFiles
from core.session.keeping.info import WorkInfo
from core.session.keeping.keeper import Keeper
from core.session.keeping.opener import Opener
from core.session.keeping.prompts import Choice, Choices, Notice, Prompts, as_one_action
from core.session.keeping.saver import Saver
from core.session.keeping.store import MOST_BYTES, MOST_COPIES, DataFolder, Entry, WorkStore
from core.session.keeping.tracker import WorkTracker
from core.session.keeping.work_line import Snapshot, WorkLine, built_in
