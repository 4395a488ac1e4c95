"""Kinds whose name means another kind in some type of room."""

MEANT_IN = {"bathroom": {"sink": "basin"}, "kitchen": {"basin": "sink"}}
