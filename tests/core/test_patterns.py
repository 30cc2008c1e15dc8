"""Before Python 3.11.5, as on Debian 12, `(?:…)*+` loses its place when a repeat fails halfway.

`(?>…)*+` means the same, and works everywhere.
"""

import importlib
import pkgutil
import re
from re import _parser

import core


def unsafe_repeats(node):
    if isinstance(node, _parser.SubPattern):
        node = node.data
    if not isinstance(node, list | tuple) or not node:
        return 0
    unsafe = False
    if node[0] is _parser.POSSESSIVE_REPEAT:
        body = node[1][2]
        unsafe = len(body) > 1 or body[0][0] in (_parser.BRANCH, _parser.SUBPATTERN)
    return unsafe + sum(map(unsafe_repeats, node))


def test_possessive_groups_are_atomic():
    assert unsafe_repeats(_parser.parse("x(?:ab|c+)*+")) == 1
    patterns = [
        value
        for module in pkgutil.walk_packages(core.__path__, "core.")
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, re.Pattern)
    ]
    assert [p for p in patterns if unsafe_repeats(_parser.parse(p.pattern, p.flags))] == []
