"""The finishes of a replacement. A colour or a material alone leaves the piece as it is, where it is."""

from collections.abc import Sequence
from dataclasses import replace

from ...domain.room import Piece, Room
from ...finishes.styles import ON_REQUEST, STYLE_NAMES, STYLES
from ...language.lexicon import Token
from ...language.looks import Look, of_the_piece
from ...language.query import COMMAND
from ...language.retrieval.by_finish import can_take
from ...language.verdicts.traits import Traits
from ...library.index import Library
from ...library.starter import DESIGNS, FAMILIES
from ...networks.presets import Model
from ..piece_finishes import as_wished, in_scheme, inherited
from ..result import Result
from ..stylist import Stylist, Wanted
from .plan import MATCHES_SHOWN, Swap


def keeps_its_shape(look: Look, old: Piece, library: Library) -> bool:
    """Whether the words ask for nothing but finishes, and what else they say is true of the piece already."""
    wishes, command = of_the_piece(look.bindings, old.kind), COMMAND.match(look.text)
    if not wishes or look.styles or not library.roles(old.asset or ""):
        return False
    rest = [token for token in look.rest if not command or token.start >= command.end()]
    rest = [token for token in rest if token.text not in ("one", "same", "only", "just", "paint")]
    if any(token.role != "noun" or not Traits(old, library).bear_out(token) for token in rest):
        return False
    # "Velvet" goes on what the bed has, but "a velvet bed" is an upholstered one.
    return not rest or all(can_take(binding, str(old.asset), old.kind, library) for binding in wishes)


def in_place(room: Room, indexes: Sequence[int], library: Library) -> Swap:
    """The pieces succeed themselves. The other matches are the same model in other families, which fit as well."""
    olds = [room.objects[n] for n in indexes]
    design = DESIGNS[str(olds[0].asset)]
    if design.thing:
        return Swap(room, list(indexes), [], [library.by_id[design.asset.id]])
    offered = {library.assets[row].id for row in library.of_kind.get(olds[0].kind, ())}
    kindred = STYLES[STYLE_NAMES[design.family]].families.split()
    others = (family for family in dict.fromkeys([*kindred, *FAMILIES]) if family not in (design.family, ON_REQUEST))
    ids = [design.asset.id, *filter(offered.__contains__, (design.plain.replace(design.family, f, 1) for f in others))]
    return Swap(room, list(indexes), [], [library.by_id[name] for name in ids[:MATCHES_SHOWN]])


def finished(
    swap: Swap, old: Piece, look: Look, model: Model, library: Library, key: object
) -> tuple[Result, list[Token]]:
    """With the words that the finishes have met. The room's scheme stays as it is."""
    room, styles = swap.room, tuple(name for name, _ in look.styles)
    objects, granted = list(room.objects), list[Token]()
    if fresh := [n for n in swap.indexes if not objects[n].finishes]:
        others = [piece for n, piece in enumerate(objects) if n not in fresh]
        scheme = Stylist(model, library, Wanted(styles)).scheme(room.scheme, [*others, old], key)
        dealt = in_scheme(objects, fresh, scheme, library, key)
        stays = any(piece is old for piece in objects)
        for n in fresh:
            if stays:
                dealt[n] = replace(objects[n], finishes=dealt[n].finishes)
            objects[n] = dealt[n] if styles else inherited(dealt[n], old, library)
    for n in swap.indexes:
        objects[n], met = as_wished(objects[n], of_the_piece(look.bindings, objects[n].kind), library)
        granted += [token for binding in met for token in binding.tokens]
    return Result(
        replace(room, objects=objects), swap.notes, swap.matches, [objects[n].id for n in swap.indexes]
    ), granted
