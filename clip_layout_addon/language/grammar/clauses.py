"""Reads a text clause by clause, and tells which thing each place, part and adjective is said of.

Each phrase goes to the method that is named after its role. The classes are layers over one state: `Scope`,
`Arguments`, `Attachment`, `Negation` and `Clauses`.
"""

from dataclasses import replace

from ..request import Item, Request
from .chunks import SEPARATORS, Phrase
from .linking import Link
from .mentions import Ref
from .negation import COMMANDS, Negation
from .phrases import NOUN_PHRASES, is_a_part
from .scope import SIGHT, THINGS

_ZONES = ("corner", "nook")


class Clauses(Negation):
    def __init__(self, request: Request, phrases: list[Phrase], selection: Item | None = None) -> None:
        """`selection` is what a text is about until it names a thing."""
        super().__init__(request, phrases)
        if selection:
            request.items.append(selection)
            self.subjects = self.focus = self.linker.topics = [Ref(selection)]
        for self.at, phrase in enumerate(phrases):
            if self.ban and not self._ends_the_ban(phrase):
                self._banned(phrase)
            else:
                getattr(self, f"_{phrase.role.replace(' ', '_')}", self._other)(phrase)

    def _other(self, phrase: Phrase) -> None:
        if phrase.role == "to" and self.cue == "add" and self.peek(1).role == "thing" and self.focus:
            place, self.peek(1).role = Phrase("relation", phrase.tokens, "on", target=replace(self.peek(1))), "adverb"
            return self._relation(place if self.focus[-1].item.may_be_small else replace(place, value="next to"))
        if phrase.role in ("to", "adverb"):
            self._grant(phrase)
        if phrase.role == "only":
            self.keeping = ()  # "keep only the bed" is about the others
        if phrase.text == "away" and self.cue == "take":
            self._not_needed(phrase)
        return None

    def _which(self, phrase: Phrase) -> None:
        """It is about the last thing named, though that was only a place for another."""
        before, last = self.peek(-2 if self.peek(-1).role == "comma" else -1), self.mentions.last
        if last and before.target and before.target.role == "thing":
            self.focus, self.run = [Ref(last)], []
        if self.focus and self.peek(1).target and self.peek(1).target.tokens == phrase.tokens:  # type: ignore[union-attr]
            owner, place = self.focus[-1:], self.peek(1)
            self._begin()
            self.links, place.role = [Link(place.value, tuple(place.tokens), owner, place)], "adverb"
            self.links_last = True

    def _such_as(self, phrase: Phrase) -> None:
        """What is listed after "toys, including" is where the toys are."""
        if not (self.focus and self.focus[-1].item.may_be_small and self.focus[-1].item.count > 1):
            return self._with(replace(phrase, value=None))
        self._grant(phrase)
        own = [r for r in self.request.relations[-SIGHT:] if r.subject is self.focus[-1].item]
        self.focus[-1].item.cues.add("least")
        self._begin()
        self.links = [Link(r.words, (), [r.other if isinstance(r.other, str) else Ref(r.other)]) for r in own]
        self.links_last = True
        return None

    def _stop(self, _: Phrase) -> None:
        self._begin()
        self.cue, self.each, self.linker.scene, self.is_a_zone = "", (), None, False

    def _while(self, phrase: Phrase) -> None:
        self._grant(phrase)
        if phrase.text == "where" and (last := self.mentions.last) and not last.is_small:
            self.linker.scene = Ref(last)
        subjects, goes_on = self.subjects, self.peek(1).role in ("no", "verb")  # "but not by the door"
        is_an_exception = phrase.text == "but" and self.peek(1).role in THINGS and not self._verb_follows()
        negation = self.negation
        self._begin()
        if is_an_exception and negation:  # "remove everything but the bed"
            self.keeping = phrase.tokens
            self.request.granted += negation if self.peek(-1).role == "pronoun" else []
        elif is_an_exception and self.peek(-1).role == "nothing":  # "everything but a TV"
            self.negation = phrase.tokens
        if goes_on:
            self.subjects = self.focus = subjects

    def _comma(self, phrase: Phrase) -> None:
        self.is_aside = False
        if self.negation and not self._list_goes_on(phrase):
            self._begin()

    _and = _comma

    def _room(self, phrase: Phrase) -> None:
        if self.negation and phrase.tokens[-1].role == "room" and self.peek(-1).role == "no":
            return None  # "no kitchen" is reported
        if self.is_aside and self.request.rooms:
            return self._idle(phrase)
        self.mentions.room(phrase)
        self.request.granted += phrase.lead
        self.is_a_zone = phrase.text in _ZONES
        if self.peek(-1).role != "relation" and not self.is_aside:
            self.subjects = self.focus = []
        return None

    def _surface(self, phrase: Phrase) -> None:
        if self.linker.host and is_a_part(phrase) and not self.linker.host.item.is_small:
            self.mentions.add_part(self.linker.host.item, phrase)
        else:
            following = self.peek(1).target or self.peek(2 if self.peek(1).role == "verb" else 1)
            looks = following.tokens if following.role == "quality" else []  # "paint the walls green"
            following.tokens = [] if looks else following.tokens
            self.mentions.room(replace(phrase, tokens=[*looks, *phrase.tokens]))
            self.focus = []

    def _place(self, phrase: Phrase) -> None:
        """As in "the walls are hung with posters"."""
        ahead = next((n for n in range(1, 4) if self.peek(n).role != "verb"), 1)
        verb = self.peek(ahead if self.peek(ahead).role == "holding" else ahead - 1)
        holds = verb.role == "holding" or (verb.role == "verb" and verb.value.sense in ("hold", "have"))
        if not holds or self.linker.host or phrase.value not in ("wall", "corner", "floor"):
            return self._surface(phrase)
        self._begin()
        link = self.linker.link_of(Phrase("relation", verb.tokens, "on", target=phrase), (), ())
        self.links, self.links_last = [link] if link else [], True
        return None

    def _aspect(self, phrase: Phrase) -> None:
        """As in "a table, its top lined with bottles"."""
        if self.linker.host and not phrase.led_by("its", "the"):
            self.mentions.add_part(self.linker.host.item, phrase)
        else:
            self._grant(phrase)
            owner = self.linker.scene if not phrase.led_by("its") else None
            self.links, self.focus = [], [owner] if owner else self.subjects or self.linker.topics[-1:]
            self.subjects = self.focus

    def _for(self, phrase: Phrase) -> None:
        following, last = self.peek(1), self.focus[-1].item if self.focus else None
        number = next((token for token in following.lead if token.role == "number"), None)
        if self.cue == "swap" and last and not self.outgoing and following.role in THINGS:
            self._replace(last, phrase)
        elif number and following.role in ("pronoun", "idle"):
            self._seat(last, number, phrase)
        elif last and following.role == "thing" and ("seat" in phrase.text or following.led_by("the")):
            link = Link("with", tuple(phrase.tokens), self.focus[-1:])
            if "seat" in phrase.text:
                self.links = [link]
            else:  # "a lamp for the desk"
                following.role = "adverb"
                self.linker.relate(
                    self.focus[-1:], replace(link, others=list(filter(None, [self.mentions.refer(following)])))
                )
        else:
            self.is_aside = True

    def _with(self, phrase: Phrase) -> None:
        self._grant(phrase)
        if self.peek(-1).role == "comma" and self.subjects and not self._stays_small():
            table, following = self.linker.table_of(self.subjects[-1].item), self.peek(1)
            is_for_it = (
                following.role == "thing" and Item(following.tokens[-1].value).is_small and not is_a_part(following)
            )
            self.focus = [table] if table and is_for_it else self.subjects  # "a chair at the desk, with a lamp"
        if self.cue == "swap" and self.focus and self.peek(1).role in THINGS and not self.peek(1).led_by("the"):
            return self._replace(self.focus[-1].item, phrase)
        if self.cue == "swap" and self.peek(1).role in THINGS:
            self.links = [Link("swapped with", tuple(phrase.tokens), self.focus[-1:])]
        elif self.focus:
            self._govern(Link(phrase.value or "with", tuple(phrase.tokens), self.focus[-1:]), lasts=False)
        return None

    def _stays_small(self) -> bool:
        """As in "holds a monitor, with a keyboard in front"."""
        following = self.peek(1)
        is_small = following.role == "thing" and Item(following.tokens[-1].value).is_small
        return is_small and bool(self.links and self.focus) and self.focus[0].item.is_small

    def _holding(self, phrase: Phrase) -> None:
        if self.focus:
            self._govern(Link(phrase.value, tuple(phrase.tokens), self.focus[-1:]), self.peek(-2).is_finite)

    def _govern(self, link: Link, lasts: bool) -> None:
        link.to_each, self.each = bool(self.each), ()
        self.links, self.links_last, self.run, self.linker.host = [link], lasts, [], self.focus[-1]

    def _together(self, phrase: Phrase) -> None:
        group = self.run[-2:] if len(self.run) > 1 and phrase.value != "right of" else self.run or self.focus
        self.focus = self.subjects if len(self.subjects) > len(group) and self.has_a_verb and not self.links else group
        if len(self.focus) == 1 and self.focus[0].item.count == 1 and len(self.request.items) > 1:
            self.focus = list(map(Ref, self.request.items[-2:]))
        if self.focus:
            self.linker.together(self.focus, phrase.value, phrase.tokens)

    def _verb(self, phrase: Phrase) -> None:
        verb, previous = phrase.value, self.peek(-1)
        if self._is_forbidden(phrase):
            return self._forbid(phrase)
        for ref in self.subjects if verb.stem in ("stay", "remain") and not self.negation else ():
            self.request.kept[ref.item] = [*ref.item.nouns, *phrase.tokens]
        if verb.sense != "unknown" or self.peek(1).role not in NOUN_PHRASES:
            self._grant(phrase)
        if (
            phrase.is_finite
            and previous.role not in ("which", "to")
            and (self.peek(-2).role, previous.role) != ("which", "verb")
        ):
            self._predicate(verb.sense, verb.form == "base" and previous.role in SEPARATORS)
        elif previous.role in ("comma", "and") and self.subjects:
            self.focus, self.run = self.subjects, []
        self.is_aside = (
            verb.sense in ("idle", "unknown") and verb.stem not in ("give", "get", "use", "design", "create")
        ) or (self.is_aside and verb.sense != "hold")
        if verb.sense == "hang":
            self.hangs = [replace(phrase.tokens[0], role="aside", text="mounted")]
            for ref in self.focus:
                ref.item.implied += self.hangs
        elif verb.sense in ("hold", "have") and self.focus and self.peek(1).role in (*NOUN_PHRASES, "no", "only"):
            link = Link("on" if verb.sense == "hold" else "with", tuple(phrase.tokens), self.focus[-1:])
            self._govern(link, phrase.is_finite or previous.role == "comma")
        elif verb.stem in ("center", "centre") and self._says_no_more():
            place = Phrase("place", phrase.tokens, "middle")
            self._relation(Phrase("relation", [], "on", target=place))
        self.keeping = phrase.tokens if verb.stem in ("keep", "leave") and not self.negation else ()
        return None

    def _says_no_more(self) -> bool:
        """After "centred": "in the room" is the middle too, and "on the desk" is not."""
        following = self.peek(1)
        target = following.target
        return following.role != "relation" or bool(target and (target.role == "room" or target.value == "floor"))

    def _predicate(self, sense: str, is_a_command: bool) -> None:
        """The verb of a clause."""
        if is_a_command and (sense in COMMANDS or self.peek(1).role in THINGS) and not self.negation:
            waiting = [] if self.subjects else self.links
            self._begin()
            self.links, self.cue = waiting, ""
        if sense in COMMANDS:
            self.cue = sense
            for ref in self.subjects:
                ref.item.cues.add(sense)
        if not self.subjects:  # "On the desk sit a lamp and a book"
            self.links_last = True
        else:
            if not self.has_a_verb and len(self.run) > 1 and self.run[-1] == self.subjects[-1]:
                for link in self.links:
                    self.linker.relate(self.run[1:], link)
                self.subjects = self.run
            self.links, self.linker.host, self.focus = [], None, self.subjects
            self.run = list(self.subjects)
        self.has_a_verb = True
