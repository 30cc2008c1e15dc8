import re
from dataclasses import replace

import pytest
import shiboken6
from pypdf import PdfReader
from PySide6.QtCore import QMarginsF, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QPageLayout, QPageSize, QTransform
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication, QFileDialog

from core.base.progress import no_progress
from core.puzzle.formats.document import parse_document, write_document
from core.puzzle.making.cutting import cut
from core.puzzle.model.layout import Layout
from core.puzzle.model.solution import Solution, SolveStatus
from gui.puzzle.dialogs.export_dialog import PuzzleExportDialog
from gui.puzzle.dialogs.new_dialog import NewPuzzleDialog
from gui.puzzle.dialogs.new_order import PuzzleOrder
from gui.puzzle.dialogs.picture_choice import CURRENT, OWN, POSTERS, TITLES
from gui.widgets.images import to_image
from tests.gui.dialogs import choose_export
from tests.made_puzzles import made, png, ramp

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tab(window):
    return window.show_half("puzzle")


@pytest.fixture
def new_dialog(tab):
    dialog = NewPuzzleDialog(tab, tab.jobs, lambda: to_image(ramp(50, 50)))
    dialog.open()
    return dialog


@pytest.fixture
def tall_picture(tmp_path):
    (tmp_path / "tall.png").write_bytes(png(ramp(100, 300)))
    return tmp_path / "tall.png"


def type_in(qtbot, box, value):
    box.selectAll()
    qtbot.keyClicks(box, str(value))


def tick(qtbot, box):
    qtbot.keyClick(box, Qt.Key.Key_Space)


def ordered(qtbot, dialog):
    dialog.open()
    qtbot.waitUntil(dialog.accept_button.isEnabled)
    with qtbot.waitSignal(dialog.ordered) as order:
        qtbot.keyClick(dialog.turned, Qt.Key.Key_Return)
    return order.args[0](no_progress)


def preview_after(qtbot, dialog, before=None):
    qtbot.waitUntil(lambda: not dialog.preview.image.isNull() and dialog.preview.image != before)
    return dialog.preview.image


def print_dialog(tab, document, solution=None):
    dialog = PuzzleExportDialog(tab, tab.jobs, tab.keeper.saver, tab.notice, document, solution)
    dialog.offer([dialog.sheets, dialog.cut_lines])
    return dialog


def test_the_dialog_cuts_what_the_command_cuts(qtbot, new_dialog):
    qtbot.keyClick(new_dialog.pictures.list, Qt.Key.Key_End)
    assert not new_dialog.seed.isVisible()
    qtbot.mouseClick(new_dialog.more, LEFT)
    qtbot.keyClick(new_dialog.ids, Qt.Key.Key_Down)
    tick(qtbot, new_dialog.no_border)
    for name, value in {"columns": 7, "rows": 2, "seed": 99, "labels": 3}.items():
        type_in(qtbot, getattr(new_dialog, name), value)
    tick(qtbot, new_dialog.turned)
    document = ordered(qtbot, new_dialog)
    assert document.pieces.pieces == cut(7, 2, seed=99, labels=3, rotate=True, border=False).pieces
    assert (document.rotate, document.size, document.picture) == (True, (7, 2), None)
    qtbot.waitUntil(lambda: not shiboken6.isValid(new_dialog))


def test_the_preview_follows_the_seed_and_the_size(qtbot, new_dialog):
    qtbot.keyClick(new_dialog.pictures.list, Qt.Key.Key_End)
    first = preview_after(qtbot, new_dialog)
    qtbot.keyClick(new_dialog.seed, Qt.Key.Key_Up)
    assert preview_after(qtbot, new_dialog, first).size() == first.size()
    type_in(qtbot, new_dialog.rows, 1000)
    qtbot.waitUntil(lambda: new_dialog.preview.image.width() < 20)
    assert "6,000 pieces" in new_dialog.summary.text()


