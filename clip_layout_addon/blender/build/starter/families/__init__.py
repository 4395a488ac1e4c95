"""A design family is a set of parts that all of its furniture shares."""

from .children import Children
from .classic import Classic
from .family import Family
from .industrial import Industrial
from .midcentury import Midcentury
from .minimal import Minimal
from .nordic import Nordic

FAMILIES: dict[str, Family] = {
    family.__name__.lower(): family() for family in (Nordic, Classic, Midcentury, Industrial, Minimal, Children)
}
