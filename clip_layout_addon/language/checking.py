"""Holds a furnished room to each word of its description, however the room was made."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from ..domain.kinds import ACCESSORIES, CARRIED, CARRIERS, kinds_with, spoken
from ..domain.names import NAMES_A_KIND, NOUNS
from ..domain.room import Piece, Room
from ..library.index import Library
from ..rules.relations import OPENINGS, PLACES, RELATIONS, holds_in, related
from ..rules.site import Site
from .calling import QUALITIES
from .lexicon import Token
from .request import UNCOUNTED, Item, Relation, Request, Share
from .traits import Traits
from .unmet import open_account

# Phrases that only come near their relation, except at these kinds.
NEARLY = {
    "against": ("window",), "up against": ("window",), "along": (), "at the end of": ("bed",),
    "at the bottom of": ("bed",), "in": ("bookcase",), "into": ("bookcase",), "inside": ("bookcase",), "full of": (),
    "filled with": (),
}  # fmt: skip
RELATING = ("relation", "flanking", "flanked", "holding", "away")
FEWEST_IN_A_VENUE = 3
ON_ALL_SIDES = ("around", "round the", "surrounding")


def unmet_in_description(
    request: Request,
    before: Room,
    after: Room,
    library: Library,
    staged: Mapping[Item, list[Piece]],
    granted: Sequence[Token] = (),
) -> list[str]:
    """`staged` are the pieces that were placed for each item. Without them, any piece of its kind will do.

    `granted` are the words that the finishes have met.
    """
    if not request.text.strip():
        return []
    check = _Check(request, before, Site(after), library, staged)
    check.account.granted(*granted)
    notes = check.notes()
    return notes if notes or granted or request.asks_something else ["The description names no furniture"]


class _Check:
    def __init__(
        self, request: Request, before: Room, site: Site, library: Library, staged: Mapping[Item, list[Piece]]
    ) -> None:
        self.request, self.site, self.library, self.staged = request, site, library, staged
        self.given, self.new = before.objects, site.room.objects[len(before.objects) :]
        self.account = open_account(request.text, request.tokens, site.room.room_type)
        self.owners = {token.end: item for item in request.items for token in item.nouns}

    def notes(self) -> list[str]:
        request, account = self.request, self.account
        account.met(*request.granted)
        for item in request.items:
            for token in item.tokens:
                account.judge([token], self._instead_of(token, item))
        for relation in request.relations:
            account.judge(relation.tokens, self._instead_of_relation(relation))
        for share in request.shares:
            account.judge(share.tokens, self._instead_of_share(share))
        for kinds, tokens in request.exclusions:
            account.judge(tokens, self._instead_of_exclusion(kinds, tokens))
        for token in account.pending():
            self._judge_unparsed(token)
        self._judge_neighbours()
        return account.notes("Not met")

    def _of_kind(self, kind: str) -> list[Piece]:
        return [piece for piece in self.site.room.objects if piece.kind == kind]

    def _pieces(self, item: Item) -> list[Piece]:
        staged = self.staged.get(item, [])
        return staged if len(staged) >= item.count else self._of_kind(item.kind)

    def _called(self, noun: Token, kind: str) -> list[Piece]:
        return [piece for piece in self._of_kind(kind) if Traits(piece, self.library).bear_out(noun)]

    def _lack_of(self, kind: str) -> str | None:
        if self._of_kind(kind):
            return None
        return f"the {'room got' if kind in self.library.of_kind else 'library has'} no {spoken(kind)}"

    def _instead_of(self, token: Token, item: Item) -> str | None:
        """What came of one word of an item. Like each `_instead_of` method, it gives None for a wish that is met."""
        if lack := self._lack_of(item.kind):
            return lack
        if token.role in ("number", "noun", "several", "another") and (count := self._instead_of_count(token, item)):
            return count
        if token.role in ("number", "several", "another"):
            return None
        if token.text == "single" and item.kind not in kinds_with("slept_in"):
            return self._instead_of_count(token, item)
        pieces = self._pieces(item)
        if token.text == "matching" and len(pieces) > 1 and len({piece.asset for piece in pieces}) == 1:
            return None
        traits = [Traits(piece, self.library) for piece in pieces]
        failing = [each for each in traits if not each.bear_out(token)]
        if len(traits) - len(failing) >= min(item.count, len(traits)):
            return None
        hosts = (host for host in self.site.room.objects if host.kind in CARRIERS and failing[0].piece.rests_on(host))
        carrier = next(hosts, None) if item.kind in CARRIED else None
        return f"got {failing[0]}" + (f", on the {spoken(carrier.kind)}" if carrier else "")

    def _instead_of_count(self, token: Token, item: Item) -> str | None:
        kind, asked, found = item.kind, self.request.counts()[item.kind], len(self._of_kind(item.kind))
        given, name = sum(piece.kind == kind for piece in self.given), spoken(kind)
        if item.nouns and item.noun not in NAMES_A_KIND and (alike := self._called(item.nouns[0], kind)):
            # An island is one of many counters.
            asked = sum(other.count for other in self.request.items if other.noun == item.noun)
            found, name = len(alike), item.noun
        limited = item.exact or token.text == "single" or (item.count == 1 and kind not in UNCOUNTED and found > given)
        if found < asked or (found > asked and limited):
            return f"the room has {found} of the {name}, not {asked}"
        if token.role == "another" and found <= max(1, given):
            return f"no further {spoken(kind)} was added"
        vague = token.role == "several" and token.text not in ("few", "several")  # "lots of", "a row of"
        is_a_set = any(Traits(piece, self.library).is_a_set(token) for piece in self._pieces(item))
        names_a_set = is_a_set or kind in kinds_with("in_pairs")
        if vague or (token.plural and found < 2 and not names_a_set):
            return f"the room has {found} of the {spoken(kind)}"
        return None

    def _instead_of_relation(self, relation: Relation) -> str | None:
        kind, other = relation.subject.kind, relation.other_kind
        subjects = self._of_kind(kind) if relation.negated else self._pieces(relation.subject)
        holding = [piece for piece in subjects if holds_in(self.site, relation.words, piece, other)]
        if not relation.negated:
            if other in OPENINGS and all(opening.kind != other for opening in self.site.room.openings):
                return f"the room has no {other}"
            if lack := self._lack_of(kind) or (isinstance(relation.other, Item) and self._lack_of(other)):
                return lack
        if relation.negated and holding:
            return f"the {spoken(kind)} is {relation.words} the {spoken(other)}"
        if not relation.negated and len(holding) < min(relation.subject.count, len(subjects)):
            return f"true of only {len(holding)}" if holding else f"the {spoken(kind)} is elsewhere"
        said = next((token for token in relation.tokens if token.role in RELATING), None)
        if said is None or self._is_as_said(said, relation, holding):
            return None
        return f"read as '{relation}'"

    def _is_as_said(self, said: Token, relation: Relation, holding: list[Piece]) -> bool:
        """The relation that was placed for may be only the nearest to the words."""
        other = relation.other_kind
        if relation.negated:
            return said.role == "away" or other in PLACES or said.value == relation.words
        if other in PLACES:  # "in" has the value "on"
            return said.value == "next to" or (said.value == "on" and other != "wall")
        if relation.other is relation.subject:  # "a bed and a desk side by side" is read as two desks
            return any(token.plural for token in relation.subject.nouns)
        if said.role in ("flanking", "flanked") or said.text in ON_ALL_SIDES:
            least = max([1, *(t.value for t in relation.subject.tokens if t.role == "number" and "each" in said.text)])
            others = self._of_kind(other)
            return any(_flank(holding, piece, least) for piece in others) or any(_flank(others, p, 1) for p in holding)
        if said.text in NEARLY:
            return other in NEARLY[said.text]
        if said.role == "holding" or said.value == relation.words:
            return True
        turned_round = said.value == "under" and relation.words == "on"
        return turned_round or all(holds_in(self.site, said.value, piece, other) for piece in holding)

    def _instead_of_share(self, share: Share) -> str | None:
        pieces, hosts = self._of_kind(share.item.kind), self._pieces(share.host)
        at_each = [
            sum(any(related(r, p, host) for r in RELATIONS if r != "opposite") for p in pieces) for host in hosts
        ]
        if hosts and min(at_each) >= share.count and len(pieces) >= share.count * len(hosts):
            return None
        name, host_name = spoken(share.item.kind), spoken(share.host.kind)
        if len(pieces) < share.count * len(hosts) or not hosts:
            return f"the room has {len(pieces)} of the {name} for {len(hosts)} of the {host_name}"
        return f"a {host_name} has {min(at_each)} of the {name}"

    def _instead_of_exclusion(self, kinds: Sequence[str], tokens: list[Token]) -> str | None:
        if present := [kind for kind in kinds if self._of_kind(kind)]:
            return f"the room has the {spoken(present[0])} all the same"
        if any(token.role == "noun" and token.text not in NAMES_A_KIND for token in tokens):
            return f"every {spoken(kinds[0])} was ruled out"
        return None

    def _judge_unparsed(self, token: Token) -> None:
        tokens = self.request.tokens
        at = tokens.index(token)
        earlier, later = tokens[:at][::-1], tokens[at + 1 :]
        if token.text in ("just", "right", "straight") and later and later[0].role in RELATING:
            self.account.met(token)  # "just left of the bed"
        elif token.role == "number" and [word.role for word in later[:2]] == ["or", "number"]:
            self.account.met(token)  # the second number is judged
        elif token.role == "venue":
            kind = NOUNS[token.value[0]][0]
            found = len(self._of_kind(kind))
            self.account.judge(
                [token], f"the room has {found} of the {spoken(kind)}" if found < FEWEST_IN_A_VENUE else None
            )
        elif token.role in ("only", "nothing else"):
            spared = {*self.request.counts(), *(ACCESSORIES if token.role == "only" else ())}
            others = ", ".join(dict.fromkeys(spoken(piece.kind) for piece in self.new if piece.kind not in spared))
            self.account.judge([token], f"the room also got: {others}" if others else None)
        elif token.role in ("room", *QUALITIES):
            # An adjective before its noun, as in "a canopy bed"; else a word about the piece before or after it.
            adjective_of, *near = (
                self._owner(later, QUALITIES),
                self._owner(later, ("a", "the", "filler", "number", *QUALITIES)),
                self._owner(earlier, ("a", "with", "filler", *QUALITIES)),
            )
            if adjective_of:
                self.account.judge([token], self._instead_of(token, adjective_of))
            elif any(item and self._instead_of(token, item) is None for item in near):
                self.account.met(token)

    def _owner(self, tokens: list[Token], past: Sequence[str]) -> Item | None:
        """The item whose noun comes first in these tokens, after none but those roles."""
        return self.owners.get(next((token.end for token in tokens if token.role not in past), -1))

    def _judge_neighbours(self) -> None:
        """Grammar alone can tie two nouns, which the parser takes for two things anywhere in the room."""
        tokens = self.request.tokens
        nouns = [n for n, token in enumerate(tokens) if token.role in ("noun", "place")]
        for n, m in pairwise(nouns):
            first, second, gap = tokens[n], tokens[m], tokens[n + 1 : m]
            host, item = self.owners.get(first.end), self.owners.get(second.end)
            if not item or item is host or any(t.role not in ("a", "the", "number", *QUALITIES) for t in gap[1:]):
                continue
            compound = not gap and not first.plural and n > 0 and tokens[n - 1].role in ("a", "the", "look", "size")
            if compound or (gap and gap[0].text == "of"):  # "a plant stand", "the middle of the table"
                self.account.missed([first, second], "read as two separate things")
            elif gap and gap[0].role == "for" and host:  # "a lamp for the desk"
                self.account.judge([first, gap[0], second], self._instead_of_share(Share(host, item, 1, ())))
            elif gap and gap[0].role == "with" and host and self._belongs_on(item, host):  # "a desk with a lamp"
                self.account.judge([gap[0], second], self._instead_of_relation(Relation(item, "on", host)))

    def _belongs_on(self, item: Item, host: Item) -> bool:
        placed = any(relation.subject is item for relation in self.request.relations)
        return item.kind in CARRIED and host.kind in CARRIERS and not placed


def _flank(pieces: Sequence[Piece], middle: Piece, least: int) -> bool:
    """Whether so many stand on each of two opposite sides."""
    places = [middle.local(piece.center) for piece in pieces]
    return any(
        all(sum(side * place[axis] > middle.size[axis] / 2 - 0.1 for place in places) >= least for side in (-1, 1))
        for axis in (0, 1)
    )
