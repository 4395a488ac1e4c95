"""Furnishing a room from a description of what stands in it."""
