"""The style that comes nearest to words which no list has, or to a picture."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn.functional import normalize

from ...finishes.styles import ON_REQUEST, STYLES
from ...library.offsets import stored

Encode = Callable[[Sequence[str]], Tensor]

_NAMED, _DESCRIBED = "a photo of a {} style interior", "a photo of an interior: {}"
# By style: its description, and then each of its names.
CAPTIONS = {
    name: [_DESCRIBED.format(style.about), *(_NAMED.format(word) for word in (name, *style.names.split(", ")))]
    for name, style in STYLES.items()
    if name != ON_REQUEST
}
ALL_CAPTIONS = [caption for captions in CAPTIONS.values() for caption in captions]


def _prototypes(encode: Encode) -> tuple[Tensor, Tensor]:
    """What sets each style's captions apart from all others, and the mean of those that name a style."""
    known = stored().captions
    if new := [caption for caption in ALL_CAPTIONS if caption not in known]:
        known.update(zip(new, encode(new), strict=True))
    own = [torch.stack([known[caption] for caption in captions]) for captions in CAPTIONS.values()]
    described, named = torch.stack([rows[0] for rows in own]).mean(dim=0), torch.cat([r[1:] for r in own]).mean(dim=0)
    centred = (normalize(torch.cat([rows[:1] - described, rows[1:] - named]), dim=1) for rows in own)
    return normalize(torch.stack([rows.mean(dim=0) for rows in centred]), dim=1), named


def nearest_to_words(words: str, encode: Encode) -> str:
    prototypes, mean = _prototypes(encode)
    return list(CAPTIONS)[int((prototypes @ (encode([_NAMED.format(words)])[0] - mean)).argmax())]


def nearest_to_picture(embedding: Tensor, encode: Encode) -> str:
    return list(CAPTIONS)[int((_prototypes(encode)[0] @ embedding).argmax())]
