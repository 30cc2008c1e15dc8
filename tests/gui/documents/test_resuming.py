import shutil
import threading
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from core.puzzle.workspace import EXAMPLES
from core.sandpile.workspace.gallery import GALLERY
from core.session.keeping import WorkStore
from gui.shell.dialogs import RecentWorkDialog
from tests.gui.documents.users import LEFT


def names(dialog):
    return [dialog.list.item(row).text() for row in range(dialog.list.count())]


def choose(user, name):
    dialog = user.recent_work()
    dialog.list.setCurrentRow(names(dialog).index(name))
    QTest.mouseClick(dialog.accept_button, LEFT)
    user.wait()


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("between", ["nothing", "paste", "restart", "paste and restart"])
def test_opening_a_file_resumes_its_unsaved_work(start, user, tmp_path, plain, between):
    path = user.make_file(tmp_path / f"g{'.json' if plain else user.suffix}")
    user.open(path)
    edited = user.edit()
    if "paste" in between:
        user.paste(1)
    if "restart" in between:
        user.close()
        user = start()
    user.open(path)
    assert (user.work, user.title) == (edited, f"{path.name}*")
    assert "Resumed your unsaved work" in user.tab.prompts.file_notice.text()
    user.push(user.tab.prompts.file_notice)
    assert (user.work, user.title) == (user.fresh(), path.name)
    user.press("Ctrl+Z")
    assert (user.work, user.title) == (edited, f"{path.name}*")


def test_work_given_up_for_the_saved_version_stays_only_in_the_list(start, user, file):
    edited = user.edit()
    user.open(file)
    user.push(user.tab.prompts.file_notice)
    user.paste(1)
    user.close()
    user = start()
    user.open(file)
    assert (user.work, user.tab.prompts.file_notice.text()) == (user.fresh(), "")
    (entry,) = (
        e for e in user.tab.keeper.tracker.store.entries() if e.info.modified and e.info.path
    )
    assert user.read(entry.file) == edited


def test_a_link_leads_to_the_same_work(user, file, tmp_path):
    edited = user.edit()
    user.paste(1)
    user.autosave()
    (tmp_path / "link").symlink_to(tmp_path)
    user.open(tmp_path / "link" / file.name)
    assert user.work == edited


def test_work_outlives_its_file(user, file):
    edited = user.edit()
    user.paste(1)
    file.unlink()
    user.open(file)
    assert user.work == edited
    assert "no longer there" in user.tab.prompts.file_notice.text()


def test_damaged_work_does_not_lock_the_user_out_of_its_file(start, user, file):
    user.edit()
    user.paste(1)
    user.close()
    user = start()
    next(e for e in user.tab.keeper.tracker.store.entries() if e.info.path).file.write_bytes(b"\0")
    user.open(file)
    assert "cannot be resumed" in user.tab.notice.text()
    user.open(file)
    assert user.work == user.fresh()


def test_replaced_work_is_in_the_list_after_a_restart_with_its_picture(start, user, file):
    edited = user.edit()
    user.paste(1)
    pasted = user.edit()
    if user.half == "sandpile":
        user.tab.examples.show(GALLERY[0])
    else:
        user.tab.session.open_example(EXAMPLES[0])
    user.wait()
    user.close()
    user = start()
    dialog = user.recent_work()
    pictures = [QImage(str(entry.thumbnail)) for entry in user.tab.keeper.tracker.store.entries()]
    assert dialog.list.count() == 3
    assert all(picture.width() > 100 for picture in pictures)
    dialog.reject()
    choose(user, file.name)
    assert (user.work, user.title) == (edited, f"{file.name}*")
    choose(user, {"sandpile": "Untitled", "puzzle": "Pasted pieces"}[user.half])
    assert user.work == pasted


def test_removing_unsaved_work_asks_first(user, file, answers):
    user.edit()
    user.paste(1)
    dialog = user.recent_work()
    for answer, left in (("Cancel", True), ("Remove", False)):
        answers.press(answer)
        dialog.list.setCurrentRow(names(dialog).index(file.name))
        QTest.mouseClick(dialog.remove_button, LEFT)
        assert (file.name in names(dialog)) == left
    assert not dialog.remove_button.isEnabled()  # what is left is on show


def test_changed_work_outlasts_any_number_of_pastes_which_the_user_can_clear(user, file, answers):
    edited = user.edit()
    for number in range(52):
        user.paste(number % 4)
    dialog = user.recent_work()
    user.until(lambda: dialog.list.count() == 53)
    dialog.list.selectAll()
    dialog.list.item(names(dialog).index(file.name)).setSelected(False)
    answers.press("Remove")
    user.until(dialog.isActiveWindow)
    QTest.keyClick(dialog.list, Qt.Key.Key_Delete)
    assert dialog.list.count() == 2  # with the one on show
    dialog.reject()
    choose(user, file.name)
    assert user.work == edited


def test_work_can_be_removed_while_it_is_still_being_kept(user, answers, monkeypatch):
    tidy, written = WorkStore.tidy, threading.Event()

    def tidy_slowly(store):
        written.set()
        time.sleep(0.5)
        tidy(store)

    user.paste(1)
    user.paste(2)
    monkeypatch.setattr(WorkStore, "tidy", tidy_slowly)
    user.tab.keeper.autosave.keep_now()
    user.until(written.is_set)
    user.press("Ctrl+Shift+O")
    dialog = user.tab.findChild(RecentWorkDialog)
    dialog.list.selectAll()
    answers.press("Remove")
    QTest.mouseClick(dialog.remove_button, LEFT)
    assert dialog.list.count() == 1  # the one on show


def test_work_that_has_just_gone_takes_no_other_with_it(user):
    for variant in (1, 2, 3):
        user.paste(variant)
    dialog = user.recent_work()
    (chosen,) = dialog.list.chosen
    shutil.rmtree(chosen.entry.folder)  # as another window may
    QTest.mouseClick(dialog.remove_button, LEFT)
    assert dialog.list.count() == 2


def test_the_title_and_the_receipt_tell_the_truth(start, user, file):
    assert user.title == file.name
    user.edit()
    assert user.title == f"{file.name}*"
    user.press("Ctrl+S")
    assert (user.title, user.tab.prompts.receipt.text()) == (file.name, f"Saved {file.name}")
    edited = user.edit()
    assert (user.title, user.tab.prompts.receipt.text()) == (f"{file.name}*", "")
    user.press("Ctrl+Z")
    assert user.title == file.name
    user.press("Ctrl+Shift+Z")
    user.close()
    user = start()
    assert user.title == f"{file.name}*"
    user.press("Ctrl+S")
    assert (user.read(file), user.title) == (edited, file.name)


def test_two_windows_keep_their_own_work(start, user, file):
    user.edit()
    user.autosave()
    other = start()
    assert other.title == "Sandsaw"
    other.open(file)
    assert other.work == user.work
    other.edit()
    works = [user.edit(), other.edit()]
    assert works[0] != works[1]
    user.close()
    other.close()
    assert [start().work, start().work] == works[::-1]


def test_a_window_that_only_looked_does_not_hide_the_work_of_another(start, user, file):
    other = start()
    other.open(file)
    edited = user.edit()
    user.close()
    other.close()
    user = start()
    user.open(file)
    assert user.work == edited
