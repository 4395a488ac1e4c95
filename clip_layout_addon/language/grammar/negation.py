"""What a negation is about: a thing that is not wanted, a change that is not to be made, or another negation."""

from ...domain.kinds import KINDS
from ..request import ANYTHING, Item
from ..vocabulary import EXCEPTIONS, REMOVALS
from .attachment import Attachment
from .chunks import SEPARATORS, Phrase

COMMANDS = ("add", "move", "turn", "swap", "clear", "take")  # senses of verbs


class Negation(Attachment):
    def _ends_the_ban(self, phrase: Phrase) -> bool:
        """It holds for a list, as in "don't move the bed or the desk", and else to the end of its clause."""
        is_listed = self.peek(1).role == "thing" and self.peek(1).led_by("the") and self.peek(2).role in SEPARATORS
        if phrase.role in ("stop", "while") or (phrase.role in ("comma", "and") and not is_listed):
            self._begin()
        return not self.ban

    def _banned(self, phrase: Phrase) -> None:
        """What is not to be done is met by doing nothing. The piece that it would be done to has to stay."""
        thing = phrase.target if phrase.target and phrase.tokens[:1] == self.ban[-1:] else phrase  # "touch the bed"
        is_its_object = thing.role == "thing" and (not self.focus or self.peek(-1).role in SEPARATORS)
        if is_its_object and thing.led_by("the") and (ref := self.mentions.refer(thing)):
            self.request.kept[ref.item], self.focus = [*self.ban, *thing.tokens], [ref]
        for each in filter(None, (phrase, phrase.target, phrase.aspect)):
            self._grant(each)

    def _forbid(self, phrase: Phrase) -> None:
        """After a negation, a verb that would change something."""
        ban, subjects = [*self.negation, *phrase.tokens], self.subjects
        self._begin()
        self.ban, self.focus, self.cue = ban, subjects, ""
        self.request.granted += ban
        for ref in subjects:  # "the bed must not move"
            self.request.kept[ref.item] = [*ref.item.nouns, *ban]

    def _no(self, phrase: Phrase) -> None:
        """A second one may undo the first: "don't remove the rug", "no lamps except a floor lamp"."""
        has_ruled_out = self._has_ruled_out()
        is_just_after = self.peek(-1).role == "comma" and phrase.text != "without" and self.peek(-2).role != "stop"
        if self.negation and not has_ruled_out and phrase.text in (*REMOVALS, "without"):
            self._forbid(phrase)
        elif phrase.text in EXCEPTIONS and (has_ruled_out or (is_just_after and self._follows_what_is_ruled_out())):
            self._grant(phrase)
            self._begin()
            self.keeping = phrase.tokens
        else:
            self.negation = phrase.tokens

    def _has_ruled_out(self) -> bool:
        """Whether the present negation has found its thing."""
        return bool(self.negation) and any(self.negation[0] in item.negation for item in self.request.unwanted[-1:])

    def _follows_what_is_ruled_out(self) -> bool:
        """Across a comma: "remove everything, except the bed"."""
        before = self.peek(-2).tokens[-1:]
        return any(item.tokens[-1].end == token.end for item in self.request.unwanted[-1:] for token in before)

    def _nothing(self, phrase: Phrase) -> None:
        if self.cue in ("move", "swap", "add") and not self.negation and phrase.text == "nothing":  # "change nothing"
            self._grant(phrase)
        elif self.negation or phrase.text.startswith("no"):
            self.negation = [*self.negation, *phrase.tokens]
            self._rule_out(Item(tuple(KINDS), noun=ANYTHING))
        else:
            self._grant(phrase)

    def _nothing_else(self, _: Phrase) -> None:
        self.request.nothing_else = True

    def _not_needed(self, phrase: Phrase) -> None:
        self.negation = phrase.tokens
        for ref in self.subjects:
            self._rule_out(ref.item)
        self.negation = ()

    def _instead_of(self, phrase: Phrase) -> None:
        self.negation = phrase.tokens

    def _is_forbidden(self, phrase: Phrase) -> bool:
        """As in "don't move the bed". "A sofa that doesn't touch the wall" has a place instead."""
        verb = phrase.value
        if not self.negation or self._has_ruled_out() or self.negation[0].role != "no":
            return False
        changes = verb.sense in COMMANDS and verb.sense != "add"
        return changes or (verb.stem in ("touch", "make", "paint", "upholster") and not self.subjects)
