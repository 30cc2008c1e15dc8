"""Lets a dialog remember what was last entered."""

from collections.abc import Mapping

from PySide6.QtWidgets import QDialog, QWidget

from gui.platform.storage import remember, setting


def keep_entries(dialog: QDialog, key: str, fields: Mapping[str, QWidget]) -> None:
    """Fill in `fields` as they were last accepted. One that was never changed keeps its default.

    A field's value is its Qt user property. Qt ignores a remembered text that does not fit.
    """
    names = {name: str(field.metaObject().userProperty().name()) for name, field in fields.items()}

    def values() -> dict[str, str]:
        return {name: str(field.property(names[name])) for name, field in fields.items()}

    def keep() -> None:
        for name, value in values().items() - offered.items():
            remember(f"{key}/{name}", value)

    for name, field in fields.items():
        if value := setting(f"{key}/{name}"):
            field.setProperty(names[name], value)
    offered = values()
    dialog.accepted.connect(keep)
