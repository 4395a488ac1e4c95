"""Steering the choice of assets with text.

A picture is far closer to any other picture than to its best caption, so blending a text vector into an
embedding changes nothing. The difference between two captions, such as "a royal blue sofa" and "a sofa",
does rank the assets of one kind.
"""

from collections.abc import Callable, Sequence

from torch import Tensor

from ..library.index import Library
from ..scene.kinds import spoken

Encode = Callable[[Sequence[str]], Tensor]

STRENGTH = 8.0
DECAY = 0.8


def text_scores(library: Library, kind: str, described: str, plain: str, encode: Encode) -> Tensor:
    """How much better than `plain` the text `described` suits each asset of a kind, in standard deviations."""
    with_style, without = encode([described, plain])
    scores = library.embeddings[library.of_kind[kind]] @ (with_style - without)
    return (scores - scores.mean()) / scores.std(correction=0).clamp(min=1e-4)


class StyleGuide:
    def __init__(self, prompt: str, library: Library, encode: Encode) -> None:
        self.prompt, self._library, self._encode = prompt, library, encode
        self._scores: dict[str, Tensor] = {}

    def bias(self, kind: str, step: int) -> Tensor:
        """What to add to a kind's logits. It fades, as the pieces already placed carry the style on."""
        if kind not in self._scores:
            noun = spoken(kind)
            self._scores[kind] = text_scores(self._library, kind, f"a {self.prompt} {noun}", f"a {noun}", self._encode)
        return STRENGTH * DECAY**step * self._scores[kind]
