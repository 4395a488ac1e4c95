"""Steering the choice of assets with text or a picture.

A picture is far closer to any other picture than to its best caption, so blending a text vector into an
embedding changes nothing. The difference between two captions, such as "a royal blue sofa" and "a sofa",
does rank the assets of one kind.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

import torch
from torch import Tensor
from torch.nn.functional import normalize

from ...domain.asset import Asset
from ...domain.kinds import ACCESSORIES, kinds_with, spoken
from ...library.index import Library
from ...library.rows import Table
from ...library.starter import DESIGNS
from ..looks import Look
from .by_finish import misses
from .nearest_style import Encode

STRENGTH = 8.0
DECAY, LEAST_DECAYED = 0.8, 0.3
CLEARLY_CLOSER = 0.02
NAMED = 2.0  # standard deviations that a word of the text is worth where it stands in an asset's name or tags
# One noun can bend a word: "a navy desk" is more naval than blue. The same words on these count for half.
STEADYING_NOUNS = ("piece of furniture", "chair", "cabinet")
UNSUITED = 6.0  # standard deviations for a finish that an asset cannot have
MOST_VOTERS, KIN_SHARPNESS, OWN_VOTES = 3000, 15.0, 3.0


def standardised(scores: Tensor) -> Tensor:
    return (scores - scores.mean()) / scores.std(correction=0).clamp(min=1e-4)


def text_direction(subjects: Sequence[str], caption: Callable[[str], str], encode: Encode) -> Tensor:
    """What the caption adds to the bare nouns."""
    nouns = (*subjects, *STEADYING_NOUNS)
    styled, plain = encode([*map(caption, nouns), *(f"a {name}" for name in nouns)]).chunk(2)
    differences = styled - plain
    return differences[: len(subjects)].mean(dim=0) + differences[len(subjects) :].mean(dim=0)


def words_of(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d_]{3,}", text.casefold())} - {"and", "the", "with"}


@lru_cache(maxsize=32768)
def _words_about(name: str, *tags: str) -> set[str]:
    return words_of(" ".join([name, *tags]))


def named(text: str, assets: Sequence[Asset]) -> Tensor:
    """A bonus for the assets whose name or tags have the text's words. The name of their kind is no merit."""
    words = words_of(text)
    beside_the_kind = {kind: words - words_of(spoken(kind)) for kind in {asset.kind for asset in assets}}
    found = (beside_the_kind[asset.kind] & _words_about(asset.name, *asset.tags) for asset in assets)
    return NAMED * torch.tensor([float(len(each)) for each in found])


def kind_meant(text: str, kinds: Sequence[str], encode: Encode) -> str | None:
    """The kind that a text without a known noun stands for, such as plant for "a yucca". None for a mere look."""
    candidates = [kind for kind in kinds if kind not in kinds_with("catch_all")]
    subjects = [text, "something", "a piece of furniture", *(f"a {spoken(kind)}" for kind in candidates)]
    vectors = encode([f"a photo of {subject}" for subject in subjects])
    likeness = vectors[1:] @ vectors[0]
    likeness[:2] += CLEARLY_CLOSER
    return [None, None, *candidates][int(likeness.argmax())]


def pooled(library: Library, codes: Table, kind: str, direction: Tensor, own_votes: float = OWN_VOTES) -> Tensor:
    """How far each asset of a kind lies in the direction, in standard deviations.

    CLIP misreads single pictures, and the first piece sets the whole room. So furniture of the same style votes too.
    """
    scores = torch.zeros(len(library.assets))
    for rows in library.of_kind.values():
        scores[rows] = standardised(library.embeddings[rows] @ direction)
    furniture = [row for name, rows in library.of_kind.items() if name not in ACCESSORIES for row in rows]
    voters = torch.tensor(furniture, dtype=torch.long)[:: 1 + len(furniture) // MOST_VOTERS]
    rows = library.of_kind[kind]
    votes = (KIN_SHARPNESS * (codes[rows] @ codes[voters].T - 1)).exp()
    return standardised((own_votes * scores[rows] + votes @ scores[voters]) / (own_votes + votes.sum(dim=1)))


def by_origin(
    library: Library, kind: str, of_starter: Callable[[], Tensor] | None, of_others: Callable[[], Tensor]
) -> Tensor:
    """Colour words choose among a library's assets, and say nothing of the starter's shapes. The best of each tie."""
    starter = torch.tensor([library.assets[row].id in DESIGNS for row in library.of_kind[kind]])
    scores = torch.zeros(len(starter))
    for group, score in ((starter, of_starter), (~starter, of_others)):
        if score and group.any():
            scores[group] = score()[group]
            scores[group] -= scores[group].max()
    return scores


class StyleGuide:
    def __init__(
        self, look: Look, general: str, picture: Tensor | None, library: Library, codes: Table, encode: Encode
    ) -> None:
        """`general` are the words that are about no one noun, and `picture` is a reference picture's direction."""
        self._look, self._general, self._picture = look, general, picture
        self._library, self._codes, self._encode = library, codes, encode
        self._scores: dict[str, tuple[Tensor, Tensor]] = {}
        self.leads = bool(general) or picture is not None

    @cached_property
    def _directions(self) -> list[Tensor]:
        directions = [] if self._picture is None else [self._picture]
        if self._general:
            directions.append(
                text_direction(("sofa", "bed", "table"), lambda noun: f"a {self._general} {noun}", self._encode)
            )
        return directions

    @cached_property
    def embedding(self) -> Tensor:
        """The unit vector that the paper blends in."""
        return self._encode([self._look.text])[0] if self._look.text else normalize(self._directions[0], dim=0)

    def bias(self, kind: str, step: int) -> Tensor:
        """What to add to a kind's logits. It fades, as the pieces already placed carry the style on."""
        if kind not in self._scores:
            library, own = self._library, [binding for binding in self._look.bindings if binding.is_for(kind)]
            assets = [library.assets[row] for row in library.of_kind[kind]]

            def of_others() -> Tensor:
                pulls = (pooled(library, self._codes, kind, direction) for direction in self._directions)
                return sum(pulls, named(self._general, assets))

            shapes = " ".join(token.text for token in self._look.rest if token.role == "look")
            scores = by_origin(library, kind, lambda: named(shapes, assets), of_others)
            self._scores[kind] = scores, UNSUITED * misses([b for b in own if b.noun], kind, library)
        scores, unsuited = self._scores[kind]
        return STRENGTH * (max(DECAY**step, LEAST_DECAYED) * scores - unsuited)
