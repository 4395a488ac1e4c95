"""Finding assets by words: the kind that they name, then names and tags, then looks."""

import re

import torch

from ...domain.asset import Asset
from ...domain.kinds import kinds_with
from ...library.index import Library
from ..query import read_query
from .guidance import Encode, standardised, text_direction

NAMED = 2.5  # standard deviations of likeness for the words in a name or tag; three times that if it has them all


def share_named(text: str, asset: Asset) -> float:
    """The share of the text's words that stand in the asset's id, name or tags."""
    words = set(re.findall(r"[^\W_]+", text.casefold())) - {"a", "an", "the"}
    about = " ".join([asset.id, asset.name, *asset.tags]).casefold()
    return sum(word in about for word in words) / len(words) if words else 1.0


def search(library: Library, text: str, encode: Encode) -> list[int]:
    """Rows of the library, the best first. A text that names a kind finds only that kind and its namesakes."""
    query = read_query(text)
    named = torch.tensor([share_named(text, asset) for asset in library.assets])
    rows = [
        n for n, asset in enumerate(library.assets) if not query.kinds or asset.kind in query.kinds or named[n] == 1
    ]
    rows = [n for n in rows if library.assets[n].kind not in kinds_with("run")]
    scores = NAMED * (named[rows] + 2 * (named[rows] == 1))
    if rows and query.describes_a_look:
        if query.noun:
            scores += standardised(library.embeddings[rows] @ text_direction([query.noun], query.caption, encode))
        else:
            scores += standardised(library.embeddings[rows] @ encode([f"a photo of {query.text}"])[0])
    scores -= torch.tensor(
        [NAMED * (library.assets[n].kind not in query.kinds) + library.assets[n].on_request for n in rows]
    )
    return [rows[n] for n in scores.argsort(descending=True, stable=True).tolist()]
