"""Wishes that a program hands in, as part of a request. They are judged just as words are."""

from collections.abc import Sequence
from dataclasses import replace

from ...domain.wish import SITES, Wish
from ..lexicon import Lexicon, Token, normalised, tokens_of
from ..request import Request
from .chunks import Phrase
from .linking import Link, Linker
from .mentions import Mentions, Ref
from .phrases import as_a_thing


def with_wishes(request: Request, wishes: Sequence[Wish], lexicon: Lexicon) -> None:
    mentions = Mentions(request)
    linker, refs = Linker(request, mentions), list[Ref]()

    def said(text: str, role: str | None = None, value: object = None) -> list[Token]:
        """As the next words of the text, or as one word of this role."""
        start = len(normalised(request.text)) + 1
        request.text += f" {text}"
        own = [Token(role, text, value, end=len(text))] if role else tokens_of(text, lexicon=lexicon)
        own = [replace(token, start=start + token.start, end=start + token.end) for token in own]
        request.tokens += own
        return own

    for wish in wishes:
        said(";", "stop")
        lead = said("at least") if wish.at_least else []
        lead += said(str(wish.count), "number", wish.count) if wish.count else []
        negation = [] if wish.count else said("no")
        words = [token for token in said(wish.what) if token.role not in ("a", "the", "comma", "and", "stop")]
        item = mentions.new(as_a_thing(Phrase("words", words or said("?", "unknown"), lead=lead), lexicon, surely=True))
        item.tokens[:0] = item.negation = tuple(negation)
        (request.items if wish.count else request.unwanted).append(item)
        refs.append(Ref(item))
        if wish.said:
            request.quotes[item] = wish.said
    named = {wish.name: ref for wish, ref in zip(wishes, refs, strict=True)}
    for wish, ref in zip(wishes, refs, strict=True):
        for place in wish.where:
            said(";", "stop")
            to = place.to.strip().casefold()
            other = to if to in SITES else named[to]
            name = other if isinstance(other, str) else other.item.noun
            words = said(f"{'not ' if place.avoid else ''}{place.relation} the {name}", "relation")
            linker.relate([ref], Link(place.relation, tuple(words), [other], negated=place.avoid or not wish.count))
