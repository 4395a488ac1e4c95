"""The one entry to furnishing, shared by the command line and the worker."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial, wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import torch

from ..domain.brief import Brief
from ..domain.errors import ClipLayoutError, RoomRefused
from ..domain.finish import Scheme
from ..domain.room import Piece, Point, Room
from ..domain.room_types import ROOM_TYPES
from ..domain.wish import NOT_MET
from ..language.intent import is_a_revision
from ..language.prompts import clean_prompt
from ..language.request import Request
from ..language.retrieval.reference import read_picture
from ..language.retrieval.search import search
from ..library.art import art_folder
from ..library.choices import Choices
from ..library.index import load_library
from ..library.starter import DESIGNS
from ..networks.checkpoint import checkpoint_path, load_checkpoint
from ..networks.clip import ImageEncoder, TextEncoder
from ..networks.clip_weights import find_clip_weights
from ..networks.device import CPU, cpu_unless_named, or_on_the_cpu
from ..networks.names import DEFAULT
from ..networks.papers.bert import Words
from ..networks.papers.sceneformer import SceneFormer
from ..networks.storage import fingerprint
from ..rules.site import Site
from .adding import adding
from .batch import Setup
from .brief_reader import BriefReader
from .briefing import Briefing, Picture
from .candidate import Candidate
from .carrying import Carried, Load
from .goal import Plan
from .proposers.base import Proposer
from .rearranging import rearranging
from .replacement.plan import NoPlace
from .replacement.replace import Replacer
from .replacement.riders import name_of
from .restyling import restyling
from .result import Result
from .revision.revise import revised
from .rooms import furnish_rooms, site_for, typed
from .stylist import Stylist, Wanted, families_in
from .wall_pictures import with_art

AT_ONCE = {"cpu": 128, "cuda": 2048, "mps": 512}  # candidates
P = ParamSpec("P")
T = TypeVar("T")


def _on_its_device(method: Callable[Concatenate["Engine", P], T]) -> Callable[Concatenate["Engine", P], T]:
    """For what runs the network. A fault of the GPU that was named becomes an error with its cause."""

    @wraps(method)
    def attempt(engine: "Engine", /, *args: P.args, **options: P.kwargs) -> T:
        with torch.inference_mode():
            return or_on_the_cpu(engine._device, lambda _: method(engine, *args, **options))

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
        self._device, self._clip_weights = cpu_unless_named(device), clip_weights
        self.load(model)
        self.open(libraries)

    def load(self, model: str) -> None:
        or_on_the_cpu(self._device, partial(self._load_on, path=checkpoint_path(model)))

    def _load_on(self, device: torch.device, path: Path) -> None:
        self.model, self.model_hash = load_checkpoint(path).to(device).requires_grad_(False), fingerprint(path)
        vars(self).pop("_reader", None)

    def furnishes(self, room: Room) -> bool:
        """Whether the model and the library are up to the room's type, and the room is large enough for it."""
        try:
            return bool(site_for(replace(room, objects=[]), Setup(self.model, self._offered)))
        except RoomRefused:
            return False

    def open(self, libraries: Sequence[str]) -> None:
        self.library = load_library(libraries)
        self.choose(Choices())

    def choose(self, choices: Choices) -> None:
        self.choices, self._offered = choices, self.library.chosen(choices)
        # A replacement is a new wish, so an earlier wish for one asset does not bind it.
        self._replacements = self.library.chosen(replace(choices, use=()))
        vars(self).pop("_reader", None)

    @torch.inference_mode()
    def search(self, text: str) -> list[int]:
        return search(self.library, clean_prompt(text)[0], self._encode)

    @cached_property
    def text_encoder(self) -> TextEncoder:
        return TextEncoder(self._clip_weights())

    @property
    def reads_text(self) -> bool:
        return isinstance(self.model, SceneFormer) and self.model.config.text

    @cached_property
    def _words(self) -> Words:
        return Words(self._device, self.online)

    @cached_property
    def _reader(self) -> BriefReader:
        def picture(path: Path) -> Picture:
            return Picture(read_picture(path), ImageEncoder(self._clip_weights(), CPU))

        words = (lambda text: self._words([text])) if self.reads_text else None
        return BriefReader(self.model, self._offered, self._encode, picture, words)

    @_on_its_device
    def prepare(self, brief: Brief) -> None:
        """Load what it needs, so that a fault in it is reported once and not for every room."""
        items = self._reader.briefing(brief, next(iter(ROOM_TYPES))).request.items
        has_a_look = brief.prompt or any(token.role == "look" for item in items for token in item.tokens)
        if has_a_look and any(asset.id not in DESIGNS for asset in self.library.stored):
            _ = self.text_encoder
        if brief.art:
            art_folder(brief.art)

    def furnish(self, room: Room, brief: Brief = Brief(), variant: int = 0) -> Result:
        (result,) = self.furnish_many([(room, variant)], brief)
        if isinstance(result, ClipLayoutError):
            raise result
        return result

    @_on_its_device
    def furnish_many(
        self, rooms_and_variants: Sequence[tuple[Room, int]], brief: Brief
    ) -> list[Result | ClipLayoutError]:
        """The layout of each room and variant, or why it has none."""
        made_with = {"prompt": "", "fullness": round(brief.fullness, 4), "raw": brief.raw}
        made_with |= {"model": self.model_hash, "library": self.library.digest}
        if brief.candidates > 1:
            made_with["candidates"] = brief.candidates
        outcomes = furnish_rooms(rooms_and_variants, brief, self._reader, made_with, AT_ONCE[self._device.type])
        return with_art([room for room, _ in rooms_and_variants], outcomes, brief)

    @_on_its_device
    def replace(
        self, room: Room, index: int, prompt: str, seed: int = 0, also: Sequence[int] = (), asset: str = ""
    ) -> Result:
        """The objects at `also` get the same asset. A given `asset` takes the place of the prompt.

        A prompt that says where, or whose match fits only if others make way, is a revision of these objects.
        """
        as_typed, (prompt, notes) = prompt, clean_prompt(prompt)
        if asset and asset not in self.library.by_id:
            raise ClipLayoutError(f"{asset} is in none of the libraries")
        if not prompt and not asset:
            raise ClipLayoutError('The prompt is empty of words. Describe the new piece, such as "a blue sofa"')
        if not 0 <= index < len(room.objects):
            raise ClipLayoutError(f"There is no object {index}: the room has {len(room.objects)}, counted from 0")
        if locked := next((room.objects[n] for n in (index, *also) if room.objects[n].locked), None):
            raise ClipLayoutError(f"{name_of(locked)} is locked")
        revising = partial(self.revise, room, Brief(description=prompt, seed=seed), selection=[index, *also])
        if not asset and is_a_revision(as_typed, room.objects[index], self._reader.lexicon):
            return revising()
        try:
            replacer = Replacer(Setup(self.model, self._replacements), self._reader.lexicon, self._encode, self._edit)
            result = replacer.replaced(room, [index, *also], prompt, seed, asset)
            return replace(result, notes=notes + result.notes)
        except NoPlace:
            if asset:
                raise
            result = revising()
            if not result.successors[0] or any(wish.state == NOT_MET for wish in result.wishes):
                raise
            return result

    @_on_its_device
    def add(self, room: Room, kind: str | None, at: Point | None, brief: Brief) -> Result:
        """One more piece: of a kind or of the model's choice, and at a point or where the model wants it."""
        briefing, key = self._briefing(brief), (brief.seed, len(room.objects))
        scheme = briefing.stylist.scheme(room.scheme, room.objects, key, room_type=room.room_type)

        def plan(candidate: Candidate, _: Proposer) -> Plan[Piece]:
            briefing.stylist.lead(candidate, scheme, key)
            return adding(candidate, kind, at)

        objects = [*room.objects, self._edit(room, briefing.setup, key, plan)]
        done = briefing.finished(replace(room, objects=objects), [len(room.objects)], scheme, key)
        (result,) = with_art([room], [Result(done.room, done.notes)], brief)
        return replace(result, room=replace(result.room, scheme=room.scheme))

    @_on_its_device
    def rearrange(self, room: Room, free: Sequence[int], brief: Brief) -> Result:
        """The objects at `free` go to other places."""
        setup, load = Setup(self.model, self._offered, fullness=brief.fullness), Load(room, free, self.library)

        def plan(candidate: Candidate, _: Proposer) -> Plan[Carried]:
            objects = yield from rearranging(candidate, load.among_the_rest(free))
            return (yield from load.put_back(candidate, objects, load.heirs(objects)))

        carried = self._edit(load.room, setup, brief.seed, plan)
        return Result(replace(room, objects=carried.objects), carried.notes)

    @_on_its_device
    def restyle(self, room: Room, free: Sequence[int], brief: Brief) -> Result:
        """The objects at `free` become other assets, where they stand. Mere colours and materials keep the shapes."""
        briefing, key = self._briefing(brief), brief.seed
        setup, stylist, pieces = briefing.setup, briefing.stylist, [room.objects[n] for n in free]
        if briefing.only_recolours and all(self.library.roles(piece.asset or "") for piece in pieces):
            done = briefing.recoloured(room, free, self._scheme_of(room, key), key)
            return Result(done.room, done.notes)
        own = [piece for n, piece in enumerate(room.objects) if n not in free and piece.asset not in DESIGNS]
        scheme = stylist.scheme(room.scheme, own, (key, room.scheme), avoided=families_in(pieces))
        load = Load(room, free, self.library)

        def plan(candidate: Candidate, _: Proposer) -> Plan[tuple[Carried, list[str]]]:
            stylist.lead(candidate, scheme, key, anew=True)
            objects, unchanged = yield from restyling(candidate, setup, load.among_the_rest(free))
            return (yield from load.put_back(candidate, objects, load.heirs(objects))), unchanged

        carried, unchanged = self._edit(load.room, setup, key, plan)
        free = [carried.numbers[n] for n in free if n in carried.numbers]
        done = briefing.finished(replace(room, objects=carried.objects), free, scheme, key)
        return with_art([room], [Result(done.room, done.notes + unchanged + carried.notes)], brief)[0]

    @_on_its_device
    def revise(
        self, room: Room, brief: Brief, free: Sequence[int] | None = None, selection: Sequence[int] = ()
    ) -> Result:
        """Change what the brief's words ask for. Only the objects at `free` may change: by default, all of a library's.

        With a `selection`, the words are about those objects.
        """
        return with_art([room], [revised(self, self._reader, self._edit, room, brief, free, selection)], brief)[0]

    def _scheme_of(self, room: Room, key: object) -> Scheme:
        return Stylist(self.model, self._offered, Wanted()).scheme(room.scheme, room.objects, key)

    def _encode(self, texts: Sequence[str]) -> torch.Tensor:
        """CLIP is loaded only once a text needs it."""
        return self.text_encoder(texts)

    def _briefing(self, brief: Brief) -> Briefing:
        """Of its prompt and picture alone, for pieces that the user has chosen in another way."""
        only_a_look = replace(brief, description="", wishes=())
        return self._reader.briefing(only_a_look, next(iter(ROOM_TYPES)), Request("", []))

    def _edit(self, room: Room, setup: Setup, key: object, plan: Callable[[Candidate, Proposer], Plan[T]]) -> T:
        """Here the type only informs the model, so any will do: a kitchen's chair can be replaced too."""
        known = self.model.config.room_types
        room = typed(room if room.room_type in known else replace(room, room_type=None))[0]
        site = Site(room if room.room_type in known else replace(room, room_type=known[0]))
        sampler, (candidate,) = setup.sampler([(site, (room.id, key))])
        return sampler.complete({candidate: plan(candidate, sampler.proposer)})[candidate]
