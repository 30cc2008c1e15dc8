"""`python -m benchmarks [SUITE ...]`: run the suites and print a Markdown table for each.

A suite is a module here with a function `rows(options)` that yields report rows.
"""

import argparse
import importlib
import sys

SUITES = (
    *("engine", "piles", "rain", "experiment", "films", "graphs", "chips", "pile_view"),
    *("assembly", "search", "puzzle_view", "table", "startup"),
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(SUITES))
    parser.add_argument("--peer", metavar="PROGRAM", help="a colt-browning/sandpile executable")
    parser.add_argument(
        "--huge", action="store_true", help="add the largest identities and sources"
    )
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    missed = 0
    for suite in options.suites or SUITES:
        print(f"\n## {suite}\n\n| job | measured | target | met |\n|---|---|---|---|", flush=True)
        for row in importlib.import_module(f"benchmarks.{suite}").rows(options):
            verdict = "" if row.met is None else "yes" if row.met else "NO"
            print(f"| {row.job} | {row.measured} | {row.target} | {verdict} |", flush=True)
            missed += verdict == "NO"
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
