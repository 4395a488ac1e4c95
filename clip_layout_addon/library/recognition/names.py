"""What names, tags and folders say about a model."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...domain.names import SYNONYMS, words
from .things import FILED_UNDER, KIND_OF, LEARNT_AS, THINGS

NAMED, TAGGED, FILED, ELSEWHERE = 11.0, 2.5, 3.0, 5.0  # in nats, against CLIP's and the shape's
_MISLEADING = {"art"}  # as in "Armchair, art deco"
_HEADINGS = (
    "fbx obj gltf glb usd usdz usda blend blender model mesh asset source export format file unity unreal furniture "
    "living room bedroom dining office study kitchen bathroom storage seating lighting prop misc other and exterior"
)


def _phrases() -> dict[tuple[str, ...], dict[int, float]]:
    """A plain "table" is first of all what has that caption, and less so the other tables."""
    owners = {caption: thing.kind for thing in THINGS for caption in thing.captions}
    phrases: dict[tuple[str, ...], dict[int, float]] = defaultdict(dict)
    for row, thing in enumerate(THINGS):
        for name in thing.names:
            phrases[tuple(words(name))][row] = 1.0 if owners.get(name, thing.kind) == thing.kind else 0.72
    for noun, kind in SYNONYMS.items():  # those that no thing claims go to the first of their kind
        if noun not in _MISLEADING and kind in KIND_OF:
            phrases.setdefault(tuple(words(noun)), {list(KIND_OF).index(kind): 1.0})
    return dict(phrases)


_PHRASES = _phrases()
_COMPOUNDS = {"".join(phrase): phrase for phrase in _PHRASES if len(phrase) > 1}
_VOCABULARY = {word for phrase in _PHRASES for word in phrase}


def _spelt_out(text: str) -> list[str]:
    """Words that run together, as in "coffeetable" or "oakchair", are taken apart."""
    spelt: list[str] = []
    for word in words(text):
        if word in _VOCABULARY:
            spelt.append(word)
        else:
            ending = next((word[n:] for n in range(3, len(word) - 3) if (word[n:],) in _PHRASES), word)
            spelt += _COMPOUNDS.get(word, [ending])
    return spelt


@lru_cache(maxsize=4096)
def _match(text: str) -> np.ndarray:
    """For each thing, from 0 to 1: how well the text names it. Word order is free, as in "lamp_table"."""
    said = _spelt_out(re.split(r"(?i)(?<![a-z])(?:with|for|on)(?![a-z])", text)[0]) or _spelt_out(text)
    present = set(said)
    found = [phrase for phrase in _PHRASES if present.issuperset(phrase)]
    scores = np.zeros(len(THINGS))
    for phrase in found:
        rivals = [other for other in found if set(other) > set(phrase)]
        in_order = " ".join(phrase) in " ".join(said)
        last = max(said.index(word) for word in phrase) == max(said.index(word) for other in found for word in other)
        score = (1 if last else 0.7) * (1 if in_order else 0.9) * (0.35 if rivals else 1)
        rows = list(_PHRASES[phrase])
        scores[rows] = np.maximum(scores[rows], score * np.array(list(_PHRASES[phrase].values())))
    return scores


def name_evidence(name: str, tags: Sequence[str], places: Sequence[str], catalogued: bool) -> np.ndarray:
    """Log-odds for each thing. In a catalogue, a name that is no word for furniture counts against furniture."""
    nothing = np.zeros(len(THINGS))
    evidence = NAMED * _match(name)
    if catalogued and not evidence[LEARNT_AS != ""].any():
        evidence = evidence + TAGGED * (LEARNT_AS == "")
    evidence = evidence + TAGGED * np.max([nothing, *map(_match, tags)], axis=0)
    evidence = evidence + FILED * np.max([nothing, *(_match(place) for place in places if is_heading(place))], axis=0)
    headings = words(" ".join(filter(is_heading, places)))
    return evidence + ELSEWHERE * next((there for name, there in FILED_UNDER.items() if name in headings), nothing)


def kinds_named(name: str, places: Sequence[str]) -> set[str]:
    scores = NAMED * _match(name) + sum(_match(place) for place in places)
    return set(KIND_OF[scores == scores.max()]) if scores.any() else set()


def is_heading(folder: str) -> bool:
    """True for a name like "Beds", "Living Room" or "FBX"."""
    said = _spelt_out(folder)
    return bool(said) and all(word in _VOCABULARY or word in words(_HEADINGS) for word in said)


def _rows(*captions: str) -> list[int]:
    return [row for row, thing in enumerate(THINGS) if thing.captions[0] in captions]


_OPENINGS = _rows("door", "garage door", "window")
_BUILT, _PRIMITIVES = _rows("column", "staircase", "road marking"), _rows("abstract shape")


def object_evidence(name: str) -> np.ndarray:
    """For an object in a scene. "Cube" says nothing, and "Cabinet, double door" is a cabinet."""
    evidence = NAMED * _match(name)
    evidence[_PRIMITIVES + _OPENINGS * names_furniture(name)] = 0
    return evidence


def names_furniture(name: str) -> bool:
    """True for "Wall shelf" and "Window seat", which are no wall and no window."""
    if re.search(r"(?i)ifc(?:wall|door|window|column)", name) or words(name)[-1:] == ["wall"]:
        return False
    others = _BUILT + _PRIMITIVES + _OPENINGS
    return bool(np.delete(_match(name), others).any() or "IfcFurni" in name)
