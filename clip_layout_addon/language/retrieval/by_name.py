"""Which assets answer to a narrower noun, such as "bunk bed", or to a word for a shape, such as "L-shaped"."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...domain.asset import A_THING, Asset
from ...domain.kinds import kind_of, spoken
from ...domain.names import NAMES_A_KIND, words
from ...finishes.styles import STYLE_NAMES
from ...library.starter import DESIGNS
from ..lexicon import LOOKS, Token
from ..nouns import LABELLED, naming

_SAME = {
    "wooden": "wood", "gray": "grey", "golden": "gold", "stripe": "striped", "circular": "round", "painted": "paint",
    "shaped": "shape", "violet": "purple", "pouffe": "pouf", "centre": "center", "hung": "hang", "hanging": "hang",
    "mounted": "mount", "scandi": "scandinavian", "contemporary": "modern", "midcentury": "mid century",
    "handed": "hand",
}  # fmt: skip
QUALITIES = ("look", "size", "widths", "aside", "unknown")


def plain_words(text: str) -> list[str]:
    return " ".join(_SAME.get(word, word) for word in words(text)).split()


@lru_cache(maxsize=32768)
def vocabulary(text: str) -> frozenset[str]:
    """Its words, alone and in pairs."""
    said = plain_words(text)
    return frozenset({*said, *map("".join, pairwise(said))})


def is_called(token: Token, kind: str, known: frozenset[str]) -> bool:
    """Whether a word is true of a piece of this kind that has these words. A dressing table is not "a desk"."""
    if token.role == "noun" and kind in (kinds := NAMES_A_KIND.get(token.text, ())):
        return len(kinds) > 1 or known.isdisjoint(kind_of(kind).lookalike.split())
    asked = plain_words(token.text)
    return bool(asked) and (known.issuperset(asked) or "".join(asked) in known)


def _known(asset: Asset) -> frozenset[str]:
    design = DESIGNS.get(asset.id)
    own = [design.shape, design.about.label, design.about.words] if design else [asset.name, *asset.tags]
    return vocabulary(" ".join([*own, spoken(asset.kind), kind_of(asset.kind).always]))


def answers(token: Token, asset: Asset) -> bool:
    """A thing goes by its whole names: a glass vase is no glass."""
    if token.role == "noun" and asset.id.startswith(A_THING) and asset.kind not in NAMES_A_KIND.get(token.text, ()):
        return bool(naming(token.text, asset))
    return is_called(token, asset.kind, _known(asset))


def on_shape(tokens: Iterable[Token]) -> list[Token]:
    """Those that may tell one shape from another, the nouns first."""
    tokens = [token for token in tokens if token.text not in LOOKS or token.role == "noun"]
    qualities = (token for token in tokens if token.role in QUALITIES and token.text not in STYLE_NAMES)
    return [*(token for token in tokens if token.role == "noun"), *(t for t in qualities if t.role != "size")]


def answering(tokens: Iterable[Token], assets: Sequence[Asset]) -> np.ndarray:
    """Each word narrows them down, unless it would leave none. Of things, those that are best named so are left."""
    left, words = np.arange(len(assets)), on_shape(tokens)
    for token in words:
        true = [n for n in left if answers(token, assets[n])]
        left = np.array(true) if true else left
    for noun in (token.text for token in words if token.role == "noun" and token.text not in NAMES_A_KIND):
        ranks = np.array([naming(noun, assets[n]) if assets[n].id in DESIGNS else LABELLED for n in left])
        left = left[ranks == ranks.max(initial=0)]
    return np.isin(np.arange(len(assets)), left)
