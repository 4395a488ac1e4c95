"""A room's scheme, and the family that leads the choice of its shapes. Both follow the brief, then the room."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import normalize

from ..domain.finish import PATTERNED_SLOTS, SLOT_OF_ROLE, Finish, Finishes, Scheme
from ..domain.kinds import ACCESSORIES, kinds_with
from ..domain.materials import MATERIALS
from ..domain.room import Piece
from ..domain.room_types import ALL_ROOM_TYPES
from ..finishes.dealing import main_slot
from ..finishes.photographs import Colours, as_photographed
from ..finishes.schemes import changed, drawn, echoing, with_loose_wishes, with_wish
from ..finishes.styles import STYLES
from ..language.looks import Binding
from ..library.index import Library
from ..library.offsets import LANDMARKS, direction
from ..library.starter import DESIGNS, FAMILIES, STARTER
from ..networks.layout import LayoutModel
from ..networks.presets import Model
from .assets import has_a_look, looks_of
from .candidate import Candidate

MIXING, MIXING_IN_A_STYLE = 0.45, 0.2  # how often a guest comes from a kindred family; and where one is asked for
FOLLOWING = 14.0  # nats for a style whose family is just like the room's furniture
PLAINLY = 0.3  # how clearly a look must show a finish to be taken for it
_CLOTHS = [Finish("cotton", colour) for colour in LANDMARKS]
_HARD = [Finish(name, material.colour) for name, material in MATERIALS.items() if material.sort == "wood"]
_HARD += [Finish("paint", colour) for colour in LANDMARKS]


@dataclass(frozen=True)
class Wanted:
    """What a brief asks of a room's look."""

    styles: tuple[str, ...] = ()  # the first gives the scheme, and the others guests
    bindings: tuple[Binding, ...] = ()
    colours: Colours = field(default_factory=dict)  # of a picture
    notes: tuple[str, ...] = ()


@lru_cache(maxsize=4)
def _examples(library: Library) -> dict[str, list[Piece]]:
    """A few pieces of each family. The network matches their embeddings, and is told no name."""
    examples: dict[str, dict[str, Piece]] = {}
    for asset in library.stored:
        if asset.kind in kinds_with("focal") and asset.id in DESIGNS and not DESIGNS[asset.id].thing:
            examples.setdefault(DESIGNS[asset.id].family, {}).setdefault(asset.kind, asset.at(0, 0, 0, 0))
    return {family: list(pieces.values()) for family, pieces in examples.items()}


@lru_cache(maxsize=4)
def _families_on_offer(library: Library) -> set[str]:
    missing = set(FAMILIES)
    for row in chain(*library.of_kind.values()):
        if design := DESIGNS.get(library.assets[row].id):
            missing.discard(design.family)
        if not missing:
            break
    return set(FAMILIES) - missing


