"""The one entry to furnishing, shared by the command line and the worker."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import torch

from ..errors import ClipLayoutError
from ..geometry.outline import floor_polygon
from ..library.choices import Choices
from ..library.index import load_library
from ..models.checkpoint import DEFAULT, checkpoint_path, load_checkpoint, pick_device
from ..models.clip import ImageEncoder, TextEncoder
from ..models.clip_weights import find_clip_weights
from ..models.storage import fingerprint
from ..scene.kinds import ROOM_TYPES, USUAL_FULLNESS, spoken
from ..scene.room import Room
from .arrangements import ROUND
from .furnish import Sampler
from .guidance import StyleGuide, kind_meant
from .offer import style_codes
from .prompts import clean_prompt
from .reference import picture_direction, read_picture
from .replacement import replace_piece
from .search import search
from .wording import read_wish

LARGEST_GUESSED_BEDROOM = 20.0


@dataclass(frozen=True)
class Result:
    room: Room
    notes: list[str] = field(default_factory=list)


class Engine:
    def __init__(
        self,
        model: str = DEFAULT,
        libraries: Sequence[str] = (),
        device: str | None = None,
        clip_weights: Callable[[], Path] = find_clip_weights,
    ) -> None:
        torch.set_num_threads(1)  # one room is too little work to share, and idle threads would compete with Blender
        path = checkpoint_path(model)
        self.model = load_checkpoint(path).to(pick_device(device))
        self._model_hash, self._clip_weights = fingerprint(path), clip_weights
        self.open(libraries)

    def open(self, libraries: Sequence[str]) -> None:
        self.library = load_library(libraries)
        self.choose(Choices())

    def choose(self, choices: Choices) -> None:
        self.choices, self._offered = choices, self.library.chosen(choices)
        # A replacement is a new wish, so an earlier wish for one asset does not bind it.
        self._replacements = self.library.chosen(replace(choices, use=()))
        self._guides: dict[object, StyleGuide] = {}

    @torch.inference_mode()
    def search(self, text: str) -> list[int]:
        return search(self.library, clean_prompt(text)[0], lambda texts: self.text_encoder(texts))

    @cached_property
    def text_encoder(self) -> TextEncoder:
        return TextEncoder(self._clip_weights())

    def prepare(self, prompt: str, picture: str = "") -> None:
        """Load what the prompt and picture need, so that a fault in that is reported once and not for every room."""
        self._guide(clean_prompt(prompt)[0], picture)

    @torch.inference_mode()
    def _guide(self, prompt: str, picture: str) -> StyleGuide | None:
        if not prompt and not picture:
            return None
        path = Path(picture).expanduser()
        key = (prompt, picture, path.is_file() and path.stat().st_mtime_ns)
        if key not in self._guides:
            direction = picture_direction(read_picture(path), ImageEncoder(self._clip_weights())) if picture else None
            codes = style_codes(self.model, self._offered)
            self._guides = {key: StyleGuide(prompt, direction, self._offered, codes, lambda t: self.text_encoder(t))}
        return self._guides[key]

    @torch.inference_mode()
    def furnish(
        self,
        room: Room,
        prompt: str = "",
        seed: int = 0,
        variant: int = 0,
        raw: bool = False,
        fullness: float = USUAL_FULLNESS,
        picture: str = "",
    ) -> Result:
        """One layout. It depends on the room and these arguments, and on no other room."""
        (prompt, on_prompt), (room, notes) = clean_prompt(prompt), _typed(room)
        if room.room_type not in ROOM_TYPES:
            return Result(room, [f"Left unfurnished: its type is {room.room_type}"])
        notes += on_prompt
        guide = self._guide(prompt, picture)
        sampler = Sampler(self.model, self._offered, _generator(seed, room.id, variant), guide, fullness)
        rounds, turn = divmod(seed + variant, ROUND)
        furnished = sampler.raw(room) if raw else sampler.furnish(room, _generator(room.id, rounds), turn + rounds)
        made_with = {"seed": seed, "variant": variant, "prompt": prompt, "fullness": round(fullness, 4), "raw": raw}
        made_with |= {"model": self._model_hash, "library": self.library.digest}
        made_with |= {"picture": Path(picture).name} if picture else {}
        if absent := {asset.kind for asset in self._offered.wanted} - {piece.kind for piece in furnished.objects}:
            notes.append(f"The room got no {' or '.join(map(spoken, sorted(absent)))}, so the chosen one is not in it")
        return Result(replace(furnished, made_with=made_with), notes)

    @torch.inference_mode()
    def replace(self, room: Room, index: int, prompt: str, seed: int = 0) -> Result:
        prompt, notes = clean_prompt(prompt)
        if not prompt:
            raise ClipLayoutError('The prompt is empty of words. Describe the new piece, such as "a blue sofa"')
        if not 0 <= index < len(room.objects):
            raise ClipLayoutError(f"There is no object {index}: the room has {len(room.objects)}, counted from 0")
        wish, old = read_wish(prompt), room.objects[index]
        if wish.noun is None and wish.describes_a_look:
            if kind := kind_meant(wish.text, sorted(self._replacements.of_kind), self.text_encoder):
                wish = replace(wish, kinds=(kind,))
            notes.append(f"The prompt names no kind of furniture, so it was taken to mean: {spoken(kind or old.kind)}")
        # The type only informs the model here, so a kitchen's chair can be replaced too.
        typed, _ = _typed(room if room.room_type in self.model.config.room_types else replace(room, room_type=None))
        sampler = Sampler(self.model, self._replacements, _generator(seed, room.id, index))
        swapped, on_riders = replace_piece(sampler, typed, index, wish, self.text_encoder)
        objects = swapped.objects
        if old.asset in [piece.asset for piece in objects if piece.id == old.id]:
            notes.append(f"The {spoken(old.kind)} was already the closest match that fits")
        return Result(replace(room, objects=objects), notes + on_riders)


def _typed(room: Room) -> tuple[Room, list[str]]:
    if room.room_type:
        return room, []
    guess = "bedroom" if floor_polygon(room).area <= LARGEST_GUESSED_BEDROOM else "living_dining"
    return replace(room, room_type=guess), [f"No room type was given; going by its area, it is furnished as {guess}"]


def _generator(*key: object) -> torch.Generator:
    digest = hashlib.sha256(ascii(key).encode()).digest()
    return torch.Generator().manual_seed(int.from_bytes(digest[:7]))
