"""Kitchens, alone and in an open plan."""

from ..recipe import Recipe

RECIPES: dict[str, Recipe] = {}
