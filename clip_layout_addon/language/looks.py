"""The styles that a text names, and its colours and materials, each bound to its noun."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ..domain.colours import MODIFIERS
from ..domain.kinds import CARRIED, kinds_with
from ..finishes.parts import PARTS
from ..finishes.styles import STYLE_NAMES, VAGUE
from ..finishes.wishes import FinishWish, joined, read_wishes
from .lexicon import BREAKS, Token, is_grammar, tokens_of
from .query import COMMAND

# The words for what a scheme has a slot for. An empty slot is for the room as a whole.
SURFACES = {
    word: slot
    for slot, words in {
        "wall": "wall, walls", "feature": "feature wall, accent wall", "floor": "floor, floors, flooring",
        "trim": "trim, skirting, skirting boards, baseboards, woodwork",
        "accent": "accent, accents, touches, highlights", "": "furniture, tones, palette, scheme",
        "worktop": "worktop, countertop, counter top, work surface",
        "units": "units, kitchen unit, kitchen cabinet, kitchen cupboard, cabinetry",
        "tiles": "tiling, splashback, backsplash",
    }.items()
    for word in words.split(", ")
}  # fmt: skip
_PARTS_OF_A_UNIT = {"worktop": "worktop", "units": "fronts"}  # by slot
_ADJECTIVES = ("look", "size", "widths", "unknown", "aside", "number")
_LINKS = ("in", "into", "with", ":")  # "a sofa in green", "turn it into oak"
_IDLE_BEFORE_IN = ("painted", "upholstered")


@dataclass(frozen=True)
class Binding:
    wish: FinishWish
    words: tuple[Token, ...]  # of the wish
    noun: Token | None = None
    part: Token | None = None  # such as legs, or walls
    links: tuple[Token, ...] = ()  # such as "painted in"

    @property
    def slot(self) -> str | None:
        return SURFACES.get(self.part.text) if self.part and not self.noun else None

    @property
    def role(self) -> str | None:
        """The word for a part of a piece."""
        return self.part.text if self.part and self.slot is None else None

    @property
    def is_loose(self) -> bool:
        return not (self.noun or self.role or self.slot)

    @property
    def tokens(self) -> tuple[Token, ...]:
        return (*self.words, *self.links, *filter(None, [self.part]))

    @property
    def tokens_with_noun(self) -> tuple[Token, ...]:
        return (*self.tokens, self.noun) if self.noun else self.tokens

    def is_for(self, kind: str) -> bool:
        """A part without a noun is that of any piece."""
        return kind in self.noun.value if self.noun else bool(self.role)


@dataclass(frozen=True)
class Look:
    text: str
    tokens: tuple[Token, ...]
    styles: tuple[tuple[str, Token], ...]
    bindings: tuple[Binding, ...]
    rest: tuple[Token, ...]  # the other words that ask for something

    def without(self, tokens: Iterable[Token]) -> str:
        gone = {token.end for token in tokens}
        kept = [token for token in self.tokens if token.end not in gone]
        asks = [n for n, token in enumerate(kept) if not is_grammar(token)]
        return " ".join(token.text for token in kept[: max(asks, default=-1) + 1]).replace(" ,", ",")


def of_the_piece(bindings: Iterable[Binding], kind: str) -> list[Binding]:
    """In a text about one piece, what names no noun is about that piece, and so is a kitchen's worktop."""
    own = (_on_a_unit(binding, kind) if kind in kinds_with("unit") else binding for binding in bindings)
    return [binding for binding in own if binding.is_loose or binding.is_for(kind)]


def _on_a_unit(binding: Binding, kind: str) -> Binding:
    if not binding.part or binding.slot not in _PARTS_OF_A_UNIT:
        return binding
    part = replace(binding.part, text=_PARTS_OF_A_UNIT[binding.slot])
    return replace(binding, part=part, noun=replace(part, value=(kind,)))


def style_of(token: Token) -> str | None:
    """The name of a room may hold one, as "kids room" does."""
    words = [token.text, *token.text.split()] if token.role == "room" else [token.text]
    return next((STYLE_NAMES[word] for word in words if word in STYLE_NAMES), None)


@lru_cache(maxsize=256)
def read_look(text: str, respell: bool = False) -> Look:
    tokens = _with_surfaces(tokens_of(text, respell))
    # "Replace the blue sofa with" and "no blue" ask for nothing.
    mute, command = set[int](), COMMAND.match(text)
    for n, token in enumerate(tokens):
        if n > 0 and (tokens[n - 1].role == "no" or (n - 1 in mute and token.role not in BREAKS - {"or"})):
            mute.add(n)
    mute |= {n for n, token in enumerate(tokens) if command and token.start < command.end(1)}
    owners = [n for n, token in enumerate(tokens) for _ in token.text.split()]
    words = [word for n, t in enumerate(tokens) for word in _as_read(t, tokens[n + 1 : n + 2], n in mute)]
    spans = [(wish, sorted({owners[place] for place in places})) for wish, places in read_wishes(words)]
    # Alone, "pastel" is a style and no tone.
    spans = [(wish, own) for wish, own in spans if len(own) > 1 or not style_of(tokens[own[0]])]
    wished = {n for _, own in spans for n in own}
    bindings = merged([_bound(wish, own, tokens, wished) for wish, own in spans])
    styles = [(name, t) for n, t in enumerate(tokens) if n not in wished | mute and (name := style_of(t))]
    styles.sort(key=lambda found: found[1].text in VAGUE)
    used = {*(token for binding in bindings for token in binding.tokens), *(token for _, token in styles)}
    rest = [token for token in tokens if token not in used and not is_grammar(token)]
    return Look(text, tuple(tokens), tuple(styles), tuple(bindings), tuple(rest))


