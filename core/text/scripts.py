"""Superscripts and subscripts as plain text."""

_SCRIPTS = {
    "^": dict(
        zip(
            "0123456789+-−=() abcdefghijklmnoprstuvwxyz",
            "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
            strict=True,
        )
    ),
    "_": dict(
        zip("0123456789+-−=() aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
    ),
}


def scripted(text: str, mark: str) -> str:
    """Raised for "^" and lowered for "_". Where Unicode lacks a letter, it is spelt `^(…)`."""
    letters = _SCRIPTS[mark]
    return (
        "".join(map(letters.__getitem__, text)) if set(text) <= set(letters) else f"{mark}({text})"
    )
