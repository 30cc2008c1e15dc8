import threading

import pytest
from PySide6.QtCore import QTimer

from core.base.errors import SandsawError


@pytest.fixture
def slow_export(user, tmp_path):
    """An export that goes on until the returned event is set."""
    release, path = threading.Event(), tmp_path / "film.gif"

    def write(progress):
        while not release.wait(0.005):
            progress(0.5)
        if path.is_dir():
            raise SandsawError("Cannot write film.gif.")
        path.touch()

    user.tab.keeper.saver.export(path, write)
    return release


def when_asked(answers, call):
    timer = QTimer(interval=10, timeout=lambda: call() if answers.questions else None)
    timer.start()
    return timer


def test_closing_does_not_nag(user, file, answers):
    edited = user.edit()
    user.tab.menus.save.trigger()
    user.close()
    assert (user.read(file), answers.questions) == (edited, [])


def test_the_warning_stays_until_the_work_is_kept(user, file, disk):
    disk.full = True
    user.edit()
    user.autosave()
    for keys in ("Esc", "Esc", "Ctrl+C"):
        user.press(keys)
    user.paste(1)
    assert user.tab.prompts.warning.isVisible()
    assert (
        file.name in user.tab.prompts.warning.text()
        and "no space left" in user.tab.prompts.warning.text()
    )
    disk.full = False
    user.until(lambda: not user.tab.prompts.warning.isVisible())
    assert sum(entry.info.modified for entry in user.tab.keeper.tracker.store.entries()) == 2


def test_the_warning_saves_even_replaced_work_and_then_goes(start, home, answers, tmp_path):
    user = start()
    home.write_text("a file where the folder should be")
    user.paste(1)
    edited = user.edit()
    user.open(user.make_file(tmp_path / f"other{user.suffix}"))
    user.autosave()
    rescued = answers.choose(tmp_path / f"rescued{user.suffix}")
    user.push(user.tab.prompts.warning)
    assert (user.read(rescued), user.work) == (edited, user.fresh())
    assert not user.tab.prompts.warning.isVisible()
    user.close()


def test_closing_asks_when_the_last_autosave_fails(user, file, disk, answers):
    user.edit()
    disk.full = True
    answers.press("Cancel")
    assert not user.window.close() and user.window.isVisible()
    assert "no space left" in answers.questions[0]
    user.edit()
    answers.press("Close Anyway")
    user.close()


def test_the_question_at_closing_can_save_the_work(start, home, answers, tmp_path):
    user = start()
    home.write_text("a file where the folder should be")
    user.paste()
    edited, path = user.edit(), answers.choose(tmp_path / f"a{user.suffix}")
    answers.press("Save As…")
    user.close()
    assert user.read(path) == edited


def test_closing_asks_after_a_failed_save_until_one_succeeds(user, file, disk, answers):
    user.edit()
    disk.full = True
    user.press("Ctrl+S")
    disk.full = False
    assert (user.read(file), user.title) == (user.fresh(), f"{file.name}*")
    answers.press("Cancel")
    assert not user.window.close()
    assert "last save failed" in answers.questions[0]
    user.press("Ctrl+S")
    assert not user.tab.notice.is_error
    user.close()


def test_closing_asks_about_an_export_under_way(user, slow_export, answers, tmp_path):
    answers.press("Cancel")
    assert not user.window.close()
    assert "film.gif" in answers.questions[0]
    answers.press("Stop and Close")
    user.close()
    assert not (tmp_path / "film.gif").exists()


@pytest.mark.parametrize("fails", [False, True])
def test_closing_can_wait_for_the_export(user, slow_export, answers, tmp_path, fails):
    if fails:
        (tmp_path / "film.gif").mkdir()
    answers.press(None, *["Cancel"] * fails)
    timer = when_asked(answers, slow_export.set)
    assert user.window.close() != fails
    timer.stop()
    assert (tmp_path / "film.gif").is_file() != fails
