"""Remakes `recorded/` from a checkout of the release, never from later code.

python -m tests.release.record CHECKOUT

Run it twice: version 1.0.0 loses some output while its first loops are being compiled.
"""

import contextlib
import inspect
import json
import re
import sys
import tempfile
from pathlib import Path

COMMAND_NAMES = "topple add identity group source avalanches experiment assemble cut"
COMMANDS = """
--absent
toople
identity
identity 3by3
identity 3x3 --neigh 6
identity 3x3 --neighbours 5
identity 3x3 --palette absent
identity 0x3
identity 24577x1
identity 4x3 --neighbours 6 --wrap
identity 3x3 -o pile.docx
identity 3x3 -o absent/pile.txt
identity 3x3 -o pile.png --scale 0
identity 16384 -o pile.png --scale 100
identity 5 -o -
identity 5X4 --output pile
identity 1×7
identity 150x130
identity 7x4 -o PILE.PNG
identity 7x4 -o pile.gif
source 0
source 1_000
source 2^10
source 2**9
source 2e4
source 2^33
source 2e9
source -1
source 300 -o pile.png --scale 3 --palette ember
source 300 -o pile.sandpile
topple absent.txt
topple data/piles/plain.csv --format absent
topple data/piles/plain.csv --format header
topple data/piles/points.csv --format points
topple data/piles/digits.txt --format digits
topple data/piles/digits.txt --format table
topple data/piles/tall-cell.txt --neighbours 6
topple data/piles/tall-cell.txt --neighbours 8 --wrap
topple data/piles/tall-cell.txt -o steps.gif
topple data/piles/tall-cell.txt -o steps.gif --neighbours 6 --scale 12 --palette ember
topple data/piles/tall-cell.txt -o steps.gif --scale 2000
topple data/piles/tall-cell.txt -o pile.svg --scale 7
topple data/piles/tall-cell.txt -o pile.txt --scale 0
add - -
add data/piles/digits.txt data/piles/plain.csv
add data/piles/digits.txt data/piles/thin.json
add data/piles/plain.csv data/piles/plain.csv --format header
add data/piles/tall-cell.txt data/piles/tall-cell.txt --neighbours 8 --wrap -o sum.csv
add data/piles/tall-cell.txt data/piles/tall-cell.txt -o sum.gif --scale 5 --palette ember
identity 4x3 | add data/piles/digits.txt -
avalanches 4x4
avalanches 4x4 --drops 0
avalanches 4x4 --drops 5 --at 9,9
avalanches 4x4 --drops 5 -o rain.png
avalanches 8x8 --drops 30 --at 3,2
avalanches 8x8 --drops 1e2 --seed 5 -o rain.csv
avalanches 32x24 --drops 1e5 --seed 2
cut 2000x2000
cut 4x3 --seed 1 --labels 0
cut 1 --seed 1
cut 1x5 --seed 1
cut 60x50 --seed 2^40
cut 4x3 --seed 1 | assemble - --size 3x4
cut 4x3 --seed 1 | assemble - --check
cut 4x3 --seed 1 | assemble - | assemble - --check
cut 4x3 --seed 1 | assemble - | assemble - --unique
cut 4x3 --seed 1 --rotate | assemble -
cut 4x3 --seed 1 --no-border | assemble -
cut 4x3 --seed 1 | assemble - --time-limit soon
assemble data/saved/version-1.jigsaw
assemble data/saved/version-1.jigsaw --unique --size 2x3
assemble data/saved/version-1.jigsaw --check
assemble data/puzzles/already-in-rows.json --check
assemble data/puzzles/classic-5x5.json --format json --time-limit 2.5
assemble data/puzzles/classic-5x5.json --format absent
assemble data/puzzles/spreadsheet.csv --format table
identity 4x1 -o piece.tsv ; assemble piece.tsv
identity 4x2 -o set.tsv ; assemble set.tsv --format eternity --side-order top,bottom,left,right
group 3x3
group 6x5 --neighbours 6 --outline disc
group wheel:7
group absent:3
identity penrose:6
identity cube:3 -o pile.graphml ; topple pile.graphml
identity wheel:5 -o pile.png ; topple pile.png
identity wheel:5 -o pile.sandpile ; group pile.sandpile
identity wheel:5 -o pile.csv ; topple pile.csv --board wheel:5
identity data/graphs/tiling.json
identity 6 --palette clear,gold,crimson,navy -o pile.png --scale 2
identity 9 --harmonic xy --frames 4 --scale 2 -o film.gif
source 2 --background 2
source 200 --neighbours 6 --odometer counts.csv
source 500 --frames 3 --pixels 64 -o film.mp4
source 500 --frames 2 --scale 1 -o film.png
source 500 --frames 3 --scale 1 -o film.webp
topple data/piles/tall-cell.txt --odometer counts.npy
topple data/saved/oslo-3.sandpile
avalanches wheel:6 --drops 20 --seed 1 --columns radius,waves
avalanches wheel:6 --drops 5 --at 2
avalanches 8x8 --drops 2000 --seed 3 --columns radius,waves
avalanches 8x8 --drops 2000 --seed 3 --model manna --columns radius
avalanches 8x8 --drops 200 --model manna --start empty
avalanches 8x8 --drops 5 --model manna --columns waves
avalanches penrose:6 --drops 500 --model manna
avalanches 16 --drops 2000 --seed 1 --model oslo --columns radius
avalanches line:16 --drops 300 --model oslo --start empty
avalanches 4x4 --drops 5 --model oslo
avalanches --start data/saved/oslo-3.sandpile --drops 20
avalanches --start data/piles/digits.txt --drops 20 --model manna
experiment --sizes 4,8 --drops 400 --model manna --replicas 4 -o bins.csv
experiment --sizes 4,8 --drops 400 --model oslo --board square
assemble data/sides/halves.csv --halves head,tail --rotate --size 3x3 --count
assemble data/saved/version-2.jigsaw
assemble data/saved/halves-2.jigsaw --count
cut --pairs data/sides/pairs.csv --seed 1
cut --pairs data/sides/pairs.csv --seed 1 --decoys -o cards.pdf
cut 3x2 --seed 1 -o set.jigsaw ; assemble set.jigsaw
cut 3x2 --seed 1 -o cuts.svg
"""
BOARD_FLAGS = [
    "",
    "--neighbours 6",
    "--neighbours 8 --outline diamond",
    "--wrap",
    "--neighbours 6 --wrap",
    "--outline disc",
]
PILE_EXTENSIONS = ["txt", "csv", "tsv", "json", "npy", "png", "svg", "sandpile"]
CUT_AND_ASSEMBLE_FLAGS = [
    ("7x5", ""),
    ("5x5 --labels 2", ""),
    ("6x5 --labels 6", ""),
    ("10x9 --labels 30", ""),
    ("12x12 --labels 3", ""),
    ("5x7 --rotate", "--rotate"),
    ("5x5 --labels 7 --rotate", "--rotate"),
    ("4x3 --no-border", "--size 4x3"),
    ("4x4 --labels 9 --no-border", "--size 4x4"),
    ("3x3 --labels 6 --no-border --rotate", "--size 3x3 --rotate"),
]

