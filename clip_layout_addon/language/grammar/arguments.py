"""What a noun or pronoun is in its clause: the subject, something that it has, one of its parts, or not wanted."""

from dataclasses import replace

from ...domain.kinds import kinds_with, spoken
from ..lexicon import KNOWN, Token
from ..looks import style_of
from ..nouns import comes_with
from ..request import Item
from ..vocabulary import ABSTRACT, MOODS, NUMBERS, TASTE
from .chunks import SEPARATORS, Phrase
from .linking import Link
from .mentions import Ref
from .phrases import is_a_part
from .scope import SIGHT, Scope


class Arguments(Scope):
    def _thing(self, phrase: Phrase) -> None:
        previous, head = self.peek(-1), phrase.tokens[-1]
        if self.negation:
            return None if self._is_only_a_part(phrase) else self._unwanted(phrase)
        if not head.value and self.peek(2 if self.peek(1).role == "comma" else 1).role == "such as":
            self.peek(2 if self.peek(1).role == "comma" else 1).role = "adverb"
            return self._grant(phrase)  # "ornaments such as a clock" are what follows
        number = next((token for token in phrase.lead if token.role == "number"), None)
        if head.text == "seat" and number and self.linker.host and self.links:
            seats = Phrase("for", [head])  # "a table with four seats"
            return self._seat(self.linker.host.item, number, seats)
        if (
            not head.value
            and is_a_part(phrase)
            and not self.links
            and any(token.role == "look" for token in phrase.tokens)
        ):
            return self.mentions.room(replace(phrase, role="surface"))  # "navy bedding"
        if previous.role == "or" and self.peek(-2).role == "thing":
            return self._grant(phrase)  # the first of two will do
        if self.is_aside and (
            not head.value or not phrase.led_by("a", "number") or previous.role in ("for", "relation")
        ):
            return self._idle(phrase) if head.text in ("storage", "seating", "seat") else None
        if previous.role == "to" and self.cue == "swap" and self.focus:
            self._replace(self.focus[-1].item, previous)
        elif (
            previous.role == "and"
            and self.cue == "swap"
            and len(self.subjects) == 1
            and not self.subjects[0].item.replaces
        ):
            self.links, self.links_last = [Link("swapped with", tuple(previous.tokens), self.subjects)], True
        elif previous.role in ("comma", "and") and (
            self._leaves_the_list(phrase) if self.links else self._starts_anew()
        ):
            self._begin()
        host = self.linker.host if self.links else None
        if host and self._is_part_of(host.item, phrase):
            self.focus = [host]
        elif ref := self.mentions.refer(phrase):
            self.each = (
                self.each if self.links else tuple(token for token in phrase.lead if token.text.startswith("each"))
            )
            self.request.granted += self.each
            self.request.granted += phrase.aspect.tokens if phrase.aspect else []
            if self.keeping and self.keeping[0].text not in ("keep", "leave"):
                ref.item.is_an_exception = True
            if self.keeping and phrase.led_by("the"):
                self.request.kept[ref.item] = [*self.keeping, *phrase.tokens]
            self._arrive(ref)
        return None

    def _is_only_a_part(self, phrase: Phrase) -> bool:
        """In "remove the sofa cushions" and "a desk without drawers" no piece is ruled out. The words are reported."""
        owner = self.subjects[-1].item if self.subjects else None
        is_its_part = owner and not owner.is_small and is_a_part(phrase) and self.negation[0].role != "instead of"
        is_furniture = bool(phrase.tokens[-1].value) and phrase.led_by("a", "the", "number")
        return bool(phrase.aspect or phrase.tokens[-1].owns or (is_its_part and not is_furniture))

    def _is_part_of(self, host: Item, phrase: Phrase) -> bool:
        """As in "with brass legs", "a vanity with a sink" and "a vase holding tulips"."""
        head, words = phrase.tokens[-1], self.links[-1].words
        is_placed = (self.peek(1).role == "relation" or phrase.led_by("number", "a")) and Item(head.value).is_small
        is_counted = phrase.led_by("number") or (
            phrase.led_by("a") and bool(self.run or self.peek(1).role in ("relation", "verb"))
        )
        is_contents = comes_with(host.noun, head.text) if head.value else not self.run
        if {*head.value} & {*host.kinds} & {*kinds_with("sanitary")} and words == "with":
            host.kinds = tuple(kind for kind in host.kinds if kind in head.value)
            self._grant(phrase)
        elif host.is_small and not phrase.lead and words in ("on", "with") and is_contents:
            self.mentions.describe(host, phrase.tokens)
        elif (
            words == "with"
            and (not is_placed or not head.value)
            and (is_a_part(phrase) or (not head.value and not is_counted))
        ):
            self.mentions.add_part(host, phrase)
        else:
            return False
        self.request.granted += self.links[-1].tokens
        return True

    def _arrive(self, ref: Ref) -> None:
        """As the subject of its clause, or as one of the things that the subject has."""
        item, is_listed = ref.item, self.peek(-1).role in ("comma", "and")
        item.cues.add(self.cue)
        item.replaces, self.outgoing = item.replaces or self.outgoing, None
        self.run, self.focus, self.before = [*self.run[-SIGHT:], ref] if is_listed else [ref], [ref], []
        links, is_subject = self.links, self.linker.host is None and not (self.is_aside and self.subjects)
        if is_subject:
            item.implied += self.hangs
            if self.is_a_zone and self.linker.topics and is_listed and self.peek(1).role not in ("relation", "verb"):
                links = [*links, Link("near", (), self.linker.topics[-1:])]
            self.links = self.links if self.links_last else []
            self.subjects, self.is_aside = [ref], False
        for link in links:
            self.linker.relate([ref], link)
        if item.may_be_small and self.linker.scene and self.linker.scene.item is not item and item.is_small:
            self.linker.relate([ref], Link("with", (), [self.linker.scene]))
        if (corner := next((t for t in item.tokens if t.text == "corner"), None)) and ref.which is None:
            item.tokens.remove(corner)  # "a corner bookcase"
            self.linker.relate([ref], Link("on", (corner,), ["corner"]))
        if is_subject:
            self.linker.topics.append(ref)

    def _unwanted(self, phrase: Phrase) -> None:
        instead, heir = self.negation[0].role == "instead of", self.subjects[-1].item if self.subjects else None
        self._rule_out(item := self.mentions.new(phrase))
        self.request.granted += [token for token in phrase.lead if token.role == "each"]  # "all the lamps"
        for link in self.links if self.linker.host and self.links and self.links[-1].words == "on" else ():
            self.linker.relate([Ref(item)], replace(link, negated=True, tokens=(*self.negation, *link.tokens)))
        if instead:
            self.negation, self.focus = (), self.subjects
            if heir:
                heir.replaces = item
            elif self.peek(1).role == "comma":
                self.peek(1).role, self.outgoing = "adverb", item
            else:
                self.outgoing = item

    def _idle(self, phrase: Phrase) -> None:
        if phrase.text == "degrees" and any(token.role == "number" and token.value % 90 for token in phrase.lead):
            return  # pieces turn by right angles
        self.mentions.room(
            replace(
                phrase, tokens=[t for t in phrase.tokens if t.text in ABSTRACT or t.text in TASTE or t.text in MOODS]
            )
        )
        self.request.granted += [*phrase.lead, *(t for t in phrase.tokens if t.role in ("look", "size", "aside"))]

    def _it(self, phrase: Phrase) -> None:
        if self.negation and self.linker.topics:
            self._rule_out(self.linker.topics[-1].item)
        elif self.peek(-1).role in SEPARATORS or not self.focus:
            self._become_subject(
                [each for ref in self.linker.topics[-1:] for each in self.mentions.some_of(ref, phrase)]
            )

    def _pronoun(self, phrase: Phrase) -> None:
        numbers = [token for token in phrase.lead if token.role == "number"]
        last = self.focus[-1].item if self.focus else None
        if phrase.led_by("each") and not phrase.tokens and self.linker.host and last and self.peek(-1).role == "thing":
            self._share(last, self.linker.host.item, phrase.lead)  # "with two chairs each"
        elif last and numbers and (phrase.led_by("times") or (self.peek(-1).role == "thing" and numbers[-1].value > 1)):
            last.count, last.exact = numbers[-1].value, True  # "chairs x4"
            last.tokens = [token for token in last.tokens if token.role != "number"] + numbers[-1:]
        elif self.peek(-1).role == "for":
            return
        elif numbers and self.peek(1).aspect and self.peek(1).aspect.led_by("each"):  # type: ignore[union-attr]
            self._grant(phrase)  # "eight chairs, four on each side"
            self.focus = [ref for ref in map(Ref, self.request.items[-2:]) if ref.item.count > 1][-1:] or self.focus
            for shared in self.focus:
                shared.item.cues.add("shared")
                if not any(token.plural for token in shared.item.nouns):  # "a chair at each end, two on each side"
                    shared.item.count += 2 * numbers[-1].value
        elif ref := self.mentions.pronoun(phrase, self.outgoing or last):
            self.each = tuple(token for token in phrase.lead if token.text.startswith("each"))
            if self.outgoing or (ref.which is None and not phrase.led_by("each") and self.links):
                return self._arrive(ref)
            self._become_subject(self.mentions.some_of(ref, phrase))
        elif not numbers or self.cue == "turn":
            self.request.granted += phrase.lead

    def _seat(self, last: Item | None, number: Token, phrase: Phrase) -> None:
        """So many people, at a table, on a sofa or in a bed."""
        sized = {*(last.kinds if last else ())}.intersection(kinds_with("sized_by_seats", "slept_in"))
        table = last if last and not {*last.kinds}.isdisjoint(kinds_with("eaten_at")) else None
        if last and sized:
            is_a_bed, count = sized <= {*kinds_with("slept_in")}, min(number.value, 4)
            widths = KNOWN[("single", "double")[count > 1] if is_a_bed else f"{NUMBERS[max(count, 2) - 1]} seater"]
            self.mentions.describe(last, [replace(widths, start=number.start, end=number.end)])
        elif table or not last or "seat" in phrase.text:
            seat = kinds_with("table_seat")[0]
            noun = Token("noun", spoken(seat), (seat,), start=phrase.tokens[0].start, end=phrase.tokens[-1].end)
            self.request.items.append(seats := Item((seat,), number.value, True, noun.text, tokens=[noun, number]))
            if table:
                self._share(seats, table, ())

    def _quality(self, phrase: Phrase) -> None:
        stands_apart = self.peek(-1).role in SEPARATORS and (
            not self.focus or self.focus[0].item.bindings or any(style_of(t) or t.text in MOODS for t in phrase.tokens)
        )
        is_a_mood = any(token.role == "mood" for token in phrase.tokens)
        if self.negation or self.is_aside:
            self.request.taste += [token for token in phrase.tokens if token.text in TASTE and not self.negation]
        elif self.focus and not stands_apart and not is_a_mood:
            # All pieces of an item look alike, so a look for only some of them is left to be reported.
            for ref in (ref for ref in self.focus if ref.which is None or ref.item.count == 1):
                self.mentions.describe(ref.item, phrase.tokens)
                ref.item.cues.add("described")
        else:
            self.mentions.room(phrase)
        self.request.granted += [token for token in phrase.lead if token.role in ("another", "each")]
