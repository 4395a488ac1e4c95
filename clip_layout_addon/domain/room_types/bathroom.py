"""Bathrooms, and the rooms that are walked through."""

from .kitchen import KITCHEN_UNITS
from .row import LEAST_HABITABLE, RoomType, Sign

_SANITARY = ("toilet", "bathtub", "shower cabin", "bathroom vanity with a sink")

TYPES = {
    "bathroom": RoomType(
        "Bathroom", 0,
        r"(?:master|guest)?bath(?: ?room)?|w ?c|toilet\w*|shower(?:room)?|en ?suite|rest ?room|wash ?room|"
        r"powder ?room|water closet|lavatory|bad(?:ezimmer)?|bain|bano|bagno",
        signs=(
            Sign(0, _SANITARY, unless=("bed", "sofa"), area=(0, 16)),
            Sign(0, ("washbasin",), unless=KITCHEN_UNITS, area=(0, LEAST_HABITABLE)),
        ),
        roles=("cell",),
    ),
    "corridor": RoomType(
        "Corridor", 7, r"corridor|hallway|passage|landing|couloir|flur|pasillo|corridoio", roles=("passage",),
    ),
    "hall": RoomType(
        "Hall", 8, r"hall|foyer|entr(?:y|yway|ance|ee)|lobby|vestibule|diele",
        signs=(Sign(6, ("stair",), area=(0, 16)),), roles=("junction",),
    ),
}  # fmt: skip
