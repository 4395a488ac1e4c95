"""Tells what each noun phrase is, and joins it to the preposition or verb that makes a place of it."""

from dataclasses import replace

from ...domain.kinds import CARRIED, CARRIERS, kinds_with
from ...finishes.parts import PARTS
from ...finishes.styles import STYLE_NAMES
from ..lexicon import Lexicon, Token
from ..looks import SURFACES
from ..vocabulary import (
    ABSTRACT,
    ASPECTS,
    LEVELS,
    MEASURES,
    OTHERS,
    OWN_ASPECTS,
    PURPOSES,
    PURSUITS,
    ROOM_WORDS,
    STAND_FOR,
    TASTE,
    UNLIKE,
)
from .chunks import ADJECTIVES, END, SEPARATORS, Chunker, Phrase, looks_plural

NOUN_PHRASES = ("thing", "place", "room", "pronoun", "it", "itself", "aspect", "surface", "quality", "idle")
_TRANSITIVE = ("on", "next to", "near", "facing", "flanking", "around", "in front of")
_FILLED = ("stack", "pile", "drape", "set", "scatter", "strew", "line", "hang")  # with things, which it then holds
# After another noun. A plant stand is no TV stand, and a sushi mat no mouse mat.
_NEEDS_ITS_OWN_NAME = ("stand", "unit", "units", "set", "conditioner", "cleaner", "album", "pad")


def phrases_of(tokens: list[Token], lexicon: Lexicon) -> tuple[list[Phrase], list[Token]]:
    """With the words that ask for nothing."""
    chunker = Chunker(tokens, lexicon)
    phrases = [_told(phrase, lexicon) if phrase.role == "words" else phrase for phrase in chunker.phrases]
    return _with_targets(_with_owners(phrases, chunker.idle), chunker.idle), chunker.idle


def _told(phrase: Phrase, lexicon: Lexicon) -> Phrase:
    words = phrase.tokens
    if not words or words[-1].text in ("one", "ones", *OTHERS):
        return replace(phrase, role="pronoun")
    head, before = words[-1], words[-2] if len(words) > 1 else END
    is_its_own = head.text in OWN_ASPECTS and (phrase.led_by("its") or before.text in LEVELS)
    if head.text in ASPECTS or (head.text in OWN_ASPECTS and phrase.led_by("the")) or is_its_own:
        is_large = before.role == "noun" and (head.text in ASPECTS or not CARRIED.issuperset(before.value))
        if (is_large or before.owns or before.text == "room") and not head.joined:  # "the desk surface"
            owner = _told(replace(phrase, tokens=words[:-1]), lexicon)
            return replace(owner, aspect=Phrase("aspect", [head], ASPECTS.get(head.text, "on")))
        if head.text == "corner" and (before.text in (*PURPOSES, *PURSUITS) or before.text.endswith("ing")):
            return replace(phrase, role="room")  # "a reading corner"
        if head.text in ASPECTS or is_its_own:
            return replace(phrase, role="aspect", value=ASPECTS.get(head.text, "on"))
    if (slot := f"{before.text} {head.text}") in SURFACES or head.text in SURFACES:
        has_a_look = any(word.role == "look" for word in words[:-1])
        if head.role != "place" and head.text != "floor" and (has_a_look or head.role != "noun"):
            return replace(phrase, role="surface")
        if slot in SURFACES:
            phrase = replace(phrase, tokens=[*words[:-2], replace(head, text=slot, start=before.start)])
    if head.role == "place" or head.text in ("floor", "ceiling", "ground", "floors"):
        return replace(phrase, role="place", value=head.value or ("ceiling" if head.text == "ceiling" else "floor"))
    if head.role in ("room", "venue") or head.text in ROOM_WORDS or head.text in PURPOSES:
        return replace(phrase, role="room")
    return as_a_thing(phrase, lexicon)


