"""From a brief's words and picture to what is wanted of the look, and from a finished room to what was not met."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from torch import Tensor

from ..domain.brief import Brief
from ..domain.finish import Scheme
from ..domain.kinds import ACCESSORIES
from ..domain.room import Piece, Room
from ..finishes.dealing import following
from ..finishes.styles import STYLES, VAGUE
from ..language.guidance import Encode, StyleGuide
from ..language.lexicon import Token
from ..language.looks import Binding, read_look
from ..language.nearest import nearest_to_picture, nearest_to_words
from ..language.prompts import clean_prompt
from ..language.reference import picture_colours, picture_direction
from ..language.request import Item
from ..language.suiting import lacks
from ..language.unmet import unmet_in_style
from ..library.index import Library
from ..library.starter import DESIGNS
from ..networks.presets import Model
from .assets import style_codes
from .finishing import OF_A_SHELL, bound, for_kind, in_scheme, leading, shown
from .styling import Stylist, Wanted, wished, with_kept

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Picture:
    image: "Image"
    embed: Callable[[list["Image"]], Tensor]


@dataclass(frozen=True)
class Finished:
    room: Room
    notes: list[str]  # on the prompt and the picture
    granted: list[Token]  # of the description


class Briefing:
    """It holds for every room of a batch."""

    def __init__(self, brief: Brief, picture: Picture | None, model: Model, library: Library, encode: Encode) -> None:
        prompt, notes = clean_prompt(brief.prompt)
        self.library, self.look, self.described = library, read_look(prompt), read_look(brief.description, True)
        styles, self._taken, colours, direction = [name for name, _ in self.look.styles], list[Token](), {}, None
        # Beside a word such as "modern", the unknown ones say more.
        unknown = [token for token in self.look.rest if token.role in ("unknown", "aside")]
        if unknown and all(token.text in VAGUE for _, token in self.look.styles):
            words = self.look.without(self._bound_tokens)
            styles, self._taken = [nearest_to_words(words, encode)], [*unknown, *(t for _, t in self.look.styles)]
            notes.append(f"'{words}' is no listed style, so the nearest was taken: {styles[0]}")
        styles = styles or [name for name, token in self.described.styles if self._is_of_the_room(token)][:1]
        if picture:
            embedding, direction = picture_direction(picture.image, picture.embed)
            styles, colours = styles or [nearest_to_picture(embedding, encode)], picture_colours(picture.image)
            notes.append(f"The picture gave the colours, in this style: {styles[0]}")
        of_the_room = [
            b
            for b in self.described.bindings
            if not b.is_loose or b.wish.sort in OF_A_SHELL or self._is_of_the_room(b.words[-1])
        ]
        bindings = (*self.look.bindings, *of_the_room)
        self.wanted = Wanted(tuple(dict.fromkeys(styles)), bindings, colours, tuple(notes))
        self.stylist, self.guide = Stylist(model, library, self.wanted), None
        if prompt or picture:
            general = self.look.without(self._bound_tokens)
            self.guide = StyleGuide(self.look, general, direction, library, style_codes(model, library), encode)

    @cached_property
    def _bound_tokens(self) -> list[Token]:
        return [t for b in self.look.bindings if not b.is_loose for t in b.tokens_with_noun]

    def _is_of_the_room(self, token: Token) -> bool:
        """As in "a cosy blue bedroom", and not "a blue sofa"."""
        tokens = self.described.tokens
        later = (t for t in tokens[tokens.index(token) :] if t.role not in ("look", "aside", "size", "unknown", "and"))
        following = next((t for t in later if t.role != "comma" and not t.text.startswith("style")), None)
        return following is not None and (following.role == "room" or following.text in ("room", "furniture"))

    @property
    def only_recolours(self) -> bool:
        nouns = {binding.noun for binding in self.look.bindings}
        return bool(self.look.bindings) and not self.wanted.styles and nouns.issuperset(self.look.rest)

    def finished(
        self,
        room: Room,
        new: Sequence[int],
        scheme: Scheme,
        key: object,
        staged: Mapping[Item, list[int]] | None = None,
    ) -> Finished:
        """The objects at `new` take their finishes. `staged` are those of each item of the description."""
        objects = in_scheme(room.objects, new, scheme, self.library, key)
        return self._bound(replace(room, objects=objects, scheme=scheme), new, staged or {})

    def recoloured(self, room: Room, free: Sequence[int], before: Scheme, key: object) -> Finished:
        """Only what the words are about changes."""
        after = with_kept(wished(before, [b for b in self.look.bindings if not b.noun], Random(ascii(key))), before)
        objects = [following(piece, before, after) if n in free else piece for n, piece in enumerate(room.objects)]
        return self._bound(replace(room, objects=objects, scheme=after), free, {})

    def _bound(self, room: Room, new: Sequence[int], staged: Mapping[Item, list[int]]) -> Finished:
        bindings, objects, lacking = self.wanted.bindings, room.objects, list[str]()
        met: list[Binding] = []
        if bindings and room.scheme:
            # "A red armchair and a blue one": in a description a noun means its own pieces.
            own = {noun.end: numbers for item, numbers in staged.items() for noun in item.nouns}
            others = {b: own.get(b.noun.end) for b in self.described.bindings if b.noun and b not in self.look.bindings}
            leads = leading([objects[n] for n in new])
            wishes = {
                n: [
                    b
                    for b in for_kind(bindings, objects[n].kind, objects[n].kind in leads)
                    if others.get(b) is None or n in (others[b] or ())
                ]
                for n in new
            }
            objects, met = bound(objects, wishes, self.library)
            met += shown(bindings, room.scheme, [objects[n] for n in new], room.room_type)
            lacking = [note for n in new for note in lacks(wishes[n], objects[n].kind, self.library)]
        pieces = [objects[n] for n in new]
        in_prompt = [t for b in self.look.bindings if b in met for t in b.tokens_with_noun]
        in_prompt += self._taken + [token for name, token in self.look.styles if self._is_in(name, pieces)]
        unmet = unmet_in_style(self.look, in_prompt, pieces, room.room_type, self.library)
        granted = [token for binding in self.described.bindings if binding in met for token in binding.tokens]
        granted += [t for name, t in self.described.styles if self._is_of_the_room(t) and self._is_in(name, pieces)]
        return Finished(replace(room, objects=objects), [*self.wanted.notes, *dict.fromkeys(lacking), *unmet], granted)

    def _is_in(self, style: str, pieces: Sequence[Piece]) -> bool:
        furniture = [piece for piece in pieces if piece.kind not in ACCESSORIES] or pieces
        family = STYLES[style].family
        return style in self.wanted.styles and any(
            piece.asset in DESIGNS and DESIGNS[piece.asset].family == family
            for piece in (furniture if style == self.wanted.styles[0] else pieces)
        )
