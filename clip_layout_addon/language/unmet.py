"""The words of a replacement prompt, or of a style, that the result does not bear out."""

import math
from collections import Counter
from collections.abc import Sequence

from ..domain.kinds import ACCESSORIES, kinds_with, spoken
from ..domain.room import Piece
from ..library.index import Library
from .account import Account
from .calling import QUALITIES
from .lexicon import Token
from .looks import Binding, Look
from .traits import Traits, breadth
from .wording import COMMAND

FITTED = ("units", "worktop", "tiles")  # slots that not every room shows
PLACE_AT_A_TABLE = 0.6  # metres of its edge; a quarter more at a round one


def open_account(text: str, tokens: list[Token], room_type: str | None) -> Account:
    """What holds in any text: "in" before a colour is grammar, and a room's name is met by a room of that type."""
    account = Account(text, tokens)
    for token, following in zip(tokens, [*tokens[1:], Token("stop", "")], strict=False):
        leads_a_look = token.text == "in" and following.role in ("look", "unknown", "room", "a", "the")
        if leads_a_look or token.role == "mood" or (token.role == "room" and room_type in token.value):
            account.met(token)
    return account


def unmet_in_replacement(
    look: Look, granted: Sequence[Token], old: Piece, new: Piece, count: int, room_type: str | None, library: Library
) -> list[str]:
    """`count` pieces like the old one have been replaced. `granted` are the words that the finishes have met."""
    prompt, account = look.text, open_account(look.text, list(look.tokens), room_type)
    account.granted(*granted)
    account.missed((token for b in look.bindings if b.slot for token in b.tokens), "Replace changes only furniture")
    before, after = Traits(old, library), Traits(new, library)
    start, end = command.span(1) if (command := COMMAND.match(prompt)) else (0, 0)
    for previous, token in zip([Token("stop", ""), *account.tokens], account.tokens, strict=False):
        if token not in account.pending():
            continue
        if command and token.start < command.end():  # "replace the bed with"
            if not start <= token.start < end or before.bear_out(token):
                account.met(token)
            else:
                account.missed([token], f"the {spoken(old.kind)} was replaced")
        elif token.role in ("no", "instead of"):
            named = [word for word in account.clause_from(token)[1:] if word in account.pending()]
            absent = named and all(before.bear_out(word) and not after.bear_out(word) for word in named)
            account.judge([token, *named], None if absent else "left out")
        elif token.role == "number" and previous.role == "for":
            seats = _seats(after)
            account.judge([previous, token], None if seats >= token.value else f"got {after}, which seats {seats}")
        elif token.role == "number":
            if token.value == count or ("pair" in token.text and new.kind in kinds_with("in_pairs")):
                account.met(token)
        elif token.text == "single" and new.kind not in kinds_with("slept_in") and count == 1:
            account.met(token)
        elif token.role == "another":
            account.judge([token], None if new.asset != old.asset else "it is the same")
        elif token.role == "size" and token.text.endswith("er"):
            if token.value * (new.size[0] - old.size[0]) > 0.01:
                account.met(token)
        elif token.role in ("noun", "place", "room", *QUALITIES) and after.bear_out(token):
            account.met(token)
    return account.notes("Not met", otherwise=f"got {after}")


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
    account = open_account(look.text, list(look.tokens), room_type)
    account.granted(*granted)
    for binding in (binding for binding in look.bindings if not binding.is_loose):
        _judge_bound(account, binding, pieces, library)
    if not account.pending():
        return account.notes("Not met by the style")
    main = [Traits(piece, library) for piece in [p for p in pieces if p.kind not in ACCESSORIES] or pieces]
    groups: dict[tuple[bool, bool], list[Traits]] = {}
    for traits in main:
        kind = traits.piece.kind
        groups.setdefault((kind in kinds_with("upholstered"), kind in kinds_with("table", "low_table")), []).append(
            traits
        )
    for token in account.pending():
        if token.role == "no":
            account.missed(account.clause_from(token), "Style cannot rule anything out")
    for token in account.pending():
        if token.role not in ("room", *QUALITIES):
            account.missed([token], "Style sets only the look; Describe takes pieces, counts and places")
        elif any(2 * sum(traits.bear_out(token) for traits in group) > len(group) for group in groups.values()):
            account.met(token)
    looks = Counter(", ".join(traits.look) for traits in main if traits.look).most_common(1)
    got = f"got mostly: {looks[0][0]}" if looks else "no name or tag of the new pieces says so"
    return account.notes("Not met by the style", otherwise=got if main else "nothing was placed")


def _judge_bound(account: Account, binding: Binding, pieces: Sequence[Piece], library: Library) -> None:
    tokens = binding.tokens_with_noun
    own = [Traits(piece, library) for piece in pieces if binding.is_for(piece.kind)]
    failing = [traits for traits in own if binding.role or not all(map(traits.bear_out, binding.words))]
    if binding.slot:
        lacks = "the room has none, or " * (binding.slot in FITTED)
        account.missed(tokens, f"{lacks}the scheme keeps the finish that you set")
    elif not own:
        account.missed(tokens, "no such piece was placed")
    else:
        whole = "no piece has that part" if binding.role and not binding.noun else None
        account.judge(tokens, (whole or f"got {failing[0]}") if failing else None)