def test_a_picture_sets_the_shape_and_travels_in_the_file(
    qtbot, new_dialog, choose_file, tall_picture
):
    choose_file(tall_picture)
    qtbot.mouseClick(new_dialog.pictures.browse, LEFT)
    write_document(ordered(qtbot, new_dialog), path := tall_picture.with_suffix(".jigsaw"))
    document = parse_document(path.read_bytes())
    assert (document.name, document.picture.pixels) == ("tall 3×8", (300, 900))


def test_a_dropped_picture_leaves_a_chosen_size_alone(qtbot, new_dialog, tall_picture):
    type_in(qtbot, new_dialog.columns, 12)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tall_picture)])
    how = (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(new_dialog, QDragEnterEvent(QPointF(9, 9), *how))
    QApplication.sendEvent(new_dialog, QDropEvent(QPointF(9, 9), *how))
    qtbot.waitUntil(lambda: "9.0 times as long" in new_dialog.summary.text())
    assert ordered(qtbot, new_dialog).size == (12, 4)


def test_a_bad_picture_is_explained_and_the_last_one_stays(
    qtbot, new_dialog, choose_file, tmp_path
):
    new_dialog.pictures.list.setCurrentRow(TITLES.index(CURRENT))
    qtbot.waitUntil(new_dialog.accept_button.isEnabled)
    choose_file(tmp_path / "<b>notes.txt").write_text("hello")
    qtbot.mouseClick(new_dialog.pictures.browse, LEFT)
    qtbot.waitUntil(lambda: "<b>notes.txt is not a picture" in new_dialog.notice.text())
    assert new_dialog.pictures.list.currentItem().text() == CURRENT
    assert ordered(qtbot, new_dialog).name == "Sandpile 5×5"


def test_choosing_no_file_goes_back_to_the_last_picture(qtbot, new_dialog, monkeypatch):
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: 0)
    pictures = new_dialog.pictures.list
    own = pictures.visualItemRect(pictures.item(TITLES.index(OWN))).center()
    qtbot.mouseClick(pictures.viewport(), LEFT, pos=own)
    assert pictures.currentItem().text() == POSTERS[0]


@pytest.mark.parametrize("poster", POSTERS)
def test_each_sandpile_picture_can_be_cut(qtbot, new_dialog, poster):
    new_dialog.pictures.list.setCurrentRow(TITLES.index(poster))
    document = ordered(qtbot, new_dialog)
    assert (document.name, min(document.picture.pixels) > 500) == (f"{poster} 6×4", True)


def test_the_last_picture_and_number_are_offered_again(qtbot, tab, new_dialog, tall_picture):
    new_dialog.pictures.use_file(tall_picture)
    new_dialog.count.setCurrentText("")
    assert not new_dialog.accept_button.isEnabled()
    qtbot.keyClicks(new_dialog.count, "75")
    assert ordered(qtbot, new_dialog).size == (5, 15)
    assert ordered(qtbot, NewPuzzleDialog(tab, tab.jobs, QImage)).name == "tall 5×15"
    tall_picture.unlink()
    assert ordered(qtbot, NewPuzzleDialog(tab, tab.jobs, QImage)).name.startswith(POSTERS[0])


def test_escape_in_the_middle_of_reading_leaves_no_job(
    qtbot, tab, new_dialog, choose_file, tall_picture
):
    choose_file(tall_picture)
    qtbot.mouseClick(new_dialog.pictures.browse, LEFT)
    with qtbot.assertNotEmitted(new_dialog.ordered):
        qtbot.keyClick(new_dialog, Qt.Key.Key_Escape)
    assert not tab.jobs.busy


def test_a_pdf_has_the_pages_and_paper_that_the_dialog_promised(qtbot, tab, choose_file, tmp_path):
    document = made(6, 4, pixels=(60, 40))[0]
    dialog = print_dialog(tab, document)
    dialog.paper.setCurrentText("Letter")
    type_in(qtbot, dialog.piece_size, 30)
    assert "2 sheets" in dialog.summary.text()
    assert "180×120" in dialog.summary.text()
    sheet = preview_after(qtbot, dialog)
    qtbot.keyClick(dialog.page, Qt.Key.Key_Up)
    preview_after(qtbot, dialog, sheet)
    path = choose_file(tmp_path / "class.pdf")
    qtbot.mouseClick(dialog.accept_button, LEFT)
    qtbot.waitUntil(lambda: "Exported class.pdf" in tab.notice.text())
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", path.read_bytes())
    assert [sorted(map(float, box)) for box in boxes] == [[612, 792]] * 3
    assert print_dialog(tab, document).paper.currentData() == "Letter"


