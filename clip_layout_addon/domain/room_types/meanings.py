"""What a type of room implies, beyond its row."""

FOR_TWO, LEAST_FOR_TWO = "a double bed", 8.0  # the description of a home's largest bedroom, from this many m²
# Kinds whose name means another kind there.
MEANT_IN = {"bathroom": {"sink": "basin"}, "kitchen": {"basin": "sink"}}
