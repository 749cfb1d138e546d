"""LaTeX as MathML, mended where ziamath would set it otherwise than TeX does."""

from itertools import pairwise
from xml.etree import ElementTree

_LARGE = frozenset("∑∏∐∫∮⋃⋂⋁⋀")
_SIGNS = frozenset("−+±∓")
_BEFORE_AN_OPERAND = frozenset("=≠<>≤≥≈∼∝∈←→([{,;:×·")
_SYMBOLS = frozenset("∂∇")


def mathml_of(latex: str, inline: bool) -> ElementTree.Element:
    from ziamath.tex import tex2mml

    root = ElementTree.fromstring(tex2mml(latex, inline))
    for element in root.iter():
        if element.text in _LARGE:  # or brackets around one with a limit grow to a hundred lines
            element.set("stretchy", "false")
        elif element.text == "ϵ":  # ziamath slants the other Greek letters itself
            element.text = "𝜖"
        elif element.text in _SYMBOLS:
            _close_up(element)
        for before, sign in pairwise(element):
            if sign.text in _SIGNS and before.text in _BEFORE_AN_OPERAND:
                _close_up(sign)
    return root


def _close_up(operator: ElementTree.Element) -> None:
    operator.attrib.update(lspace="0", rspace="0")
