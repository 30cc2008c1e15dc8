"""The look and the assembled scene of each document, which are slow to make and so are kept."""

from weakref import WeakKeyDictionary

from core.puzzle.formats import Document
from core.puzzle.model import Solution
from gui.puzzle.scenes.arranging import assembled_scene
from gui.puzzle.scenes.look import PieceLook, look_of
from gui.puzzle.scenes.scene import PuzzleScene


class SceneCache:
    """Safe on any thread. What it holds for a document goes when the document does."""

    def __init__(self) -> None:
        self._looks: WeakKeyDictionary[Document, PieceLook] = WeakKeyDictionary()
        self._assembled: WeakKeyDictionary[Document, tuple[Solution, PuzzleScene]] = (
            WeakKeyDictionary()
        )

    def prepare(self, document: Document, solution: Solution | None) -> None:
        """Do in a job what would otherwise hold up the first frame."""
        look = self.look(document)
        if solution is None:
            return
        if not (look.pictured or look.wedged or document.pieces.pairs):
            look = look_of(document, solution.layout)  # plain pieces are coloured by their places
        scene = assembled_scene(look, solution)
        _ = scene.poses
        self._assembled.setdefault(document, (solution, scene))

    def look(self, document: Document, solution: Solution | None = None) -> PieceLook:
        if solution is not None:
            return self.assembled(document, solution).look
        if document not in self._looks:
            self._looks[document] = look_of(document, None)
        return self._looks[document]

    def assembled(self, document: Document, solution: Solution) -> PuzzleScene:
        """Each piece keeps its colour from one solution to the next."""
        shown, scene = self._assembled.get(document, (None, None))
        if scene is None or shown is not solution:
            scene = assembled_scene(scene.look if scene else self.look(document), solution)
            self._assembled[document] = solution, scene
        return scene
