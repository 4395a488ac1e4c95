"""The assets that answer to a few words, such as "a blue sofa"."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from ..domain.asset import Asset
from ..domain.errors import ClipLayoutError
from ..domain.kinds import SHOWN_KINDS, kinds_with, spoken
from ..domain.room import Piece
from ..domain.room_types import ROOM_TYPES
from ..finishes.styles import ON_REQUEST, STYLES
from ..language.lexicon import Token, is_grammar
from ..language.looks import Binding, read_look
from ..language.measures import Range, breadth
from ..language.query import Query
from ..language.retrieval.by_finish import misses
from ..language.retrieval.by_name import answering
from ..language.retrieval.guidance import UNSUITED, Encode, by_origin, named, pooled, standardised, text_direction
from ..library.index import Library
from ..networks.presets import Model
from ..rules.runs import is_module
from .assets import Offer, has_a_look, looks_of, on_offer, style_codes
from .kitchens import model_of

CLOSE_MATCH = 0.7  # standard deviations below the best match; beyond it an asset is not what was asked for
OWN_VOTES, OF_THE_FAMILY, OTHER_SHAPE = 6.0, 4.0, 100.0


def kind_wished(query: Query, old: Piece, library: Library) -> str:
    """The old kind where the words allow it, else the one among them that is nearest in size."""
    if not (kinds := [kind for kind in query.kinds or [old.kind] if kind in library.of_kind]):
        available = ", ".join(spoken(kind) for kind in library.of_kind if kind in SHOWN_KINDS)
        raise ClipLayoutError(f"The library has no {query.noun or spoken(old.kind)}. Ask for one of: {available}")
    if old.kind in kinds:
        return old.kind
    kinds = [kind for kind in kinds if (kind in kinds_with("unit", "fitted")) == is_module(old)] or kinds
    return min(
        kinds, key=lambda kind: (library.sizes[library.of_kind[kind]] - torch.tensor(old.size)).norm(dim=1).min()
    )


def meant(tokens: Sequence[Token], offer: Offer, welcome: np.ndarray) -> np.ndarray:
    """The shapes that the words name. Where that leaves a choice, a cot is not among the beds."""
    called = answering(tokens, offer.assets)
    return called & welcome if (called & welcome).any() else called


def nearest_in_width(widths: Range, kind: str, offer: Offer, among: np.ndarray) -> np.ndarray:
    """Those within the range, or else the nearest to it."""
    breadths = np.array([breadth(kind, size) for size in offer.sizes])
    off = np.where(among, np.maximum(widths[0] - breadths, breadths - widths[1]).clip(0), np.inf)
    return off == off.min()


def look_match(
    query: Query, bindings: Sequence[Binding], kind: str, room_type: str, model: Model, library: Library, encode: Encode
) -> Tensor:
    """How well each asset of the kind matches the words and can have the finishes, in standard deviations."""
    assets, look = [library.assets[row] for row in library.of_kind[kind]], read_look(query.text)

    def by_clip(query: Query) -> Tensor:
        match = named(query.text, assets)
        if query.describes_a_look:
            direction = text_direction([query.noun or spoken(kind)], query.caption, encode)
            match += pooled(library, style_codes(model, library), kind, direction, OWN_VOTES)
        return match

    def of_shapes() -> Tensor:
        family = STYLES[look.styles[0][0]].family if look.styles else None
        read = [*(token for binding in look.bindings for token in binding.tokens), *(t for _, t in look.styles)]
        idle = [token for token in look.tokens if is_grammar(token)]
        return by_clip(replace(query, text=look.without(read + idle))) + OF_THE_FAMILY * torch.tensor(
            [family in asset.tags for asset in assets]
        )

    asked = [name for name, _ in look.styles] or [str(ROOM_TYPES[room_type].style)]
    unasked = on_offer(model, library, kind).on_request * (ON_REQUEST not in asked)
    match = by_origin(library, kind, of_shapes, lambda: by_clip(query))
    return match - UNSUITED * (misses(bindings, kind, library) + 2 * torch.from_numpy(unasked))


def matches(
    query: Query,
    bindings: Sequence[Binding],
    kind: str,
    old: Piece,
    others: list[Piece],
    fit: Tensor,
    model: Model,
    library: Library,
    encode: Encode,
    room_type: str = next(iter(ROOM_TYPES)),
) -> tuple[list[Asset], list[Asset]]:
    """Those that match the words, and the rest. Size, then the room's style, settle what the words leave open."""
    rows, match = library.of_kind[kind], look_match(query, bindings, kind, room_type, model, library, encode)
    offer = on_offer(model, library, kind)
    its_like = np.array(
        [(is_module(old) and is_module(a)) or model_of(a.id) == model_of(old.asset or "") for a in offer.assets]
    )
    suits = meant(query.words, offer, ~offer.strangers_in(room_type) | its_like)
    match -= OTHER_SHAPE * torch.from_numpy(~nearest_in_width(query.widths(kind), kind, offer, suits))
    if kind in kinds_with("unalike") and query.noun not in (None, spoken(kind)):
        particular, general = encode([f"a {query.noun}", f"a {spoken(kind)}"])
        match += 0.7 * standardised(library.embeddings[rows] @ (particular - general))
    sizes = library.sizes[rows].log()
    if query.size:
        size_match = 2 * query.size * sizes[:, 0]
    elif kind == old.kind:
        size_match = -(sizes - torch.tensor(old.size).clamp(min=0.01).log()).abs().sum(-1)
    else:
        size_match = 0.05 * fit
    style = looks_of(model, library, [piece for piece in (old, *others) if has_a_look(library, piece)])[1].sum(dim=0)
    order = (match + 4 * size_match + standardised(style_codes(model, library)[rows] @ style)).argsort(descending=True)
    close = (match >= match.max() - CLOSE_MATCH)[order].tolist()
    ranked = [library.assets[rows[n]] for n in order.tolist()]
    return [a for a, is_close in zip(ranked, close, strict=True) if is_close], [
        a for a, is_close in zip(ranked, close, strict=True) if not is_close
    ]