def as_a_thing(phrase: Phrase, lexicon: Lexicon, surely: bool = False) -> Phrase:
    """Unless it ends in an adjective or an abstract noun, and is not `surely` one."""
    words, is_counted = phrase.tokens, surely or phrase.led_by("a", "number", "another", "several")
    head, before = words[-1], words[-2] if len(words) > 1 else END
    noun = head if head.role == "noun" else lexicon.nouns.get(head.text) if phrase.lead or surely else None
    is_taken_up = head.text in STAND_FOR and phrase.led_by("the")
    if head.text == "light" and (is_counted or before.text == "the" or before.role == "noun"):
        noun = replace(lexicon.nouns["lights"], plural=False)
    elif head.text in ("plush", "plushie") and len(words) > 1 and before.role in ("noun", "unknown"):
        noun = before if before.role == "noun" else lexicon.nouns.get("plush toy")
    elif head.role == "widths" and head.value and phrase.lead:  # "a three-seater", "the double"
        kinds, words = kinds_with("sized_by_seats" if "seat" in head.text else "slept_in"), [*words, head]
        noun = lexicon.nouns[kinds[0]]
    elif before.role == "noun" and ((head.text in MEASURES and not noun) or head.text in ("seat", "unit")):
        return replace(as_a_thing(replace(phrase, tokens=words[:-1]), lexicon), contents=[head])  # "a pen set"
    elif head.text in ABSTRACT and not (surely or (noun and is_counted) or is_taken_up):
        return replace(phrase, role="idle")
    is_an_adjective = head.role in (*ADJECTIVES, "aside") or head.text in TASTE or head.text in STYLE_NAMES
    if is_an_adjective and not noun and not surely:
        return replace(phrase, role="quality")
    is_unlike = noun and not CARRIED.issuperset(noun.value) and any(word.text in UNLIKE for word in words[:-1])
    if (
        not noun
        or is_unlike
        or (head.text in _NEEDS_ITS_OWN_NAME and before.role in ("noun", "unknown") and before.text not in TASTE)
    ):
        noun = Token("noun", head.text.removesuffix("s") if looks_plural(head) else head.text, (), looks_plural(head))
    head = replace(head, role="noun", text=noun.text, value=noun.value, plural=noun.plural and not head.owns)
    return replace(phrase, role="thing", tokens=[*words[:-1], head])


def _with_owners(phrases: list[Phrase], idle: list[Token]) -> list[Phrase]:
    """Joins the two sides of "of"."""
    joined: list[Phrase] = []
    for phrase in reversed(phrases):
        after = joined[-2] if len(joined) > 1 and joined[-1].role == "of" else None
        if (
            after
            and phrase.role in NOUN_PHRASES
            and (after.role in NOUN_PHRASES or (after.role, phrase.role) == ("which", "aspect"))
        ):
            del joined[-2:]
            phrase = _of(phrase, after, idle)
        joined.append(phrase)
    return [phrase for phrase in reversed(joined) if phrase.role != "of"]


def _of(first: Phrase, second: Phrase, idle: list[Token]) -> Phrase:
    is_an_aspect = first.text in OWN_ASPECTS and second.led_by("the", "its")
    if first.role == "aspect" or is_an_aspect:
        return replace(second, aspect=replace(first, role="aspect", value=first.value or "on"))
    if first.role == "pronoun":  # "one of the chairs"
        return replace(second, lead=[*first.lead, *second.lead])
    if second.role == "room" or second.role == "idle":
        idle += second.tokens
        return first
    counts = [next((token for token in each.lead if token.role == "number"), None) for each in (first, second)]
    if counts[0] and counts[1] and f"{first.text.removesuffix('s')}s" in MEASURES:  # "two rows of three chairs"
        idle += [*first.lead, *first.tokens]
        return replace(second, lead=[replace(counts[1], value=counts[0].value * counts[1].value)])
    is_vague = first.text in MEASURES or first.role in ("idle", "quality")
    if is_vague or (
        first.role == "thing" and not first.tokens[-1].value and second.role == "thing" and not second.lead
    ):
        idle += first.tokens[-1:] if is_vague else []
        counted = second.lead or ([] if is_vague and second.tokens and looks_plural(second.tokens[-1]) else first.lead)
        return replace(second, lead=counted, tokens=[*first.tokens[: -1 if is_vague else None], *second.tokens])
    if second.led_by("number") and first.text.endswith("set"):  # "a tea set of six cups"
        idle += first.tokens
        return second
    return replace(first, contents=[*second.tokens, *second.contents])


def _with_targets(phrases: list[Phrase], idle: list[Token]) -> list[Phrase]:
    """A relation takes the noun phrase after it. A verb that is one is followed by it."""
    done: list[Phrase] = []
    at = 0
    while at < len(phrases):
        phrase, at = phrases[at], at + 1
        following = phrases[at] if at < len(phrases) else Phrase("stop")
        if phrase.role == "verb":
            done.append(phrase)
            verb = phrase.value
            if verb.form == "ed" and (following.role == "with" or following.text == "by"):
                if link := _passive(phrase, following):
                    done.append(link)
                    at += 1
                continue
            if verb.sense not in _TRANSITIVE or following.role not in NOUN_PHRASES:
                continue
            phrase = Phrase("relation", phrase.tokens, verb.sense)
        elif phrase.role == "to" and (following.role in ("place", "aspect") or following.aspect):
            phrase = Phrase("relation", phrase.tokens, "next to")
        elif phrase.role == "aspect" or (phrase.aspect and phrase.aspect.text in ("left", "right")):
            aspect = phrase.aspect or phrase
            if not aspect.led_by("its", "the") and aspect.value != "on" and aspect.text != "corner":  # "left of it"
                phrase, following, at = Phrase("relation", [], "next to"), phrase, at - 1
        if phrase.aspect and phrase.aspect.led_by("each") and phrase.aspect.value in ("next to", "flanking"):
            phrase, following, at = Phrase("relation", [], "next to"), phrase, at - 1  # "one either side of the bed"
        if phrase.role == "relation" and following.role == "which":  # "on which stands a lamp"
            done.append(following)
            phrase, at = _aimed(phrase, replace(following, role="it", value=1)), at + 1
        elif phrase.role == "relation" and _is_its_target(phrase, following, phrases[at + 1 : at + 2], done):
            phrase, at = _aimed(phrase, following), at + 1
        if phrase.role != "adverb" or phrase.text in ("away", "around", "round"):
            done.append(phrase)
    return done


