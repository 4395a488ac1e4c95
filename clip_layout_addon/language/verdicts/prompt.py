"""The words of a replacement prompt, or of a style, that the result does not bear out."""

import math
from collections import Counter
from collections.abc import Sequence

from ...domain.kinds import ACCESSORIES, kinds_with, spoken
from ...domain.room import Piece
from ...library.index import Library
from ..lexicon import Token
from ..looks import Binding, Look
from ..measures import breadth
from ..query import COMMAND
from ..retrieval.by_name import QUALITIES
from .coverage import Coverage
from .traits import Traits

FITTED = ("units", "worktop", "tiles")  # slots that not every room shows
PLACE_AT_A_TABLE = 0.6  # metres of its edge; a quarter more at a round one


def open_coverage(text: str, tokens: list[Token], room_type: str | None) -> Coverage:
    """What holds in any text: "in" before a colour is grammar, and a room's name is met by a room of that type."""
    coverage = Coverage(text, tokens)
    for token, following in zip(tokens, [*tokens[1:], Token("stop", "")], strict=False):
        leads_a_look = token.text == "in" and following.role in ("look", "unknown", "room", "a", "the")
        leads_a_look |= token.text == "like a" and following.role in ("look", "unknown")  # "like a ship's cabin"
        if leads_a_look or token.role == "mood" or (token.role == "room" and room_type in token.value):
            coverage.met(token)
    return coverage


def unmet_in_replacement(
    look: Look, granted: Sequence[Token], old: Piece, new: Piece, count: int, room_type: str | None, library: Library
) -> list[str]:
    """`count` pieces like the old one have been replaced. `granted` are the words that the finishes have met."""
    prompt, coverage = look.text, open_coverage(look.text, list(look.tokens), room_type)
    coverage.granted(*granted)
    coverage.missed((token for b in look.bindings if b.slot for token in b.tokens), "Replace changes only furniture")
    before, after = Traits(old, library), Traits(new, library)
    start, end = command.span(1) if (command := COMMAND.match(prompt)) else (0, 0)
    for previous, token in zip([Token("stop", ""), *coverage.tokens], coverage.tokens, strict=False):
        if token not in coverage.pending():
            continue
        if command and token.start < command.end():  # "replace the bed with"
            if not start <= token.start < end or before.bear_out(token):
                coverage.met(token)
            else:
                coverage.missed([token], f"the {spoken(old.kind)} was replaced")
        elif token.role in ("no", "instead of"):
            named = [word for word in coverage.clause_from(token)[1:] if word in coverage.pending()]
            absent = named and all(before.bear_out(word) and not after.bear_out(word) for word in named)
            coverage.judge([token, *named], None if absent else "left out")
        elif token.role == "number" and previous.role == "for":
            seats = _seats(after)
            coverage.judge([previous, token], None if seats >= token.value else f"got {after}, which seats {seats}")
        elif token.role == "number":
            if token.value == count or ("pair" in token.text and new.kind in kinds_with("in_pairs")):
                coverage.met(token)
        elif token.text == "single" and new.kind not in kinds_with("slept_in") and count == 1:
            coverage.met(token)
        elif token.role == "another":
            coverage.judge([token], None if new.asset != old.asset else "it is the same")
        elif token.role == "size" and token.text.endswith("er"):
            if token.value * (new.size[0] - old.size[0]) > 0.01:
                coverage.met(token)
        elif token.role in ("noun", "place", "room", *QUALITIES) and after.bear_out(token):
            coverage.met(token)
    return coverage.notes("Not met", otherwise=f"got {after}")


def _seats(traits: Traits) -> int:
    kind, width = traits.piece.kind, traits.piece.size[0]
    if kind in kinds_with("slept_in"):
        return 2 if breadth(kind, traits.piece.size) > 1.3 else 1
    if kind not in kinds_with("eaten_at"):
        return max(1, int(width / PLACE_AT_A_TABLE))
    if traits.bear_out(Token("look", "round")):
        return int(math.pi * width / (1.25 * PLACE_AT_A_TABLE))
    return 2 * int(width / PLACE_AT_A_TABLE)


def unmet_in_style(
    look: Look, granted: Sequence[Token], pieces: Sequence[Piece], room_type: str | None, library: Library
) -> list[str]:
    """A quality is met if most of the new seats and beds have it, or most of the tables, or of the cabinets."""
    coverage = open_coverage(look.text, list(look.tokens), room_type)
    coverage.granted(*granted)
    for binding in (binding for binding in look.bindings if not binding.is_loose):
        _judge_bound(coverage, binding, pieces, library)
    if not coverage.pending():
        return coverage.notes("Not met by the style")
    main = [Traits(piece, library) for piece in [p for p in pieces if p.kind not in ACCESSORIES] or pieces]
    groups: dict[tuple[bool, bool], list[Traits]] = {}
    for traits in main:
        kind = traits.piece.kind
        groups.setdefault((kind in kinds_with("upholstered"), kind in kinds_with("table", "low_table")), []).append(
            traits
        )
    for token in coverage.pending():
        if token.role == "no":
            coverage.missed(coverage.clause_from(token), "a style cannot rule anything out")
    for token in coverage.pending():
        if token.role not in ("room", *QUALITIES):
            coverage.missed([token], "a style sets only the look; a description takes pieces, counts and places")
        elif any(2 * sum(traits.bear_out(token) for traits in group) > len(group) for group in groups.values()):
            coverage.met(token)
    looks = Counter(", ".join(traits.look) for traits in main if traits.look).most_common(1)
    got = f"got mostly: {looks[0][0]}" if looks else "no name or tag of the new pieces says so"
    return coverage.notes("Not met by the style", otherwise=got if main else "nothing was placed")


def _judge_bound(coverage: Coverage, binding: Binding, pieces: Sequence[Piece], library: Library) -> None:
    tokens = binding.tokens_with_noun
    own = [Traits(piece, library) for piece in pieces if binding.is_for(piece.kind)]
    failing = [traits for traits in own if binding.role or not all(map(traits.bear_out, binding.words))]
    if binding.slot:
        lacks = "the room has none, or " if binding.slot in FITTED else ""
        coverage.missed(tokens, f"{lacks}the scheme keeps the finish that you set")
    elif not own:
        coverage.missed(tokens, "no such piece was placed")
    else:
        whole = "no piece has that part" if binding.role and not binding.noun else None
        coverage.judge(tokens, (whole or f"got {failing[0]}") if failing else None)
