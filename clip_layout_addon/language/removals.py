"""The ways in which a revision takes pieces away: it rules them out, lowers their number, or changes the room's type.

A misreading here costs the user furniture. So each needs plain words, and anything less is only reported.
"""

from itertools import takewhile

from ..domain.kinds import KINDS
from ..domain.room import Room
from .lexicon import BREAKS, Token, is_grammar
from .request import ANYTHING, Item, Relation, Request
from .vocabulary import CONDITIONS, EXCEPTIONS, PROPERTIES, REMOVALS, VERBS

_WANTING = frozenset(
    {"i", "we", "you", "think", "really", "even", "want", "need", "like", "love", "to", "have", "keep", "use", "of"}
)
_ADDING = ("put", "place", "include", "get", "set", "position")
_BEFORE_A_NOUN = ("a", "the", "its", "each", "number", "another", "and", "or", "comma")
_BEFORE_A_NAME = ("a", "the", "look", "size", "mood", "unknown", "aside")  # "a cosy guest bedroom"
_BECOMING = ("it", "into", "be", "is", "become", "becomes", "as", "as a", "as an", "as the")


def around(token: Token, request: Request, *ends: str) -> tuple[list[Token], list[Token]]:
    """The words before it and after it, as far as those with one of these roles."""
    at = next(n for n, each in enumerate(request.tokens) if each.end == token.end)
    before, after = (
        list(takewhile(lambda each: each.role not in ends, side))
        for side in (reversed(request.tokens[:at]), request.tokens[at + 1 :])
    )
    return before[::-1], after


def is_commanded_out(item: Item) -> bool:
    """As by "remove" or "take away", and not only by "no" or "don't"."""
    return any(token.text in REMOVALS or token.role not in ("no", "nothing") for token in item.negation)


def _between(item: Item, request: Request) -> list[Token]:
    """The words from its negation to its noun phrase. In a list, those of the things before it are left out."""
    start, end = item.negation[-1].end, min((token.start for token in item.tokens[len(item.negation) :]), default=0)
    words = [token for token in request.tokens if start <= token.start < end]
    is_listed = any(token.role in ("and", "or", "comma") for token in words)
    listed = {token.end for other in request.unwanted for token in other.tokens} if is_listed else ()
    return [token for token in words if token.end not in listed and token.role not in _BEFORE_A_NOUN]


def _is_excepted(item: Item) -> bool:
    """From another wish, as in "paint everything but the bed" and "move the desk, not the bed"."""
    word = item.negation[0].text
    return word in (EXCEPTIONS | {"but"}) - {"without"} or (word == "not" and "the" in item.cues)


def forbids_more(item: Item, request: Request) -> bool:
    """As "don't add a plant" does, which asks for none to go."""
    verbs = (VERBS[token.text] for token in _between(item, request) if token.text in VERBS)
    return not is_commanded_out(item) and any(verb.sense in ("add", "hang") or verb.stem in _ADDING for verb in verbs)


def is_plainly_unwanted(item: Item, request: Request) -> bool:
    """As in "no rug" and "I don't think we need the rug", but not "I can't reach the wardrobe"."""
    before, _ = around(item.negation[0], request, *BREAKS)
    is_a_complaint = any(token.text in ("there", "theres") for token in before)  # "there is no lamp"
    between = (token.text for token in _between(item, request))
    return is_commanded_out(item) or (_WANTING.issuperset(between) and not is_a_complaint)


def doubt_about(item: Item, request: Request) -> str | None:
    """Why the words that rule it out may not mean that its pieces are to go."""
    negation, noun = item.negation[0], item.tokens[-1]
    opening, rest = around(negation, request, "stop")
    if any(token.text in CONDITIONS for token in (*opening, *rest)):
        return "nothing is removed on a condition"
    if _is_excepted(item) and not _between(item, request):
        return "it is not removed, and no other exception is made for it"
    before, after = around(negation, request, *BREAKS - {"or"})
    read: list[Item | Relation] = [*request.items, *request.unwanted, *request.relations]
    understood = {token.end for token in (*request.granted, *request.taste, *(t for r in read for t in r.tokens))}
    unread = [token for token in (*before, *after) if not (is_grammar(token) or token.end in understood)]
    excepted = [word for but in rest if but.text == "but" for word in around(but, request, *BREAKS)[1]]
    has_an_unread_exception = any(not (is_grammar(t) or t.end in understood) for t in excepted)  # "all but one"
    next_verb = next((VERBS.get(token.text + "s" * token.plural) for token in after if token.start > noun.end), None)
    if is_commanded_out(item):
        is_unclear = any(token.role == "or" and token.end <= noun.start for token in after)
    else:
        ending = [token for token in request.tokens if token.role == "stop" and token.start >= noun.end][:1]
        is_about_a_place = any(r.negated and r.subject.tokens is item.tokens for r in request.relations)
        is_unclear = any(token.text == "?" for token in ending) or (item.noun == ANYTHING and not is_about_a_place)
    if (
        is_unclear
        or has_an_unread_exception
        or not is_plainly_unwanted(item, request)
        or any(token.role == "no" or token in after for token in unread)
        or any(token.text in PROPERTIES for token in after)
        or (next_verb and next_verb.form == "s" and next_verb.stem != "be")  # "the bed covers"
    ):
        return "it is not clear that it is to go, so it stays"
    return None


def sets_the_total(item: Item, request: Request) -> bool:
    """As "two chairs" does. "A lamp on one nightstand" and "make one chair red" only pick some out."""
    number = next((token for token in item.tokens if token.role == "number" and token.end), None)
    if not number:
        return True
    before, after = around(number, request, *BREAKS)
    if number.text.startswith(("only", "just")) or any(token.role == "only" for token in before):
        return True
    own = (r for r in request.relations if r.tokens and item in (r.subject, r.other))
    is_placed = any(r.subject is not item or r.other_kind not in KINDS[item.kind].surrounds for r in own)
    is_described = any(token.role not in ("number", "noun") for token in item.tokens)
    return not (is_placed or is_described or any(token.role == "unknown" for token in after))


def type_asked(request: Request, room: Room) -> str | None:
    """As in "make it a nursery". In "a lamp for the bedroom" and "as in a hotel bathroom" a room is only mentioned."""
    names = [token for token in request.rooms if token.role == "room" and _is_what_it_becomes(token, request)]
    return names[-1].value[0] if names and room.room_type not in names[-1].value else None


def _is_what_it_becomes(name: Token, request: Request) -> bool:
    clause, _ = around(name, request, "stop", "while", "comma")
    own = list(takewhile(lambda token: token.role in _BEFORE_A_NAME and token.text not in VERBS, reversed(clause)))
    before = [token.text for token in clause[: len(clause) - len(own)]]
    if any(token.role == "no" for token in clause):
        return False
    changes = any(word in VERBS and VERBS[word].stem in ("change", "switch", "convert", "turn") for word in before)
    if before and (before[-1] in _BECOMING or (changes and before[-1] == "to")):
        return True
    if before[-1:] == ["like a"]:
        return before[-2:-1] in (["would"], ["id"], ["wed"])
    determiner = next((token for token in own if token.role in ("a", "the")), None)
    follows_a_place = bool(before) and clause[len(before) - 1].role in ("relation", "for", "with")
    return not (determiner and determiner.role == "the") and not follows_a_place and before[-1:] != ["to"]
