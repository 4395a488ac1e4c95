"""From a noun phrase to the item that it names: a new one, or one that the text has named before."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...domain.kinds import kinds_with
from ...domain.names import NAMES_A_KIND
from ...finishes.parts import PARTS
from ...finishes.styles import VAGUE
from ...finishes.wishes import read_wishes
from ..lexicon import Token, widths_of
from ..looks import SURFACES, Binding, merged, style_of
from ..nouns import head_of
from ..request import CATCH_ALL, Item, Request
from ..vocabulary import ABSTRACT, MOODS, OTHERS, PURPOSES, PURSUITS, ROOM_WORDS, STAND_FOR, TASTE
from .chunks import END, Phrase, as_adjective

SIDES = ("left", "right")
REMEMBERED = 40  # items that "the ..." can point back to, so that time grows only in line with the text


class Ref(NamedTuple):
    item: Item
    which: int | None = None  # one of its pieces


def bindings_in(words: Sequence[Token], noun: Token | None = None, part: Token | None = None) -> list[Binding]:
    """The colours and materials among adjectives. One before a part is that part's: "a marble-top table"."""
    owners = [n for n, token in enumerate(words) for _ in token.text.split()]
    readable = [word if t.role == "look" else "|" for t in words for word in t.text.split()]
    found = []
    for wish, places in read_wishes(readable):
        own = sorted({owners[place] for place in places})
        first, after = words[own[0]], words[own[-1] + 1] if own[-1] + 1 < len(words) else END
        if len(own) > 1 or not (first.text in TASTE or (style_of(first) and not (noun and wish.material))):
            its_part = after if noun and after.text in PARTS else part
            found.append(Binding(wish, tuple(words[n] for n in own), noun, its_part))
    return found


