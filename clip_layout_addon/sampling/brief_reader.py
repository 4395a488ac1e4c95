"""Reads briefs for one model and library, and keeps what it has read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

from torch import Tensor

from ..domain.brief import Brief
from ..domain.errors import ClipLayoutError
from ..domain.room import Room
from ..language.intent import mood_of, sorted_out, type_named
from ..language.lexicon import LEXICON, Lexicon
from ..language.nouns import nouns_in
from ..language.parser import read_description
from ..language.request import Item, Request
from ..language.retrieval.guidance import Encode
from ..language.retrieval.stand_ins import StandIns
from ..library.index import Library
from ..networks.presets import Model
from .batch import Setup
from .briefing import Briefing, Picture, StylePrompt

REMEMBERED = 16


class BriefReader:
    def __init__(
        self,
        model: Model,
        library: Library,
        encode: Encode,
        picture: Callable[[Path], Picture],
        words: Callable[[str], Tensor] | None,
    ) -> None:
        """`words` is for a network that reads the description itself."""
        self.model, self.library, self.encode, self._picture, self._words = model, library, encode, picture, words
        self._style, self._setup = lru_cache(REMEMBERED)(self._read_style), lru_cache(REMEMBERED)(self._set_up)
        self._sorted_out = lru_cache(REMEMBERED)(lambda style, text: sorted_out(style, text, self.lexicon))

    @cached_property
    def lexicon(self) -> Lexicon:
        return LEXICON.extended(
            nouns_in(self.library.assets[n] for rows in self.library.of_kind.values() for n in rows)
        )

    @cached_property
    def _stand_ins(self) -> StandIns:
        return StandIns(self.library, self.lexicon, self.encode)

    def for_room(self, brief: Brief, room: Room) -> Brief:
        """A room's own texts win over the brief's."""
        own = {name: text for name in ("prompt", "description") if (text := getattr(room, name)) and text.strip()}
        return replace(brief, **own, wishes=() if "description" in own else brief.wishes) if own else brief

    def type_named(self, brief: Brief) -> str | None:
        return type_named(f"{brief.description}. {brief.prompt}")

    def request(
        self, brief: Brief, text: str, room_type: str, selection: Item | None = None, present: Sequence[str] = ()
    ) -> Request:
        return read_description(text, room_type, self.lexicon, self._stand_ins, brief.wishes, selection, present)

    def briefing(self, brief: Brief, room_type: str, request: Request | None = None) -> Briefing:
        """With a `request`, the brief's description has been read already."""
        prompt, description = (
            self._sorted_out(brief.prompt, brief.description) if request is None else (brief.prompt, "")
        )
        request = request or self.request(brief, description, room_type)
        if request.text.strip() and brief.raw and not self._words:
            raise ClipLayoutError("This model meets a description through the vetoes, so it cannot be done with --raw")
        path = Path(brief.picture).expanduser()
        style = self._style(prompt, brief.picture and path, path.is_file() and path.stat().st_mtime_ns)
        fullness, mess = mood_of([*style.look.tokens, *request.moods])
        setup = self._setup(
            style, brief.fullness if fullness is None else fullness, request.text if self._words else ""
        )
        return Briefing(brief, style, request, setup, mess, self.encode)

    def _read_style(self, prompt: str, picture: Path | str, _changed: int) -> StylePrompt:
        return StylePrompt(
            prompt, self._picture(Path(picture)) if picture else None, self.model, self.library, self.encode
        )

    def _set_up(self, style: StylePrompt, fullness: float, text: str) -> Setup:
        """Rooms that have the same one are sampled together."""
        return Setup(
            self.model,
            self.library,
            style.guide,
            fullness,
            self._words(text) if self._words and text.strip() else None,
        )