BOARDS = [
    "Board(5, 4)",
    "Board(1, 6)",
    "Board(5, 4, neighbours=6)",
    "Board(5, 4, neighbours=8)",
    "Board(5, 4, wrap=True)",
    "Board(2, 2, neighbours=8, wrap=True)",
    "Board(5, 4, neighbours=6, wrap=True, sinks=[(2, 1)])",
    "Board(7, 6, outline='disc', sinks=[(3, 3)])",
    "Board(7, 6, neighbours=8, wrap=True, outline='diamond')",
    "Board(4, 4, sinks=np.eye(4, dtype=bool))",
]
# For each board `b`, with a random pile `p` on it and a cell `at`.
BOARD_CALLS = """
b, repr(b), b == Board(5, 4), hash(b) == hash(b)
p, str(p), repr(p), p.to_string(), p.is_recurrent()
Sandpile.random(board=b, seed=2, recurrent=True), Sandpile.filled(board=b, grains=999)
Sandpile.identity(board=b), p.to_recurrent(), p.to_recurrent().inverse()
group_size(b), invariant_factors(b), p.to_recurrent().order()
p + p, p.add(p), 3 * p, p * 0, p.times(10**20)
p.avalanche(*at, 40), p.avalanche(0, 0), p.drop(*at, 40), p.drop(*at, 2**32 - 9)
after(Cascade.of_drop(p, *at, 300), 7, 3), Cascade.of_sum(p, p).outcome()
avalanches(b, 200, seed=3)
"""
GRAPHS = [
    "Graph([('a', 'b'), ('b', 'c'), ('c', 'a'), ('c', 's', 2)], sinks=['s'])",
    "Graph([(1, 2, 300), (2, 1), (2, 2), (2, 0)], directed=True)",
    "Graph.named('wheel:5')",
    "Graph.named('directed:3')",
]
GRAPH_CALLS = """
b, p, str(p), p.to_dict(), p.is_recurrent(), p.on(b) == p
Sandpile.random(board=b, seed=2, recurrent=True), Sandpile.identity(board=b), p * 7
group_size(b), invariant_factors(b), p.to_recurrent().order(), p.to_recurrent().inverse()
p.avalanche(at, 40), p.drop(at), after(Cascade.of_drop(p, at, grains=400), 7, 3)
avalanches(b, 20, seed=3), avalanches(b, 5, at=at), avalanches(b, 20, model="manna")
"""
CALLS = """
Sandpile({(1, 0): 9}, board=Board(2, 2)).to_dict(), np.asarray(Sandpile("12"))
Sandpile.single_source(40, background=2, neighbours=6)
Graph([("a", "b")], sinks=["c"])
Sandpile({"z": 1}, board=Graph.named("wheel:3"))
read_pile(sample("data/saved/pile-2.sandpile")), read_pile(sample("data/saved/pile-2.png"))
avalanches(Board(6, 6), 40, model="manna", start="111111\\n" * 6)
avalanches(Board(12, 1), 400, seed=2, model="oslo")
r = experiment([4, 8], 400, replicas=4).runs[1]; r.mean_topplings, r.mean_waves, r.height_shares
r = experiment([4, 8], 400, model="manna").runs[1]; r.density, r.moments["area"], r.drops
r = experiment([8], 400, model="oslo").runs[0]; r.exact_mean_topplings, r.distributions["radius"]
Sandpile(), Sandpile("130\\n121\\n322") + Sandpile("302\\n230\\n001")
Sandpile([[1, 3], [0, 17]]), Sandpile(np.full((3, 2), 2**32)), Sandpile("x9\\n99")
Sandpile("99\\n99", board=Board(2, 2, neighbours=6)), Sandpile("33\\n33").on(Board(2, 2, wrap=True))
Sandpile.filled(70, 50, 6), Sandpile.filled(3, 2), Sandpile.identity(3, 3)
Sandpile.random(90, 70, seed=1), Sandpile.random(90, 70, seed=1, recurrent=True)
Sandpile.single_source(5000), Sandpile.single_source(3)
Sandpile() == Sandpile.filled(3, 3), Sandpile() == "000", len({Sandpile(), Sandpile()})
Sandpile("12\\n3")
Sandpile([[-1]])
Sandpile([[0.5]])
Sandpile("1", board=Board(2, 2))
Sandpile() + Sandpile("1")
Sandpile() + 1
Sandpile().drop(3, 0)
Sandpile().drop(0, 0, -1)
Sandpile().times(-1)
Sandpile().inverse()
Sandpile().order()
Sandpile.identity(3)
Sandpile.random(2, 2, seed=-1)
Board(0, 1)
Board(2, 2, neighbours=5)
Board(2, 2, outline="star")
Board(2, 2, sinks=[(2, 0)])
group_size(Board(200, 200))
group_size(Board(20, 17)), invariant_factors(Board(8, 8))
Cascade("999\\n999\\n999"), Cascade("999\\n999\\n999").outcome(), Cascade("1").outcome()
after(Cascade("999\\n999\\n999"), 99), after(Cascade("999\\n999\\n999"), 99, 2)
Cascade("999").advance(), Cascade("999").advance(99, seconds=60)
Cascade.of_drop(Cascade("99\\n99"), 1, 0, 5).outcome(), Cascade([[10**6, 0]]).outcome()
Cascade("9").seek(-1)
avalanches(Board(9, 9), 50, at=(4, 4)), avalanches(Board(9, 9), 0)
avalanches(Board(40, 30, neighbours=6, outline="disc"), 20_000, seed=1)
avalanches(Board(9, 9), -1)
write_pile(Sandpile("12\\n30"), "pile.png", scale=9, palette="ember"), read_pile("pile.png")
len(write_pile(Sandpile.identity(board=Board(4, 4, wrap=True)), "pile.npy"))
write_pile(Sandpile(), "pile.svg", palette="absent")
write_pile(Sandpile(), "pile.docx")
read_pile(sample("data/piles/plain.csv"), format="header", neighbours=8, wrap=True)
read_pile(sample("data/piles/pandas.csv"))
read_pile(sample("data/saved/pile-1.sandpile")), read_pile(sample("data/saved/pile-1.png"))
read_pile("absent")
read_pieces(sample("data/puzzles/spreadsheet.csv"), format="table")
read_pieces(sample("data/puzzles/wrapped-numbers-nulls.json"))
read_pieces(sample("data/puzzles/broken-syntax.json"))
write_pile(Sandpile("0100"), "a.tsv"), read_pieces("a.tsv", side_order="top,left,bottom,right")
assemble_puzzle(cut("4x3 --seed 1")), assemble_puzzle(iter(objects(cut("4x3 --seed 1"))))
assemble_puzzle(objects(cut("4x3 --seed 1 --rotate")), rotate=True, time_limit=None)
assemble_puzzle(cut("3x3 --seed 1 --labels 9 --no-border"), size=(3, 3))
assemble_puzzle([])
assemble_puzzle([1, 2])
assemble_puzzle(broken("4x3", "missing typo", 1))
diagnose_puzzle(cut("4x3 --seed 1"))
diagnose_puzzle(cut("4x3 --seed 1"), size=(6, 2))
diagnose_puzzle(cut("4x3 --seed 1 --no-border"))
diagnose_puzzle([dict(top=False, bottom=False, left=a, right=b) for a, b in ("ab", "ba")])
diagnose_puzzle(broken("30x30", "duplicate " * 60, 1)).total
[kind.value for kind in type(diagnose_puzzle(broken("2x2", "typo", 1)).findings[0].kind)]
issubclass(PuzzleError, SandsawError), issubclass(SandsawError, ValueError)
"""
UNDOCUMENTED = ("is_sink", "address", "number", "find")
FAULTS = "missing duplicate stray absent typo number reused border swapped turned second blank"
BROKEN_SETS = [
    ("6x5", ""),
    ("7x1", ""),
    ("5x4 --rotate", ", rotate=True"),
    ("4x4 --labels 6", ""),
    ("4x3 --no-border", ", size=(4, 3)"),
]


