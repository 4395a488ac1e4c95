"""The words that are true of each design in the starter catalogue."""

from ..domain.kinds import CARRIERS, kinds_with
from .starter import Design

# By palette: its main colour, frames and cabinets, table tops, upholstery, and metal.
_PALETTES = {
    "oak": ("beige light pale neutral natural", "oak light pale natural", "", "linen fabric", "black"),
    "walnut": ("brown dark", "walnut brown dark", "", "leather cognac", "brass gold"),
    "royal": ("blue", "blue paint", "white", "fabric", "brass gold"),
    "chalk": ("white cream ivory light pale bright neutral", "white paint light pale", "", "fabric", "nickel silver"),
    "onyx": ("black dark", "black wood dark", "", "leather", "brass gold"),
    "forest": ("green dark", "green paint dark", "oak", "fabric", "brass gold"),
    "blush": ("pink pastel pale light", "pink paint pastel pale light", "", "fabric", "copper"),
    "mustard": ("yellow", "teak", "brown", "fabric", "black"),
    "slate": ("grey neutral", "grey paint", "wood", "fabric", "nickel silver"),
    "teal": ("teal turquoise", "teal turquoise paint", "birch", "fabric", "brass gold"),
    "cherry": ("red", "red wood", "", "fabric striped white", "brass gold"),
    "domino": ("black white", "black paint", "white", "fabric striped", "black"),
}
# By kind and shape, or by kind and family.
_MODELS = {
    "bed": "duvet pillow", "sofa": "cushion upholstered", "armchair": "cushion upholstered", "rug": "patterned",
    "stool": "upholstered", "stool ": "round pouf ottoman footstool footrest", "plant": "potted green",
    "plant fig": "tree ficus", "plant palm": "tree", "wall_art": "framed", "wall_art series": "triptych",
    "mirror": "framed", "mirror tall": "full length", "tv": "black", "other": "wicker", "ceiling_lamp ": "pendant",
    "decor branches": "vase", "decor flowers": "vase bouquet", "decor bowl": "fruit", "decor candles": "candlestick",
    "decor herb": "plant potted small", "decor photo": "frame framed", "decor tray": "teapot",
}  # fmt: skip
_METALWORK = {("ceiling_lamp", "classic"), ("ceiling_lamp", "midcentury"), ("mirror", "classic")}


def words_for(design: Design) -> str:
    kind, (colour, frame, top, upholstery, metal) = design.asset.kind, _PALETTES[design.palette]
    # Only upholstery shows a palette's stripes, and a bed in a loft's style is no loft bed.
    found = [tag for tag in design.asset.tags if not tag.startswith("stripe") and (tag, kind) != ("loft", "bed")]
    found += [_MODELS.get(kind, ""), _MODELS.get(f"{kind} {design.shape}", "")]
    if kind in kinds_with("table", "low_table"):
        found += [frame, top]
    elif kind not in ("tv", "plant", "mirror"):
        found.append(colour)
    if kind in {*CARRIERS, "bed", "chair", "stool", "floor_lamp"} and design.family != "industrial":
        found.append(frame)
    elif kind in CARRIERS:
        found += [frame, "metal"]
    if kind in kinds_with("upholstered", "curtain"):
        found.append(upholstery)
    if (kind, design.family) in _METALWORK and design.shape != "flush":
        found += [metal, "metal", "chandelier" if kind == "ceiling_lamp" else ""]
    return " ".join(found)


def main_colour(design: Design) -> str:
    return _PALETTES[design.palette][0].split()[0]
