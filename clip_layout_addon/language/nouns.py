"""Every noun that a wish can use, with the kinds that it can mean: from the table of kinds and the assets' names."""

from collections.abc import Iterable
from functools import cache, lru_cache

from ..domain.asset import Asset
from ..domain.kinds import CARRIED, kinds_with
from ..domain.names import NAMES_A_KIND, NOUNS_IN_A_SENTENCE, words
from ..library.shapes import shape_of
from ..library.starter import DESIGNS, MODELS
from ..library.things import THINGS
from ..library.things.row import Thing

Nouns = dict[str, tuple[str, ...]]
IS_NOT, ENDS_SO, ALSO_CALLED, A_SORT_OF_IT, LABELLED = range(5)  # how well a noun names an asset
LONGEST_NAME = 4  # words


def spelt(name: str) -> str:
    return " ".join(name.casefold().replace("-", " ").replace("'", "").split())


def plurals(noun: str) -> list[str]:
    head, of, rest = noun.partition(" of ")
    stems = [f"{head}s", f"{head}es"][: 1 + head.endswith(("s", "x", "z", "h", "o"))]
    for ending, plural in (("y", "ies"), ("fe", "ves"), ("f", "ves"), ("us", "i"), ("ouse", "ice")):
        if head.endswith(ending):
            stems.append(head.removesuffix(ending) + plural)
    return [stem + of + rest for stem in stems]


def head_of(noun: str) -> str:
    """A "vase of flowers" is a vase."""
    return noun.partition(" of ")[0].rpartition(" ")[2]


@cache
def _names_of(label: str) -> tuple[str, ...]:
    others = THINGS[label].names.split(",") if label in THINGS else []
    return tuple(filter(None, map(spelt, [label, *others])))


def names_of(asset: Asset) -> tuple[str, ...]:
    """Its label first."""
    if asset.id in DESIGNS:
        return _names_of(DESIGNS[asset.id].about.label)
    return tuple(" ".join(words(name)) for name in (asset.name, *asset.tags))


@lru_cache(maxsize=65536)
def _naming(noun: str, names: tuple[str, ...]) -> int:
    if names[0] == noun:
        return LABELLED
    if noun in names and names[0].endswith(head_of(noun)) and head_of(names[0]) == head_of(noun):  # no bowl of fruit
        return A_SORT_OF_IT
    if noun in names or not {*plurals(noun)}.isdisjoint(names):
        return ALSO_CALLED
    return ENDS_SO if any(f" {name.partition(' of ')[0]}".endswith(f" {noun}") for name in names) else IS_NOT


def naming(noun: str, asset: Asset) -> int:
    return _naming(noun, names_of(asset))


def _starter_nouns() -> Nouns:
    """A kind's own name means only that kind. For any other noun, a thing of that very label comes first."""
    shapes = {spelt(shape_of(model.kind, shape).label): model.kind for model, shape in MODELS.items()}
    labels = {label: kind for label, kind in shapes.items() if kind not in kinds_with("run")}
    labels |= {spelt(label): thing.kind for label, thing in THINGS.items()}
    large_first = sorted(THINGS, key=lambda label: THINGS[label].kind in CARRIED)
    names = [(name, THINGS[label].kind) for label in large_first for name in _names_of(label)]
    of_kinds = [(noun, kind) for noun, kinds in NOUNS_IN_A_SENTENCE.items() for kind in kinds]
    # A "floor wine rack" is a wine rack. One word alone says too little, unless it is a noun already.
    ends = [(" ".join(name.split()[-n:]), kind) for name, kind in names if " of " not in name for n in (2, 1)]
    ends = [(end, kind) for end, kind in ends if head_of(end) != end or end in NOUNS_IN_A_SENTENCE]
    nouns: Nouns = {}
    for noun, kind in (*labels.items(), *of_kinds, *names, *ends):
        if kind not in nouns.get(noun, ()) and noun.split()[0] not in ("a", "and", "on", "up", "between"):
            nouns[noun] = (*nouns.get(noun, ()), kind)
    return nouns | {noun: NOUNS_IN_A_SENTENCE[noun] for noun in NAMES_A_KIND if noun not in THINGS}


STARTER_NOUNS = _starter_nouns()
LABELS = frozenset(map(spelt, THINGS))


def nouns_in(assets: Iterable[Asset]) -> Nouns:
    """Those of a user's assets: each name as a whole, and each word of it."""
    nouns: Nouns = {}
    for asset in (asset for asset in assets if asset.id not in DESIGNS):
        said = [word for word in words(asset.name) if len(word) > 2]
        for noun in [*said, " ".join(said)] if 1 < len(said) <= LONGEST_NAME else said:
            if asset.kind not in nouns.get(noun, ()):
                nouns[noun] = (*nouns.get(noun, ()), asset.kind)
    return nouns


@lru_cache(maxsize=4096)
def comes_with(noun: str, contents: str) -> bool:
    """Whether some thing of that name has them in its own, as a "vase of tulips" has."""
    names = (name for own in map(_names_of, THINGS) if _naming(noun, own) for name in own)
    return any(head_of(contents) in name for name in names)


@lru_cache(maxsize=4096)
def things_called(noun: str) -> list[Thing]:
    return [thing for label, thing in THINGS.items() if _naming(noun, _names_of(label))]
