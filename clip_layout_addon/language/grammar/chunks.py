"""Cuts a text into noun phrases, verbs and the small words between them.

Most nouns of a room are verbs too, and an unknown word may be either. Number and position tell: "a TV stand" and "two
TV stands" are things, and in "a TV stands" and "two TVs stand" the last word is the verb.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from ...domain.kinds import CARRIED
from ..lexicon import Lexicon, Token
from ..vocabulary import ABSTRACT, ADVERBS, ASPECTS, DISTANCES, MEASURES, ROOM_WORDS, TASTE, VERBS, Verb

LEADS = ("a", "the", "its", "another", "fewer", "each", "number", "several", "least", "times")
ADJECTIVES = ("look", "size", "widths", "mood")
CONTENT = ("noun", "place", "room", "venue", "unknown", "aside", *ADJECTIVES)
SEPARATORS = ("comma", "and", "or", "while", "stop")
END = Token("stop", "")
_LENGTH_UNITS = ("m", "metre", "metres", "meter", "meters", "inch", "inches", "ft", "feet", "foot")
_SIDES = ("opposite", "adjacent", "nearby", "near", "next", "overhead", "inside")
_COMMANDS = ("put", "make", "have", "place", "include", "paint", "keep", "get", "use")
_TAKE_NO_OBJECT = ("stay", "hang", "idle", "move", "turn", "swap")


@dataclass(eq=False)
class Phrase:
    """Its role is "words" for a noun phrase until `phrases` tells more, "verb", or that of the one token that it is."""

    role: str
    tokens: list[Token] = field(default_factory=list)  # the last of a noun phrase's is its head
    value: Any = None
    lead: list[Token] = field(default_factory=list)  # articles and numbers
    aspect: "Phrase | None" = None  # "the left side" of it
    target: "Phrase | None" = None  # of a relation
    contents: list[Token] = field(default_factory=list)  # as in "a jar of sugar"

    @property
    def text(self) -> str:
        return self.tokens[-1].text if self.tokens else ""

    def led_by(self, *roles: str) -> bool:
        return any(token.role in roles for token in self.lead)

    def says(self, *words: str) -> bool:
        return any(word in words for token in (*self.lead, *self.tokens) for word in token.text.split())

    @property
    def is_finite(self) -> bool:
        return self.role == "verb" and self.value.form in ("base", "s")


def looks_plural(token: Token) -> bool:
    ends_so = token.text.endswith("s") and not token.text.endswith(("ss", "us", "is")) and not token.owns
    return token.plural or (ends_so and token.role in ("noun", "unknown", "place"))


class Chunker:
    def __init__(self, tokens: list[Token], lexicon: Lexicon) -> None:
        self.tokens, self.nouns = tokens, lexicon.nouns
        self.phrases: list[Phrase] = []
        self.idle: list[Token] = []
        self.lead: list[Token] = []
        self.words: list[Token] = []
        self.has_a_verb = False  # the clause has
        self.is_terse = all(token.role not in ("a", "the") for token in tokens)
        for token, following in zip([*tokens, END], [*tokens[1:], END, END], strict=False):
            self._take(token, following)

    def _take(self, token: Token, following: Token) -> None:
        is_last_part = token.joined and not following.joined and following.role not in CONTENT
        if token.joined and not (is_last_part and token.role in LEADS):
            self.words.append(token)
        elif self._is_a_distance(token, following):  # no relation has one, so it is reported
            self.lead = self.lead[:-1] if token.text in DISTANCES else self.lead
            self._flush()
        elif token.text in ("left", "right") and following.text == "of" and self._ends_in_a_noun():
            self._flush()
            self.words.append(token)
        elif token.text == "both" and following.role == "the":
            self._flush()
            self.idle.append(token)
        elif token.text == "that" and self.words:
            self._emit(Phrase("which", [token]))
        elif token.text == "one" and self.words and not self._ends_in_a_noun():
            self.words.append(token)
        elif (
            token.text in _SIDES
            and (self.lead or self.words or (self._after("relation") and following.text in ("walls", "sides", "ends")))
            and following.role in CONTENT
            and not self._ends_in_a_noun()
        ):
            self.words.append(replace(token, role="aside"))  # "the opposite wall"
        elif token.role in LEADS:
            if self.words:
                self._flush()
            self.lead.append(token)
        elif verb := self._verb(token, following):
            self._emit(Phrase("verb", [token], verb))
            self.has_a_verb |= verb.form in ("base", "s")
        elif self._is_an_adverb(token, following):
            if following.role not in CONTENT or self._ends_in_a_noun():
                self._emit(Phrase("adverb", [token]))
            self.idle.append(token)
        elif token.role in CONTENT or self._is_a_noun_here(token, following):
            if self._begins_another(token):
                self._flush()
            self.words.append(token)
        elif token.role in ("and", "comma", "or") and self._joins_adjectives(token, following):
            self.idle += self.lead[-1:] if not self.words else []
        elif token.role == "filler" and token.text not in ("of", "to"):
            if (following.role not in CONTENT or following.text in VERBS) and self.words:
                self._flush()
        else:
            self._emit(Phrase(token.text if token.role == "filler" else token.role, [token], token.value))

    def _is_a_distance(self, token: Token, following: Token) -> bool:
        has_a_number = (
            token.text in DISTANCES and not self.words and bool(self.lead) and self.lead[-1].role in ("number", "a")
        )
        is_measured = has_a_number or (token.text[:1].isdigit() and token.text.endswith(_LENGTH_UNITS))
        return is_measured and (
            following.role == "relation" or following.text in ("left", "right", "to", "away", "apart")
        )

    def _flush(self) -> None:
        words = self.words
        end = next((n for n in range(len(words), 0, -1) if not _only_describes(words[n - 1])), 0)
        is_named = end and (words[end - 1].role in ("noun", "place") or words[end - 1].text == "floor")
        after = words[end:] if is_named and not words[end - 1].joined else []  # "make the sofa green"
        if self.lead or words:
            self.phrases.append(Phrase("words", words[: len(words) - len(after)], lead=self.lead))
        self.phrases += [Phrase("words", after)] if after else []
        self.lead, self.words = [], []

    def _emit(self, phrase: Phrase) -> None:
        self._flush()
        if phrase.role in ("stop", "while") or (phrase.role == "and" and self._after("comma")):
            self.has_a_verb = False
        self.phrases.append(phrase)

    def _after(self, *roles: str) -> bool:
        return (self.phrases[-1].role if self.phrases else "stop") in roles

    def _ends_in_a_noun(self) -> bool:
        """An unknown word may be an adjective, so it does not count."""
        last = self.words[-1] if self.words else END
        is_named = last.role in ("noun", "place", "room", "venue") or last.text in ASPECTS or last.text in ROOM_WORDS
        return (is_named or last.text in ("floor", "ceiling") or looks_plural(last)) and not last.owns

    def _verb(self, token: Token, following: Token) -> Verb | None:
        verb = VERBS.get(token.text + "s" * token.plural) or self._unknown_verb(token, following)
        if (
            token.role == "such as"
            or not verb
            or (self.lead and not self.words and not self._lead_stands_alone(verb, following))
        ):
            return None
        is_a_noun = token.role == "noun" or token.text in self.nouns or token.text in (*ASPECTS, *MEASURES, "light")
        is_content = following.role in CONTENT and not self._is_an_adverb(following, END)
        goes_on = (
            is_content and following.text not in ASPECTS and (following.text not in VERBS or following.role == "noun")
        )
        if verb.form in ("ing", "ed"):
            return verb if self._is_a_participle(token, verb, following, goes_on) else None
        if verb.stem == "be" or (self.lead and not self.words):
            return verb
        if not self.words:
            return verb if self._opens_as_a_verb(token, verb, following, is_a_noun, goes_on) else None
        if looks_plural(self.words[-1]):
            return verb
        if verb.form == "s":
            is_plural = any(word.role in ("number", "several") and word.value > 1 for word in self.lead)
            is_bare = not self.lead and (following.role in SEPARATORS or self.words[-1].role in ADJECTIVES)
            return None if is_a_noun and (is_plural or is_bare) else verb
        if self.words[-1].role in ADJECTIVES and self.words[-1].text not in self.nouns:
            return None
        if token.text == "set":
            return verb._replace(form="ed") if following.role in ("relation", "together") else None
        # A verb without its "s" needs two subjects, or follows "should".
        has_two = self._after("and") and not self.has_a_verb and following.text not in VERBS
        if is_a_noun:
            is_a_stand = token.text not in (*ASPECTS, *MEASURES) and verb.sense == "stay" and not goes_on
            return verb if has_two and is_a_stand and following.role not in SEPARATORS else None
        return verb if (has_two and self._ends_in_a_noun()) or following.role in ("relation", "to", *LEADS) else None

    def _is_a_participle(self, token: Token, verb: Verb, following: Token, goes_on: bool) -> bool:
        """As in "a desk standing by the door", but not "a standing desk" or "a large painting"."""
        if token.role == "noun":
            return False
        if self.words and not self._ends_in_a_noun() and self.words[-1].role != "unknown":
            return not goes_on and following.role not in SEPARATORS
        return not (goes_on and (verb.sense in _TAKE_NO_OBJECT or verb.form == "ed" or verb.stem in ("match", "light")))

    def _opens_as_a_verb(self, token: Token, verb: Verb, following: Token, is_a_noun: bool, goes_on: bool) -> bool:
        """As in "and holds a lamp", but not "on top" or "and face towels"."""
        if self._after("relation", "of", "to") and is_a_noun and following.role != "the":
            return not goes_on and self.phrases[-1].text not in ("on", "in", "at", "to", "of")
        commands = verb.sense in ("add", "move", "swap", "turn", "hang") or verb.stem in _COMMANDS
        begins = self._after(*SEPARATORS, "with", "no", "verb", "for") and (goes_on or following.role in SEPARATORS)
        return not begins or commands or (verb.form == "s" and not (is_a_noun and following.role in SEPARATORS))

    def _lead_stands_alone(self, verb: Verb, following: Token) -> bool:
        """As in "one holds a lamp", but not "a standing lamp"."""
        alone = self.lead[-1].role in ("number", "each", "another") or self.lead[-1].text in ("this", "that")
        is_one = self.lead[-1].role != "number" or self.lead[-1].value == 1
        return (
            alone
            and (following.role not in (*CONTENT, *SEPARATORS) or verb.stem == "be")
            and (is_one or verb.form != "s")
        )

    def _unknown_verb(self, token: Token, following: Token) -> Verb | None:
        """One that follows a known noun, and cannot be a further part of its name."""
        last = self.words[-1] if self.words else END
        if token.role != "unknown" or following.text in VERBS or token.text in ASPECTS or token.text in ABSTRACT:
            return None
        if looks_plural(token) and following.role not in SEPARATORS and last.text not in TASTE:
            is_one = any(word.text in ("a", "an") for word in self.lead) and last.role == "unknown"
            if is_one or last.text.endswith("light"):
                return Verb(token.text, "s", "unknown")
        is_passive = not (self.lead or self.words) and self._after("verb", "adverb") and token.text.endswith("ed")
        if not self._ends_in_a_noun() and not is_passive:
            return None
        if token.text.endswith(("ed", "ing")) and following.role not in (*CONTENT, *SEPARATORS):
            return Verb(token.text, "ed", "unknown")
        is_singular = any(word.text in ("a", "an", "the", "one", "this") for word in self.lead)
        if looks_plural(token) and is_singular and following.role not in SEPARATORS:
            return Verb(token.text, "s", "unknown")
        is_after_several = looks_plural(last) and following.role in ("a", "the", "relation")
        return Verb(token.text, "base", "unknown") if is_after_several and token.text not in ADVERBS else None

    def _is_an_adverb(self, token: Token, following: Token) -> bool:
        if token.role == "unknown" and token.text.endswith("ly") and len(token.text) > 5:
            return token.text not in TASTE
        if token.text not in ADVERBS or token.role == "relation" or following.text in ("of", "side", "wall"):
            return False
        if token.text in ASPECTS:  # "right under the window", but "on the right"
            return not self.lead and not self._after("relation") and following.role == "relation"
        return (
            following.role not in CONTENT
            and (self._ends_in_a_noun() or not (self.words or self.lead))
            and (token.role != "look" or not self._after("verb"))
        )

    def _is_a_noun_here(self, token: Token, following: Token) -> bool:
        """Small words that can also end a noun phrase, such as "room" and "can"."""
        if token.role != "filler":
            return False
        if token.text in ("can", "set", "stick", "rest", "place"):
            return bool(self.lead or self.words) and (
                following.text not in VERBS or VERBS[following.text].form != "base"
            )
        is_a_measure = token.text in MEASURES and following.text == "of"
        return (
            is_a_measure
            or token.text in (*ROOM_WORDS, *ABSTRACT, "furniture", "tones")
            or token.text in VERBS
            or (token.text in ("piece", "pieces") and self._ends_in_a_noun())
        )

    def _begins_another(self, token: Token) -> bool:
        """In a list without commas, and before an adjective that follows its noun."""
        last = self.words[-1] if self.words else END
        if last.role != "noun" or last.owns or last.joined or token.text in ASPECTS:
            return False
        if last.plural:
            return True
        are_furniture = token.role == "noun" and CARRIED.isdisjoint((*last.value, *token.value))
        return self.is_terse and are_furniture and {*last.value}.isdisjoint(token.value)

    def _joins_adjectives(self, token: Token, following: Token) -> bool:
        """As in "a black and white rug", "a sleek, modern desk" and "two or three chairs"."""
        if not self.words:
            return token.role == "or" and following.role == "number" and bool(self.lead)
        last, is_adjective = self.words[-1], following.role in ADJECTIVES or following.text in TASTE
        if self._ends_in_a_noun() or following.role not in CONTENT or (last.text in self.nouns and not is_adjective):
            return False
        if last.role in ADJECTIVES or last.text in TASTE or last.joined:
            return bool(self.lead) or (token.role != "comma" and following.role == last.role == "look")
        return bool(self.lead) and is_adjective


def _only_describes(token: Token) -> bool:
    """After a noun, these two are nouns themselves: a "table light"."""
    return token.role in ADJECTIVES and token.text not in ("glass", "light")


def as_adjective(token: Token) -> Token:
    """Before a noun, any word only says which sort of it is meant."""
    return token if token.role in (*ADJECTIVES, "unknown") else replace(token, role="aside", value=None)
