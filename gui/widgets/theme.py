"""Light and dark: the application's palette, and the few colours that Qt's palette lacks."""

from dataclasses import dataclass
from importlib.resources import files
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

THEMES = ("system", "light", "dark")

_Role = QPalette.ColorRole


@dataclass(frozen=True)
class Colours:
    table: QColor  # behind the grid or the board
    ink: QColor
    muted: QColor  # secondary text
    line: QColor
    accent: QColor
    danger: QColor
    success: QColor


def _colours(*names: str) -> Colours:
    return Colours(*map(QColor, names))


_LIGHT = _colours("#e4e2dd", "#1e2126", "#5c616a", "#c4c4c2", "#1f66c1", "#b8331f", "#1c7548")
_DARK = _colours("#191b1f", "#e8e9eb", "#a4a9b2", "#474b53", "#6cacff", "#ff8a75", "#62cf96")


def is_dark() -> bool:
    return QGuiApplication.palette().color(_Role.Window).lightness() < 128


def colours() -> Colours:
    """The colours of the current theme. Ask at paint time, since the theme can change."""
    return _DARK if is_dark() else _LIGHT


def apply_theme(theme: str) -> None:
    """Follow the system, or force "light" or "dark"."""
    scheme = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}.get(theme)
    QGuiApplication.styleHints().setColorScheme(scheme or Qt.ColorScheme.Unknown)
    # Many X11 desktops ignore the scheme, so a forced theme brings its own palette.
    QApplication.setPalette(QPalette() if scheme is None else _palette(dark=theme == "dark"))


def flat_style() -> str:
    """A style sheet for the window, in the theme's colours. Fusion draws whatever it leaves out."""
    palette, own = QGuiApplication.palette(), colours()
    names = {name: getattr(own, name).name() for name in ("line", "accent", "muted", "ink")}
    names["face"] = palette.color(_Role.Button if is_dark() else _Role.Base).name()
    sheet = files("resources").joinpath("style.qss").read_text("utf-8")
    return Template(sheet).substitute(names)


def _palette(dark: bool) -> QPalette:
    extra = _DARK if dark else _LIGHT
    button, window, base = (
        ("#393c43", "#2a2d32", "#202226") if dark else ("#f6f6f5", "#f1f1ef", "#ffffff")
    )
    palette = QPalette(QColor(button), QColor(window))
    palette.setColor(_Role.Base, QColor(base))
    palette.setColor(_Role.AlternateBase, QColor(window))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(role, extra.ink)
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#80848c"))
    for role in (_Role.Highlight, _Role.Accent):
        palette.setColor(role, QColor("#2f72cc"))
    palette.setColor(_Role.HighlightedText, QColor("white"))
    palette.setColor(_Role.PlaceholderText, extra.muted)
    palette.setColor(_Role.Link, extra.accent)
    return palette
