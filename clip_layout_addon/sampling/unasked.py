"""What the network may put into a type of room unasked."""

from functools import cache

from ..domain.asset import Asset
from ..domain.kinds import KINDS, kinds_with
from ..library.shapes import shape_of
from ..library.starter import MODELS, belongs
from ..rules.runs import is_module
from .candidate import Candidate


def is_welcome(asset: Asset, room_type: str) -> bool:
    return belongs(asset.id, room_type) and not is_module(asset)


@cache
def _kinds_in(room_type: str) -> frozenset[str]:
    """As the starter's shapes say, whichever library has them."""
    shapes = ((model, shape_of(model.kind, shape)) for model, shape in MODELS.items() if not is_module(model))
    return frozenset(model.kind for model, shape in shapes if shape.belongs(room_type))


def unasked_kinds(candidate: Candidate) -> set[str]:
    """The user's own rooms and chosen assets know better. Runs and their modules come by a plan of their own."""
    chosen = {asset.kind for asset in candidate.library.wanted if asset.kind not in kinds_with("sanitary", "unit")}
    kinds = set(KINDS) if candidate.is_taught else chosen | _kinds_in(candidate.room_type)
    return kinds.difference(kinds_with("run", "fitted"))
