"""The buttons, timeline and speed control under the grid."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QHBoxLayout, QSlider, QToolButton, QWidget

from core.sandpile.workspace import PileSession, Playback
from gui.widgets.fields import Readout
from gui.widgets.icons import set_icon
from gui.widgets.makers import make_action, plain_label

_NOTCHES_TO_DOUBLE = 2
_INVITATION = "Click a {} to drop a grain"


class _Slider(QSlider):
    """Jumps to where it is pressed, as a timeline should."""

    def __init__(self, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        from PySide6.QtWidgets import QStyle  # its many enums would slow the start

        handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
        x, span = round(event.position().x() - handle / 2), self.width() - handle
        self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), x, span))
        super().mousePressEvent(event)


class PlaybackBar(QWidget):
    def __init__(
        self, session: PileSession, playback: Playback, switches: Sequence[QAction]
    ) -> None:
        super().__init__()
        self._session, self._playback = session, playback
        self._invitation: str | None = None
        self._shows_pause: bool | None = None
        self.replay = make_action(self, "&Replay", playback.replay, "Home", icon="replay")
        self.back = make_action(self, "Step &Back", playback.step_back, ",", icon="step-back")
        self.play = make_action(self, "&Play", playback.toggle, "P")
        self.step = make_action(self, "&Step", playback.step, ".", icon="step")
        self.skip = make_action(self, "Skip to the &End", playback.skip, "End", icon="skip")
        self.controls = [self.replay, self.back, self.play, self.step, self.skip]
        self.hold = make_action(self, "Start Cascades Pa&used", self._hold, "H", checkable=True)
        self.timeline = _Slider("Timeline")
        self.timeline.valueChanged.connect(playback.seek)
        self.speed = _Slider("Speed")
        self.speed.setRange(-3 * _NOTCHES_TO_DOUBLE, 6 * _NOTCHES_TO_DOUBLE)
        self.speed.setPageStep(_NOTCHES_TO_DOUBLE)
        self.speed.setFixedWidth(90)
        self.speed.setToolTip("Slower ([) or faster (])")
        self.speed.valueChanged.connect(self._set_speed)
        self.speed_controls = [
            make_action(self, "&Faster", lambda: self._nudge_speed(1), "]"),
            make_action(self, "S&lower", lambda: self._nudge_speed(-1), "["),
        ]
        self.caption = Readout(_INVITATION.format("cell"))
        self._speed_caption = plain_label(muted=True)
        self._switches = [_button(action) for action in switches]
        for action, button in zip(switches, self._switches, strict=True):
            action.visibleChanged.connect(lambda a=action, b=button: b.setVisible(a.isVisible()))
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._lay_out()
        self._set_speed(0)
        playback.moved.connect(self._refresh)
        self._refresh()

    def invite(self, words: str | None) -> None:
        """What to say while a click does something other than drop a grain."""
        self._invitation = words
        self._refresh()

    def _lay_out(self) -> None:
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 4, 12, 4)
        row.setSpacing(0)
        for action in self.controls:
            row.addWidget(_button(action))
        row.addSpacing(8)
        for button in self._switches:
            row.addWidget(button)
        width_of = self.fontMetrics().horizontalAdvance
        self._speed_caption.setFixedWidth(width_of("Speed 0.12×") + 4)
        self._speed_caption.setAlignment(
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        )
        for widget in (self.timeline, self.caption, self._speed_caption, self.speed):
            row.addSpacing(8)
            row.addWidget(widget, int(widget is self.timeline))

    def _hold(self) -> None:
        self._playback.starts_paused = self.hold.isChecked()

    def _nudge_speed(self, doublings: int) -> None:
        self.speed.setValue(self.speed.value() + doublings * _NOTCHES_TO_DOUBLE)

    def _set_speed(self, notch: int) -> None:
        self._playback.speed = 2 ** (notch / _NOTCHES_TO_DOUBLE)
        self._speed_caption.setText(f"Speed {self._playback.speed:.2g}×")

    def _refresh(self) -> None:
        playback, timeline = self._playback, self._session.timeline
        for action in (self.replay, self.back):
            action.setEnabled(playback.position > 0)
        for action in (self.step, self.skip):
            action.setEnabled(not playback.at_end)
        self.play.setEnabled(timeline is not None)
        if self._shows_pause != playback.is_playing:
            self._shows_pause = playback.is_playing
            set_icon(self.play, "pause" if playback.is_playing else "play")
            self.play.setText("&Pause" if playback.is_playing else "&Play")
            self.play.setToolTip(f"{self.play.iconText()} (P)")
        with QSignalBlocker(self.timeline):
            self.timeline.setEnabled(timeline is not None)
            self.timeline.setMaximum(timeline.length if timeline else 0)
            self.timeline.setValue(playback.position)
        self.caption.say(self._words())

    def _words(self) -> str:
        timeline = self._session.timeline
        if self._invitation is not None and self._playback.at_end:
            return self._invitation
        if timeline is None and self._session.pile.rule.longest_line:
            return "Click to drop a grain at the wall"
        if timeline is None:
            return _INVITATION.format(self._session.pile.board.noun)
        if timeline.duration is not None:
            return f"Step {timeline.step:,} of {timeline.duration:,}"
        if timeline.skipping:
            return "Settled" if timeline.at_end else "Settling…"
        return f"Step {timeline.step:,} of many" if timeline.outcome else f"Step {timeline.step:,}"


def _button(action: QAction) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setIconSize(QSize(20, 20))
    button.setDefaultAction(action)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button
