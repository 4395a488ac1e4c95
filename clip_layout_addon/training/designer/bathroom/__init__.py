"""Bathrooms, halls and corridors."""

from ..recipe import Recipe
from . import fixtures, halls, linen, plans

RECIPES = {
    "bathroom": Recipe(36, (1.1, 3.6, 9.5), fixtures.sanitary, linen.further_pieces, linen.finish, plans.bathroom_plan),
    "hall": Recipe(12, (1.2, 4, 14), halls.hall, halls.further_pieces, halls.finish, plans.hall_plan),
    "corridor": Recipe(10, (1.5, 4.5, 13), halls.corridor, halls.further_pieces, halls.finish, plans.corridor_plan),
}