def test_an_svg_is_saved_at_the_size_typed(qtbot, tab, choose_file, tmp_path):
    document, answer = made(3, 2)
    dialog = print_dialog(tab, document, Solution(SolveStatus.SOLVED, answer.layout))
    choose_export(dialog, "Cut lines", ".svg")
    type_in(qtbot, dialog.board_width, 600)
    path = choose_file(tmp_path / "laser.svg")
    qtbot.mouseClick(dialog.accept_button, LEFT)
    qtbot.waitUntil(path.exists)
    assert 'width="604mm" height="404mm"' in path.read_text(encoding="utf-8")


def test_an_unsolved_set_has_a_pdf_but_no_key_and_no_svg(qtbot, tab):
    dialog = print_dialog(tab, made(3, 2)[0], Solution(SolveStatus.STOPPED, Layout.empty(6)))
    assert dialog.accept_button.isEnabled()
    assert not dialog.key.isEnabled()
    choose_export(dialog, "Cut lines", ".svg")
    assert not dialog.accept_button.isEnabled()


def test_an_unwritable_file_is_reported(qtbot, tab, choose_file, tmp_path):
    dialog = print_dialog(tab, made(3, 2)[0])
    choose_file(tmp_path / "absent" / "class.pdf")
    qtbot.mouseClick(dialog.accept_button, LEFT)
    qtbot.waitUntil(lambda: "Cannot write" in tab.notice.text())


def test_both_dialogs_fit_a_small_screen(tab, new_dialog):
    for dialog in (new_dialog, print_dialog(tab, made(3, 2)[0])):
        assert dialog.width() <= 1024
        assert dialog.height() <= 700


def test_a_teacher_opens_a_photo_cuts_it_and_prints_it(qtbot, window, choose_file, tall_picture):
    window.open_path(tall_picture)
    qtbot.waitUntil(lambda: window.findChild(NewPuzzleDialog) is not None)
    new_dialog = window.findChild(NewPuzzleDialog)
    qtbot.waitUntil(new_dialog.accept_button.isEnabled)
    qtbot.mouseClick(new_dialog.accept_button, LEFT)
    qtbot.waitUntil(lambda: "tall" in window.windowTitle() and window.puzzle.is_idle)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_P, Qt.KeyboardModifier.ControlModifier)
    path = choose_file(tall_picture.with_suffix(".pdf"))
    qtbot.mouseClick(window.findChild(PuzzleExportDialog).accept_button, LEFT)
    qtbot.waitUntil(path.exists)
    assert path.read_bytes().count(b"/Subtype /Image") >= 3 * 8


def test_a_maker_goes_from_new_puzzle_to_cut_lines_with_no_game(qtbot, tab, choose_file, tmp_path):
    tab.new()
    new_dialog = tab.findChild(NewPuzzleDialog)
    qtbot.keyClick(new_dialog.pictures.list, Qt.Key.Key_End)
    new_dialog.count.setCurrentText("300")
    qtbot.mouseClick(new_dialog.cut_button, LEFT)
    qtbot.waitUntil(lambda: tab.findChild(PuzzleExportDialog) is not None)
    dialog, path = tab.findChild(PuzzleExportDialog), choose_file(tmp_path / "laser.svg")
    type_in(qtbot, dialog.board_width, 200)
    qtbot.mouseClick(dialog.accept_button, LEFT)
    qtbot.waitUntil(path.exists)
    assert 'width="204mm"' in path.read_text("utf-8") and tab.session.game is None


