"""The words that are true of each shape in the starter catalogue."""

from .starter import Design

# By kind and shape, or by kind and family.
_MODELS = {
    "bed": "duvet pillow", "sofa": "cushion upholstered", "armchair": "cushion upholstered", "rug": "patterned",
    "stool": "upholstered", "stool ": "round pouf ottoman footstool footrest", "plant": "potted green",
    "plant fig": "tree ficus", "plant palm": "tree", "wall_art": "framed", "wall_art series": "triptych",
    "mirror": "framed", "mirror tall": "full length", "tv": "black", "other": "wicker", "ceiling_lamp ": "pendant",
    "decor branches": "vase", "decor flowers": "vase bouquet", "decor bowl": "fruit", "decor candles": "candlestick",
    "decor herb": "plant potted small", "decor photo": "frame framed", "decor tray": "teapot",
}  # fmt: skip
_CHANDELIERS = ("classic", "midcentury", "deco", "farmhouse")


def words_for(design: Design) -> str:
    kind = design.asset.kind
    # Only upholstery shows a palette's stripes, and a bed in a loft's style is no loft bed.
    found = [tag for tag in design.asset.tags if not tag.startswith("stripe") and (tag, kind) != ("loft", "bed")]
    found += [_MODELS.get(kind, ""), _MODELS.get(f"{kind} {design.shape}", "")]
    if "pendant" in found and design.family in _CHANDELIERS:
        found.append("chandelier")
    return " ".join(found)
