"""A value under a spreadsheet's format code, such as `0.00%`, `# ?/?` or `h:mm`.

No library for this installs beside current packages, so the common codes are followed here, with
English names and marks. Any other gives None, so that the cell can be named.
"""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^]]*\]|general|am/pm|y+|m+|d+|h+|s+'
    r"|(?:[#0?]+ +)?[#0?]+/(?:[1-9]\d*|[#0?]+)|\.?[#0?][#0?,.]*(?:e[-+]0+)?|.",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"([#0?,]*?)(?:(\.)([#0?]*))?(,*)(?:[eE]([-+])(0+))?")
_FRACTION = re.compile(r"([#0?]+ +)?[#0?]+/(.+)")
_COLOUR = re.compile(r"\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]", re.I)
# What these show depends on the country that the computer is set to.
_LOCAL = re.compile(r"mm-dd-yy|m/d/yy h:mm|\[\$-(?:F[48]00|x-sys).*", re.IGNORECASE)
_NAMES = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A"}
_SCRIPTS = {
    "^": (
        "0123456789+-−=() abcdefghijklmnoprstuvwxyz",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
    ),
    "_": ("0123456789+-−=() aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"),
}


def scripted(text: str, mark: str) -> str:
    """Raised for "^" and lowered for "_". Where Unicode lacks a letter, it is spelt `^(…)`."""
    is_known = set(text) <= set(_SCRIPTS[mark][0])
    return text.translate(str.maketrans(*_SCRIPTS[mark])) if is_known else f"{mark}({text})"


def general(value: object, digits: int = 10) -> str:
    """A spreadsheet stores 3 as 3.0, or after a sum as 3.0000000000000004."""
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() and abs(value) < 1e18 else f"{value:.{digits}G}"
    return str(value).upper() if isinstance(value, bool) else str(value).removesuffix(" 00:00:00")


def formatted(value: object, code: str) -> str | None:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(_COLOUR.sub("", code)):
        sections.append([]) if token == ";" else sections[-1].append(token)
    try:
        if isinstance(value, date | time | timedelta):
            return None if _LOCAL.fullmatch(code) else _moment(value, sections[0])
        if isinstance(value, int | float) and not isinstance(value, bool):
            return _number(value, sections)
        tokens = sections[-1] if "@" in sections[-1] else ["@"]
        return "".join(general(value) if token == "@" else _literal(token) for token in tokens)
    except (ValueError, ArithmeticError):
        return None


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]  # a currency, and its country
    if token[0] == "[" or (token[0].isascii() and token[0].isalpha()) or token[-1] in "#0?":
        raise ValueError(token)
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": ""}.get(token[0], token)


def _number(value: float, sections: list[list[str]]) -> str:
    """The sections are for positive numbers, negative ones and zero."""
    sections = [tokens for tokens in sections if "@" not in tokens] or [["General"]]
    which = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens = sections[which]
    size = Decimal(f"{abs(value):.15g}") * 100 ** tokens.count("%")
    places = [t for t in tokens if t.lower() == "general" or re.match(r"\.?[#0?]", t)]
    if len(places) > 1:
        raise ValueError(places)
    text = "".join(_digits(size, token) if token in places else _literal(token) for token in tokens)
    return "-" * (value < 0 and not which and bool(re.search("[1-9]", text))) + text.strip()


def _digits(size: Decimal, code: str) -> str:
    if code.lower() == "general":
        return general(float(size))
    if fraction := _FRACTION.fullmatch(code):
        return _fraction(size, bool(fraction[1]), fraction[2])
    if not (found := _NUMBER.fullmatch(code)):
        raise ValueError(code)
    left, point, right, thousands, sign, power = found.groups("")
    exponent = size.adjusted() // max(len(left), 1) * max(len(left), 1) if power and size else 0
    size = _rounded(size.scaleb(-exponent - 3 * len(thousands)), len(right))
    if power and size >= 10 ** max(len(left), 1):
        return _digits(size.scaleb(exponent), code)
    whole, _, decimals = f"{size:f}".partition(".")
    whole = whole.lstrip("0").zfill(left.count("0"))
    whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole) if "," in left else whole
    text = whole + point + decimals.rstrip("0").ljust(right.count("0"), "0")
    mark = "-" if exponent < 0 else sign.strip("-")
    return f"{text}E{mark}{abs(exponent):0{len(power)}}" if power else text


def _fraction(size: Decimal, is_mixed: bool, below: str) -> str:
    if below[0] in "#0?":
        top, bottom = Fraction(size).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    else:
        top, bottom = int(_rounded(size * int(below), 0)), int(below)
    whole, top = divmod(top, bottom) if is_mixed else (0, top)
    return f"{whole or ''} {top}/{bottom}" if top or not is_mixed else str(whole)


def _rounded(size: Decimal, places: int) -> Decimal:
    return size.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, Context(prec=400))


def _moment(value: date | time | timedelta, tokens: list[str]) -> str:
    seconds = round(value.total_seconds()) if isinstance(value, timedelta) else 0
    at = datetime(1899, 12, 31) + timedelta(seconds=seconds)
    if not isinstance(value, timedelta):
        at = datetime.fromisoformat(f"{at.date()} " * isinstance(value, time) + str(value))
    codes = [token.lower() for token in tokens]
    hour = (at.hour - 1) % 12 + 1 if "am/pm" in codes else at.hour
    numbers = {"d": at.day, "m": at.month, "h": hour, "s": at.second}
    totals = {"[h": seconds // 3600, "[m": seconds // 60, "[s": seconds}
    parts = []
    for position, (token, code) in enumerate(zip(tokens, codes, strict=True)):
        before, after = "".join(codes[:position]), "".join(codes[position + 1 :])
        is_minute = code[0] == "m" and (re.search(r"h\W*$", before) or re.match(r"\W*s", after))
        if code in _NAMES or code == "am/pm":
            parts.append(at.strftime(_NAMES[code]) if code in _NAMES else "AP"[at.hour > 11] + "M")
        elif code[0] in numbers and len(code) < 3:
            parts.append(f"{at.minute if is_minute else numbers[code[0]]:0{len(code)}}")
        elif code[:2] in totals and seconds >= 0:
            parts.append(f"{totals[code[:2]]:0{len(code) - 2}}")
        else:
            parts.append(_literal(token))
    return "".join(parts)
