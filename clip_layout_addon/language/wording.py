"""What a replacement prompt asks for. The kind is settled by words, because CLIP confuses kinds."""

import re
from dataclasses import dataclass

from ..domain.names import NOUNS
from .lexicon import Token, tokens_of

_NOUN = re.compile(rf"\b({'|'.join(sorted(NOUNS, key=len, reverse=True))})(?:e?s)?\b")
COMMAND = re.compile(r"(?i)^(?:please )?(?:replace|swap|change|turn|exchange) (.*?)\b(?:with|for|into|to|by) ")
_AFTERTHOUGHT = re.compile(
    r"\b(?:with|for|of|to|that|which|like|instead|not|in|by|beside|near|next|under|as|matching)\b"
)
_SIZES = {
    -1: re.compile(r"\b(?:small(?:er)?|little|tiny|compact|narrow(?:er)?|single|twin|(?:two|2) seater|love ?seat)\b"),
    1: re.compile(r"\b(?:large|larger|big|bigger|huge|wide|wider|long|longer|king|double|(?:three|3) seater)\b"),
}


@dataclass(frozen=True)
class Wish:
    text: str
    noun: str | None
    kinds: tuple[str, ...]  # what the noun can mean; empty without one
    size: int  # -1 for small, 1 for large, else 0

    def caption(self, noun: str) -> str:
        """The wish, said of another noun."""
        return self.text.replace(self.noun, noun) if self.noun else f"a {self.text} {noun}"

    @property
    def words(self) -> list[Token]:
        """Up to its noun, or all of them. What follows is about something else."""
        tokens = tokens_of(self.text)
        own = [token for token in tokens if token.role == "noun" and set(token.value) & set(self.kinds)]
        return [token for token in tokens if (token.role != "noun" or token in own) and not self._is_past(token)]

    def _is_past(self, token: Token) -> bool:
        noun_ends = self.text.rfind(self.noun) + len(self.noun) if self.noun else 0
        afterthought = _AFTERTHOUGHT.search(self.text, noun_ends)
        return bool(self.noun and afterthought and token.start >= afterthought.start())

    @property
    def describes_a_look(self) -> bool:
        rest = _NOUN.sub("", self.text)
        for words in _SIZES.values():
            rest = words.sub("", rest)
        return bool(set(re.findall(r"[^\s.,!]+", rest)) - {"a", "an", "the", "some"})


def read_wish(prompt: str) -> Wish:
    text = COMMAND.sub("", re.sub(r"[\s_-]+", " ", prompt.lower()).strip())
    nouns = list(_NOUN.finditer(text))
    size = next((sign for sign, words in _SIZES.items() if words.search(text)), 0)
    if not nouns:
        return Wish(text, None, (), size)
    # The head noun is the last before any afterthought: "a desk plant" is a plant, "a chair for the desk" a chair.
    afterthought = _AFTERTHOUGHT.search(text, nouns[0].end())
    noun = [match[1] for match in nouns if not afterthought or match.start() < afterthought.start()][-1]
    return Wish(text, noun, NOUNS[noun], size)
