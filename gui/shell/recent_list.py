"""Recent work as cards, for its dialog and for the Puzzle tab's start page."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QDate, QDateTime, QLocale, Signal
from PySide6.QtGui import QImage

from core.base.progress import Progress, tracked
from core.session import LatestJob
from gui.shell.recent import RecentItem, RecentWork
from gui.widgets.card_list import Card, CardList
from gui.widgets.icons import icon
from gui.widgets.theme import colours


class RecentList(CardList):
    """It keeps up with the work from `refresh` until `stop`."""

    refreshed = Signal()

    def __init__(self, recent: RecentWork, *, buttons: bool) -> None:
        super().__init__("Recent work", buttons=buttons)
        self.listed: list[RecentItem] = []
        self._recent, self._reading = recent, LatestJob(recent.jobs)
        self._standings: dict[Path, str] = {}  # by document; each version has a name of its own
        self._is_following = False
        recent.changed.connect(self._follow)

    @property
    def chosen(self) -> list[RecentItem]:
        return [self.listed[index.row()] for index in self.selectedIndexes()]

    def refresh(self) -> None:
        self._is_following, items = True, self._recent.items()
        files = [item.entry.file for item in items if item.entry and item.half == "puzzle"]
        if unread := [file for file in files if file not in self._standings]:
            self._reading.start(partial(self._read_standings, unread), self._take_standings)
        cards = [self._card(item) for item in items]
        if items != self.listed or [card[:2] for card in cards] != [c[:2] for c in self.cards]:
            chosen = {item.identity for item in self.chosen}
            self.show_cards(cards)
            self.listed = items
            rows = [row for row, item in enumerate(items) if item.identity in chosen]
            others = (row for row, item in enumerate(items) if not self._recent.is_on_show(item))
            self.setCurrentRow(rows[0] if rows else next(others, 0))
            for row in rows:
                self.item(row).setSelected(True)
        self.refreshed.emit()

    def stop(self) -> None:
        self._is_following = False
        self._reading.cancel()

    def _follow(self) -> None:
        if self._is_following:
            self.refresh()

    def _read_standings(self, files: list[Path], progress: Progress) -> dict[Path, str]:
        return {file: self._recent.standing(file) for file in tracked(files, progress, len(files))}

    def _take_standings(self, standings: dict[Path, str]) -> None:
        self._standings |= standings
        self.refresh()

    def _card(self, item: RecentItem) -> Card:
        info, entry, caption = item.info, item.entry, "File"
        if entry is not None:
            source = "Saved" if info.path else "Example"
            state = source if info.can_be_had_again() else "Unsaved"
            when = "open now" if self._recent.is_on_show(item) else _when(entry.time)
            caption = f"{state} · {when}\n{self._standings.get(entry.file, '')}".strip()
        return Card(info.name, caption, partial(_picture, item), str(info.path or ""))


def _picture(item: RecentItem) -> QImage:
    if item.entry is not None and not (image := QImage(str(item.entry.thumbnail))).isNull():
        return image
    return icon("open", colours().line).pixmap(60).toImage()


def _when(seconds: float) -> str:
    moment, today = QDateTime.fromSecsSinceEpoch(int(seconds)), QDate.currentDate()
    if moment.date() == today:
        return QLocale().toString(moment, "HH:mm")
    return QLocale().toString(
        moment, "d MMM" if moment.date().year() == today.year() else "MMM yyyy"
    )
