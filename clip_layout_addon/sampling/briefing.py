"""From a brief's words and picture to what is wanted of the look, and from a finished room to what was not met."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from torch import Tensor

from ..domain.brief import Brief
from ..domain.finish import Scheme
from ..domain.kinds import ACCESSORIES
from ..domain.room import Piece, Room
from ..domain.wish import IN_PART, MET, NOT_MET, Verdict
from ..finishes.dealing import following
from ..finishes.photographs import Colours
from ..finishes.styles import STYLES, VAGUE
from ..language.lexicon import Token, is_grammar
from ..language.looks import Binding, read_look
from ..language.prompts import clean_prompt
from ..language.request import Item, Request
from ..language.retrieval.by_finish import lacks
from ..language.retrieval.guidance import Encode, StyleGuide
from ..language.retrieval.nearest_style import nearest_to_picture, nearest_to_words
from ..language.retrieval.reference import picture_colours, picture_direction
from ..language.verdicts.prompt import unmet_in_style
from ..library.index import Library
from ..library.starter import DESIGNS
from ..networks.presets import Model
from .assets import style_codes
from .batch import Setup
from .piece_finishes import bound, for_kind, in_scheme, leading, shown
from .stylist import Stylist, Wanted, wished, with_kept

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
    verdicts: list[Verdict]  # on the prompt


class StylePrompt:
    """What a prompt and a picture ask of the look. It holds for every room of a batch."""

    def __init__(self, typed: str, picture: Picture | None, model: Model, library: Library, encode: Encode) -> None:
        prompt, self.notes = clean_prompt(typed)
        self.look = look = read_look(prompt)
        self.styles, self.taken = [name for name, _ in look.styles], list[Token]()
        self.colours: Colours = {}
        general, direction = look.without(t for b in look.bindings if not b.is_loose for t in b.tokens_with_noun), None
        # Beside a word such as "modern", the unknown ones say more.
        unknown = [token for token in look.rest if token.role in ("unknown", "aside")]
        if unknown and all(token.text in VAGUE for _, token in look.styles):
            self.styles, self.taken = [nearest_to_words(general, encode)], [*unknown, *(t for _, t in look.styles)]
            self.notes.append(f"'{general}' is no listed style, so the nearest was taken: {self.styles[0]}")
        self.of_the_picture: str | None = None
        if picture:
            embedding, direction = picture_direction(picture.image, picture.embed)
            self.of_the_picture, self.colours = nearest_to_picture(embedding, encode), picture_colours(picture.image)
        self.guide = None
        if any(token.role != "mood" and not is_grammar(token) for token in look.tokens) or picture:
            self.guide = StyleGuide(look, general, direction, library, style_codes(model, library), encode)


class Briefing:
    """All that is asked of one room."""

    def __init__(
        self, brief: Brief, style: StylePrompt, request: Request, setup: Setup, mess: float | None, encode: Encode
    ) -> None:
        self.brief, self.request, self.setup, self.mess = brief, request, setup, mess
        self.library, self.look, self._taken, notes = setup.library, style.look, style.taken, list(style.notes)
        styles, self._styles = style.styles, request.styles[:1]
        if not styles and request.manner:
            words = " ".join(token.text for token in request.manner)
            self._styles = [(nearest_to_words(words, encode), token) for token in request.manner]
            notes.append(f"'{words}' is no listed style, so the nearest was taken: {self._styles[0][0]}")
        styles = styles or [name for name, _ in self._styles[:1]]
        if style.of_the_picture:
            styles = styles or [style.of_the_picture]
            notes.append(f"The picture gave the colours, in this style: {styles[0]}")
        # The colour of a sofa comes back in the room, and that of a mug does not.
        of_pieces = [binding for item in request.items if not item.is_small for binding in item.bindings]
        bindings = (*self.look.bindings, *request.bindings, *of_pieces[::-1])
        self.wanted = Wanted(tuple(dict.fromkeys(styles)), bindings, style.colours, tuple(notes))
        self.stylist = Stylist(setup.model, setup.library, self.wanted)

    def record(self, verdicts: Sequence[Verdict]) -> dict[str, object]:
        """For a room's `made_with`."""
        brief = self.brief
        optional = {
            "picture": Path(brief.picture).name,
            "description": brief.description.strip() and brief.description,
            "art": Path(brief.art).name,
            "wishes": [asdict(verdict) for verdict in verdicts],
        }
        return {"prompt": clean_prompt(brief.prompt)[0]} | {key: value for key, value in optional.items() if value}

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

    def recoloured(
        self,
        room: Room,
        free: Sequence[int],
        before: Scheme,
        key: object,
        staged: Mapping[Item, list[int]] | None = None,
    ) -> Finished:
        """Only what the words are about changes."""
        of_the_room = [binding for binding in (*self.look.bindings, *self.request.bindings) if not binding.noun]
        after = with_kept(wished(before, of_the_room, Random(ascii(key))), before)
        objects = [following(piece, before, after) if n in free else piece for n, piece in enumerate(room.objects)]
        return self._bound(replace(room, objects=objects, scheme=after), free, staged or {})

    def _bound(self, room: Room, new: Sequence[int], staged: Mapping[Item, list[int]]) -> Finished:
        general, objects, lacking = (*self.look.bindings, *self.request.bindings), room.objects, list[str]()
        met: list[Binding] = []
        if room.scheme:
            leads = leading([objects[n] for n in new])
            wishes = {n: for_kind(general, objects[n].kind, objects[n].kind in leads) for n in new}
            # "A red armchair and a blue one": in a description a noun means its own pieces.
            for item in (item for item in self.request.items if item.bindings):
                for n in wishes.keys() & staged.get(item, [n for n in new if objects[n].kind == item.kind]):
                    wishes[n] = [*item.bindings, *(binding for binding in wishes[n] if binding.role)]
            objects, met = bound(objects, wishes, self.library)
            met += shown(general, room.scheme, [objects[n] for n in new], room.room_type)
            lacking = [note for n in new for note in lacks(wishes[n], objects[n].kind, self.library)]
        pieces = [objects[n] for n in new]
        in_prompt = [t for b in self.look.bindings if b in met for t in b.tokens_with_noun]
        in_prompt += self._taken + [token for name, token in self.look.styles if self._is_in(name, pieces)]
        unmet = unmet_in_style(self.look, in_prompt, pieces, room.room_type, self.library)
        granted = [token for binding in met if binding not in self.look.bindings for token in binding.tokens]
        families = {STYLES[name].family for name in self.wanted.styles[:1] if self._is_in(name, pieces)}
        granted += [token for name, token in (*self._styles, *self.request.styles) if STYLES[name].family in families]
        why = "; ".join(note.partition(": ")[2] for note in unmet)
        verdicts = [Verdict(self.look.text, MET if not unmet else IN_PART if in_prompt else NOT_MET, why)]
        notes = [*self.wanted.notes, *dict.fromkeys(lacking), *unmet]
        return Finished(replace(room, objects=objects), notes, granted, verdicts if self.look.text else [])

    def _is_in(self, style: str, pieces: Sequence[Piece]) -> bool:
        furniture = [piece for piece in pieces if piece.kind not in ACCESSORIES] or pieces
        family = STYLES[style].family
        return style in self.wanted.styles and any(
            piece.asset in DESIGNS and DESIGNS[piece.asset].family == family
            for piece in (furniture if style == self.wanted.styles[0] else pieces)
        )
