"""The starter's models by kind, shape and name. Those of one shape differ only in size, and CLIP is shown the first."""

from ...domain.room import Vector
from . import bathroom, kitchen, living, shelving

Shapes = dict[str, dict[str, dict[str, Vector]]]
# A corpus stores a model's number, so a new one goes at the end.
TABLES: tuple[Shapes, ...] = (living.SHAPES, living.FURTHER_SHAPES, kitchen.SHAPES, bathroom.SHAPES, shelving.SHAPES)
