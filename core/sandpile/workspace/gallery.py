"""Piles worth a look, each computed when it is asked for."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from core.base.progress import Progress
from core.sandpile import chips, films
from core.sandpile.boards.data import Drawing, GraphData
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph, any_graph, graph_of
from core.sandpile.piles.cascade import Cascade, cascade_by
from core.sandpile.piles.combining import filled_sand, sum_of
from core.sandpile.piles.pile import Sandpile
from core.sandpile.piles.sand import Sand
from core.sandpile.piles.steppers import Frames
from core.sandpile.workspace.recipes import full_sand, with_tower

Build = Callable[[Progress], Sand]


class Example(NamedTuple):
    """`hint` says what to try. A heap that `build` gives is unsettled, so that it can be played."""

    title: str
    hint: str
    build: Build
    plays_harmonics: bool = False

    @property
    def picture_name(self) -> str:
        """In `resources/gallery`."""
        return "-".join(re.findall("[a-z]+", self.title.lower())) + ".png"


def harmonic_cascade(board: AnyBoard, progress: Progress) -> Cascade:
    """One period under xy, from the identity back to it, to play on the table."""
    frames = list(films.harmonic_film(board, "xy").frames(150, progress))
    return cascade_by(Frames(board, [*frames, frames[0]]), frames[0])


def opening_pile() -> Sandpile:
    """A small pile of threes, on which a grain almost anywhere starts a long cascade.

    The lower cells draw a diamond, with gaps that let every wave through.
    """
    dy, dx = np.abs(np.mgrid[-10:11, -10:11])
    heights = np.full(dx.shape, 3)
    heights[(dx + dy == 8) & (dx % 2 == 0)] = 2
    heights[(dx == 10) & (dy == 10)] = 1
    return Sandpile(heights)


def _identity(board: Callable[[], AnyBoard]) -> Build:
    return lambda progress: Sandpile.identity(board=board(), progress=progress)


def _tower(side: int, grains: int, *, ground: int = 0, neighbours: int = 4) -> Build:
    board = partial(Board, side, side, neighbours=neighbours)
    return lambda _: with_tower(filled_sand(board(), ground), grains)


def _game(graph: Callable[[], Graph], *counts: int) -> Build:
    return lambda _: chips.DollarGame.on(
        graph(), dict(zip(graph().data.names, counts, strict=True))
    )


def _drawn(edges: str, *places: tuple[float, float]) -> Callable[[], Graph]:
    """The vertices are a, b, c and so on, and each pair of letters is an edge."""
    names = tuple(sorted(set(edges) - {" "}))
    rows = np.array([[*map(names.index, pair), 1] for pair in edges.split()])
    return lambda: any_graph(GraphData(names, rows, (), drawing=Drawing(np.array(places, float))))


def _petersen() -> Graph:
    star = [(5 + n, 5 + (n + 2) % 5) for n in range(5)]
    edges = [*star, *((n, (n + 1) % 5) for n in range(5)), *((n, n + 5) for n in range(5))]
    angles, radii = np.arange(10) * np.pi * 2 / 5, np.repeat([2, 1], 5)
    drawing = Drawing(np.stack([radii * np.sin(angles), -radii * np.cos(angles)], axis=1))
    return graph_of(GraphData(tuple(range(10)), np.c_[edges, [1] * 15], (0,), drawing=drawing))


def _identity_twice(progress: Progress) -> Sand:
    identity = Sandpile.identity(48, 48, progress=progress)
    return sum_of(identity, identity)


def _two_slits(progress: Progress) -> Sand:
    wall = [(30, y) for y in range(61) if abs(y - 30) not in (8, 9, 10)]
    heights = np.full((61, 91), 3)
    heights[30, 15] += 1
    return Sand(heights, Board(91, 61, sinks=wall))


def _tropical_curve(progress: Progress) -> Sand:
    heights = np.full((181, 181), 3)
    for x, y in ((52, 61), (118, 47), (131, 112), (70, 128), (95, 88)):
        heights[y, x] += 1
    return Sand(heights)


GALLERY = (
    Example(
        "One grain too many",
        "Step through the waves that one grain sets off on a table of threes, "
        "then look at the odometer.",
        _tower(41, 1, ground=3),
    ),
    Example(
        "A tower falls",
        "Watch 2,000 grains spread from one cell, then scrub back along the timeline.",
        _tower(41, 2000),
    ),
    Example(
        "The single-source fractal",
        "Zoom in on the periodic patches that 131,072 grains from one cell have formed.",
        lambda progress: Sandpile.single_source(2**17, progress=progress),
    ),
    Example(
        "A source on twos",
        "On a table of twos the same tower spreads twice as far, and grows square.",
        lambda progress: Sandpile.single_source(2**15, background=2, progress=progress),
    ),
    Example(
        "Tropical curves",
        "Five grains on threes leave thin lines through their places. Drop more, and add a branch.",
        _tropical_curve,
    ),
    Example(
        "Harmonic dynamics",
        "Sand added at the rim bends the identity and brings it back. Export… makes a film of it.",
        _identity(lambda: Board(127, 127)),
        plays_harmonics=True,
    ),
    Example(
        "The identity",
        "Drop one grain on a patch of threes, and see the thin lines that it draws.",
        _identity(lambda: Board(256, 256)),
    ),
    Example(
        "Zero plus zero",
        "Watch the identity, added to itself, topple back into the identity.",
        _identity_twice,
    ),
    Example(
        "On the edge of collapse",
        "Start the rain on this random recurrent pile, and watch the power laws appear.",
        lambda progress: Sandpile.random(128, 128, seed=1, recurrent=True, progress=progress),
    ),
    Example(
        "Snowflake",
        "Skip to the end for the six-fold pattern of 6,000 grains on hexagons.",
        _tower(61, 6000, neighbours=6),
    ),
    Example(
        "Eight neighbours",
        "Run the burning test on this identity, whose cells hold up to seven grains.",
        _identity(lambda: Board(96, 96, neighbours=8)),
    ),
    Example(
        "A round identity",
        "Paint a few sinks into the disc, then make its identity again and compare.",
        _identity(lambda: Board(121, 121, outline="disc")),
    ),
    Example(
        "A torus with one drain",
        "Drop a grain on a three and watch it cross the edges: the top-left cell is the only sink.",
        _identity(lambda: Board(48, 48, wrap=True)),
    ),
    Example(
        "Two slits",
        "Watch a wave pass through two gaps in a wall of sinks, then drop a grain behind it.",
        _two_slits,
    ),
    Example(
        "The Petersen graph",
        "Open the lab for its group, and play the burning test for one of 2,000 spanning trees.",
        lambda _: Sandpile(full_sand(_petersen())),
    ),
    Example(
        "A Penrose identity",
        "Zoom in on the rhombs: the pattern has five-fold symmetry, yet the tiling never repeats.",
        _identity(lambda: Graph.named("penrose:50")),
    ),
    Example(
        "The Cairo identity",
        "Drop a grain on the dark star, where every pentagon is one grain short of toppling.",
        _identity(lambda: Graph.named("cairo:100")),
    ),
    Example(
        "A tower on the kagome tiling",
        "Watch 12,000 grains spread: a triangle topples at three, and a hexagon at six.",
        lambda _: with_tower(filled_sand(Graph.named("kagome:90"), 0), 12_000),
    ),
    Example(
        "Sierpiński's gasket",
        "Drop a grain on this identity, and watch the avalanche squeeze through the corners.",
        _identity(lambda: Graph.named("sierpinski:4")),
    ),
    Example(
        "A first dollar game",
        "Click a vertex to lend, and right-click to borrow. Two moves clear both debts.",
        _game(_drawn("ab ac bc bd cd", (0, 1), (1.5, 0), (1.5, 2), (3, 1)), 2, -2, -1, 2),
    ),
    Example(
        "Dollars on Petersen",
        "Any game with as many chips as the genus can be won. This has fewer, yet it can.",
        _game(_petersen, 1, 2, 1, -2, 3, -2, 3, 1, -1, -2),
    ),
    Example(
        "A game to lose",
        "There is a chip to spare, but no moves clear the debt. Ask whether it can be won.",
        _game(_drawn("ab ac bc bd ce de", (1, 0), (0, 1), (2, 1), (0, 3), (2, 3)), 2, 0, 1, -2, 0),
    ),
)