def _with_surfaces(tokens: list[Token]) -> list[Token]:
    """Words such as "feature wall" and "table top" become one token."""
    whole: list[Token] = []
    for token in tokens:
        if whole and (text := f"{whole[-1].text} {token.text}") in SURFACES.keys() | PARTS.keys():
            token = replace(token, text=text, start=whole.pop().start)
        whole.append(token)
    return whole


def _as_read(token: Token, following: Sequence[Token], mute: bool) -> list[str]:
    """Its words, or as many bars where it can be no part of a colour or material."""
    words, idle = token.text.split(), token.text in _IDLE_BEFORE_IN and [t.text for t in following] == ["in"]
    is_a_style = style_of(token) and token.text not in MODIFIERS
    readable = token.role in ("look", "unknown", "and") and not (mute or idle or is_a_style)
    return words if readable else ["|"] * len(words)


def _is_a_target(token: Token) -> bool:
    return token.role == "noun" or token.text in SURFACES or token.text in PARTS


def _bound(wish: FinishWish, own: list[int], tokens: list[Token], wished: set[int]) -> Binding:
    """To the noun that follows, as in "a green sofa", or else the one before, as in "the sofa is green"."""
    before = own[0] - 1
    while before >= 0 and not _is_a_target(tokens[before]) and _leads_back(tokens, before, wished):
        before -= 1
    follows = before >= 0 and _is_a_target(tokens[before])
    after, listed = own[-1] + 1, any(t.role in ("a", "the") for t in tokens[max(0, own[0] - 3) : own[0]])
    passed = (*_ADJECTIVES, *(() if follows else ("and", "or")), *(("comma",) if listed and not follows else ()))
    while after < len(tokens) and not _is_a_target(tokens[after]) and tokens[after].role in passed:
        after += 1
    words = tuple(tokens[n] for n in own)
    if after < len(tokens) and _is_a_target(tokens[after]):
        while tokens[after].role == "noun" and after + 1 < len(tokens) and _is_a_compound(tokens[after + 1]):
            after += 1  # "green sofa cushions"
        return _at(Binding(wish, words), tokens, after)
    between = tokens[before + 1 : own[0]] if follows else tokens[max(0, own[0] - 1) : own[0]]
    binding = Binding(wish, words, links=tuple(t for t in between if t.text in (*_LINKS, *_IDLE_BEFORE_IN)))
    return _at(binding, tokens, before) if follows else binding


def merged(bindings: list[Binding]) -> list[Binding]:
    """The words on both sides of a noun make one wish, as in "a velvet sofa in navy"."""
    merged: list[Binding] = []
    for binding in bindings:
        last, target = merged[-1] if merged else None, binding.part or binding.noun
        around = last and target and (last.part or last.noun) == target and last.words[0].end < target.end
        if (
            last
            and target
            and around
            and target.end < binding.words[0].end
            and (wish := joined(last.wish, binding.wish))
        ):
            binding = replace(binding, wish=wish, words=merged.pop().words + binding.words)
        merged.append(binding)
    return merged


def _is_a_compound(second: Token) -> bool:
    return second.text in PARTS or second.role == "noun"


def _leads_back(tokens: list[Token], at: int, wished: set[int]) -> bool:
    token = tokens[at]
    if token.role == "and":  # "a rug in blue and white"
        return at - 1 in wished
    return token.role in ("filler", "for") or token.text in (*_LINKS, *_IDLE_BEFORE_IN) or at in wished


def _at(binding: Binding, tokens: list[Token], at: int) -> Binding:
    target = tokens[at]
    owner = _owner(tokens, at) if target.text in PARTS else None
    if target.text in SURFACES and not owner:
        return replace(binding, part=target)
    if target.text.endswith("ed") and target.text in PARTS:  # "a marble topped table"
        owner = next((token for token in tokens[at:] if token.role == "noun"), owner)
    # "Drawers" are a dresser, unless they are something's.
    is_a_piece = target.role == "noun" and not (target.text in PARTS and CARRIED.issuperset(target.value))
    return replace(binding, noun=target) if is_a_piece and not owner else replace(binding, noun=owner, part=target)


def _owner(tokens: list[Token], at: int) -> Token | None:
    """The piece that a part belongs to: "sofa legs", or "a sofa with brass legs and green cushions"."""
    linked = True
    for token in reversed(tokens[:at]):
        if token.role == "noun" and token.text not in PARTS:
            return token if linked else None
        if token.role in ("stop", "comma") or (token.role == "relation" and token.text not in _LINKS):
            break
        if token.role in ("with", "and"):
            linked = token.role == "with"
    return None
