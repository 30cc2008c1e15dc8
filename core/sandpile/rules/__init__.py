"""The toppling rules, a module for each. `core.sandpile.model.rule` says what one must answer."""

import reprlib

from core.base.errors import SandsawError
from core.base.words import listed
from core.sandpile.model.rule import Rule
from core.sandpile.rules.btw import Btw
from core.sandpile.rules.manna import Manna
from core.sandpile.rules.oslo import Oslo

__all__ = ["ORDINARY", "RULES", "Rule", "register", "rule_named"]

RULES: dict[str, Rule] = {}


def register(rule: Rule) -> Rule:
    """From now on the window, the commands and the files know it by its name."""
    RULES[rule.name] = rule
    return rule


def rule_named(name: object) -> Rule:
    if not isinstance(name, str) or name.lower() not in RULES:
        raise SandsawError(f"There is no model {reprlib.repr(name)}, only {listed([*RULES])}.")
    return RULES[name.lower()]


ORDINARY = register(Btw())
register(Manna())
register(Oslo())
