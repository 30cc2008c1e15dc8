"""What Qt needs of a Linux system, and what to say when it is not there.

The set-up scripts import this before anything is installed, so it uses the standard library alone.
"""

import os
import re
import shutil
import sys

_INSTALLERS = {
    "apt-get": "apt-get update && apt-get install -y",
    "dnf": "dnf install -y",
    "pacman": "pacman -S --needed --noconfirm",
}

# Each library, with its packages for the installers above. Qt links these on any display,
# libX11 too.
_QT_LIBRARIES = {
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libX11.so.6": ("libx11-6", "libX11", "libx11"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig ttf-dejavu"),
}
_X11_LIBRARIES = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-render-util.so.0": (
        "libxcb-render-util0",
        "xcb-util-renderutil",
        "xcb-util-renderutil",
    ),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util", "xcb-util"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
}
_WAYLAND_LIBRARIES = {
    "libwayland-client.so.0": ("libwayland-client0", "libwayland-client", "wayland"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "libwayland-cursor", "wayland"),
}
_PLUGIN_LIBRARIES = {"xcb": _X11_LIBRARIES, "wayland": _WAYLAND_LIBRARIES}
_PACKAGES = _QT_LIBRARIES | _X11_LIBRARIES | _WAYLAND_LIBRARIES

_COMMANDS = "The commands work without a window: see `sandsaw --help`."


def has_display() -> bool:
    return sys.platform != "linux" or bool(display_plugin())


def display_plugin() -> str:
    """The platform plugin that Qt tries first on Linux, or "" if there is no display."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return re.split("[-:;]", chosen)[0]  # as in "wayland-egl", "xcb:option" or "wayland;xcb"
    if os.environ.get("WAYLAND_DISPLAY"):  # such a desktop sets DISPLAY too, for old programs
        return "wayland"
    return "xcb" if os.environ.get("DISPLAY") else ""


def missing_libraries(plugin: str) -> list[str]:
    if sys.platform != "linux":
        return []
    wanted = _QT_LIBRARIES | _PLUGIN_LIBRARIES.get(plugin, {})
    return [library for library in wanted if not _loads(library)]


def install_line(libraries: list[str], prefix: str = "") -> str | None:
    """The shell line that installs `libraries`, if this system's installer is a known one."""
    for column, (installer, commands) in enumerate(_INSTALLERS.items()):
        if shutil.which(installer):
            packages = {_PACKAGES[name][column] for name in libraries}
            line = " && ".join(prefix + command for command in commands.split(" && "))
            return " ".join([line, *sorted(packages)])
    return None


def library_advice(libraries: list[str]) -> str:
    if line := install_line(libraries, "sudo " if os.geteuid() else ""):
        return f"Qt needs system libraries that are missing. This installs them:\n\n    {line}\n"
    return f"Qt needs these system libraries, which are missing: {', '.join(libraries)}."


def why_no_window(detail: str = "") -> str:
    """The likeliest cause and its cure; `detail` is what Qt said."""
    if not has_display():
        return f"There is no display to open the window on. {_COMMANDS}"
    if missing := missing_libraries(display_plugin()):
        return library_advice(missing)
    return f"The window cannot open on this display ({detail.strip()}). {_COMMANDS}"


def _loads(library: str) -> bool:
    import ctypes

    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