class Mentions:
    def __init__(self, request: Request) -> None:
        self.request = request
        self._singled: dict[Item, int] = {}  # the piece that "one" last picked
        self._sided: Item | None = None
        self.last: Item | None = None  # that a noun has named

    def new(self, phrase: Phrase) -> Item:
        *adjectives, head = phrase.tokens
        numbers = [t for t in phrase.lead if t.role in ("number", "several") and not (head.plural and t.value == 1)]
        count = numbers[-1].value if numbers else 2 if head.plural or phrase.says("both") else 1
        is_one = any(kind in kinds_with("in_pairs") for kind in head.value) and (not numbers or phrase.says("pair"))
        if head.text.endswith("s") and head.text[-2:] not in ("ss", "us", "as") and head.value and not head.plural:
            is_one = True  # "headphones" and "crayons" come as a set
        counting = [token for token in phrase.lead if token.role in ("another", "fewer", "least")] + numbers[-1:]
        item = Item(
            head.value,
            1 if is_one else count,
            phrase.led_by("number") and bool(numbers),
            head.text,
            tokens=[*counting, head],
        )
        item.cues = {token.role for token in phrase.lead}
        if beyond := sum(token.value for token in phrase.lead if token.role == "least"):  # "more than", "fewer than"
            item.count, item.cues = max(1, item.count + beyond), item.cues - ({"least"} if beyond < 0 else set())
            item.tokens = [replace(t, value=item.count) if t.role == "number" else t for t in item.tokens]
        self.describe(item, [*adjectives, *phrase.contents])
        return item

    def describe(self, item: Item, adjectives: Sequence[Token], part: Token | None = None) -> None:
        words = list(map(as_adjective, adjectives))
        bindings = bindings_in(words, next(iter(item.nouns), None), part)
        item.bindings = merged([*item.bindings, *bindings])
        bound = {token.end for binding in bindings for token in binding.tokens}
        for token in words:
            if token.text in TASTE and token.end not in bound:
                self.request.taste.append(token)
                continue
            item.tokens.append(token)
            if token.role == "size" and not part:
                item.size = token.value
            elif token.role == "widths" and (token.value or not part):
                item.widths = next(filter(None, (widths_of(token, kind) for kind in item.kinds)), item.widths)
            item.exact |= token.text == "single" and not part and item.count == 1

    def add_part(self, item: Item, phrase: Phrase) -> None:
        """As in "with brass handles". It is no further piece."""
        *adjectives, head = phrase.tokens
        name = next((name for name in (head.text, f"{head.text}s") if name in PARTS), None)
        part = replace(as_adjective(head), text=name or head.text)
        self.describe(item, adjectives if name else [replace(token, role="unknown") for token in adjectives], part)
        item.tokens += [*(replace(t, role="unknown") for t in phrase.lead if t.role == "number"), part]

    def refer(self, phrase: Phrase, as_target: bool = False, but: Sequence[Ref] = ()) -> Ref | None:
        """None for "the setup" where nothing is meant. It is not the subject, which is given as `but`."""
        *adjectives, head = phrase.tokens
        if adjectives and adjectives[0].text in SIDES and phrase.led_by("the"):  # "the left nightstand"
            ref = self.refer(replace(phrase, tokens=phrase.tokens[1:]), as_target, but)
            return ref and self._at_a_side(ref.item, phrase, adjectives[0])
        is_new = phrase.led_by("a", "number", "several", "another", "fewer")
        old = self._earlier(phrase, but) if phrase.led_by("the", "its", "each") or not is_new else None
        if not old and as_target and not phrase.led_by("another") and (same := self._earlier(phrase, but)):
            is_plain = all(word.text in _said(same) for word in adjectives) and _likeness(head, same) > 1
            old = same if is_plain and (same.count > 1 or not same.is_small) else None
        if old and not as_target and not phrase.lead and (old.is_small or adjectives or len(head.value) > 1):
            old = None
        if not old:
            if not head.value and head.text in STAND_FOR and not is_new:
                self.request.granted.append(head)
                return None
            self.request.items.append(item := self.new(phrase))
            item.count = max(item.count, 2 * (phrase.says("each", "every") and not phrase.led_by("number")))
            self.last = item
            return Ref(item)
        self.last, old.kinds = old, tuple(kind for kind in old.kinds if kind in head.value) or old.kinds
        known = _said(old) | {*OTHERS, "one"}
        self.request.granted += [head, *phrase.lead, *(word for word in adjectives if word.text in known)]
        self.describe(old, [word for word in adjectives if word.text not in known])
        is_one = (old.count > 1 and not head.plural and not phrase.led_by("each", "the")) or phrase.says("one", *OTHERS)
        return self._one_of(old, phrase) if is_one and old.count > 1 and not phrase.led_by("each") else Ref(old)

    def pronoun(self, phrase: Phrase, last: Item | None) -> Ref | None:
        """For "one", "the other", "another", "both" and "a blue one"."""
        recent = self.request.items[-REMEMBERED:]
        several = next((item for item in reversed(recent) if item.count > 1), None)
        adjectives = phrase.tokens[:-1]
        if phrase.text in OTHERS and not several:
            return None
        if phrase.led_by("each") or (several and phrase.led_by("number") and not phrase.says("one")):
            self.request.granted += [token for token in phrase.lead if token.role == "each"]
            return Ref(several) if several else None
        if adjectives and adjectives[0].text in SIDES and (pair := self._sided or several):  # "the left one"
            return self._at_a_side(pair, phrase, adjectives[0])
        is_further = bool(adjectives) or (phrase.led_by("another") and not several)
        if (like := (last or next(reversed(recent), None)) if is_further else None) and like.nouns:
            head = replace(like.nouns[0], start=(own := (*phrase.lead, *phrase.tokens)[-1]).start, end=own.end)
            thing = replace(phrase, role="thing", tokens=[*adjectives, replace(head, plural=own.text == "ones")])
            self.request.items.append(item := self.new(thing))
            return Ref(item)
        if several and (phrase.says("one", *OTHERS) or phrase.led_by("another")):
            self.request.granted += [*phrase.lead, *phrase.tokens]
            return self._one_of(several, phrase)
        return None

    def some_of(self, ref: Ref, phrase: Phrase) -> list[Ref]:
        """As in "two of them", each after those that were spoken of before."""
        number = next((token for token in phrase.lead if token.role == "number"), None)
        if not number or ref.which is not None or number.value >= min(ref.item.count, REMEMBERED):
            return [ref]
        first = min(self._singled.get(ref.item, -1) + 1, ref.item.count - number.value)
        self._singled[ref.item] = first + number.value - 1
        self.request.granted += phrase.lead
        return [Ref(ref.item, first + n) for n in range(number.value)]

    def _at_a_side(self, item: Item, phrase: Phrase, side: Token) -> Ref:
        """Those that flank a piece take the left and the right in turn."""
        self.request.granted += [*phrase.lead, *(word for word in phrase.tokens if word.text in (*SIDES, "one"))]
        item.cues.add(side.text)
        self._sided, item.count = item, max(item.count, SIDES.index(side.text) + 1)
        return Ref(item, SIDES.index(side.text))

    def _one_of(self, item: Item, phrase: Phrase) -> Ref:
        is_next = phrase.says(*OTHERS) or phrase.led_by("another") or (not phrase.tokens and item in self._singled)
        self._singled[item] = min(item.count - 1, self._singled.get(item, 0) + 1) if is_next else 0
        return Ref(item, self._singled[item])

    def _earlier(self, phrase: Phrase, but: Sequence[Ref]) -> Item | None:
        *adjectives, head = phrase.tokens
        ranks = (
            (_likeness(head, old), sum(word.text in _said(old) for word in adjectives), n, old)
            for n, old in enumerate(self.request.items[-REMEMBERED:])
            if Ref(old) not in but
        )
        best = max((rank for rank in ranks if rank[0]), key=lambda rank: (rank[0] + rank[1], rank[2]), default=None)
        return best[3] if best else None

    def room(self, phrase: Phrase) -> None:
        """A name of the room, or adjectives that stand alone and are about all of it."""
        request, words = self.request, phrase.tokens
        part = words[-1] if phrase.role in ("surface", "place") and words[-1].text in SURFACES else None
        if phrase.role == "surface" and not part:
            part = replace(
                words[-1], text=next((t for t in (words[-1].text, f"{words[-1].text}s") if t in PARTS), "fronts")
            )
        if part and len(words) > 1 and (text := f"{words[-2].text} {part.text}") in SURFACES:
            part = replace(part, text=text, start=words[-2].start)
            request.granted.append(words[-2])
        bindings = bindings_in([word for word in words if word is not words[-1] or not part], part=part)
        request.bindings += bindings
        bound = {token.end for binding in bindings for token in binding.tokens}
        for token, following in zip(words, [*words[1:], END], strict=False):
            if token.end in bound or phrase.role == "place":
                continue
            is_a_name = token.role in ("room", "venue") or token.text in PURPOSES
            if is_a_name or (token.text in PURSUITS and following.text in ROOM_WORDS):
                request.rooms.append(token)
            elif token.text in MOODS:
                request.moods.append(token)
            elif token.text in ROOM_WORDS or token.text in ABSTRACT or token.role == "size" or token.role == "place":
                request.granted.append(token)
            elif token.text in TASTE:
                request.taste.append(token)
            if style := style_of(token):
                request.styles.append((style, token))
        request.styles.sort(key=lambda found: found[1].text in VAGUE or found[1].text in TASTE)


def _said(item: Item) -> set[str]:
    return {word for token in item.tokens for word in (token.text, *token.text.split())}


def _likeness(head: Token, old: Item) -> int:
    """From 0, for another thing, up to 4 for its very noun."""
    noun, kinds = head.text, set(head.value)
    if noun == old.noun:
        return 4
    is_shortened = " " not in noun and head_of(old.noun).endswith(noun) and len(noun) > 2
    if is_shortened or head_of(noun) == old.noun:
        return 3
    is_general = noun in NAMES_A_KIND or old.noun in NAMES_A_KIND
    if is_general and kinds.intersection(old.kinds) - CATCH_ALL:
        return 2
    stands_for = noun in STAND_FOR and not {*old.kinds}.isdisjoint(kinds_with(*STAND_FOR[noun]))
    return int(stands_for or (noun not in NAMES_A_KIND and _said(old).issuperset(noun.split())))
