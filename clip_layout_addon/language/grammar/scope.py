"""What a clause has said so far, and the looks ahead that tell where it ends."""

from collections.abc import Sequence

from ...domain.kinds import mounted
from ..lexicon import Token
from ..request import Item, Request, Share
from .chunks import SEPARATORS, Phrase
from .linking import BESIDE, Link, Linker
from .mentions import Mentions, Ref
from .phrases import is_a_part

SIGHT = 16  # phrases that it looks ahead
THINGS = ("thing", "pronoun")
_STOP = Phrase("stop")


class Scope:
    def __init__(self, request: Request, phrases: list[Phrase]) -> None:
        self.request, self.phrases, self.at = request, phrases, 0
        self.mentions = Mentions(request)
        self.linker = Linker(request, self.mentions)
        self.cue, self.each, self.is_a_zone = "", tuple[Token, ...](), False
        self._begin()

    def _begin(self) -> None:
        self.subjects: list[Ref] = []
        self.focus: list[Ref] = []  # what a place is said of, if one comes next
        self.before: list[Ref] = []  # what it was until a place named a new thing
        self.run: list[Ref] = []  # the things that have just been listed
        self.links: list[Link] = []  # these hold for the things that come next
        self.links_last = False  # over commas, as after "holds"
        self.has_a_verb = self.is_aside = False
        self.negation: Sequence[Token] = ()
        self.ban: Sequence[Token] = ()  # forbids a change to the things that follow, as "don't move" does
        self.keeping: Sequence[Token] = ()  # has them stay, as "keep" and "except" do
        self.outgoing: Item | None = None  # what the next thing replaces
        self.hangs: list[Token] = []
        self.linker.host = None

    def peek(self, ahead: int) -> Phrase:
        return self.phrases[self.at + ahead] if 0 <= self.at + ahead < len(self.phrases) else _STOP

    def _grant(self, phrase: Phrase) -> None:
        self.request.granted += [*phrase.lead, *phrase.tokens]

    def _rule_out(self, item: Item) -> None:
        if item in self.request.items[-SIGHT:]:
            self.request.items.remove(item)
        if item not in self.request.unwanted[-SIGHT:]:
            item.tokens[:0] = item.negation = tuple(self.negation)
            self.request.unwanted.append(item)
        self.focus = [Ref(item)]

    def _become_subject(self, refs: list[Ref]) -> None:
        waiting = [] if self.subjects else self.links
        self._begin()
        self.subjects = self.focus = refs
        for link in waiting:
            self.linker.relate(refs, link)
        for ref in refs:
            ref.item.cues.add(self.cue)

    def _share(self, item: Item, host: Item, tokens: Sequence[Token]) -> None:
        counted = (token for token in item.tokens if token.role in ("number", "noun"))
        self.request.shares.append(Share(item, host, item.count, (*counted, *tokens)))
        item.count *= host.count

    def _replace(self, old: Item, phrase: Phrase) -> None:
        self._grant(phrase)
        self._rule_out(old)
        self.outgoing, self.focus = old, []

    def _list_goes_on(self, separator: Phrase) -> bool:
        """As in "no rug, curtains or plants" and "without rug and curtains"."""
        following = self.peek(1)
        if separator.role == "and":
            is_bare = following.role == "thing" and not following.led_by("a", "number", "another", "several")
            return is_bare and self.peek(2).role not in ("relation", "verb")
        ahead = 1
        while ahead < SIGHT and (
            self.peek(ahead).role == "comma" or (self.peek(ahead).role == "thing" and not self.peek(ahead).lead)
        ):
            ahead += 1
        return self.peek(ahead).role == "or"

    def _has_a_second_target(self, phrase: Phrase) -> bool:
        """As in "between the bed and the door" and "flanking the laptop and the lamp"."""
        if self.peek(1).role != "and" or self.peek(2).role not in ("thing", "place") or not phrase.target:
            return False
        is_last = self.peek(3).role in ("stop", "comma", "while") and not self.peek(2).led_by("a", "number")
        is_alike = (
            self.peek(2).role == phrase.target.role
            and (phrase.target.led_by("the") or not self.peek(2).lead)
            and phrase.value in (*BESIDE, "under")
        )
        return phrase.value == "between" or (is_last and is_alike and not self.links)

    def _subject_follows(self) -> bool:
        """Whether a place opens a clause, as in "and next to it a lamp"; but not in "a desk, under the window"."""
        ahead = 1
        while ahead < SIGHT and self.peek(ahead).role == "relation":
            ahead += 1
        if self.peek(ahead).role == "comma" and self.peek(-1).role != "comma":
            ahead += 1
        return self.peek(ahead).role in THINGS or (self.peek(ahead).is_finite and self.peek(ahead + 1).role in THINGS)

    def _verb_follows(self) -> bool:
        """Whether the thing is the subject of a clause of its own."""
        may_be_joined = self.peek(-1).role == "and" and self.peek(-2).role == "comma"
        for ahead in range(1, SIGHT):
            phrase = self.peek(ahead)
            if phrase.is_finite:
                return self.peek(ahead - 1).role not in ("which", "to", "and")
            if phrase.role in SEPARATORS and not (may_be_joined and phrase.role == "and"):
                return False
        return False

    def _starts_anew(self) -> bool:
        """After a comma or "and". It does not in "there is a laptop and a mug on the desk"."""
        is_listed = self.peek(-3 if self.peek(-2).role == "comma" else -2).role == "thing" and not self._verb_follows()
        return not self.run or (self.has_a_verb and not is_listed)

    def _leaves_the_list(self, phrase: Phrase) -> bool:
        """Whether a thing after a comma or "and" is no longer what the last verb or "with" leads to."""
        if not self.subjects and not self.has_a_verb:
            return False
        if self._verb_follows():
            return self.has_a_verb or self.peek(-1).role == "comma" or self.peek(-2).role == "comma"
        is_small = Item(phrase.tokens[-1].value).may_be_small
        is_a_rug = any(isinstance(on, Ref) and on.item.kind in mounted("under") for on in self.links[-1].others)
        if self.links[-1].words == "on" and not (is_small or is_a_rug or is_a_part(phrase)):
            return self.linker.host is not None or any(isinstance(other, Ref) for other in self.links[-1].others)
        place = self.peek(2) if self.peek(1).role == "verb" else self.peek(1)
        has_its_own = place.role == "relation" and place.target and place.target.role in ("thing", "place")
        if self.links_last or "comma" not in (self.peek(-1).role, self.peek(-2).role):
            return bool(has_its_own) and not is_small and self.links[-1].words in BESIDE
        following = self.peek(2) if self.peek(1).role in ("and", "comma") and self.peek(2).role == "thing" else phrase
        is_sure = (
            is_small and any(Item(each.tokens[-1].value).is_small for each in (phrase, following))
        ) or self.links[-1].words == "on"
        return not is_sure or bool(has_its_own) or not any(ref.item.may_be_small for ref in self.focus)
