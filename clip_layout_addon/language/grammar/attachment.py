"""Which thing of its clause a place is said of."""

from dataclasses import replace
from itertools import takewhile

from ...domain.kinds import TABLES, kinds_with
from .arguments import Arguments
from .chunks import SEPARATORS, Phrase
from .linking import BESIDE, Link
from .mentions import Ref


class Attachment(Arguments):
    def _relation(self, phrase: Phrase) -> None:
        target, previous = phrase.target, self.peek(-1)
        if self.cue in ("swap", "turn") and phrase.value == "around" and not target:
            self._grant(phrase)
            return
        if self._is_no_place(phrase):
            return
        if phrase.text in ("from", "off", "out of") and target and target.role == "thing" and self.focus:
            phrase = self._taken_off(phrase)
        opens = not self.focus or (previous.role in SEPARATORS and self._subject_follows())
        count = len(self.request.items)
        link = self.linker.link_of(phrase, self.negation, () if opens else self.focus)
        named = list(map(Ref, self.request.items[count:]))
        if link and self._has_a_second_target(phrase):
            second = self.linker.link_of(replace(phrase, target=self.peek(2)), self.negation, self.focus)
            link.others, self.peek(2).role = [*link.others, *(second.others if second else ())], "adverb"
        if not link:
            self.is_aside |= phrase.value == "from" and not (target and target.role == "place")
        elif opens and named and not self.subjects and self._brings_the_subject(phrase):
            self.request.granted += phrase.tokens
            self._become_subject(named)
            self.linker.topics += named
        elif opens:
            waiting = self.links if not self.subjects else []
            self._begin()
            self.links = [*waiting, link]
            if link.words == "on" and link.others and isinstance(link.others[0], Ref):
                self.linker.scene = link.others[0]
        else:
            self.linker.relate(self._placed_by(link), link)
            is_a_new_thing = named and target and not target.led_by("the")
            self.before, self.focus = (self.focus, named) if is_a_new_thing else (self.before, self.focus)
            self.run = [] if self.peek(1).role != "together" else self.run
            if self.negation and self.peek(1).role != "or":
                self.negation = ()

    def _taken_off(self, phrase: Phrase) -> Phrase:
        """In "remove the lamp from the desk" and "take it off the desk", the place says which lamp."""
        if self.cue == "take" and not self.negation:
            self.negation = phrase.tokens
            self._rule_out(self.focus[-1].item)
        is_removed = self.negation and self.focus[-1].item in self.request.unwanted[-1:]
        return replace(phrase, value="on") if is_removed else phrase

    def _brings_the_subject(self, phrase: Phrase) -> bool:
        """As in "sunlight falls onto a desk" and "an office that centres on a desk"."""
        verb = self.peek(-1).value.stem if self.peek(-1).role == "verb" and self.request.rooms else ""
        centres = verb in ("center", "centre", "arrange", "anchor") and phrase.value in ("around", "on", "next to")
        return self.is_aside or centres

    def _is_no_place(self, phrase: Phrase) -> bool:
        """As in "a sofa in green", "figs in clay pots" and "turn it into a desk"."""
        target, last = phrase.target, self.focus[-1].item if self.focus else None
        if not target or phrase.aspect or phrase.text not in ("in", "into", "by", "to"):
            return False
        if target.role == "quality":
            self._quality(target)
        elif last and target.role == "thing" and self.cue in ("swap", "turn") and not target.led_by("the"):
            self._replace(last, phrase)
            self._thing(target)
        elif last and target.role == "thing" and phrase.text == "in" and not last.is_small and not target.led_by("the"):
            self.mentions.add_part(last, target)
        else:
            return False
        self._grant(phrase)
        return True

    def _placed_by(self, link: Link) -> list[Ref]:
        """What a place is said of: the last thing, unless it suits an earlier one better."""
        focus, other, host = self.focus, next(iter(link.others), None), self.linker.host
        # "A monitor with a keyboard and a mouse before it"; but in "a desk holds a laptop, a mug to its right", one.
        is_of_all = bool(self.links) and not (
            link.words in BESIDE and link.phrase.target and not (host and host.item.is_small)
        )
        is_small = isinstance(other, Ref) and other.item.is_small
        if self.before and link.words in BESIDE and self.before[0].item.is_small and not focus[0].item.is_small:
            focus = self.before if is_small else focus  # "a mug on a tray by the laptop"
        if (
            len(self.run) > 1
            and (link.words == "on" or (not link.others and is_of_all))
            and all(each.words in ("on", "with") for each in self.links)
            and all(ref.item.may_be_small for ref in self.run[-2:])
        ):
            listed = list(takewhile(lambda ref: ref.item.may_be_small, reversed(self.run)))[::-1]
            is_raised = link.words == "on" and not isinstance(other, str)
            return [ref for ref in listed if is_raised or ref.item.is_small or ref == self.run[-1]]
        if isinstance(other, str) and len(self.run) > 1 and TABLES.intersection(self.run[-2].item.kinds):
            host = host or self.run[-2]  # "a desk and chair in the corner"
        is_a_set = host and not {*focus[0].item.kinds}.isdisjoint(kinds_with("in_sets", "light_seat"))
        if host and is_a_set and isinstance(other, str) and other != "floor" and self.peek(-1).role == "thing":
            return [host]  # "a table with four chairs under the window"
        return focus