def commands(data, palettes):
    yield from COMMANDS.strip().splitlines()
    for path in sorted([*data.glob("p*/*"), *data.glob("saved/pile*")]):
        if path.name != "expected.json":
            command = "assemble" if path.parent.name == "puzzles" else "topple"
            yield f"{command} data/{path.relative_to(data).as_posix()}"
    for flags in BOARD_FLAGS:
        yield f"identity 41x30 {flags}"
        yield f"avalanches 9x8 --drops 300 --seed 1 {flags}"
    for flags in BOARD_FLAGS[:3] + BOARD_FLAGS[4:5]:
        for extension in PILE_EXTENSIONS:
            yield f"identity 7x4 {flags} -o pile.{extension} ; topple pile.{extension}"
            yield f"identity 5x6 {flags} -o pile.{extension} --scale 6"
    for palette in palettes:
        yield f"identity 6x6 --neighbours 8 --wrap -o pile.png --scale 2 --palette {palette}"
    for cutting, assembling in CUT_AND_ASSEMBLE_FLAGS:
        yield f"cut {cutting} --seed 1"
        yield f"cut {cutting} --seed 2 | assemble - {assembling} --unique"
    for extension in ("json", "jsonl", "csv", "tsv", "txt"):
        name = f"set.{extension}"
        yield f"cut 3x2 --seed 1 --rotate -o {name} ; assemble {name} --rotate -o rows.{extension}"
        yield f"assemble data/puzzles/wrapped-numbers-nulls.json -o rows.{extension}"


