"""What a surface is made of, and the few finishes that a room shares."""

from dataclasses import dataclass, field

from .colours import distance, name_of
from .materials import MATERIALS

# What a scheme holds a finish for, with its label.
SLOTS = {
    "wall": "Walls", "feature": "Feature Wall", "floor": "Floor", "trim": "Trim",
    "wood": "Wood", "second_wood": "Second Wood", "fronts": "Fronts", "tops": "Table Tops", "metal": "Metal",
    "textile": "Textile", "second_textile": "Second Textile", "pale": "Pale Textile",
    "accent": "Accent", "second_accent": "Second Accent", "rug": "Rug", "art": "Art",
    "units": "Kitchen Units", "worktop": "Worktop", "tiles": "Tiles", "wet_floor": "Wet Floor",
}  # fmt: skip
# The parts of a starter piece that take a finish, with their labels.
ROLES = {
    "upholstery": "Upholstery", "cover": "Cover", "body": "Body", "front": "Fronts", "top": "Top", "frame": "Frame",
    "metal": "Metal", "steel": "Steelwork", "wicker": "Weave", "shade": "Shade", "glaze": "Ceramic",
    "accent": "Accent Cloth", "pale": "Pale Cloth", "linen": "Linen", "bright": "Bright Paint", "dark": "Dark Paint",
    "clay": "Pale Paint", "rug": "Rug", "picture": "Picture", "paper": "Paper", "ink": "Black Parts",
    "screen": "Screen", "mirror": "Mirror", "leaf": "Leaves", "sprig": "Sprigs", "bark": "Bark", "soil": "Soil",
    "fruit": "Fruit", "worktop": "Worktop", "tiles": "Tiles", "sanitary": "Sanitary Ware", "glass": "Glass",
    "appliance": "Appliance", "plastic": "White Plastic", "chrome": "Chrome", "brass": "Brass", "board": "Bare Wood",
    "card": "Cardboard", "terracotta": "Terracotta", "leather": "Leather", "plush": "Plush", "crust": "Baking",
    "red": "Red Parts", "yellow": "Yellow Parts", "green": "Green Parts", "blue": "Blue Parts", "pink": "Pink Parts",
    "grey": "Grey Parts", "bottle": "Bottle Glass", "amber": "Amber Glass", "clear": "Clear Glass",
    "printed": "Printed Cloth", "sheer": "Sheers",
}  # fmt: skip
# The slot that each of these roles of a piece tells of, and the slots that only a patterned finish tells of.
SLOT_OF_ROLE = {"top": "wood", "body": "wood", "front": "fronts", "metal": "metal", "accent": "accent", "rug": "rug"}
PATTERNED_SLOTS = ("rug",)
# How a shell is built up. The feature finish is on the first five.
DETAILS = ("feature wall", "wainscot", "shiplap", "slats", "all walls", "mouldings", "beams", "bare ceiling")
MOST_VARIANTS = 10**6


@dataclass(frozen=True)
class Finish:
    material: str
    colour: str
    pattern: str | None = None
    inks: tuple[str, ...] | None = None  # the pattern's colours: dark, main, accent, pale
    variant: int | None = None  # which picture of that pattern
    images: tuple[str, ...] | None = None  # the user's own in its place, one for each frame, by their hashes

    def __str__(self) -> str:
        """Such as "sage velvet" or "walnut"."""
        natural = distance(self.colour, MATERIALS[self.material].colour) < 8
        return self.material if natural else f"{name_of(self.colour)} {self.material}"


Finishes = dict[str, Finish]  # by role or by slot


@dataclass(frozen=True)
class Scheme:
    """Furnishing keeps what a room's scheme has, and draws the rest."""

    finishes: Finishes = field(default_factory=dict)
    style: str | None = None
    details: tuple[str, ...] | None = None
    kept: tuple[str, ...] | None = None  # slots that the user has set. They outlast a new style
