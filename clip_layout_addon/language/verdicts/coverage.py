"""Accounting for every word of a description or prompt.

A list of words that cannot be met would never be complete. So a word is reported unless it is grammar, or has been
shown to be met by the result.
"""

from collections.abc import Iterable
from itertools import takewhile

from ..lexicon import BREAKS, Token, is_grammar, normalised


class Coverage:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self._text, self.tokens = normalised(text), tokens
        # Words go by their places, as the parser may give one another role.
        self._judged: set[int] = set()
        self._granted: set[int] = set()
        self._missed: dict[str, set[int]] = {}
        for token in tokens:
            if token.respelt:
                self._missed.setdefault(f"read as '{token.text}'", set()).add(token.end)

    def met(self, *tokens: Token) -> None:
        self._judged.update(token.end for token in tokens)

    def granted(self, *tokens: Token) -> None:
        """These were carried out to the letter, so nothing can find them unmet."""
        self._granted.update(token.end for token in tokens)
        self.met(*tokens)

    def missed(self, tokens: Iterable[Token], instead: str) -> None:
        """This stands even if the same words meet another wish."""
        places = {token.end for token in tokens} - self._granted
        self._missed.setdefault(instead, set()).update(places)
        self._judged |= places

    def judge(self, tokens: Iterable[Token], instead: str | None) -> None:
        """`instead` is None for a wish that is met."""
        if instead is None:
            self.met(*tokens)
        else:
            self.missed(tokens, instead)

    def pending(self) -> list[Token]:
        return [token for token in self.tokens if token.end not in self._judged and not is_grammar(token)]

    def runs_left(self) -> list[list[Token]]:
        """The words that nothing has spoken for, with those that adjoin as one."""
        runs, adjoining = list[list[Token]](), False
        for token in self.tokens:
            is_left = token.end not in self._judged and not is_grammar(token)
            if is_left:
                if not adjoining:
                    runs.append([])
                runs[-1].append(token)
            adjoining = is_left or (adjoining and is_grammar(token) and token.role not in BREAKS)
        return runs

    def span(self, tokens: Iterable[Token]) -> str:
        """From the first of them to the last, as typed."""
        starts, ends = zip(
            *((token.start, token.end) for token in tokens if token.end), (len(self._text), 0), strict=True
        )
        return " ".join(self._text[min(starts) : max(ends)].split())

    def clause_from(self, first: Token) -> list[Token]:
        """It and the words after it, up to the next comma or "and"."""
        return list(takewhile(lambda token: token.role not in BREAKS - {"or"}, self.tokens[self.tokens.index(first) :]))

    def notes(self, heading: str, otherwise: str = "left out") -> list[str]:
        """One note or none. `otherwise` is said of the words that nothing has spoken for."""
        for token in self.pending():
            self.missed(self.clause_from(token) if token.role == "no" else [token], otherwise)
        in_order = sorted(self._missed, key=lambda instead: min(self._missed[instead], default=0))
        parts = [f"{quoted} ({instead})" for instead in in_order if (quoted := self._quoted(self._missed[instead]))]
        return [f"{heading}: {'; '.join(parts)}"] if parts else []

    def _quoted(self, places: set[int]) -> str:
        """As they were typed. Words with only grammar between them make one quotation."""
        spans: list[list[int]] = []
        adjoining = False
        for token in self.tokens:
            if token.end in places and adjoining:
                spans[-1][1] = token.end
            elif token.end in places:
                spans.append([token.start, token.end])
            adjoining = token.end in places or (adjoining and is_grammar(token) and token.role not in BREAKS)
        return ", ".join(dict.fromkeys(f"'{' '.join(self._text[start:end].split())}'" for start, end in spans))