def calls():
    yield from CALLS.strip().splitlines()
    for board in BOARDS:
        for line in BOARD_CALLS.strip().splitlines():
            given = "p = Sandpile.random(board=b, seed=1); at = b.width // 3, b.height // 2"
            yield f"b = {board}; {given}; {line}"
    for graph in GRAPHS:
        for line in GRAPH_CALLS.strip().splitlines():
            yield f"b = {graph}; p = Sandpile.random(board=b, seed=1); at = b.vertices[0]; {line}"
    for options, keywords in BROKEN_SETS:
        for faults in [*FAULTS.split(), "missing missing typo", "typo duplicate stray missing"]:
            made = f"broken({options!r}, {faults!r}, seed)"
            yield f"[diagnose_puzzle({made}{keywords}) for seed in range(4)]"


def functions(core):
    for name in core.__all__:
        value = getattr(core, name)
        if name != "SandsawError":  # built in, with no signature
            yield name
        for member, found in vars(value).items() if inspect.isclass(value) else ():
            is_method = inspect.isfunction(found) or isinstance(found, staticmethod)
            if is_method and member[0] != "_" and member not in UNDOCUMENTED:
                yield f"{name}.{member}"


def main(checkout):
    sys.path.insert(0, str(checkout))
    import core
    from tests.release import observing

    def in_empty_folder(observe, case):
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            return observe(case)

    def save(name, cases, observe):
        entries = (
            json.dumps({case: in_empty_folder(observe, case)}, ensure_ascii=False)[1:-1]
            for case in cases
        )
        text = "{\n" + ",\n".join(entries) + "\n}\n"
        (observing.RECORDED / f"{name}.json").write_text(text, "utf-8")

    def flags(command):
        text = observing.run([command, "--help"])[1]
        return sorted(set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text)))

    palettes = json.loads((checkout / "resources/palettes.json").read_text("utf-8"))
    save("commands", commands(checkout / "tests/data", palettes), observing.command_result)
    save("flags", COMMAND_NAMES.split(), flags)
    save("calls", calls(), observing.call_result)
    save("signatures", functions(core), observing.parameters)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