def _passive(verb: Phrase, link: Phrase) -> Phrase | None:
    """What follows "topped with" or "flanked by" stands so to the subject."""
    tokens, sense = [*verb.tokens, *link.tokens], verb.value.sense
    if link.role == "with" and (sense in ("on", "hold") or verb.value.stem in _FILLED):
        return Phrase("holding", tokens, "on")
    if sense in _TRANSITIVE:
        return Phrase("holding", tokens, sense)
    if link.role == "with" or sense in ("have", "hold", "idle") or verb.value.stem in ("center", "separate"):
        return Phrase("with", tokens)
    return None  # "placed by the window"


def _is_its_target(relation: Phrase, following: Phrase, rest: list[Phrase], done: list[Phrase]) -> bool:
    """In "nearby a lamp stands" the lamp is the subject."""
    if following.role not in NOUN_PHRASES:
        return False
    stands_alone = relation.text in ("nearby", "overhead", "across the room", "close by", "close at hand")
    opens = not done or done[-1].role in SEPARATORS
    may_stand_alone = relation.text in ("above", "below", "opposite", "adjacent", "underneath", "inside")
    is_a_subject = opens and following.led_by("a", "number") and bool(rest) and rest[0].is_finite
    return not (stands_alone and following.led_by("a", "number")) and not (may_stand_alone and is_a_subject)


def _aimed(relation: Phrase, target: Phrase) -> Phrase:
    """With the meaning that an aspect gives it: "at" and "the foot of the bed" are "in front of" and the bed."""
    aspect = target if target.role == "aspect" else target.aspect
    if not aspect:
        return replace(relation, target=target)
    owner, words = None if aspect is target else target, aspect.value
    tokens = [*relation.tokens, *aspect.lead, *(word for word in aspect.tokens if word.role != "look")]
    if aspect.led_by("its"):
        owner = Phrase("it")
    if words in ("middle", "corner"):
        if owner and owner.role in ("thing", "it", "pronoun"):
            return Phrase("relation", tokens, "on", aspect=aspect, target=owner)
        if not owner or owner.role != "place" or owner.value == "floor":
            place = Phrase("place", [*aspect.tokens, *(owner.tokens if owner else ())], words, aspect.lead)
            return replace(relation, target=place)
        return replace(relation, tokens=tokens, target=owner)
    if owner and owner.role == "room":  # "on the other side of the room"
        words = "across from" if aspect.says(*OTHERS, "opposite", "far") else "next to"
        wall = None if words == "across from" else Phrase("place", aspect.tokens, "wall")
        return Phrase("relation", [*tokens, *owner.tokens], words, target=wall)
    if words in ("next to", "flanking"):
        side = next((f"{side} of" for side in ("left", "right") if aspect.says(side)), None)
        words = side or ("flanking" if aspect.led_by("each") else words)
        tokens = [*relation.tokens, *aspect.lead, *aspect.tokens]
    if aspect.text in ("head", "arm", "backrest") and relation.text == "on":
        words = "on"
    if aspect.text == "bottom" and owner and owner.role == "thing" and CARRIERS.issuperset(owner.tokens[-1].value):
        words = "on"
    if relation.value in ("opposite", "across from", "facing") or (
        words == "on" and relation.value in ("under", "above")
    ):
        words = relation.value
    return Phrase("relation", tokens, words, aspect=aspect, target=owner)


def is_a_part(phrase: Phrase) -> bool:
    """After "with": "brass handles" or "a built-in screen"."""
    head = phrase.tokens[-1] if phrase.tokens else END
    is_named_so = head.text in PARTS or f"{head.text}s" in PARTS or phrase.role in ("aspect", "place")
    return is_named_so or phrase.says("integrated", "built")
