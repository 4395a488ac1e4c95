"""The tables of materials and of patterns. Any of them takes any colour."""

from dataclasses import dataclass

SORTS = ("wood", "flooring", "woven", "stone", "masonry", "metal", "glass", "textile", "paint", "natural")


@dataclass(frozen=True)
class Material:
    sort: str
    colour: str  # where none is asked for
    roughness: float
    names: str = ""  # beside its own
    metallic: float = 0.0
    opacity: float = 1.0
    glow: float = 0.0


MATERIALS = {
    "oak": Material("wood", "#c4a47c", 0.45, "wood, wooden, timber, white oak"),
    "ash": Material("wood", "#d6c5aa", 0.5, "elm"),
    "birch": Material("wood", "#dcc7a2", 0.45, "maple, beech, plywood"),
    "pine": Material("wood", "#cfa872", 0.55, "spruce, fir, cedar, larch"),
    "teak": Material("wood", "#9a683f", 0.42, "acacia, mango wood"),
    "walnut": Material("wood", "#5a3d2b", 0.4),
    "cherrywood": Material("wood", "#8a4a2e", 0.35, "cherry wood"),
    "mahogany": Material("wood", "#55261b", 0.28, "rosewood"),
    "ebony": Material("wood", "#28272a", 0.4, "wenge"),
    "burl": Material("wood", "#a06c38", 0.22, "burl wood, burr, burr walnut"),
    "reclaimed wood": Material("wood", "#857260", 0.75, "barn wood, barnwood, driftwood, weathered wood, rustic wood"),
    "bamboo": Material("wood", "#cdb079", 0.45),
    "floorboards": Material("flooring", "#c2a582", 0.42, "planks, boards, hardwood, laminate"),
    "parquet": Material("flooring", "#b08f6d", 0.42, "herringbone, chevron"),
    "cane": Material("woven", "#cfb083", 0.55, "cane webbing, caned"),
    "rattan": Material("woven", "#c6a372", 0.7, "wicker, woven"),
    "jute": Material("textile", "#bba27a", 0.95, "sisal, seagrass, hessian, burlap, rope"),
    "marble": Material("stone", "#e8e6e1", 0.15, "carrara, calacatta"),
    "travertine": Material("stone", "#d8c9b0", 0.5, "limestone, sandstone"),
    "terrazzo": Material("stone", "#dfdad1", 0.3),
    "granite": Material("stone", "#77767a", 0.3, "basalt, quartz"),
    "concrete": Material("masonry", "#9b9a96", 0.8, "cement, microcement"),
    "brick": Material("masonry", "#96543f", 0.9, "bricks, exposed brick"),
    "stonework": Material("masonry", "#a1988a", 0.9, "fieldstone, flagstone, flagstones"),
    "tiles": Material("masonry", "#e9e8e3", 0.15, "tile, tiled, zellige"),
    "clay tiles": Material("masonry", "#ad6a4a", 0.65, "terracotta tiles, terracotta tile, quarry tiles"),
    "plaster": Material("masonry", "#e0d8ca", 0.92, "limewash, limewashed, stucco, tadelakt, plastered"),
    "brass": Material("metal", "#d6b06a", 0.3, "brushed brass, gilt, gilded", metallic=1),
    "aged brass": Material("metal", "#a0814a", 0.42, "antique brass, bronze", metallic=1),
    "copper": Material("metal", "#d38f6e", 0.3, "rose gold", metallic=1),
    "steel": Material(
        "metal", "#cfd0d2", 0.32, "metal, brushed steel, stainless steel, nickel, aluminium, aluminum", metallic=1
    ),
    "chrome": Material("metal", "#e4e6e8", 0.08, "polished steel", metallic=1),
    "iron": Material("metal", "#232426", 0.45, "black steel, black metal, wrought iron, cast iron", metallic=0.5),
    "rusted iron": Material("metal", "#7d4a2e", 0.8, "rusted steel, rusty metal, corten", metallic=0.3),
    "mirror": Material("metal", "#eef1f2", 0.02, "mirrored", metallic=1),
    "glass": Material("glass", "#dfeaf0", 0.05, "acrylic, perspex, lucite", opacity=0.3),
    "window glass": Material("glass", "#dfeaf0", 0.05, opacity=0.06),
    "cotton": Material("textile", "#f0ede6", 0.92, "fabric, cloth, upholstered"),
    "linen": Material("textile", "#d3c9b6", 0.92),
    "velvet": Material("textile", "#2f5a55", 0.8, "velour, chenille"),
    "boucle": Material("textile", "#e8e2d5", 0.98, "bouclé, teddy, sherpa"),
    "wool": Material("textile", "#a9a49b", 0.97, "woollen, woolen, tweed, felt"),
    "corduroy": Material("textile", "#a8763e", 0.88),
    "sheepskin": Material("textile", "#ece6da", 1.0, "fur, faux fur, shag, shaggy"),
    "silk": Material("textile", "#d9c8a8", 0.38, "satin"),
    "leather": Material("textile", "#85492a", 0.48),
    "suede": Material("textile", "#a07a55", 0.9, "nubuck"),
    "paint": Material("paint", "#efede8", 0.5, "painted, matte, matt"),
    "emulsion": Material("paint", "#e9e4da", 0.9, "wallpaper"),
    "lacquer": Material("paint", "#1c1c1e", 0.12, "lacquered, gloss, glossy, high gloss, plastic, enamel"),
    "ceramic": Material("paint", "#e6e2d8", 0.3, "porcelain, glazed, stoneware"),
    "parchment": Material("natural", "#f8ecd4", 0.9, "paper, rice paper", glow=0.3),
    "leaf": Material("natural", "#3f6b35", 0.4),
}

# A picture is drawn once over its part, from the ground colour and four inks: dark, main, accent and pale.
PICTURES = (
    "hills", "landscape", "shapes", "skyline", "fields", "rainbow", "sunburst", "botanical", "brushstroke", "seascape",
    "grid", "squiggles", "monochrome", "still life", "arches", "pop", "blossom",
    "diamonds", "medallion", "arcs", "worn", "lines", "dots", "kilim", "blocks", "border",
)  # fmt: skip
# A print repeats, with this many metres to a repeat. The further words ask for it too.
PRINTS = {
    "stripes": (0.36, "stripe, striped, stripy, ticking"),
    "checks": (0.2, "check, checked, gingham"),
    "plaid": (0.4, "tartan"),
    "floral": (0.5, "flowery, flowered, chintz"),
    "damask": (0.5, "brocade"),
    "fans": (0.5, "scalloped"),
    "palms": (0.9, "palm print, leafy"),
    "chequer": (0.8, "chequered, checkered, chequerboard, checkerboard"),
    "stars": (0.4, "encaustic"),
    "confetti": (0.6, "polka dot, spotted"),
    "zigzag": (0.4, "zig zag, geometric"),
    "leopard": (0.35, "leopard print, animal print"),
}
PATTERNS = (*PICTURES, *PRINTS)


def _by_name(names: dict[str, str]) -> dict[str, str]:
    return {word: name for name, more in names.items() for word in (name, *filter(None, more.split(", ")))}


MATERIAL_NAMES = _by_name({name: material.names for name, material in MATERIALS.items()})
PRINT_NAMES = _by_name({name: more for name, (_, more) in PRINTS.items()})
