"""What a replacement prompt asks for. The kind is settled by words, because CLIP confuses kinds."""

import re
from dataclasses import dataclass, field

from ..domain.kinds import SENTENCE_NOUNS
from ..domain.names import NAMES_A_KIND, NOUNS
from .lexicon import LEXICON, Lexicon, Token, tokens_of, widths_of
from .measures import ANY_LENGTH, Range

COMMAND = re.compile(r"(?i)^(?:please )?(?:replace|swap|change|turn|exchange) (.*?)\b(?:with|for|into|to|by) ")
_AFTERTHOUGHT = re.compile(
    r"\b(?:with|for|of|to|that|which|like|instead|not|in|by|beside|near|next|under|as|matching)\b"
)


@dataclass(frozen=True)
class Query:
    text: str
    noun: str | None
    kinds: tuple[str, ...]  # what the noun can mean; empty without one
    size: int  # -1 for small, 1 for large, else 0
    lexicon: Lexicon = field(default=LEXICON, compare=False)

    def caption(self, noun: str) -> str:
        """The query, said of another noun."""
        return self.text.replace(self.noun, noun) if self.noun else f"a {self.text} {noun}"

    @property
    def words(self) -> list[Token]:
        """Up to its noun, or all of them. What follows is about something else."""
        tokens = tokens_of(self.text, lexicon=self.lexicon)
        own = [token for token in tokens if token.role == "noun" and set(token.value) & set(self.kinds)]
        return [token for token in tokens if (token.role != "noun" or token in own) and not self._is_past(token)]

    def _is_past(self, token: Token) -> bool:
        noun_ends = self.text.rfind(self.noun) + len(self.noun) if self.noun else 0
        afterthought = _AFTERTHOUGHT.search(self.text, noun_ends)
        return bool(self.noun and afterthought and token.start >= afterthought.start())

    @property
    def describes_a_look(self) -> bool:
        others = ("noun", "a", "the", "size", "widths", "comma", "stop")
        return any(token.role not in others for token in tokens_of(self.text, lexicon=self.lexicon))

    def widths(self, kind: str) -> Range:
        return next(filter(None, (widths_of(token, kind) for token in self.words)), ANY_LENGTH)


def read_query(prompt: str, lexicon: Lexicon = LEXICON) -> Query:
    text = COMMAND.sub("", re.sub(r"[\s_-]+", " ", prompt.lower()).strip())
    tokens = tokens_of(text, lexicon=lexicon)
    nouns = [t for t in tokens if t.role == "noun" and (t.text in NOUNS or t.text not in SENTENCE_NOUNS)]
    is_single = not {"single", "twin"}.isdisjoint(text.split())
    size = next((token.value for token in tokens if token.role == "size"), -1 if is_single else 0)
    if not nouns:
        return Query(text, None, (), size, lexicon)
    # The head noun is the last before any afterthought: "a desk plant" is a plant, "a chair for the desk" a chair.
    afterthought = _AFTERTHOUGHT.search(text, nouns[0].end)
    noun = [token for token in nouns if not afterthought or token.start < afterthought.start()][-1]
    is_loose = noun.text in NOUNS and (noun.text in NAMES_A_KIND or len(NOUNS[noun.text]) > 1)
    typed = noun.text if noun.text in text else text[noun.start : noun.end]
    return Query(text, typed, NOUNS[noun.text] if is_loose else noun.value[:1], size, lexicon)