def test_a_set_too_hard_to_search_keeps_its_answer_through_a_file(user, tmp_path):
    document = PuzzleOrder(16, 16, 1, 12, True, None).document(no_progress)
    write_document(replace(document, time_limit=0), tmp_path / "hard.jigsaw")
    user.window.open_path(tmp_path / "hard.jigsaw")
    user.settle()
    assert user.verdict.startswith("Assembled")
    user.press("F7", "H")
    assert user.session.game.layout.placed == 1
    user.press("Ctrl+Return")
    assert user.session.game.finished


def test_a_maker_gives_the_board_its_tabs_and_its_corners(qtbot, tab, choose_file, tmp_path):
    dialog = print_dialog(tab, made(6, 4, pixels=(60, 40))[0])
    choose_export(dialog, "Cut lines", ".svg")
    tick(qtbot, dialog.keeps_shape)
    for name, value in {"board_width": 300, "board_height": 160, "radius": 25}.items():
        type_in(qtbot, getattr(dialog, name), value)
    assert not dialog.accept_button.isEnabled()
    type_in(qtbot, dialog.radius, 5)
    type_in(qtbot, dialog.tab_size, 60)
    path = choose_file(tmp_path / "laser.svg")
    qtbot.mouseClick(dialog.accept_button, LEFT)
    qtbot.waitUntil(path.exists)
    svg = path.read_text("utf-8")
    assert 'width="304mm" height="164mm"' in svg and '<path d="M7,2L297,2C' in svg
    assert print_dialog(tab, made(2, 2)[0]).tab_size.value() == 60


def test_pages_go_to_the_printer_that_is_chosen(qtbot, tab, monkeypatch, tmp_path):
    def choose_the_key(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "spool.pdf"))
        dialog.printer().setFromTo(3, 3)
        return QPrintDialog.DialogCode.Accepted

    monkeypatch.setattr(QPrintDialog, "exec", choose_the_key)
    dialog = print_dialog(tab, made(6, 4, pixels=(60, 40))[0])
    qtbot.mouseClick(dialog.print_button, LEFT)
    qtbot.waitUntil(lambda: "Sent 1 page to" in tab.notice.text())
    (page,) = PdfReader(tmp_path / "spool.pdf").pages
    assert "Answer key" in " ".join(page.extract_text().split())


@pytest.mark.parametrize("paper", [QPageSize.PageSizeId.A4, QPageSize.PageSizeId.Letter])
@pytest.mark.parametrize("margins", [(4, 4, 4, 4), (6, 20, 14, 25)])
def test_every_page_lies_within_the_printers_margins(
    qtbot, tab, monkeypatch, tmp_path, paper, margins
):
    printable = []

    def choose_a_printer(dialog):
        printer = dialog.printer()
        printer.setOutputFileName(str(tmp_path / "spool.pdf"))
        printer.setPageSize(QPageSize(paper))
        printer.setPageMargins(QMarginsF(*margins), QPageLayout.Unit.Millimeter)
        sheet = printer.pageLayout()
        printable.append(sheet.fullRectPoints().marginsRemoved(sheet.marginsPoints()))
        return QPrintDialog.DialogCode.Accepted

    monkeypatch.setattr(QPrintDialog, "exec", choose_a_printer)
    document, answer = made(9, 4)  # upright sheets, and a key that lies on its side
    dialog = print_dialog(tab, document, Solution(SolveStatus.SOLVED, answer.layout))
    qtbot.mouseClick(dialog.print_button, LEFT)
    qtbot.waitUntil(lambda: tab.notice.text() != "")
    pages = PdfReader(tmp_path / "spool.pdf").pages
    for page in pages:
        assert (page.mediabox.width, page.mediabox.height) == QPageSize(
            paper
        ).sizePoints().toTuple()
        assert all(map(printable[0].contains, points_drawn(page)))
    assert set(map(str, range(1, 37))) <= set(pages[-1].extract_text().split())


def points_drawn(page):
    """Where its lines end and its texts start, in points from the top left."""
    points = []

    def note(operator, operands, matrix, text_matrix):
        if operator in (b"c", b"Tm"):
            x, y = QTransform(*matrix).map(*map(float, operands[-2:]))
            points.append(QPoint(round(x), round(page.mediabox.height - y)))

    page.extract_text(visitor_operand_before=note)
    assert points
    return points
