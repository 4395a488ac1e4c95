"""Bathrooms, halls and corridors."""

from ..recipe import Recipe

RECIPES: dict[str, Recipe] = {}
