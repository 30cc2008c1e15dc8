"""Cards in rows, each with a picture, a title and a caption."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from gui.widgets.makers import plain_tooltip
from gui.widgets.theme import colours

CARD_PICTURE = QSize(120, 88)

_Index = QModelIndex | QPersistentModelIndex
_State = QStyle.StateFlag
_MARGIN = 11
_ENTER_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Card(NamedTuple):
    """`picture` is asked only while the card is in sight. The caption has up to two lines."""

    title: str
    caption: str
    picture: Callable[[], QImage]
    tip: str = ""


class CardList(QListWidget):
    """As `buttons`, the cards act on one click. Otherwise they are selected, and need two."""

    picked = Signal(int)

    def __init__(self, name: str, *, buttons: bool) -> None:
        super().__init__()
        self.cards: Sequence[Card] = ()
        self.setAccessibleName(name)
        self.setViewMode(self.ViewMode.IconMode)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setMovement(self.Movement.Static)
        self.setItemDelegate(_CardPainter(self))
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        if buttons:
            self.setSelectionMode(self.SelectionMode.NoSelection)
            self.setFrameShape(self.Shape.NoFrame)
            self.viewport().setAutoFillBackground(False)
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        click = self.clicked if buttons else self.doubleClicked
        click.connect(lambda index: self.picked.emit(index.row()))

    @property
    def card_size(self) -> QSize:
        return CARD_PICTURE + QSize(2 * _MARGIN, 2 * _MARGIN + 4 + 3 * self.fontMetrics().height())

    def size_for(self, columns: int, rows: float) -> QSize:
        """The room for so many cards, and for a scroll bar."""
        card, bar = self.card_size, self.verticalScrollBar().sizeHint().width()
        return QSize(columns * card.width() + bar + 6, int(rows * card.height()) + 4)

    def show_cards(self, cards: Sequence[Card]) -> None:
        self.clear()
        self.cards = cards
        for card in cards:
            item = QListWidgetItem(card.title, self)
            item.setSizeHint(self.card_size)
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, card.caption)
            item.setToolTip(plain_tooltip(card.tip or card.title))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER_KEYS and not event.modifiers() and self.currentRow() >= 0:
            self.picked.emit(self.currentRow())
        else:
            super().keyPressEvent(event)


class _CardPainter(QStyledItemDelegate):
    def __init__(self, cards: CardList) -> None:
        super().__init__(cards)
        self._list = cards

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        card, frame, metrics = self._list.cards[index.row()], option.rect, option.fontMetrics
        is_lit = option.state & (_State.State_Selected | _State.State_HasFocus)
        is_pointed_at = option.state & _State.State_MouseOver
        painter.save()
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        edge = colours().accent if is_lit or is_pointed_at else colours().line
        painter.setPen(QPen(edge, 2 if is_lit else 1))
        painter.setBrush(option.palette.base())
        painter.drawRoundedRect(frame.adjusted(2, 2, -2, -2), 9, 9)
        room = QRect(frame.topLeft(), CARD_PICTURE).translated(_MARGIN, _MARGIN)
        image, place = card.picture(), QRect()
        place.setSize(image.size().scaled(CARD_PICTURE, Qt.AspectRatioMode.KeepAspectRatio))
        place.moveCenter(room.center())
        painter.drawImage(place, image)
        line = QRect(frame.left() + 4, room.bottom() + 8, frame.width() - 8, metrics.height())
        for number, text in enumerate([card.title, *card.caption.splitlines()]):
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, line.width())
            painter.setPen(colours().muted if number else colours().ink)
            painter.drawText(line, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, shown)
            line.translate(0, line.height())
        painter.restore()
