"""Reads a description. Each wish keeps the words that ask for it, so that `checking` can name all others."""

from collections.abc import Collection
from dataclasses import replace

from ..domain.errors import ClipLayoutError
from ..domain.kinds import ACCESSORIES, CARRIED, CARRIERS, HUNG, KINDS, TABLES, kinds_with, mounted, spoken
from ..domain.limits import DESCRIPTION_TEXT
from ..domain.room_types import ROOM_TYPES
from .lexicon import Token
from .looks import Look, read_look
from .meanings import settle
from .phrases import Phrase, phrases_of
from .request import Item, Relation, Request, Share

MOST_OF_A_KIND = 20
VAGUE = ("in", "on", "at", "by", "over", "around", "against", "along")  # alone, these point at nothing
BREAKS = ("comma", "and", "with", "stop")


def read_description(text: str, room_type: str) -> Request:
    DESCRIPTION_TEXT.check(text)
    look = read_look(text, True)
    request = Request(text, list(look.tokens))
    phrases = phrases_of(_about_pieces(look))
    _Parser(request, [phrase for phrase in phrases if phrase.role not in ("unknown", "for")], _cut_off(phrases)).read()
    settle(request, room_type)
    for kind, count in request.counts().items():
        if count > MOST_OF_A_KIND:
            raise ClipLayoutError(
                f"The description asks for {count} of the {spoken(kind)}; the limit is {MOST_OF_A_KIND}"
            )
    seats, tables = kinds_with("table_seat"), TABLES.intersection(ROOM_TYPES[room_type].essentials)
    if request.excluded & tables and request.counts().keys().isdisjoint({*TABLES, *seats}):
        request.excluded.update(seats)
    request.excluded -= {item.kind for item in request.items}
    return request


def _about_pieces(look: Look) -> list[Token]:
    """The words without those on parts and walls: "a bed with a green headboard" is one bed."""
    apart = [binding for binding in look.bindings if binding.part]
    words, parts = (
        {token for binding in apart for token in (*binding.words, *binding.links)},
        {b.part: b for b in apart},
    )
    tokens: list[Token] = []
    for token in (token for token in look.tokens if token not in words):
        if token not in parts or [t.role for t in tokens if t.role not in ("a", "the")][-1:] == ["relation"]:
            tokens.append(token)  # "against the blue wall"
        elif parts[token].noun:
            while tokens and tokens[-1].role in ("with", "and", "a"):
                tokens.pop()
        else:
            tokens.append(replace(token, role="unknown"))
    return tokens


def _cut_off(phrases: list[Phrase]) -> list[Phrase]:
    """The relations that have an unknown thing on one side, as in "a piano under the window"."""
    found = []
    for n, phrase in enumerate(phrases):
        if phrase.role in ("relation", "flanking"):
            before, after = (
                next((p.role for p in side if p.role != "unknown"), "stop")
                if side and side[0].role == "unknown"
                else ""
                for side in (phrases[:n][::-1], phrases[n + 1 :])
            )
            found += [phrase] * (before in BREAKS or after in BREAKS)
    return found


