"""One field for all: which words of a text are a style, and which a description."""

from collections.abc import Iterable
from dataclasses import replace

from ..domain.brief import Brief
from ..domain.kinds import kinds_with
from ..domain.limits import DESCRIPTION_TEXT
from ..domain.names import NAMES_A_KIND
from ..domain.room import Piece
from .lexicon import LEXICON, Lexicon, Token, normalised
from .parser import parse
from .request import SELECTED, Item, Request, selection_of
from .vocabulary import MOODS


def _read(text: str, lexicon: Lexicon) -> Request:
    return parse(text[: DESCRIPTION_TEXT.most], lexicon)


def _is_asked_for(item: Item) -> bool:
    """In "beach house" and "lantern festival" no thing is."""
    return bool(item.cues & {"a", "number", "several", "another", "the"}) or item.noun in NAMES_A_KIND


def _names_pieces(request: Request) -> bool:
    """More than "brass lamps" or "a green sofa" does, which only say how a piece looks if there is one."""
    items = [item for item in request.items if item.kinds and _is_asked_for(item)]
    is_placed = any(relation.tokens and relation.subject in items for relation in request.relations)
    is_ruled_out = any(item.kinds for item in request.unwanted)
    return is_placed or is_ruled_out or any(item.exact or not item.bindings for item in items)


def sorted_out(prompt: str, description: str, lexicon: Lexicon = LEXICON) -> tuple[str, str]:
    """The style prompt and the description, whichever of the two each was given as."""
    if description.strip():
        request = _read(description, lexicon)
        names_things = any(item.kinds or item.cues - {""} or item.count > 1 for item in request.items)
        has_a_purpose = any(token.role != "room" for token in request.rooms)
        if not (names_things or request.unwanted or request.nothing_else or has_a_purpose):
            prompt, description = ", ".join(filter(str.strip, (prompt, description))), ""
    if (
        prompt.strip()
        and len(prompt) + len(description) < DESCRIPTION_TEXT.most
        and _names_pieces(_read(prompt, lexicon))
    ):
        return "", ";".join(filter(str.strip, (prompt, description)))
    return prompt, description


def look_in(description: str, lexicon: Lexicon = LEXICON) -> str:
    """What a description says of the look of the whole room, as a style prompt."""
    prompt, rest = sorted_out("", description, lexicon)
    return prompt or look_of(_read(rest, lexicon))


def as_a_look(brief: Brief) -> Brief:
    """Only what its texts say of the look of the whole room, as the prompt."""
    prompt, description = sorted_out(brief.prompt, brief.description)
    return replace(brief, prompt=", ".join(filter(str.strip, (prompt, look_in(description)))), description="")


def look_of(request: Request) -> str:
    text = normalised(request.text)
    said = [(token,) for _, token in request.styles if token.role != "room"] + [
        binding.tokens for binding in request.bindings
    ]
    said += [(token,) for token in request.moods if token.role == "mood"] + [tuple(request.manner)]
    spans = (" ".join(text[t.start : t.end] for t in sorted(own, key=lambda t: t.start)) for own in said)
    return ", ".join(filter(None, spans))


def type_named(text: str, present: str | None = None) -> str | None:
    """The type of room that a text says it is about, unless that is true of the `present` one."""
    types = next((token.value for token in _read(text, LEXICON).rooms if token.role == "room"), ())
    return types[0] if types and present not in types else None


def mood_of(tokens: Iterable[Token]) -> tuple[float | None, float | None]:
    """The fullness and the mess that the words ask for. The last word counts."""
    moods = [MOODS[token.text] for token in tokens if token.text in MOODS][::-1]
    return next((full for full, _ in moods if full is not None), None), next((mess for _, mess in moods), None)


def is_a_revision(prompt: str, selected: Piece, lexicon: Lexicon = LEXICON) -> bool:
    """Whether a prompt for a selected piece says more than what is to be in its place."""
    request = parse(prompt[: DESCRIPTION_TEXT.most], lexicon, selection=selection_of(selected, 1))
    own = next((item for item in request.items if SELECTED in item.cues), None)
    is_placed = any(r.words != "with" and (isinstance(r.other, str) or r.other.kinds) for r in request.relations)
    is_seated = selected.kind in kinds_with("eaten_at") and any(
        i.exact and i.kind in kinds_with("table_seat") for i in request.items
    )
    return (
        not own
        or is_placed
        or is_seated
        or (len(request.items) == 1 and not own.tokens[1:] and bool(own.cues & {"move", "turn", "clear"}))
    )
