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
    sheen: float = 0.0  # of a pile, which lights up where it turns away
    lustre: float = 0.0  # how far its highlights take its own hue
    texture: str = ""  # of data/textures
    size: tuple[float, float] = (1.0, 1.0)  # the metres that the texture covers, along its grain and across it
    inlays: tuple[str, ...] = ()  # of its mortar, veins or chips. The one that stands out most is taken


BOARDS = (2.4, 1.2)
MORTAR = ("#ab9882",)

# fmt: off
MATERIALS = {
    "oak": Material("wood", "#c4a47c", 0.45, "wood, wooden, timber, white oak", texture="oak", size=BOARDS),
    "ash": Material("wood", "#d6c5aa", 0.5, "elm, light wood, pale wood, blond wood", texture="ash", size=BOARDS),
    "birch": Material("wood", "#dcc7a2", 0.45, "maple, beech, plywood", texture="birch", size=BOARDS),
    "pine": Material("wood", "#cfa872", 0.55, "spruce, fir, cedar, larch", texture="pine", size=BOARDS),
    "teak": Material("wood", "#9a683f", 0.42, "acacia, mango wood", texture="teak", size=BOARDS),
    "walnut": Material("wood", "#5a3d2b", 0.4, "dark wood", texture="walnut", size=BOARDS),
    "cherrywood": Material("wood", "#8a4a2e", 0.35, "cherry wood", texture="cherrywood", size=BOARDS),
    "mahogany": Material("wood", "#55261b", 0.28, "rosewood", texture="mahogany", size=BOARDS),
    "ebony": Material("wood", "#28272a", 0.4, "wenge, black wood", texture="ebony", size=BOARDS),
    "burl": Material("wood", "#a06c38", 0.22, "burl wood, burr, burr walnut", texture="burl", size=(0.8, 0.8)),
    "reclaimed wood": Material("wood", "#857260", 0.75, "barn wood, barnwood, driftwood, weathered wood, rustic wood",
        texture="reclaimed", size=BOARDS),
    "bamboo": Material("wood", "#cdb079", 0.45, texture="bamboo", size=(1.2, 0.8)),
    "floorboards": Material("flooring", "#c2a582", 0.42, "planks, boards, hardwood, laminate",
        texture="floorboards", size=(4.48, 4.48)),
    "parquet": Material("flooring", "#b08f6d", 0.42, "herringbone, chevron", texture="parquet", size=(3.45, 3.45)),
    "cane": Material("woven", "#cfb083", 0.55, "cane webbing, caned", texture="cane", size=(0.192, 0.192)),
    "rattan": Material("woven", "#c6a372", 0.7, "wicker, woven", texture="rattan", size=(0.384, 0.336)),
    "jute": Material("textile", "#bba27a", 0.95, "sisal, seagrass, hessian, burlap, rope",
        texture="jute", size=(0.36, 0.36)),
    "marble": Material("stone", "#e8e6e1", 0.15, "carrara, calacatta",
        texture="marble", size=(3.2, 3.2), inlays=("#626166", "#e6e3da")),
    "travertine": Material("stone", "#d8c9b0", 0.5, "stone, limestone, sandstone",
        texture="travertine", size=(2.0, 1.6)),
    "terrazzo": Material("stone", "#dfdad1", 0.3, texture="terrazzo", size=(1.7, 1.7), inlays=("#b4b0a8",)),
    "granite": Material("stone", "#77767a", 0.3, "basalt, quartz", texture="granite", size=(0.6, 0.6)),
    "concrete": Material("masonry", "#9b9a96", 0.8, "cement, microcement", texture="concrete", size=(3.0, 3.0)),
    "brick": Material("masonry", "#965f4b", 0.9, "bricks, exposed brick",
        texture="brick", size=(3.6, 2.4), inlays=MORTAR),
    "stonework": Material("masonry", "#a1988a", 0.9, "fieldstone, flagstone, flagstones",
        texture="stonework", size=(3.6, 2.4), inlays=("#968f83",)),
    "tiles": Material("masonry", "#e9e8e3", 0.15, "tile, tiled, zellige",
        texture="tiles", size=(2.0, 2.0), inlays=("#bdb9b0",)),
    "clay tiles": Material("masonry", "#ad6a4a", 0.65, "terracotta tiles, terracotta tile, quarry tiles",
        texture="clay_tiles", size=(2.8, 2.8), inlays=MORTAR),
    "plaster": Material("masonry", "#e0d8ca", 0.92, "limewash, limewashed, stucco, tadelakt, plastered",
        texture="plaster", size=(3.2, 3.2)),
    "brass": Material("metal", "#cdb482", 0.3, "brushed brass, gilt, gilded", metallic=1,
        texture="brushed", size=(0.5, 0.3)),
    "aged brass": Material("metal", "#a0814a", 0.42, "antique brass, bronze", metallic=1,
        texture="patina", size=(0.6, 0.6)),
    "copper": Material("metal", "#d38f6e", 0.3, "rose gold", metallic=1, texture="brushed", size=(0.5, 0.3)),
    "steel": Material("metal", "#cfd0d2", 0.32, "metal, brushed steel, stainless steel, nickel, aluminium, aluminum",
        metallic=1, texture="brushed", size=(0.5, 0.3)),
    "chrome": Material("metal", "#e4e6e8", 0.08, "polished steel", metallic=1),
    "iron": Material("metal", "#232426", 0.45, "black steel, black metal, wrought iron, cast iron", metallic=0.5,
        texture="cast", size=(0.3, 0.3)),
    "rusted iron": Material("metal", "#7d4a2e", 0.8, "rusted steel, rusty metal, corten", metallic=0.3,
        texture="rust", size=(1.2, 1.2)),
    "mirror": Material("metal", "#eef1f2", 0.02, "mirrored", metallic=1),
    "glass": Material("glass", "#dfeaf0", 0.05, "acrylic, perspex, lucite", metallic=0.6, opacity=0.3),
    "window glass": Material("glass", "#dfeaf0", 0.05, opacity=0.06),
    "cotton": Material("textile", "#f0ede6", 0.92, "fabric, cloth, upholstered", texture="cotton", size=(0.25, 0.25)),
    "linen": Material("textile", "#d3c9b6", 0.92, texture="linen", size=(0.5, 0.5)),
    "voile": Material("textile", "#f6f4ef", 0.95, "muslin, gauze", opacity=0.55),
    "velvet": Material("textile", "#2f5a55", 0.97, "velour, chenille", texture="nap", size=(1.0, 1.0), sheen=1),
    "boucle": Material("textile", "#e8e2d5", 0.98, "bouclé, teddy, sherpa", texture="boucle", size=(0.3, 0.3)),
    "wool": Material("textile", "#a9a49b", 0.97, "woollen, woolen, tweed, felt", texture="wool", size=(0.3, 0.3)),
    "tufted wool": Material("textile", "#cfc9bd", 1.0, texture="pile", size=(0.4, 0.4), sheen=0.15),
    "corduroy": Material("textile", "#a8763e", 0.88, texture="corduroy", size=(0.256, 0.3), sheen=0.4),
    "sheepskin": Material("textile", "#ece6da", 1.0, "fur, faux fur, shag, shaggy",
        texture="sheepskin", size=(0.5, 0.5)),
    "silk": Material("textile", "#d9c8a8", 0.42, "satin", texture="silk", size=(0.6, 0.5), metallic=0.5, lustre=0.9),
    "leather": Material("textile", "#85492a", 0.48, texture="leather", size=(0.7, 0.7), lustre=0.5),
    "suede": Material("textile", "#a07a55", 0.9, "nubuck", texture="nap", size=(0.9, 0.7), sheen=0.3),
    "paint": Material("paint", "#efede8", 0.5, "painted, matte, matt"),
    "emulsion": Material("paint", "#e9e4da", 0.9, "wallpaper"),
    "lacquer": Material("paint", "#1c1c1e", 0.12, "lacquered, gloss, glossy, high gloss, plastic, enamel"),
    "ceramic": Material("paint", "#e6e2d8", 0.3, "porcelain, glazed, stoneware"),
    "parchment": Material("natural", "#f8ecd4", 0.9, "paper, rice paper", glow=0.3),
    "leaf": Material("natural", "#4d6d36", 0.52, lustre=0.5, texture="patina", size=(0.45, 0.45)),
}
# fmt: on

# A picture is drawn once over its part, from the ground colour and four inks: dark, main, accent and pale.
PICTURES = (
    "hills", "landscape", "shapes", "skyline", "fields", "rainbow", "sunburst", "botanical", "brushstroke", "seascape",
    "grid", "squiggles", "monochrome", "still life", "arches", "pop", "blossom",
    "photograph", "portrait", "line drawing", "cut paper", "poster", "map",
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