class _Parser:
    def __init__(self, request: Request, phrases: list[Phrase], cut_off: list[Phrase]) -> None:
        self.phrases, self.cut_off, self.request, self.at = phrases, cut_off, request, 0
        self.subject: Item | None = None  # of the clause
        self.topics: list[Item] = []  # what "it" can mean, the likeliest last
        # Relations whose subject is still to come: the words, the other, whether on both sides, and the tokens.
        self.waiting: list[tuple[str, Item | str, bool, tuple[Token, ...]]] = []
        self.host: Item | None = None  # what the subject came "with"
        self.negated = self.fresh = False
        self.negation: tuple[Token, ...] = ()  # the last word such as "no"
        self.each: tuple[Token, ...] = ()  # as in "two nightstands, each with a lamp"
        self.begun = False  # the sentence has had a subject

    def peek(self, ahead: int = 0) -> Phrase:
        return self.phrases[min(self.at + ahead, len(self.phrases) - 1)]

    def take(self) -> Phrase:
        self.at += 1
        return self.phrases[self.at - 1]

    def read(self) -> None:
        while self.at < len(self.phrases):
            phrase = self.take()
            match phrase.role:
                case "thing" if phrase.item:
                    self._thing(phrase, phrase.item)
                case "relation" | "flanking" | "away":
                    self._relation(phrase)
                case "flanked" if self.peek().role in ("it", "itself") or "the" in self.peek().leads:
                    self._relation(replace(phrase, role="relation", value="next to"))  # "a table between them"
                case "flanked" | "holding" if self.subject:
                    words = "on" if phrase.role == "holding" else "next to"
                    self.waiting.append((words, self.subject, phrase.value == 2, phrase.tokens))
                case "it":
                    self.fresh, self.begun = self.subject is not None, True
                    self.each = phrase.tokens if "each" in phrase.leads else ()
                    if self.each and self.subject and self.host and self.subject is not self.host:
                        self._share(self.subject, self.host, self.each)  # "with two chairs each"
                case "no":
                    self.negated, self.negation = True, phrase.tokens
                case "nothing":
                    self.negation = phrase.tokens
                    self.subject, self.negated, self.fresh = Item(tuple(KINDS), noun="anything"), True, True
                case "nothing else":
                    self.request.nothing_else = True
                case "not needed" if self.subject in self.request.items:
                    self.request.items.remove(self.subject)
                    self._exclude(self.subject.kinds, *self.subject.nouns, *phrase.tokens)
                case "comma" | "and" | "with" | "stop":
                    self._break(phrase.role)

    def _exclude(self, kinds: Collection[str], *tokens: Token) -> None:
        self.request.excluded.update(kinds)
        self.request.exclusions.append((tuple(kinds), list(tokens)))

    def _share(self, item: Item, host: Item, tokens: tuple[Token, ...]) -> None:
        """Before the item's count is raised to serve all of the host's pieces."""
        counted = (token for token in item.tokens if token.role in ("number", "noun"))
        self.request.shares.append(Share(item, host, item.count, (*counted, *tokens)))

    def _break(self, role: str) -> None:
        self.negated = self.negated and self._list_goes_on(role)
        self.fresh = self.fresh and role == "with" and self.peek().role != "thing"
        self.host = self.subject if role == "with" else None
        if self.host:
            self.topics.append(self.host)
        if role == "stop":
            self.begun, self.waiting = False, []

    def _list_goes_on(self, role: str) -> bool:
        """As in "no rug, curtains or plants" and "without rug and curtains"."""
        if role == "and":
            return self.peek().role == "thing" and self.peek().leads <= {"the"} and self.peek(1).role != "relation"
        ahead = 0
        while self.peek(ahead).role == "comma" or (self.peek(ahead).role == "thing" and not self.peek(ahead).leads):
            ahead += 1
        return role == "comma" and self.peek(ahead).role == "or"

    def _thing(self, phrase: Phrase, item: Item) -> None:
        if self.negated:
            self.subject, self.fresh = item, True
            narrowed = phrase.leads & {"look", "size", "widths", "another"}  # "no red sofa" does not rule out sofas
            if not narrowed and self.peek().role not in ("relation", "flanking"):
                self._exclude(item.kinds, *self.negation, *item.nouns)
            return
        if self.at > 1 and self.phrases[self.at - 2].role == "or":
            if self.at > 2 and self.phrases[self.at - 3].role == "thing":
                self.request.granted += phrase.tokens  # the first of two will do
            return
        self.subject = subject = self._mention(phrase, item, as_other=False)
        if self.host and (self.each or "for" in phrase.leads):
            self._share(subject, self.host, self.each)
            subject.count *= self.host.count if self.each else 1
        self.fresh, self.begun, self.each = True, True, ()
        for words, other, on_both_sides, tokens in self.waiting:
            subject.count = max(subject.count, 2 * (on_both_sides or other is subject))
            self.request.relations.append(Relation(subject, words, other, tokens=tokens))
        following = self.phrases[self.at - 2].role == "with" or self.peek(1).role == "it" or self.waiting
        if not following and (subject.kind not in ACCESSORIES or not self.topics or self.peek().role != "relation"):
            self.topics.append(subject)
        self.waiting = []

    def _mention(self, phrase: Phrase, item: Item, as_other: bool) -> Item:
        """A new item, or the earlier one that the phrase refers to."""
        earlier, leads = self.request.items[::-1], phrase.leads
        if "the" in leads and (named := [old for old in earlier if old.noun.endswith(f" {item.noun}")]):
            item.kinds = named[0].kinds  # "a media console", then "the console"
            item.tokens[-1] = replace(item.tokens[-1], text=named[0].noun)
        old = next((old for old in earlier if set(old.kinds) & set(item.kinds)), None)
        if old and "share" in leads and old.count > item.count and not self._placed(old):
            old.count -= item.count  # "two plants, one by the door"
        elif old and "share" in leads and old.count == item.count and not self._placed(old):
            old.tokens += item.tokens
            return old
        elif old and (
            "the" in leads
            or (not leads & {"a", "number", "another", "share", "several"} and len(item.kinds) == 1)
            or (as_other and "a" not in leads)
        ):
            old.kinds = tuple(kind for kind in old.kinds if kind in item.kinds)
            old.count, old.look = max(old.count, item.count), old.look or item.look
            old.tokens += item.tokens
            return old
        elif old and as_other and len(item.kinds) == 1 and "another" not in leads:
            old.tokens += item.tokens
            return old
        item.count = max(item.count, 2 * ("each" in leads))
        self.request.items.append(item)
        return item

    def _placed(self, item: Item) -> bool:
        return any(relation.subject is item for relation in self.request.relations)

    def _relation(self, phrase: Phrase) -> None:
        words, flanking = str(phrase.value or "next to"), phrase.role == "flanking"
        negated, subject, target = self.negated or phrase.role == "away", self.subject, self.peek()
        implied = {"its", "their"} & set(phrase.text.split())  # as in "on its left a lamp"
        target = Phrase("implied", "") if implied else target
        # "Under the window, a desk" and "a bed, next to it a lamp"; but not "a desk, under the window".
        subject_follows = self.peek(0 if implied else 1).role == "thing" and target.leads <= {"the", "each"}
        opens_a_clause = not self.fresh and (not self.begun or subject_follows)
        if target.role in ("thing", "place", "it", "itself"):
            self.take()
        if any(phrase is cut for cut in self.cut_off):
            if target.item and not self.negated:
                self._mention(target, target.item, as_other=True)
            return
        other = self._other(target, words, None if opens_a_clause else subject)
        tokens = (*phrase.tokens, *(target.tokens if other and target.role in ("thing", "place", "it") else ()))
        if self.negated:
            ruled_out = subject.nouns if subject and subject not in self.request.items else []
            tokens = (*self.negation, *ruled_out, *tokens)
        if negated and other == "wall" and subject and subject.kinds == tuple(KINDS):
            self._exclude(HUNG, *tokens)
        elif negated and other in (None, "wall") and subject and subject not in self.request.items:
            if subject.kinds != tuple(KINDS):
                self._exclude(subject.kinds, *tokens)  # "no pictures on the walls"
        elif other and (opens_a_clause or subject is None):
            if not negated:
                self.waiting.append((words, other, flanking, tokens))
        elif other and subject:
            if (
                self.host
                and other is not self.host
                and subject.kind in kinds_with("in_sets")
                and words not in ("left of", "right of")
            ):
                subject = self.host  # "a table with four chairs under the window"
            shared = other.count if isinstance(other, Item) and "each" in target.leads else 0
            if shared and isinstance(other, Item) and not negated:
                self._share(subject, other, tokens)
            subject.count = max(subject.count, 2 * (flanking or other is subject), shared)
            self.request.relations.append(Relation(subject, words, other, negated, tokens))
            # "A lamp on a table by the door" goes on about the table.
            if (
                isinstance(other, Item)
                and target.role == "thing"
                and other.kind not in mounted("under")
                and (words == "on" or "a" in target.leads)
                and self.peek().role == "relation"
            ):
                self.subject = other
        self.negated = self.negated and self.peek().role == "or"

    def _other(self, target: Phrase, words: str, subject: Item | None) -> Item | str | None:
        if target.role == "place":
            return str(target.value)
        if target.item:
            return self._mention(target, target.item, as_other=True)
        if target.role == "itself":
            return subject
        if target.role != "it" and self.phrases[self.at - 1].text in VAGUE:
            return None
        candidates = [item for item in [*self.request.items, *self.topics] if item is not subject]
        if words == "on" and subject and CARRIED.intersection(subject.kinds):
            candidates = [item for item in candidates if CARRIERS.intersection(item.kinds)]
        several = (
            "each" in target.leads
            or target.value == 2
            or bool(subject and self.host and subject.count == self.host.count > 1)
        )
        candidates = [item for item in candidates if (item.count > 1) == several] or candidates
        return candidates[-1] if candidates else None
