"""Moves the session's timeline along as time passes. Late frames are dropped, never queued."""

from core.sandpile.workspace.session import PileSession
from core.sandpile.workspace.timeline import Timeline
from core.session import Event

_FRAME = 0.016  # seconds
_SECONDS_A_FRAME = 0.006  # of toppling; the rest is for painting
_LONGEST_FRAME = 0.1
_SINGLE_STEP_RATE = 3.0  # steps a second
_MOST_BY_HAND = 20_000  # topplings that a skip still makes one by one
_LONGEST_PLAY = 30.0  # seconds at 1×; a billion steps would otherwise play for days


class Playback:
    """A pause lasts until Play, or until the cascade on show has ended."""

    def __init__(self, session: PileSession) -> None:
        self.moved: Event[[]] = Event()
        self.speed = 1.0
        self.starts_paused = False
        self.phase = 0.0  # how much of the next step has passed
        self._session = session
        self._paused = False
        self._stepping = False
        self._target: int | None = None
        self._last_frame = 0.0
        self._played = 0.0  # seconds since the user last used a control
        self._timer = session.clock.timer(self._tick)
        session.shown.connect(self._begin)
        session.advanced.connect(self._update)

    @property
    def is_playing(self) -> bool:
        return not (self._paused or self.at_end)

    @property
    def at_end(self) -> bool:
        return self._session.timeline is None or self._session.timeline.at_end

    @property
    def steps_per_second(self) -> float:
        if self._stepping or self._session.timeline is None:
            return _SINGLE_STEP_RATE
        return self._session.timeline.steps_per_second * self.speed

    @property
    def position(self) -> int:
        """The step that is seen, or being sought."""
        timeline = self._session.timeline
        return self._target if self._target is not None else timeline.step if timeline else 0

    def toggle(self) -> None:
        """Pause, go on, or at the end play the cascade again."""
        if self.at_end:
            self.replay()
            return
        self._paused, self._stepping = not self._paused, False
        if self._paused:
            self.phase = 0  # grains do not hang in the air
        self._update()

    def land(self) -> None:
        """End a single step that is under way, so that the next need not wait for it."""
        if self._stepping:
            self.seek(self.position + 1)

    def step(self) -> None:
        self.land()
        self._paused, self._stepping = True, not self.at_end
        self._update()

    def step_back(self) -> None:
        timeline = self._session.timeline
        if timeline is not None:
            uncounted = timeline.at_end and timeline.duration is None
            self.seek(timeline.cascade.step if uncounted else max(self.position - 1, 0))

    def seek(self, step: int) -> None:
        self._target, self._paused, self._stepping, self.phase = step, True, False, 0
        self._tick()

    def replay(self) -> None:
        self.seek(0)
        self._paused = False
        self._update()

    def skip(self) -> None:
        if (timeline := self._session.timeline) is not None:
            if (
                timeline.hand
                and timeline.duration is not None
                and timeline.duration <= _MOST_BY_HAND
            ):
                self.seek(timeline.duration)
                return
            timeline.skipping = True
        self._target, self._paused, self._stepping, self.phase = None, False, False, 0
        self._update()

    def undo_or_redo(self, *, back: bool) -> None:
        """Undo or redo. Topplings by hand are undone before the drop that led to them."""
        self.land()
        if (step := self._session.hand_step(self.position, back=back)) is None:
            (self._session.undo if back else self._session.redo)()
        else:
            self.seek(step)

    def switch_hand(self, by_hand: bool) -> None:
        """A cascade that no longer waits for the hand plays on."""
        self._session.switch_hand(by_hand)
        if self._paused and not (by_hand or self.at_end or self.starts_paused):
            self.toggle()

    def topple(self, cell: int) -> bool:
        """In a cascade by hand, topple `cell` if it is unstable."""
        self.land()
        timeline = self._session.timeline
        if timeline is None or timeline.hand is None or cell not in timeline.unstable:
            return False
        timeline.hand.choose(timeline.step, cell)
        self.step()
        return True

    def stop(self) -> None:
        self._timer.stop()

    def _begin(self) -> None:
        self._target, self._stepping, self._played = None, False, 0
        self._paused |= self.starts_paused or bool(
            self._session.timeline and self._session.timeline.hand
        )
        # A pour starts a new timeline many times a step, and must not hold the grains still.
        if self.at_end or not self._timer.is_running:
            self.phase = 0
        self._update()

    def _tick(self) -> None:
        now = self._session.clock.now()
        elapsed, self._last_frame = min(now - self._last_frame, _LONGEST_FRAME), now
        timeline = self._session.timeline
        if timeline is not None and self._target is not None:
            if timeline.seek(self._target, _SECONDS_A_FRAME):
                self._target = None
        elif timeline is not None:
            self._play(timeline, elapsed)
        self._update()

    def _play(self, timeline: Timeline, elapsed: float) -> None:
        self._played += elapsed * min(self.speed, 1)
        if self._played > _LONGEST_PLAY and timeline.outcome:
            timeline.skipping = True
            return
        steps, self.phase = divmod(self.phase + elapsed * self.steps_per_second, 1)
        if steps:
            timeline.seek(timeline.step + int(steps), _SECONDS_A_FRAME)
            if self._stepping or timeline.at_end:
                self._stepping, self.phase = False, 0

    def _update(self) -> None:
        timeline = self._session.timeline
        if self.at_end and self._target is None:
            self._paused = False
        plays = timeline is not None and not timeline.at_end and not timeline.skipping
        if self._target is None and not (plays and (self._stepping or not self._paused)):
            self._timer.stop()
        elif not self._timer.is_running:
            self._last_frame, self._played = self._session.clock.now(), 0
            self._timer.start(_FRAME)
        self.moved.emit()
