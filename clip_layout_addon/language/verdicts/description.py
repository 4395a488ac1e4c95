"""Holds a furnished room to each wish of its description, however the room was made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from ...domain.kinds import ACCESSORIES, CARRIERS, kinds_with, spoken
from ...domain.names import NAMES_A_KIND, NOUNS
from ...domain.room import Piece, Room
from ...domain.survey import OPENINGS
from ...domain.wish import IN_PART, MET, NOT_MET, Verdict
from ...library.index import Library
from ...rules.relations import SHIFTS, related
from ...rules.site import Site
from ..lexicon import Token, is_grammar
from ..request import ANYTHING, UNCOUNTED, Item, Relation, Request, Share
from .prompt import open_coverage
from .traits import Traits, is_true_of

FEWEST_IN_A_VENUE = 3
COUNTING = ("number", "several", "another", "fewer", "least")
Missed = Sequence[tuple[Sequence[Token], str]]  # words, and what was done instead


def check_description(
    request: Request,
    before: Room,
    after: Room,
    library: Library,
    staged: Mapping[Item, list[Piece]],
    granted: Sequence[Token] = (),
) -> tuple[list[Verdict], list[str]]:
    """A verdict on each wish, and one note or none that quotes the words which the room does not bear out.

    `staged` are the pieces that were placed for each item. Without them, any piece of its kind will do.
    `granted` are the words that the finishes have met.
    """
    if not request.text.strip():
        return [], []
    verdicts, notes = Check(request, before, after, library, staged, granted).outcome()
    return verdicts, notes if verdicts else ["The description names no furniture"]


@dataclass(eq=False)
class Check:
    request: Request
    before: Room
    after: Room
    library: Library
    staged: Mapping[Item, list[Piece]]
    finished: Sequence[Token]  # the words that the finishes have met

    def __post_init__(self) -> None:
        self.site, self.objects = Site(self.after), self.after.objects
        self.coverage = open_coverage(self.request.text, self.request.tokens, self.after.room_type)
        self.coverage.granted(*self.finished)
        self.granted = {token.end for token in self.finished}
        self.verdicts: list[tuple[int, Verdict]] = []
        numbers = {id(piece): n for n, piece in enumerate(self.objects)}
        traits = cache(lambda n: Traits(self.objects[n], self.library))
        self.traits = lambda piece: traits(numbers[id(piece)])

    def outcome(self) -> tuple[list[Verdict], list[str]]:
        request, coverage = self.request, self.coverage
        coverage.met(*request.granted, *request.taste, *request.moods)
        for item in request.items:
            self.judge_item(item)
        for item in request.unwanted:
            self.judge_unwanted(item)
        said: dict[tuple[Item, int], list[Relation]] = {}
        for relation in (relation for relation in request.relations if relation.tokens):
            said.setdefault((relation.subject, relation.tokens[0].end), []).append(relation)
        for relations in said.values():
            self._judge_relations(relations)
        for share in request.shares:
            if instead := self._instead_of_share(share):
                self.judge(share.tokens, instead)
            coverage.met(*share.tokens)
        self._judge_the_room()
        for run in coverage.runs_left():
            self.verdicts.append((run[0].start, Verdict(coverage.span(run), NOT_MET, "left out")))
        in_order = sorted(dict.fromkeys(self.verdicts), key=lambda each: each[0])
        return [verdict for _, verdict in in_order], coverage.notes("Not met")

    def say(self, tokens: Sequence[Token], state: str, missed: Missed = (), words: str = "") -> None:
        self.coverage.met(*tokens)
        for own, instead in missed:
            self.coverage.missed(own, instead)
        whole, reasons = words or self.coverage.span(tokens), dict[str, list[str]]()
        for own, instead in missed:
            reasons.setdefault(instead, []).append(self.coverage.span(own))
        why = (
            why if state == NOT_MET or whole in own else f"not '{', '.join(own)}': {why}"
            for why, own in reasons.items()
        )
        if whole:
            start = min((token.start for token in tokens if token.end), default=0)
            self.verdicts.append((start, Verdict(whole, state, "; ".join(why))))

    def judge(self, tokens: Sequence[Token], instead: str | None, words: str = "") -> None:
        """Of a wish that is met as a whole or not at all. `instead` is None if it is met."""
        if instead:
            self.say(tokens, NOT_MET, [(tokens, instead)], words)
        else:
            self.say(tokens, MET, words=words)

    def _of_kind(self, kind: str) -> list[Piece]:
        return [piece for piece in self.objects if piece.kind == kind]

    def _like(self, item: Item) -> list[Piece]:
        """All in the room that its noun would count."""
        pieces = [piece for piece in self.objects if piece.kind in item.kinds]
        if item.noun in NAMES_A_KIND and item.names_its_kind:
            return pieces
        called = [piece for piece in pieces if self.traits(piece).bear_out(Token("noun", item.noun))]
        return called if called or not item.names_its_kind else pieces

    def pieces(self, item: Item) -> list[Piece]:
        staged = self.staged.get(item)
        return self._like(item) if staged is None or (not staged and item.names_its_kind) else staged

    def lack_of(self, item: Item) -> str | None:
        if self.pieces(item):
            return None
        if not item.kinds:
            return "no asset is called so" if item.cues - {""} or item.count > 1 else "not understood"
        return f"the {'room got' if item.kind in self.library.of_kind else 'library has'} no {item.name}"

    def judge_item(self, item: Item) -> None:
        tokens = [token for token in item.tokens if token.end]
        words = self.request.quotes.get(item, "")
        if lack := self.lack_of(item):
            return self.judge(tokens, lack, words)
        judged = ((token, self.instead_of(token, item)) for token in tokens if token.end not in self.granted)
        missed = [([token], instead) for token, instead in judged if instead]
        return self.say(tokens, IN_PART if missed else MET, missed, words)

    def instead_of(self, token: Token, item: Item) -> str | None:
        """What came of one word of an item. Like each such method, it gives None for a wish that is met."""
        is_single = token.text == "single" and item.kind not in kinds_with("slept_in")
        if (token.role in (*COUNTING, "noun") or is_single) and (count := self.instead_of_count(token, item)):
            return count
        pieces = self.pieces(item)
        if token.role in COUNTING or is_single or (token.text == "matching" and _match(pieces, self.objects)):
            return None
        if token.role == "noun" and item.stands_in_for:
            return f"got the nearest: {self.traits(pieces[0])}"
        failing = [piece for piece in pieces if not self.traits(piece).bear_out(token)]
        return f"got {self.traits(failing[0])}" if len(pieces) - len(failing) < min(item.count, len(pieces)) else None

    def instead_of_count(self, token: Token, item: Item) -> str | None:
        alike = self._like(item)
        if item.names_its_kind and len(alike) == len(self._of_kind(item.kind)):
            asked, name = self.request.counts()[item.kind], spoken(item.kind)
        else:  # an island is one of many counters
            asked, name = sum(other.count for other in self.request.items if other.noun == item.noun), item.noun
        others = {id(p) for other, own in self.staged.items() if other.noun != item.noun and other.named for p in own}
        found = len(alike) if name == spoken(item.kind) else sum(id(piece) not in others for piece in alike)
        given = sum(piece.kind == item.kind for piece in self.before.objects)
        is_one = item.count == 1 and item.kind not in UNCOUNTED and found > given
        if found < asked or (found > asked and (item.exact or is_one) and "least" not in item.cues):
            return f"the room has {found} of the {name}, not {asked}"
        if token.role == "number" and token.value > item.count and "pair" not in token.text:
            return f"got {self.traits(alike[0])}, as one set"
        if token.role == "another" and found <= max(1, given):
            return f"no further {name} was added"
        is_vague = token.role == "several" and token.text not in ("few", "several", "multiple")  # "lots of"
        return f"the room has {found} of the {name}" if is_vague else None

    def offenders(self, item: Item) -> list[Piece]:
        """The pieces that are what it rules out."""
        words = [token for token in item.tokens if token.role in ("noun", "look", "size", "widths")]
        excepted = {id(p) for other in self.request.items if other.is_an_exception for p in self.pieces(other)}
        pieces = (piece for piece in self.objects if piece.kind in item.kinds and id(piece) not in excepted)
        return [piece for piece in pieces if all(map(self.traits(piece).is_or_holds, words))]

    def judge_unwanted(self, item: Item) -> None:
        if any(r.negated and r.tokens and r.tokens[0] in item.tokens for r in self.request.relations):
            return self.coverage.met(*item.tokens)
        words = self.request.quotes.get(item, "")
        if present := self.offenders(item):
            return self.judge(item.tokens, self.why_present(item, present), words)
        if item.noun not in (*NAMES_A_KIND, ANYTHING) and item.kinds and item.kind in self.request.excluded:
            return self.say(item.tokens, IN_PART, [(item.tokens, f"every {spoken(item.kind)} was ruled out")], words)
        return self.say(item.tokens, MET, words=words)

    def why_present(self, item: Item, present: list[Piece]) -> str:
        return f"the room has the {present[0].extra.get('label') or spoken(present[0].kind)} all the same"

    def holding(self, relation: Relation) -> tuple[list[Piece], int]:
        """The subject's pieces that it is true of, and how many there are to be."""
        item, other = relation.subject, relation.other
        subjects = self.pieces(item) if item in self.request.items else self.offenders(item)
        wanted = min(item.count, len(subjects))
        others = other if isinstance(other, str) else self.pieces(other)
        if relation.which is not None and item in self.staged:
            subjects, wanted = subjects[relation.which : relation.which + 1], 1
        if relation.whose is not None and other in self.staged and not isinstance(others, str):
            others = others[relation.whose : relation.whose + 1]
        stacked = {piece.id for piece in self._stacked_on(others)} - {None} if relation.words == "on" else ()
        holding = [p for p in subjects if p.id in stacked or is_true_of(self.site, relation.words, p, others)]
        return holding, wanted if relation.which is None else 1

    def _stacked_on(self, hosts: str | Sequence[Piece]) -> list[Piece]:
        """A book on a book on a table is on the table."""
        found = [] if isinstance(hosts, str) else list(hosts)
        for host in found:
            found += [
                piece for piece in self.objects if piece.on is not None and piece.on == host.id and piece not in found
            ]
        return found[0 if isinstance(hosts, str) else len(hosts) :]

    def instead_of_relation(self, relation: Relation) -> tuple[str, str | None]:
        item, other = relation.subject, relation.other
        if not relation.negated:
            if other in OPENINGS and all(opening.kind != other for opening in self.site.room.openings):
                return NOT_MET, f"the room has no {other}"
            if lack := self.lack_of(item) or (isinstance(other, Item) and self.lack_of(other)):
                return NOT_MET, lack
        if other in ("other wall", "opposite wall"):
            return MET, None  # no piece was named before it, so any wall is that one
        holding, wanted = self.holding(relation)
        if relation.negated:
            where = f"{relation.words} the {other if isinstance(other, str) else other.name}"
            return (NOT_MET, f"the {spoken(holding[0].kind)} is {where}") if holding else (MET, None)
        if len(holding) < wanted:
            return (IN_PART, f"true of only {len(holding)}") if holding else (NOT_MET, self._where_instead(relation))
        is_inside = any(token.text in ("in", "inside", "into", "within") for token in relation.tokens[:1])
        if isinstance(other, Item) and relation.words == "on" and is_inside and len(relation.tokens) == 2:
            hosts = self.pieces(other)
            if all(holding[0].bottom > host.top - 0.01 and host.size[2] > 0.1 for host in hosts):
                return IN_PART, f"it is on top of the {other.name}"
        are_several = relation.words == "around" and len(holding) > 1
        if isinstance(other, Item) and are_several and not any(_flank(holding, piece) for piece in self.pieces(other)):
            return IN_PART, f"they are not on all sides of the {other.name}"
        return MET, None

    def _where_instead(self, relation: Relation) -> str:
        piece = self.pieces(relation.subject)[0]
        hosts = (host for host in self.objects if host.kind in CARRIERS and piece.rests_on(host))
        host = next(hosts, None) if relation.words == "on" else None
        return f"the {relation.subject.name} is {f'on the {spoken(host.kind)}' if host else 'elsewhere'}"

    def _judge_relations(self, relations: list[Relation]) -> None:
        """Those that the same words ask for, such as a left and a right for "on either side"."""
        first, outcomes = relations[0], [self.instead_of_relation(relation) for relation in relations]
        states = {state for state, _ in outcomes}
        tokens = [token for relation in relations for token in relation.tokens]
        quoted = [*tokens, *first.subject.nouns] if all(map(is_grammar, tokens)) else tokens  # "with" alone says little
        missed = [(quoted, why) for _, why in outcomes if why][:1]
        name = (
            self.request.quotes.get(first.subject) or self.coverage.span(first.subject.nouns[:1]) or first.subject.name
        )
        other = first.other if isinstance(first.other, str) else first.other.noun
        words = "flanking" if len({relation.words for relation in relations}) > 1 else first.words
        if words in SHIFTS and other in ("wall", "floor"):
            meant = f"{name}: at the {words}" if other == "wall" else f"{name}: {words}"
        else:
            meant = f"{name}: {'not ' if first.negated else ''}{words} the {other}"
        self.say(tokens, states.pop() if len(states) == 1 else IN_PART, missed, meant)

    def _instead_of_share(self, share: Share) -> str | None:
        pieces, hosts = self._like(share.item), self.pieces(share.host)
        at_each = [
            sum(related("next to", p, host) or related("on", p, host) or related("above", p, host) for p in pieces)
            for host in hosts
        ]
        if hosts and min(at_each) >= share.count and len(pieces) >= share.count * len(hosts):
            return None
        if len(pieces) < share.count * len(hosts) or not hosts:
            return f"the room has {len(pieces)} of the {share.item.name} for {len(hosts)} of the {share.host.name}"
        return f"a {share.host.name} has {min(at_each)} of the {share.item.name}"

    def _judge_the_room(self) -> None:
        request, room_type = self.request, str(self.site.room.room_type)
        for token in request.rooms:
            if token.role == "venue":
                found = len(self._of_kind(kind := NOUNS[token.value[0]][0]))
                few = f"the room has {found} of the {spoken(kind)}"
                self.judge([token], few if found < FEWEST_IN_A_VENUE else None)
            elif (token.role == "room" and room_type in token.value) or (request.is_foreign and token.role != "room"):
                self.say([token], MET)
            else:
                state = IN_PART if request.is_foreign else NOT_MET
                self.say([token], state, [([token], f"its type is {spoken(room_type)}")])
        looks = [binding.tokens for binding in request.bindings] + [(token,) for _, token in request.styles]
        for tokens in (*looks, request.manner):
            if any(token.end in self.granted and token not in (*request.moods, *request.rooms) for token in tokens):
                self.say(tokens, MET)
        for token in request.moods:
            self.judge([token], self.instead_of_mood(token))
        for token in self.coverage.pending():
            if token.role in ("only", "nothing else"):
                self.judge_only(token)

    def instead_of_mood(self, token: Token) -> str | None:
        """A new room is made as full and as messy as the word says."""
        return None

    def judge_only(self, token: Token) -> None:
        tokens = self.request.tokens
        following = next((word for word in tokens if word.start >= token.end), token)
        if token.role == "only" and following.role in ("number", "relation"):  # "only two", "just left of"
            return self.coverage.met(token)
        spared = {*self.request.counts(), *(ACCESSORIES if token.role == "only" else ())}
        new = self.objects[len(self.before.objects) :]
        others = ", ".join(dict.fromkeys(spoken(piece.kind) for piece in new if piece.kind not in spared))
        return self.judge([token], f"the room also got: {others}" if others else None)


def _match(pieces: Sequence[Piece], objects: Sequence[Piece]) -> bool:
    """Each other, or for a single piece the family of another."""
    if len(pieces) > 1:
        return len({piece.asset for piece in pieces}) == 1
    make = str(pieces[0].asset).rpartition("/")[0]
    return any(other is not pieces[0] and str(other.asset).rpartition("/")[0] == make for other in objects)


def _flank(pieces: Sequence[Piece], middle: Piece) -> bool:
    """Whether they stand on two opposite sides."""
    places = [middle.local(piece.center) for piece in pieces]
    return any(
        all(any(side * place[axis] > middle.size[axis] / 2 - 0.25 for place in places) for side in (-1, 1))
        for axis in (0, 1)
    )
