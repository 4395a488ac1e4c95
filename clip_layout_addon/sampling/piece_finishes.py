"""Giving starter pieces their finishes: those of the scheme, and over them those that words ask for."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from ..domain.colours import distance
from ..domain.finish import MOST_VARIANTS, Finish, Scheme
from ..domain.kinds import ACCESSORIES, kinds_with
from ..domain.room import Piece
from ..domain.room_types import ALL_ROOM_TYPES
from ..finishes.dealing import ODD_ONE, dealt, main_slot, sources
from ..finishes.palettes import PLAIN
from ..finishes.parts import granted
from ..finishes.pictures import next_picture, shown_in
from ..finishes.schemes import ink_of
from ..finishes.wishes import FinishWish
from ..language.looks import Binding
from ..library.frames import frames_of, holds_a_snapshot
from ..library.index import Library
from ..library.starter import DESIGNS, LABELS, label_of
from ..library.things import GROUPS
from .things.groups import places_of, things_in, words_in

OF_A_SHELL = ("masonry", "flooring")  # the sorts of material that walls and floors are made of
_PLACE_SETTINGS = [group for group in GROUPS.values() if any(p.startswith("seat ") for p in places_of(group))]
_LAID = {thing for group in _PLACE_SETTINGS for word in words_in(group) for thing in things_in(word)}  # in sets


def in_scheme(
    pieces: Sequence[Piece], new: Collection[int], scheme: Scheme, library: Library, key: object
) -> list[Piece]:
    """Furniture of one asset is a set, and so is tableware. An id that names a palette means that palette."""
    finishes, rng, objects = sources(scheme), Random(ascii((key, "finishes"))), list(pieces)
    old = [piece for n, piece in enumerate(pieces) if n not in new]
    sets, pictured = {piece.asset: piece.finishes for piece in old if piece.finishes}, list[int]()
    for n in new:
        piece = objects[n] = _labelled(objects[n])
        if (design := DESIGNS.get(piece.asset or "")) and design.palette == PLAIN:
            odd = design.thing and piece.kind in ACCESSORIES and design.shape not in _LAID
            if odd or piece.asset not in sets:
                tags = [ODD_ONE] if odd else design.asset.tags
                sets[piece.asset] = dealt(piece.kind, library.roles(design.plain), finishes, rng, tags)
            objects[n] = replace(piece, finishes=sets[piece.asset] or None)
            if "picture" in sets[piece.asset]:
                pictured.append(n)
    shown = Counter(shown_in(old))
    for n in sorted(pictured, key=lambda n: -objects[n].size[0] * objects[n].size[2]):
        design = DESIGNS[str(objects[n].asset)]
        if frames := frames_of(design):
            picture = next_picture(finishes["art"], scheme.style, holds_a_snapshot(design), len(frames), shown, rng)
        else:
            picture = replace(finishes["art"], pattern=None, variant=rng.randrange(MOST_VARIANTS))
        objects[n] = replace(objects[n], finishes=(objects[n].finishes or {}) | {"picture": picture})
    return objects


def _labelled(piece: Piece) -> Piece:
    """What succeeds a starter piece does not inherit its label."""
    extra = {key: value for key, value in piece.extra.items() if key != "label" or str(value) not in LABELS}
    return replace(piece, extra=extra | ({"label": label} if (label := label_of(piece.asset)) else {}))


def as_wished(piece: Piece, bindings: Sequence[Binding], library: Library) -> tuple[Piece, list[Binding]]:
    """The piece, and the wishes that it now meets."""
    if not bindings or not (shares := library.roles(piece.asset or "")):
        return piece, []
    now = library.finishes_of(piece)
    grants = granted([(binding.wish, binding.role) for binding in bindings], piece.kind, shares, now)
    finishes = (piece.finishes or {}) | {role: finish for grant in grants for role, finish in grant.items()}
    return replace(piece, finishes=finishes or None), [b for b, grant in zip(bindings, grants, strict=True) if grant]


def leading(pieces: Sequence[Piece]) -> set[str]:
    """The kinds that take a colour which names nothing: a sofa or a bed, or else the seats, or a lone piece."""
    kinds = {piece.kind for piece in pieces}
    main = {kind for kind in kinds if main_slot(kind) == "textile"}
    return main or kinds.intersection(kinds_with("upholstered")) or (kinds if len(kinds) == 1 else set())


def for_kind(bindings: Sequence[Binding], kind: str, leads: bool) -> list[Binding]:
    """Those that name it, and for a kind that leads the first colour, cloth or print that names nothing."""
    own = [binding for binding in bindings if binding.is_for(kind)]
    if not leads or any(not binding.role for binding in own):
        return own
    loose = [binding for binding in bindings if binding.is_loose and not binding.wish.metal]
    return own + [b for b in loose if b.wish.sort == "textile" or (not b.wish.sort and not b.wish.tone)][:1]


def bound(
    pieces: Sequence[Piece], wishes: dict[int, list[Binding]], library: Library
) -> tuple[list[Piece], list[Binding]]:
    """The pieces with the wishes for each, and the wishes that are met. One for a noun needs all of its pieces."""
    objects, met, missed = list(pieces), list[Binding](), list[Binding]()
    for n, bindings in wishes.items():
        objects[n], own = as_wished(objects[n], bindings, library)
        met += own
        missed += [binding for binding in bindings if binding.noun and binding not in own]
    return objects, [binding for binding in dict.fromkeys(met) if binding not in missed]


def _is(finish: Finish, wish: FinishWish) -> bool:
    same_colour = not wish.colour or finish.material == wish.metal or distance(ink_of(finish), wish.colour) < 1
    return same_colour and wish.material in (None, finish.material) and wish.pattern in (None, finish.pattern)


def shown(bindings: Sequence[Binding], scheme: Scheme, pieces: Sequence[Piece], room_type: str | None) -> list[Binding]:
    """Of the wishes for a slot or for the whole room, those that can be seen."""
    furniture = [piece for piece in pieces if piece.kind not in ACCESSORIES] or pieces
    finishes = [finish for piece in pieces for finish in (piece.finishes or {}).values()]
    finishes = finishes if any(piece.finishes for piece in furniture) else []
    row, roles = ALL_ROOM_TYPES.get(room_type or ""), {role for piece in pieces for role in piece.finishes or ()}
    has = {
        "tiles": "tiles" in roles or bool(row and row.tiled_to),
        "worktop": "worktop" in roles,
        "units": any(piece.finishes and piece.kind in kinds_with("unit") for piece in pieces),
    }
    shell = [scheme.finishes[slot] for slot in ("feature", "floor", "tiles") if has.get(slot, True)]
    return [
        binding
        for binding in bindings
        if (binding.slot and binding.slot not in (scheme.kept or ()) and has.get(binding.slot, True))
        or (binding.is_loose and any(_is(finish, binding.wish) for finish in finishes))
        or (binding.is_loose and binding.wish.sort in OF_A_SHELL and any(_is(f, binding.wish) for f in shell))
    ]


def inherited(new: Piece, old: Piece, library: Library) -> Piece:
    """Another shape of the same kind keeps the colours of the old."""
    if not new.finishes or new.kind != old.kind or new.kind in kinds_with("unalike"):
        return new
    olds = {role: finish for role, finish in library.finishes_of(old).items() if finish.pattern or not finish.inks}
    olds.pop("picture", None)
    return replace(new, finishes={role: olds.get(role, finish) for role, finish in new.finishes.items()})
