"""The one entry to furnishing, shared by the command line and the worker."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial, wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import torch

from ..domain.brief import Brief
from ..domain.errors import ClipLayoutError, RoomRefused
from ..domain.kinds import spoken
from ..domain.room import Piece, Point, Room
from ..domain.room_types import ROOM_TYPES, guessed_type
from ..language.checking import unmet_in_description
from ..language.guidance import StyleGuide, kind_meant
from ..language.parser import read_description
from ..language.prompts import clean_prompt
from ..language.reference import picture_direction, read_picture
from ..language.request import Item
from ..language.search import search
from ..language.unmet import unmet_in_replacement, unmet_in_style
from ..language.wording import read_wish
from ..library.choices import Choices
from ..library.index import load_library
from ..networks.checkpoint import checkpoint_path, load_checkpoint
from ..networks.clip import ImageEncoder, TextEncoder
from ..networks.clip_weights import find_clip_weights
from ..networks.device import CPU, or_on_the_cpu, pick_device
from ..networks.names import DEFAULT
from ..networks.papers.bert import Words
from ..networks.papers.sceneformer import SceneFormer
from ..networks.storage import fingerprint
from ..rules.outline import floor_polygon
from .adding import add_one
from .arrangements import ROUND
from .batching import together
from .furnish import checked, furnish, furnish_as_described, unaided
from .offer import style_codes
from .placing import Sampler
from .replacement import replace_set
from .result import Result
from .revising import rearrange, restyle

AT_ONCE_ON_A_CPU = 32  # more rooms in one call no longer fit its caches
P = ParamSpec("P")
T = TypeVar("T")


def _on_its_device(method: Callable[Concatenate["Engine", P], T]) -> Callable[Concatenate["Engine", P], T]:
    """For what runs the network. It changes no state, so after a fault of the GPU it can start again on the CPU."""

    @wraps(method)
    def attempt(engine: "Engine", /, *args: P.args, **options: P.kwargs) -> T:
        def work(device: torch.device) -> T:
            if device != engine._device:
                engine._load_on(device, engine._checkpoint)
            with torch.inference_mode():
                return method(engine, *args, **options)

        return or_on_the_cpu(engine._device, work)

    return attempt


class Engine:
    online = True  # whether BERT may be downloaded

    def __init__(
        self,
        model: str = DEFAULT,
        libraries: Sequence[str] = (),
        device: str | None = None,
        clip_weights: Callable[[], Path] = find_clip_weights,
    ) -> None:
        torch.set_num_threads(1)  # one room is too little work to share, and idle threads would compete with Blender
        self._device, self._clip_weights = pick_device(device, sampling=True), clip_weights
        self.load(model)
        self.open(libraries)

    def load(self, model: str) -> None:
        or_on_the_cpu(self._device, partial(self._load_on, path=checkpoint_path(model)))

    def _load_on(self, device: torch.device, path: Path) -> None:
        self.model, self._model_hash = load_checkpoint(path).to(device).requires_grad_(False), fingerprint(path)
        if device != self._device:
            vars(self).pop("_words", None)
        self._device, self._checkpoint = device, path
        self._guides: dict[object, StyleGuide] = {}

    @_on_its_device
    def furnishes(self, room: Room) -> bool:
        """Whether the model and the library are up to the room's type, and the room is large enough for it."""
        try:
            return bool(checked(Sampler(self.model, self._offered, _generator()), replace(room, objects=[])))
        except RoomRefused:
            return False

    def open(self, libraries: Sequence[str]) -> None:
        self.library = load_library(libraries)
        self.choose(Choices())

    def choose(self, choices: Choices) -> None:
        self.choices, self._offered = choices, self.library.chosen(choices)
        # A replacement is a new wish, so an earlier wish for one asset does not bind it.
        self._replacements = self.library.chosen(replace(choices, use=()))
        self._guides = {}

    @torch.inference_mode()
    def search(self, text: str) -> list[int]:
        return search(self.library, clean_prompt(text)[0], lambda texts: self.text_encoder(texts))

    @cached_property
    def text_encoder(self) -> TextEncoder:
        return TextEncoder(self._clip_weights())

    @property
    def reads_text(self) -> bool:
        return isinstance(self.model, SceneFormer) and self.model.config.text

    @cached_property
    def _words(self) -> Words:
        return Words(self._device, self.online)

    @_on_its_device
    def prepare(self, brief: Brief) -> None:
        """Load what it needs, so that a fault in it is reported once and not for every room."""
        if any(item.look for item in read_description(brief.description, next(iter(ROOM_TYPES))).items):
            _ = self.text_encoder
        self._guide(clean_prompt(brief.prompt)[0], brief.picture)

    @torch.inference_mode()
    def _guide(self, prompt: str, picture: str) -> StyleGuide | None:
        if not prompt and not picture:
            return None
        path = Path(picture).expanduser()
        key = (prompt, picture, path.is_file() and path.stat().st_mtime_ns)
        if key not in self._guides:
            direction = None
            if picture:
                direction = picture_direction(read_picture(path), ImageEncoder(self._clip_weights(), CPU))
            codes = style_codes(self.model, self._offered)
            self._guides = {key: StyleGuide(prompt, direction, self._offered, codes, lambda t: self.text_encoder(t))}
        return self._guides[key]

    @_on_its_device
    def furnish(self, room: Room, brief: Brief = Brief(), variant: int = 0) -> Result:
        """One layout. It depends on these arguments alone."""
        seed, raw, fullness = brief.seed, brief.raw, brief.fullness
        picture, description = brief.picture, brief.description
        (prompt, on_prompt), (room, notes) = clean_prompt(brief.prompt), _typed(room)
        if room.room_type not in ROOM_TYPES:
            return Result(room, [f"Left unfurnished: its type is {room.room_type}"])
        notes += on_prompt
        guide, generator = self._guide(prompt, picture), _generator(seed, room.id, variant)
        sampler = Sampler(self.model, self._offered, generator, guide, fullness, style=self._pieces(brief.style))
        request = read_description(description, str(room.room_type))
        if self.reads_text and description.strip():
            sampler.words = self._words([description])
        elif raw and description.strip():
            raise ClipLayoutError("This model meets a description through the vetoes, so it cannot be done with --raw")
        staged: dict[Item, list[Piece]] = {}
        if raw:
            furnished = unaided(sampler, room, brief.most)
        elif request.asks_something:
            furnished, staged = furnish_as_described(sampler, room, request, lambda t: self.text_encoder(t))
        else:
            rounds, turn = divmod(seed + variant, ROUND)
            furnished = furnish(sampler, room, _generator(room.id, rounds), turn + rounds)
        notes += unmet_in_description(request, room, furnished, self.library, staged)
        notes += unmet_in_style(prompt, furnished.objects[len(room.objects) :], room.room_type, self.library)
        made_with = {"seed": seed, "variant": variant, "prompt": prompt, "fullness": round(fullness, 4), "raw": raw}
        made_with |= {"model": self._model_hash, "library": self.library.digest}
        made_with |= {"picture": Path(picture).name} if picture else {}
        made_with |= {"description": description} if description.strip() else {}
        if absent := {asset.kind for asset in self._offered.wanted} - {piece.kind for piece in furnished.objects}:
            notes.append(f"The room got no {' or '.join(map(spoken, sorted(absent)))}, so the chosen one is not in it")
        return Result(replace(furnished, made_with=made_with), notes)

    @_on_its_device
    def furnish_many(
        self, rooms_and_variants: Sequence[tuple[Room, int]], brief: Brief
    ) -> list[Result | ClipLayoutError]:
        """What `furnish` gives or raises for each room and variant, in far less time."""

        def attempt(room: Room, variant: int) -> Result | ClipLayoutError:
            try:
                return self.furnish(room, brief, variant)
            except ClipLayoutError as error:
                return error

        most = AT_ONCE_ON_A_CPU if self._device.type == "cpu" else len(rooms_and_variants)
        return together([partial(attempt, *task) for task in rooms_and_variants], most)

    @_on_its_device
    def replace(
        self, room: Room, index: int, prompt: str, seed: int = 0, also: Sequence[int] = (), asset: str = ""
    ) -> Result:
        """The objects at `also` get the same asset. A given `asset` takes the place of the prompt."""
        prompt, notes = clean_prompt(prompt)
        if asset and asset not in self.library.by_id:
            raise ClipLayoutError(f"{asset} is in none of the libraries")
        if not prompt and not asset:
            raise ClipLayoutError('The prompt is empty of words. Describe the new piece, such as "a blue sofa"')
        if not 0 <= index < len(room.objects):
            raise ClipLayoutError(f"There is no object {index}: the room has {len(room.objects)}, counted from 0")
        wish, old = read_wish(prompt), room.objects[index]
        if not asset and wish.noun is None and wish.describes_a_look:
            if kind := kind_meant(wish.text, sorted(self._replacements.of_kind), self.text_encoder):
                wish = replace(wish, kinds=(kind,))
            notes.append(f"The prompt names no kind of furniture, so it was taken to mean: {spoken(kind or old.kind)}")
        sampler, chosen = (
            Sampler(self.model, self._replacements, _generator(seed, room.id, index)),
            self.library.by_id.get(asset),
        )
        swap = replace_set(sampler, self._informing(room), [index, *also], wish, lambda t: self.text_encoder(t), chosen)
        if not asset:
            notes += unmet_in_replacement(prompt, old, swap.new, 1 + len(also), room.room_type, self.library)
        if old.asset == swap.matches[0].id and not asset:
            notes.append(f"The {spoken(old.kind)} was already the closest match that fits")
        return Result(replace(room, objects=swap.room.objects), notes + swap.notes, swap.matches, swap.successors)

    @_on_its_device
    def add(self, room: Room, kind: str | None, at: Point | None, brief: Brief) -> Result:
        """One more piece: of a kind or of the model's choice, and at a point or where the model wants it."""
        prompt, notes = clean_prompt(brief.prompt)
        sampler = self._sampler(room, prompt, brief.picture, brief.fullness, brief.seed, len(room.objects))
        new = add_one(sampler, self._informing(room), kind, at)
        notes += unmet_in_style(prompt, [new], room.room_type, self.library)
        return Result(replace(room, objects=[*room.objects, new]), notes)

    @_on_its_device
    def rearrange(self, room: Room, free: Sequence[int], brief: Brief) -> Result:
        """The objects at `free` go to other places."""
        objects = rearrange(self._sampler(room, "", "", brief.fullness, brief.seed), self._informing(room), free)
        return Result(replace(room, objects=objects))

    @_on_its_device
    def restyle(self, room: Room, free: Sequence[int], brief: Brief) -> Result:
        """The objects at `free` become other assets, where they stand."""
        prompt, notes = clean_prompt(brief.prompt)
        sampler = self._sampler(room, prompt, brief.picture, brief.fullness, brief.seed)
        objects, unchanged = restyle(sampler, self._informing(room), free)
        notes += unmet_in_style(prompt, [objects[n] for n in free], room.room_type, self.library)
        return Result(replace(room, objects=objects), notes + unchanged)

    def _sampler(self, room: Room, prompt: str, picture: str, fullness: float, *key: object) -> Sampler:
        guide = self._guide(prompt, picture)
        return Sampler(self.model, self._offered, _generator(room.id, *key), guide, fullness)

    def _informing(self, room: Room) -> Room:
        """Where the type only informs the model, any will do: a kitchen's chair can be replaced too."""
        known = self.model.config.room_types
        room = _typed(room if room.room_type in known else replace(room, room_type=None))[0]
        return room if room.room_type in known else replace(room, room_type=known[0])

    def _pieces(self, assets: Sequence[str]) -> list[Piece]:
        return [self.library.by_id[name].at(0, 0, 0, 0) for name in assets if name in self.library.by_id]


def _typed(room: Room) -> tuple[Room, list[str]]:
    if room.room_type:
        return room, []
    guess = guessed_type(floor_polygon(room).area)
    return replace(room, room_type=guess), [f"No room type was given; going by its area, it is furnished as {guess}"]


def _generator(*key: object) -> torch.Generator:
    digest = hashlib.sha256(ascii(key).encode()).digest()
    return torch.Generator().manual_seed(int.from_bytes(digest[:7]))