class Stylist:
    def __init__(self, model: Model, library: Library, wanted: Wanted) -> None:
        self.model, self.library, self.wanted = model, library, wanted
        self._examples, self._on_offer = _examples(library), _families_on_offer(library)
        # Weights that have learnt the user's taste, and the papers' networks, choose freely unless a style is named.
        self._leads = bool(wanted.styles) or (isinstance(model, LayoutModel) and model.config.tasted == (STARTER,))

    def _code(self, pieces: Sequence[Piece]) -> Tensor:
        return normalize(looks_of(self.model, self.library, pieces)[1].sum(dim=0), dim=0)

    def _telling(self, pieces: Sequence[Piece]) -> list[Piece]:
        return [piece for piece in pieces if has_a_look(self.library, piece) and piece.kind not in ACCESSORIES]

    def _kin(self, pieces: Sequence[Piece]) -> list[Piece]:
        """The examples of the one family that the main pieces are of. An unusual shape alone tells little of it."""
        main = [piece for piece in self._telling(pieces) if piece.kind not in kinds_with("guest")]
        family, *others = families_in(main) or {""}
        return [] if others or any(piece.asset not in DESIGNS for piece in main) else self._examples.get(family, [])

    def _any_style(self, pieces: Sequence[Piece], avoided: Collection[str], rng: Random) -> str:
        families = {name: style.family for name, style in STYLES.items()}
        names = [name for name in STYLES if families[name] in (self._on_offer or families.values())]
        names = [name for name in names if families[name] not in avoided] or names
        odds = torch.tensor([STYLES[name].usual + 1e-6 for name in names])
        if self._examples and (own := self._telling(pieces)):
            codes = {family: self._code(examples) for family, examples in self._examples.items()}
            likeness = torch.stack([codes[families[name]] for name in names]) @ self._code(self._kin(own) or own)
            odds = (odds.log() + FOLLOWING * likeness).softmax(dim=0)
        return rng.choices(names, odds.tolist())[0]

    def scheme(
        self,
        given: Scheme | None,
        pieces: Sequence[Piece],
        key: object,
        avoided: Collection[str] | None = None,
        room_type: str | None = None,
    ) -> Scheme:
        """What is given stays, unless another style is asked for. With `avoided` families it is drawn anew."""
        given, rng, wanted = given or Scheme(), Random(ascii(key)), self.wanted
        asked = wanted.styles[0] if wanted.styles else None
        goes_on = avoided is None and asked in (None, given.style)
        name = asked or (given.style if goes_on and given.style in STYLES else None)
        own = ALL_ROOM_TYPES[room_type].style if room_type in ALL_ROOM_TYPES else None
        if not name and own and not self._telling(pieces) and STYLES[own].family in self._on_offer:
            name = own
        scheme = drawn(name or self._any_style(pieces, avoided or (), Random(ascii((key, "style")))), rng)
        scheme = as_photographed(scheme, wanted.colours, rng) if wanted.colours else scheme
        scheme = scheme if asked else self._following(scheme, pieces, rng)
        # A tone comes first, or each room of a flat would be darker than the last.
        tones = [b for b in wanted.bindings if not (b.wish.colour or b.wish.material or b.wish.pattern)]
        scheme = wished(scheme, tones, rng)
        if goes_on:
            details = scheme.details if given.details is None else given.details
            scheme = replace(changed(scheme, given.finishes), details=details)
        return with_kept(wished(scheme, [b for b in wanted.bindings if b not in tones], rng), given)

    def _following(self, scheme: Scheme, pieces: Sequence[Piece], rng: Random) -> Scheme:
        """The largest piece has the last word."""
        for piece in sorted(pieces, key=lambda piece: piece.size[0] * max(piece.size[1:])):
            slot, finishes = main_slot(piece.kind), self.library.finishes_of(piece)
            told: Finishes = {SLOT_OF_ROLE[role]: finish for role, finish in finishes.items() if role in SLOT_OF_ROLE}
            if "upholstery" in finishes:
                told[slot if slot.endswith("textile") else "second_textile"] = finishes["upholstery"]
            if not finishes and self._telling([piece]) and (seen := self._seen_on(piece, slot)):
                scheme = scheme if MATERIALS[seen.material].sort == "wood" else echoing(scheme, seen.colour, rng)
                told = {"fronts" if seen.material == "paint" else slot: seen}
            told = {slot: finish for slot, finish in told.items() if finish.pattern or slot not in PATTERNED_SLOTS}
            scheme = changed(scheme, told)
        return scheme

    def _seen_on(self, piece: Piece, slot: str) -> Finish | None:
        """The finish that CLIP sees on a piece with materials of its own."""
        options, look = _HARD if slot == "wood" else _CLOTHS, looks_of(self.model, self.library, [piece])[0][0]
        likeness = torch.stack([direction(option) for option in options]) @ look
        return options[int(likeness.argmax())] if likeness.max() > PLAINLY else None

    def lead(self, candidate: Candidate, scheme: Scheme, key: object, anew: bool = False) -> None:
        """Unless the room's own furniture leads. `anew` is in spite of that."""
        candidate.scheme = scheme
        if not (self._leads or anew):
            return
        family, *kindred = STYLES[str(scheme.style)].families.split()
        candidate.is_led = candidate.is_led or anew or bool(self.wanted.styles)
        own = self._telling([placed.piece for placed in candidate.layout.placed])
        if candidate.is_led or not own:
            candidate.style = [*self._examples.get(family, ()), *candidate.style]
        elif not candidate.style:
            candidate.style = [*self._kin(own)]
        named = [STYLES[name].family for name in self.wanted.styles[1:]]
        rng, kindred = Random(ascii((key, "guests"))), [name for name in named or kindred if name in self._on_offer]
        if kindred:
            guest = self._examples[rng.choice(kindred)]
            odds = 1 if named else MIXING_IN_A_STYLE if self.wanted.styles else MIXING
            candidate.guests = {kind: guest for kind in kinds_with("guest") if rng.random() < odds}


def wished(scheme: Scheme, bindings: Sequence[Binding], rng: Random) -> Scheme:
    for binding in bindings:
        if binding.noun and binding.wish.colour and not binding.role:
            scheme = echoing(scheme, binding.wish.colour, rng)
    scheme = with_loose_wishes(scheme, [binding.wish for binding in bindings if binding.is_loose])
    slots = [(binding.slot, binding.wish) for binding in bindings if binding.slot]
    for n, (slot, wish) in sorted(enumerate(slots), key=lambda entry: entry[1][0] == "feature"):
        again = any(slot == earlier for earlier, _ in slots[:n])  # "blue and white walls"
        scheme = with_wish(
            scheme, {"wall": "feature", "accent": "second_accent"}.get(slot, slot) if again else slot, wish
        )
    return scheme


def with_kept(scheme: Scheme, given: Scheme) -> Scheme:
    kept = {slot: finish for slot, finish in given.finishes.items() if slot in (given.kept or ())}
    return replace(changed(scheme, kept), kept=given.kept)


def families_in(pieces: Sequence[Piece]) -> set[str]:
    main = (piece for piece in pieces if piece.kind not in (*ACCESSORIES, *kinds_with("guest")))
    return {DESIGNS[piece.asset].family for piece in main if piece.asset in DESIGNS}
