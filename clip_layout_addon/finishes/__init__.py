"""Schemes, and the finishes that they give to pieces. Blender reads them too, so they need no torch."""
