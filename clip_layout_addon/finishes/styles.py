"""The table of styles: which families of shapes each takes, and what its schemes are drawn from.

A slot lists its options with commas. An option is a colour, a material and a pattern, of which any may be left out.
"Accent" and "second" stand for the scheme's two accents, and "same" for its first wood.
"""

from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Style:
    families: str  # its own, then the kindred ones from which an armchair or a lamp may come
    names: str  # beside its own
    about: str  # what CLIP compares other words and pictures with
    accents: str  # pairs of colours
    usual: float = 0.0  # how often it is drawn when none is asked for
    _: KW_ONLY
    units: str
    worktop: str
    tiles: str
    wet_floor: str
    wall: str = "#e6e4e0, #e3e0db, #e4e3e0"
    feature: str = "#c9c8c2, #c4c8c1, #c3c7ca, #cfcac3"
    details: str = "feature wall, "
    floor: str = "#c6bdb1 floorboards, #8f867c floorboards, #bfb5a8 parquet"
    trim: str = "#f4f3f0"
    wood: str = "oak, ash"
    second_wood: str = "walnut, ebony"
    fronts: str = "same"
    tops: str = "same"
    metal: str = "iron"
    textile: str = "#b9b5ad linen, #8e8d8a wool, #d5d0c6 boucle"
    second_textile: str = "cognac leather, #d9d4ca boucle, dusty second wool"
    pale: str = "#e4e1da, #dcd9d2"
    accent: str = "accent linen"
    rug: str = "#dedad2 diamonds, #d2cfc8 lines"
    art: str = "hills, fields, arches"
    bold: bool = False  # its rugs take the accents at full strength

    @property
    def family(self) -> str:
        return self.families.split()[0]


# What hangs beside a style's own art, by its family. The variants of each are unlike one another.
MOTIFS_OF = {
    family: motifs.split(", ")
    for family, motifs in {
        "nordic": "photograph, line drawing, poster, botanical, map, cut paper, hills",
        "japandi": "photograph, line drawing, blossom, botanical, landscape",
        "minimal": "photograph, line drawing, map, poster, shapes, cut paper",
        "midcentury": "poster, cut paper, shapes, grid, photograph, line drawing, map",
        "classic": "landscape, botanical, map, photograph, line drawing, blossom",
        "farmhouse": "botanical, landscape, photograph, map, line drawing, blossom",
        "industrial": "photograph, map, poster, skyline, grid, line drawing",
        "rattan": "line drawing, botanical, cut paper, photograph, hills, poster",
        "deco": "poster, line drawing, skyline, photograph, blossom, map",
        "postmodern": "cut paper, line drawing, poster, shapes, photograph",
        "brutalist": "photograph, map, grid, poster, line drawing",
        "children": "cut paper, poster, hills, map, shapes, squiggles",
    }.items()
}
# On a cushion or two, by the style's own family.
PRINTS_OF = {
    "nordic": "checks", "japandi": "stripes", "minimal": "stripes", "midcentury": "zigzag", "classic": "damask",
    "farmhouse": "plaid", "industrial": "plaid", "rattan": "zigzag", "deco": "fans", "postmodern": "checks",
    "brutalist": "stripes", "children": "confetti",
}  # fmt: skip

# fmt: off
STYLES = {
    "scandinavian": Style(
        "nordic japandi midcentury rattan", "scandi, nordic, hygge, danish, swedish, airy, cosy, cozy",
        "bright white room, pale wood, grey wool, simple and cosy",
        "sage + ochre, dusty blue + terracotta, terracotta + eucalyptus, mustard + slate grey, forest + dusty pink", 3,
        floor="#d6cfc4 floorboards, #cbc3b7 floorboards", wood="#c9b79c ash, #c0a888 oak, #d2c2a8 birch",
        fronts="white, same, #b9bfb4", second_wood="ebony, white paint", tops="same, white paint",
        textile="#a9a9a7 wool, #e6e3dc linen, #d4cfc6 linen, dusty second wool", art="hills, botanical, poster",
        details="feature wall, wainscot, mouldings + feature wall, wainscot",
        units="#e9e8e3, #b4bcb0, same", worktop="#cdb896 oak, #dcdad5 terrazzo, #4a4a4c granite",
        tiles="tiles, #c9d1cb tiles, #c6ced3 tiles", wet_floor="#b9b8b4 concrete, #d6d3cd terrazzo",
    ),
    "japandi": Style(
        "japandi nordic minimal", "japanese scandinavian, calm, serene, neutral",
        "calm low wooden furniture, slats, paper lanterns, oatmeal linen",
        "olive + clay, rust + smoky green, indigo + tobacco, moss + terracotta", 2,
        wall="#e6e3dc plaster, #e9e6e0", feature="#b9a78e ash", details="slats", wood="#bfa98a oak, #c8b89f ash",
        second_wood="ebony, walnut", tops="same, travertine", textile="#d9d4c9 linen, #dedad1 boucle",
        second_textile="#6f6d68 wool, #c9c2b4 linen", rug="#cfc9bd lines", art="brushstroke",
        units="same, #cfc8ba", worktop="#dcd5c8 travertine, #45433f granite",
        tiles="#d9d2c4 tiles, #b5b8a6 tiles, #cfc6b6 travertine", wet_floor="#c4bcae travertine, #8d8a84 concrete",
    ),
    "minimalist": Style(
        "minimal japandi", "minimal, minimalism, simple, clean, uncluttered",
        "bare white room, few plain blocks, no ornament", "slate blue + taupe, olive + charcoal, rust + dove grey", 1,
        wall="#eeedeb", details="", floor="#cbc9c4 concrete, #d3ccc1 floorboards", wood="white paint, #cfc3b0 ash",
        second_wood="#cfc3b0 ash", fronts="white", tops="marble, white paint", metal="steel",
        textile="#d9d7d2 wool, #c4c3c0 linen", second_textile="#e6e3dd boucle, #5b5b5c wool", rug="#dcdad6 lines",
        art="fields",
        units="#ecebe8, #d2d1cd", worktop="#ecebe8 marble, #a9a8a5 concrete", tiles="#ecebe8 tiles, #d4d3cf concrete",
        wet_floor="#c4c3bf concrete",
    ),
    "modern": Style(
        "minimal midcentury postmodern japandi", "contemporary, urban, sleek, italian, hotel",
        "sleek contemporary flat, grey, walnut, marble and black metal",
        "rust + slate blue, petrol + ochre, olive + cognac, burgundy + taupe, navy + camel", 3,
        feature="#8d8e8c, #b4b1ab, #5d6163, #a9aea6", wood="#5f4a3b walnut, #ab967b oak", second_wood="ebony",
        fronts="same, #b5b1a9, graphite", tops="marble, same, #2e2e30 marble", metal="iron, brass",
        textile="#e6e2d9 boucle, #55565a wool, #c6c1b8 linen, cognac leather",
        second_textile="cognac leather, accent velvet",
        rug="#c9c7c2 worn, #d6d3cd lines", art="shapes, photograph, monochrome",
        details="feature wall, mouldings + feature wall, slats",
        units="#4a4c4e, #b5b1a9, same", worktop="marble, #2e2e30 marble", tiles="marble, #a9aaa8 tiles, #8f9e9a tiles",
        wet_floor="#6f7072 concrete, #cfcdc8 marble",
    ),
    "organic modern": Style(
        "postmodern japandi minimal rattan", "quiet luxury, warm minimalism, warm minimalist, soft modern, earthy",
        "curved cream boucle, travertine, limewash and earth tones",
        "terracotta + olive, tobacco + sage, rust + taupe", 1.5,
        wall="#e4e1da plaster", feature="#c8c2b8 plaster", wood="#b7a184 oak, #65503f walnut", tops="travertine",
        metal="aged brass", textile="#e6e2d9 boucle", second_textile="tobacco suede, dusty accent velvet",
        rug="#cbc5ba lines, #d9d5cc worn", art="arches, brushstroke",
        units="same, #d6cfc2", worktop="travertine, #e2ddd2 marble", tiles="travertine, #dcd3c3 tiles",
        wet_floor="#c9bca6 travertine",
    ),
    "natural": Style(
        "rattan japandi nordic farmhouse", "rattan, organic, eco", "cane and rattan, jute, undyed linen, pale wood",
        "olive + terracotta, eucalyptus + ochre, rust + sage", 0.7,
        details="feature wall, wainscot, shiplap",
        wall="#e4e1db", feature="#cdcdc3, #d6d1c8 plaster", wood="#c4ab85 ash", second_wood="teak", fronts="cane",
        metal="aged brass", textile="#dcd8cf linen", second_textile="dusty accent linen, #c2bcb0 linen",
        rug="#cdc5b6 jute, #dedad2 diamonds", art="botanical, arches",
        units="same, #b9bda8", worktop="#e4e0d6 terrazzo, travertine", tiles="#e4dfd2 tiles, #b7c0aa tiles",
        wet_floor="travertine, #b98a6c clay tiles",
    ),
    "mid-century": Style(
        "midcentury nordic postmodern", "mid century, midcentury, mid century modern, mcm, retro, fifties, sixties, "
        "1950s, 1960s, 50s, 60s, vintage", "1950s teak and walnut, splayed legs, mustard and teal",
        "mustard + petrol, rust + olive, petrol + ochre", 1.5,
        floor="#b3a99c floorboards, #ab9c89 parquet, #6f655c floorboards",
        wood="teak, walnut", second_wood="walnut, ebony", metal="brass",
        feature="#c4c8c1, #cfcac3, dusty second", textile="#ddd6c8 wool, dusty second wool, cognac leather",
        second_textile="accent wool", accent="accent wool", rug="#dcd7cc arcs", art="shapes",
        details="feature wall, feature wall + beams, wainscot",
        units="same, dusty second", worktop="#e6e2d8 terrazzo", tiles="#e6e2d6 tiles, #9db8b2 tiles, #d9c58f tiles",
        wet_floor="#cfc8ba terrazzo",
    ),
    "transitional": Style(
        "classic nordic deco farmhouse", "new traditional, modern classic, timeless, elegant",
        "updated classic furniture, soft greys, panelled walls",
        "navy + camel, sage + dusty rose, slate blue + ochre, forest + tobacco", 2,
        feature="#b7bcb6, #b5bcc2, #c6c2ba", details="wainscot, mouldings, mouldings + feature wall",
        floor="#b5aca0 parquet, #857c73 floorboards", wood="#a8937a oak, #5a463a walnut", second_wood="ebony",
        fronts="off white, #9fa59d, same", tops="marble, same", metal="brass",
        textile="#e6e3dc linen, #aaa59d linen, dusty accent velvet", second_textile="accent velvet, #cdc8be linen",
        accent="accent velvet", rug="#d8d5ce medallion, #d0cdc7 border", art="landscape, botanical",
        units="#e6e3db, #9fa59d, #3a4658", worktop="marble, #3a3a3c granite", tiles="tiles, marble, #b9c2c4 tiles",
        wet_floor="marble, #e2dfd8 marble chequer",
    ),
    "farmhouse": Style(
        "farmhouse classic industrial", "modern farmhouse, country, farm house, barn, shaker",
        "white shiplap, barn doors, beams, weathered wood, checks", "denim + tobacco, olive + rust, charcoal + sage", 1,
        feature="#f3f2ee paint", details="shiplap + all walls + beams", floor="#9a8873 floorboards",
        wood="#8d7962 reclaimed wood", second_wood="#a58c6b pine", fronts="off white", textile="#d6d1c6 linen",
        second_textile="charcoal checks linen, #bdb6a8 linen", accent="accent checks", rug="#bfb29c jute",
        art="botanical",
        units="#e9e6dd, #a3ab9a", worktop="#b08d62 oak, #3a3a3c granite", tiles="#eeece6 tiles",
        wet_floor="#a9a398 stonework, #e6e2d8 tiles chequer",
    ),
    "industrial": Style(
        "industrial brutalist midcentury", "loft, warehouse, factory, new york loft",
        "exposed brick loft, black steel, concrete, worn leather", "rust + slate grey, ochre + charcoal", 0.4,
        wall="#b0afab concrete", feature="brick", details="feature wall + bare ceiling", floor="#8b8a87 concrete",
        trim="#2a2a2c", wood="#7a6148 reclaimed wood", second_wood="walnut", fronts="same, #3a3b3d iron",
        textile="cognac leather, #5a3a28 leather", second_textile="#48494b wool, #2a2828 leather", pale="#b4b1ab",
        rug="#8f8d89 worn", art="skyline, monochrome",
        units="#2f3032, same", worktop="#9b9a96 concrete, steel", tiles="#e4e3de tiles, #45484a tiles",
        wet_floor="#7d7c79 concrete",
    ),
    "coastal": Style(
        "rattan farmhouse nordic", "beach, beach house, beachy, seaside, hamptons, cape cod",
        "airy white beach house, pale blue, stripes, driftwood and rattan",
        "#5f93b8 + #a9cfd6, navy + #8fb8cf", 0.5,
        wall="#eeefee", feature="#c3d8e0 paint", details="shiplap", floor="#d4ccbf floorboards",
        wood="#cdbfa9 ash", second_wood="white paint", fronts="white, cane", metal="steel", textile="#ecebe6 linen",
        second_textile="accent stripes linen", pale="#dfe7ea", accent="accent stripes", rug="#c9bb9f jute",
        art="seascape",
        units="#eeeeea, #a9c4d2", worktop="#cdbfa9 ash, marble", tiles="#bcd8dc tiles, #eef0ee tiles",
        wet_floor="#dcd5c6 travertine",
    ),
    "traditional": Style(
        "classic deco farmhouse", "classic, classical, antique, english, georgian, colonial, formal, edwardian",
        "antique mahogany, turned legs, persian rug, panelling, oil paintings",
        "burgundy + forest, navy + gold, forest + oxblood",
        wall="#e6ddc9", feature="#e2d8c0 paint", details="mouldings", floor="#8a6545 parquet", wood="mahogany",
        second_wood="cherrywood", metal="aged brass", textile="#cdbb98 linen, oxblood leather",
        second_textile="accent velvet, second damask silk", pale="#d9ccb0", accent="accent velvet",
        rug="#7d2a26 medallion", art="landscape", bold=True,
        units="#ddd2b8, #3f5545, same", worktop="#2c2c2e granite, marble", tiles="#e9e2cf tiles, marble",
        wet_floor="#e2ddd0 marble chequer",
    ),
    "art deco": Style(
        "deco classic postmodern", "deco, gatsby, 1920s, twenties, roaring twenties, jazz age",
        "1920s glamour, gold fan patterns, emerald velvet, black lacquer", "gold + emerald, gold + peacock",
        wall="#17302d", feature="#14302c fans", details="all walls", floor="#e6e1d6 marble chequer", trim="#1b1b1d",
        wood="lacquer", second_wood="burl", fronts="burl, same", tops="marble", metal="brass",
        textile="second velvet", second_textile="accent velvet, cream velvet", pale="#d9c9a0 silk",
        accent="accent silk", rug="#1d2423 border", art="sunburst", bold=True,
        units="#14302c lacquer, lacquer", worktop="marble", tiles="#1f5548 tiles, #232325 marble",
        wet_floor="#e6e1d6 marble chequer",
    ),
    "boho": Style(
        "rattan nordic farmhouse", "bohemian, boho chic, hippie, hippy",
        "rattan, kilim rugs, terracotta and mustard, woven textures", "rust + mustard, terracotta + teal",
        wall="#f1ebdf", feature="#e6d3ba plaster", details="feature wall", floor="#b3946f floorboards",
        wood="#bd9564 bamboo", second_wood="teak", fronts="cane", metal="aged brass",
        textile="#e6dcc8 linen", second_textile="accent linen, cognac leather", pale="#e9dfcb",
        accent="accent zigzag wool", rug="#b0523a medallion, #b0523a kilim", art="botanical, arches", bold=True,
        units="dusty second, same", worktop="#e2d8c4 terrazzo", tiles="#cf9673 tiles, #e9dfc8 tiles stars",
        wet_floor="clay tiles",
    ),
    "brutalist": Style(
        "brutalist industrial minimal", "brutalism, bunker, monolithic",
        "raw grey concrete everywhere, massive blocks, stark", "rust + graphite, olive + graphite",
        wall="#989794 concrete", feature="#858481 concrete", details="feature wall + bare ceiling",
        floor="#7b7a78 concrete", trim="#6a6a69", wood="#a3a29e concrete", second_wood="ebony", fronts="same, ebony",
        textile="#4a4a4b wool, #262526 leather", second_textile="#8a8884 wool", pale="#a5a39f",
        accent="dusty accent wool", rug="#6d6c6a worn", art="monochrome",
        units="ebony, #6a6a69", worktop="#a3a29e concrete", tiles="#858481 concrete, #55565a tiles",
        wet_floor="#6f6e6c concrete",
    ),
    "rustic": Style(
        "farmhouse industrial classic", "cabin, log cabin, lodge, chalet, alpine",
        "mountain log cabin, timber walls, stone, plaid and leather", "#8f2b25 + forest, forest + rust",
        wall="#a47c50 floorboards", feature="stonework", details="feature wall + beams + bare ceiling",
        floor="#7d6045 floorboards", trim="#6d5137 pine", wood="#7b5d40 reclaimed wood", second_wood="#a8804f pine",
        textile="#5d3a25 leather", second_textile="accent plaid wool, sheepskin", pale="#d6c9b0",
        accent="accent plaid wool", rug="#b9a588 kilim", art="landscape", bold=True,
        units="same, #44553f", worktop="#45433f granite", tiles="#a1988a stonework, #c9b99c tiles",
        wet_floor="#857d72 stonework",
    ),
    "mediterranean": Style(
        "farmhouse rattan classic", "tuscan, spanish, spanish colonial, hacienda, villa",
        "sunny villa, ochre plaster, terracotta floor, dark beams, wrought iron", "terracotta + olive, cobalt + ochre",
        wall="#ecdfc6 plaster", feature="#ddb27c plaster", details="feature wall + beams", floor="clay tiles",
        trim="#e6d8bd", wood="#5f432c oak", second_wood="#a8804f pine", textile="#e9e1cf linen",
        second_textile="accent linen", pale="#ebe2ce", rug="#c9b48c jute", art="landscape",
        units="#e6d8bd, dusty second", worktop="#6f5238 oak, travertine", tiles="#ece2cb tiles stars, #e0c08c tiles",
        wet_floor="clay tiles",
    ),
    "greek": Style(
        "rattan farmhouse japandi", "cycladic, santorini, aegean, ibiza",
        "whitewashed island house, cobalt blue, stone floor", "#1f56b0 + #6fa8d6",
        wall="#f1f1ef plaster", feature="#f1f1ef plaster", details="beams", floor="#d5d2cb stonework",
        trim="#2360b8", wood="white paint", second_wood="#c8b89f ash", fronts="accent", textile="#efeeea linen",
        second_textile="accent linen", pale="#eeeeea", rug="#ebeae5 border", art="seascape", bold=True,
        units="#f1f1ef, accent", worktop="#c8b89f ash, marble", tiles="#3f76c2 tiles, #f1f1ef tiles",
        wet_floor="#d5d2cb stonework",
    ),
    "moroccan": Style(
        "rattan classic deco", "moorish, riad, marrakech, arabian, middle eastern",
        "riad with star tiles, spice colours, brass lanterns, patterned rugs", "#b3302a + teal, saffron + #1f4fa0",
        wall="#d39a6f plaster", feature="#e9dfc8 tiles stars", details="wainscot, feature wall",
        floor="#e6dcc4 tiles stars", trim="#7a4a2c", wood="#5d3823 walnut", second_wood="teak", fronts="second, cane",
        tops="aged brass", metal="aged brass", textile="accent velvet", second_textile="second velvet, cognac leather",
        pale="#e6cfa6", accent="second zigzag", rug="#8f2622 kilim", art="arches", bold=True,
        units="second, same", worktop="#e2d3b8 travertine", tiles="#2c7f7c tiles, #e9dfc8 tiles stars",
        wet_floor="#e6dcc4 tiles stars",
    ),
    "tropical": Style(
        "rattan midcentury", "jungle, balinese, bali, tiki, caribbean, hawaiian, botanical, biophilic",
        "lush palm leaf wallpaper, bamboo, green and coral", "#e2795c + #2c7a45, #d9a53c + #2c7a45",
        wall="#e9ecdf", feature="#e9ecdb palms", details="all walls", floor="#8d6a48 floorboards", wood="bamboo",
        second_wood="teak", fronts="cane", metal="brass", textile="#eeeadd linen", second_textile="second linen",
        accent="accent linen", rug="#c4ae84 jute", art="botanical", bold=True,
        units="accent, same", worktop="#ece8dc terrazzo", tiles="#3f8a5c tiles, #e9b5a0 tiles",
        wet_floor="#d9d2c0 terrazzo",
    ),
    "southwestern": Style(
        "farmhouse rattan brutalist", "southwest, santa fe, western, ranch",
        "desert adobe, clay walls, turquoise, woven blankets", "#b5482c + #3aa5a0",
        wall="#dcb590 plaster", feature="#c27e58 plaster", details="feature wall + beams", floor="clay tiles",
        trim="#8a6644 pine", wood="#a07848 pine", second_wood="reclaimed wood", fronts="same, dusty second",
        textile="cognac leather", second_textile="accent zigzag wool", pale="#e6d5b8", accent="second zigzag wool",
        rug="#d9c3a0 kilim", art="hills", bold=True,
        units="same, dusty second", worktop="#d9c3a0 travertine", tiles="#55a8a2 tiles, #c98a62 tiles",
        wet_floor="clay tiles",
    ),
    "memphis": Style(
        "postmodern midcentury", "postmodern, eighties, 1980s, 80s, funky, colourful, colorful",
        "1980s squiggles, clashing pink, yellow and turquoise, geometric shapes",
        "#f0609a + #25b8b8, #f2c521 + #f0609a",
        wall="#f2f0ea", feature="#f4f1ea confetti", details="all walls", floor="#efede8 tiles chequer",
        trim="#1d1d1f", wood="#f2c521 lacquer", second_wood="#2a55c8 lacquer", fronts="second lacquer",
        tops="terrazzo", metal="#d9302b lacquer", textile="accent wool", second_textile="second wool",
        pale="#f4e7a0", accent="black stripes", rug="#f1eee6 blocks", art="squiggles", bold=True,
        units="accent lacquer, second lacquer", worktop="terrazzo", tiles="#f2f0ea tiles, #f2a9c4 tiles",
        wet_floor="#efede8 tiles chequer",
    ),
    "seventies": Style(
        "postmodern midcentury rattan", "1970s, 70s, groovy, disco, psychedelic",
        "1970s orange, brown and avocado, shag carpet, wood panelling", "#d9661c + #7d8228, #d99c1c + #a8441c",
        wall="#dfc08a", feature="#8a5530 teak", details="slats, shiplap", floor="#a86d2a sheepskin",
        trim="#5d3a22 teak", wood="teak", second_wood="accent lacquer", tops="#6d5438 glass, same", metal="chrome",
        textile="accent corduroy", second_textile="second velvet", pale="#e3b552", accent="second corduroy",
        rug="#5d351c arcs", art="rainbow", bold=True,
        units="accent lacquer, same", worktop="#e9dcbc lacquer", tiles="#8f9440 tiles, #d98a3a tiles",
        wet_floor="#7d5232 clay tiles",
    ),
    "futuristic": Style(
        "postmodern minimal", "space age, sci fi, high tech, spaceship, futurist",
        "glossy white pods, chrome, like a spaceship", "#22b5e6 + #c4ccd4, #f26a1b + #c4ccd4",
        wall="#eef1f4 lacquer", feature="#c9d3dc steel", details="shiplap", floor="#e9edf0 lacquer",
        wood="#f3f5f7 lacquer", second_wood="chrome", tops="glass", metal="chrome", textile="#eef0f2 leather",
        second_textile="accent leather", pale="#dfe5ea", rug="#d5dae0 lines", art="monochrome",
        units="#f3f5f7 lacquer", worktop="steel, #f3f5f7 lacquer", tiles="#eef2f5 lacquer", wet_floor="#c4ccd4 lacquer",
    ),
    "neon": Style(
        "brutalist postmodern minimal", "cyberpunk, synthwave, vaporwave, gamer, gaming, nightclub",
        "dark room in neon magenta and cyan", "#f01fb0 + #16d5ee",
        wall="#1d1538", feature="#4a1a8a", details="slats + bare ceiling", floor="#14131c lacquer", trim="second",
        wood="lacquer", second_wood="chrome", fronts="accent lacquer", tops="glass", metal="chrome",
        textile="#1b1a22 leather", second_textile="accent velvet", pale="#5b35b0", accent="second silk",
        rug="#181528 blocks", art="skyline", bold=True,
        units="lacquer, accent lacquer", worktop="steel", tiles="#22202e tiles", wet_floor="#1c1b22 tiles",
    ),
    "bauhaus": Style(
        "industrial minimal postmodern", "de stijl, modernist, mondrian, international style",
        "white walls, primary red, yellow and blue, chrome tube, black leather", "#cf2a22 + #1f45a5",
        wall="#efeeea", feature="#eec21e, second", details="feature wall", floor="#a9a8a4 concrete", trim="#1d1d1f",
        wood="black lacquer", second_wood="white lacquer", fronts="accent lacquer, white lacquer", tops="glass",
        metal="chrome", textile="#201f20 leather", second_textile="accent wool", accent="#eec21e wool",
        rug="#e6e3dc blocks", art="grid", bold=True,
        units="white lacquer, accent lacquer", worktop="steel, black lacquer", tiles="#efefec tiles",
        wet_floor="#efede8 tiles chequer",
    ),
    "pop art": Style(
        "postmodern midcentury", "pop, comic, kitsch, diner",
        "comic posters, bright red, yellow and blue plastic", "#e22630 + #1d7fe0",
        wall="#f2f0ea", feature="#f6d41c", details="feature wall", floor="#efede8 tiles chequer",
        wood="white lacquer", second_wood="second lacquer", fronts="accent lacquer", metal="chrome",
        textile="accent leather", second_textile="second leather", accent="#f6d41c", rug="#f6d41c dots", art="pop",
        bold=True,
        units="accent lacquer, second lacquer", worktop="white lacquer", tiles="#f2d23a tiles, #f1f1ee tiles",
        wet_floor="#efede8 tiles chequer",
    ),
    "victorian": Style(
        "classic deco", "steampunk, manor",
        "nineteenth century parlour, red damask wallpaper, carved mahogany", "#b08a3c + #245038",
        wall="#8a4a3c", feature="#a8875a damask", details="all walls + mouldings", floor="#5f402b parquet",
        trim="mahogany", wood="mahogany", second_wood="cherrywood", metal="aged brass",
        textile="#6d1c22 velvet", second_textile="oxblood leather, second velvet", pale="#b59a68 silk",
        accent="accent damask silk", rug="#5c1d1e medallion", art="still life", bold=True,
        units="#245038, same", worktop="marble", tiles="#2f5f48 tiles, #e6dcc2 tiles", wet_floor="#e2d8c2 tiles stars",
    ),
    "gothic": Style(
        "classic brutalist", "goth, vampire, medieval, castle, witchy",
        "black walls, blood red velvet, carved dark wood, candles", "#6d1220 + #3d1d4a",
        wall="#232126", feature="#1e1c21 damask", details="all walls + mouldings + bare ceiling",
        floor="#4a484a stonework", trim="#18171a", wood="ebony", second_wood="mahogany", textile="accent velvet",
        second_textile="black velvet", pale="#3a1820 velvet", accent="second velvet", rug="#3d1119 medallion",
        art="still life", bold=True,
        units="#1f1d21, same", worktop="#3a2226 marble", tiles="#2a282c tiles, #5a1a24 tiles",
        wet_floor="#4a484a stonework",
    ),
    "dark academia": Style(
        "classic industrial midcentury", "moody, gentlemans club, masculine, old money",
        "old library, dark green panelling, leather, walnut and brass", "oxblood + ochre, tobacco + oxblood",
        wall="#283a31", feature="#4a3222 walnut", details="wainscot + mouldings", floor="#5f4630 parquet",
        trim="#3f2b1e walnut", wood="walnut", second_wood="mahogany", metal="aged brass", textile="#5d3220 leather",
        second_textile="forest velvet", pale="#8d7a58 wool", accent="accent plaid wool", rug="#5a2622 medallion",
        art="still life, landscape", bold=True,
        units="#27382e, same", worktop="marble", tiles="#2f4a3c tiles", wet_floor="#cfc6b2 marble chequer",
    ),
    "baroque": Style(
        "classic deco", "rococo, versailles, palace, ornate, opulent, regal, neoclassical",
        "palace with gilded mouldings, silk damask, marble and chandeliers", "#9a1f2a + gold, #7fa3c4 + gold",
        wall="#ece2c8", feature="#ead9ae damask", details="all walls + mouldings", floor="#e6dfd0 marble, parquet",
        trim="brass", wood="brass", second_wood="ivory lacquer", fronts="ivory lacquer", tops="marble", metal="brass",
        textile="accent damask silk", second_textile="accent velvet", pale="#e6d3a0 silk", accent="second silk",
        rug="#e2d2ae medallion", art="landscape", bold=True,
        units="ivory lacquer", worktop="#a8705c marble", tiles="#ece4d4 marble", wet_floor="#e6dfd0 marble chequer",
    ),
    "parisian": Style(
        "classic postmodern deco midcentury", "paris, haussmann, french",
        "white mouldings, herringbone parquet, gilt mirror, marble", "dusty rose + navy, ochre + forest",
        wall="#efede8", details="mouldings", floor="#b8966c parquet", wood="ebony, walnut", second_wood="brass",
        fronts="same, off white", tops="marble", metal="brass", textile="#e8e3d8 boucle",
        second_textile="accent velvet", accent="second velvet", rug="#e0dbd0 worn", art="brushstroke, fields",
        units="#e9e6de, #2f3a4c", worktop="marble", tiles="marble, #eeece6 tiles", wet_floor="#e6e2d9 marble chequer",
    ),
    "shabby chic": Style(
        "classic farmhouse", "french country, provencal, provence, romantic, gustavian",
        "distressed white furniture, faded pink roses, lace", "#d9a3a8 + #a9bfb0, #b5a5c9 + #a9bfb0",
        wall="#f1ebe4", feature="#f3ece4 floral", details="feature wall + mouldings", floor="#ddd5c8 floorboards",
        wood="#e9e4da reclaimed wood", second_wood="#c9d3cb paint", metal="aged brass", textile="#efe9df linen",
        second_textile="accent floral linen", pale="#f0dfdc", accent="accent linen", rug="#ebe1d8 medallion",
        art="blossom, botanical",
        units="#ece7dc, #c9d3cb", worktop="#c2a680 pine", tiles="#f0e4e0 tiles, #d5dfd6 tiles",
        wet_floor="#ddd4c4 travertine",
    ),
    "cottage": Style(
        "farmhouse classic rattan", "cottagecore, english country, english cottage, granny chic, grandmillennial",
        "floral wallpaper, gingham, pine and sage green, low beams", "#b5555a + #6f8d58, ochre + #6f8d58",
        wall="#eee6d0", feature="#efe6cc floral", details="all walls + beams", floor="#a07f58 floorboards",
        trim="#9caf88", wood="#b98f58 pine", second_wood="cream paint", fronts="sage", metal="aged brass",
        textile="second checks linen, #d9cca8 linen", second_textile="accent floral linen", pale="#eee3c8",
        accent="accent checks", rug="#c4ae84 jute", art="botanical", bold=True,
        units="sage, cream", worktop="#a87f4c pine", tiles="#eee6d0 tiles, #b9c7a4 tiles", wet_floor="clay tiles",
    ),
    "glam": Style(
        "deco postmodern classic", "glamorous, glamour, hollywood regency, hollywood glam, luxury, luxe, luxurious",
        "blush velvet, gold, mirrors, white marble and fur", "#d98f9c + gold",
        wall="#eee6e2", feature="#e3bfc0", details="feature wall + mouldings", floor="marble", wood="white lacquer",
        second_wood="brass", fronts="mirror, same", tops="marble", metal="brass", textile="accent velvet",
        second_textile="ivory velvet", pale="#ead9cf silk", accent="second silk", rug="#efeae2 sheepskin",
        art="sunburst",
        units="white lacquer, #e3bfc0 lacquer", worktop="marble", tiles="marble, #e6bfc0 tiles", wet_floor="marble",
    ),
    "maximalist": Style(
        "deco postmodern classic rattan", "maximalism, eclectic, jewel tones, dopamine",
        "clashing patterns, jewel colours, leopard print, crowded", "#c22f72 + #d9a21e, #e0641e + #c22f72",
        wall="#14575f", feature="#123f45 palms", details="feature wall + mouldings", floor="#7d5738 parquet",
        trim="second", wood="burl", second_wood="accent lacquer", fronts="second lacquer", tops="#1f5540 marble",
        metal="brass", textile="accent velvet", second_textile="#c9964a leopard velvet", pale="#d98f7a velvet",
        accent="second zigzag", rug="#8a2440 medallion", art="pop, still life", bold=True,
        units="accent lacquer, second lacquer", worktop="#1f5540 marble", tiles="#1a6870 tiles, #d9809f tiles",
        wet_floor="#e6dcc4 tiles stars",
    ),
    "japanese": Style(
        "japandi minimal", "zen, ryokan, tatami, tea house",
        "tatami mats, shoji screens, paper lanterns, ink painting", "indigo + #a8352a, moss + charcoal",
        wall="#e6dcc3 plaster", feature="#c9a571 pine", details="slats + beams", floor="#c4b983 jute",
        trim="#4a3524 walnut", wood="#4f3826 walnut", second_wood="#cfb07e pine", fronts="#efe8d6",
        textile="#e2dbc8 linen", second_textile="dusty accent linen", pale="#ece5d2", rug="#bdb27c border",
        art="blossom, brushstroke",
        units="#cfb07e pine, same", worktop="#3f3e3c granite", tiles="#7d8578 tiles, #d9d0ba tiles",
        wet_floor="#55544f granite",
    ),
    "wabi-sabi": Style(
        "japandi brutalist farmhouse", "wabi sabi, wabisabi, primitive, monastic",
        "rough clay plaster, aged wood, undyed linen, imperfect", "tobacco + taupe",
        wall="#c9bda9 plaster", feature="#a99a85 plaster", details="feature wall + bare ceiling",
        floor="#aaa08f concrete", trim="#b9ad99", wood="#6f5d4a reclaimed wood", second_wood="ebony",
        tops="travertine, same", textile="#d3c9b6 linen", second_textile="#9a8d7a linen", pale="#d0c6b3",
        rug="#b3a488 jute", art="brushstroke",
        units="same, #a99a85", worktop="#c9bda9 travertine", tiles="#bfb29c tiles, #b3a691 plaster",
        wet_floor="#9a9080 concrete",
    ),
    "chinoiserie": Style(
        "japandi classic deco", "chinese, asian, oriental, ming",
        "red and black lacquer, gold, silk, blossom paintings", "#b0221e + gold",
        wall="#e6d5ae", feature="#9c1f1c fans", details="feature wall + beams", floor="#5a3826 floorboards",
        trim="#2a1a16", wood="mahogany", second_wood="lacquer", fronts="accent lacquer", metal="brass",
        textile="accent silk", second_textile="second silk", pale="#e0c98f silk", accent="second damask silk",
        rug="#8f1f1c medallion", art="blossom", bold=True,
        units="accent lacquer, lacquer", worktop="#e6dcc6 marble", tiles="#8fb5a0 tiles, #e9dfc8 tiles",
        wet_floor="#3a3634 granite",
    ),
    "nautical": Style(
        "classic rattan farmhouse", "maritime, yacht, preppy",
        "navy and white stripes, brass, varnished teak, like a ship", "navy + #b8302b",
        wall="#eeeeeb", feature="navy paint", details="shiplap", floor="#9a6c42 floorboards", wood="teak",
        second_wood="white paint", fronts="navy", metal="brass", textile="navy stripes linen",
        second_textile="navy linen", pale="#ecebe6", accent="second linen", rug="#c4ae84 jute", art="seascape",
        units="navy, #eeeeeb", worktop="teak", tiles="#eeeeeb tiles, #34496e tiles", wet_floor="#e9e8e3 tiles chequer",
    ),
    "arts and crafts": Style(
        "japandi farmhouse classic", "craftsman, mission, art nouveau, prairie",
        "quartersawn oak, leafy wallpaper, olive and amber, copper", "#a8672a + #5d6b35",
        wall="#b9b283", feature="#7d5530 oak", details="wainscot + beams", floor="#8d6640 floorboards",
        trim="#7d5530 oak", wood="#855a32 oak", metal="copper", textile="#5d3a25 leather",
        second_textile="second floral wool", pale="#d6c59a", accent="accent wool", rug="#5f6238 border",
        art="botanical", bold=True,
        units="same, #5d6b45", worktop="#33352f granite", tiles="#6f8055 tiles, #c2a05c tiles",
        wet_floor="#8f5a40 clay tiles",
    ),
    "monochrome": Style(
        "minimal industrial midcentury", "monochromatic, domino, graphic, noir",
        "stark black and white", "black + graphite",
        wall="#efefed", feature="#222224", details="feature wall", floor="#d9d8d5 floorboards", wood="ebony",
        second_wood="white paint", fronts="white", tops="marble", textile="#eeedea wool",
        second_textile="#201f20 leather", pale="#e9e9e7", accent="black stripes", rug="#eeece7 diamonds",
        art="monochrome", bold=True,
        units="#222224, #efefed", worktop="marble, #232325 granite", tiles="#efefed tiles, #2a2a2c tiles",
        wet_floor="#efede8 tiles chequer",
    ),
    "pastel": Style(
        "postmodern nordic", "pastels, danish pastel, kawaii, candy, cute",
        "sweet pale pink, mint and lilac, rounded", "#eeb0c2 + #a9dcc6, #c6b3e6 + #f4e3a1",
        wall="#f5ece8", feature="pale second", details="feature wall", floor="#dcd2c2 floorboards",
        wood="white paint", second_wood="birch", fronts="second", metal="brass", textile="accent boucle",
        second_textile="second velvet", pale="#f5ecdf", accent="second checks", rug="#f4ede6 blocks", art="arches",
        bold=True,
        units="accent, second", worktop="#f3eee8 terrazzo", tiles="#f0cdd6 tiles, #c9e6d8 tiles",
        wet_floor="#efe9e2 terrazzo",
    ),
    "children": Style(
        "children", "kids, kid, childrens, child, childs, nursery, playful, toddler, playroom, kindergarten, baby",
        "a child's playroom, toy-like furniture, rainbows", "#e8897a + #7db5c9, #ecc455 + #8fbf9a",
        wall="#f2eee6", feature="pale second", details="wainscot, feature wall", wood="birch",
        second_wood="white paint", fronts="second, accent", metal="brass", textile="second cotton",
        second_textile="accent cotton", pale="#f1e9d8", rug="#f1ece2 dots", art="rainbow", bold=True,
        units="second, accent", worktop="birch", tiles="#f2eee6 tiles, #bfdce6 tiles", wet_floor="#e9e4da terrazzo",
    ),
}
# fmt: on
ON_REQUEST = "children"  # a style, family and tag that no other words and no picture lead to
# Names that give way to any other word on style.
VAGUE = (
    "modern", "contemporary", "vintage", "retro", "classic", "country", "french", "english", "simple", "elegant",
    "cosy", "cozy", "calm", "serene", "neutral", "natural", "airy", "clean", "urban", "luxury", "luxurious",
    "romantic", "moody", "colourful", "colorful", "cute", "playful", "earthy",
)  # fmt: skip
STYLE_NAMES = {
    word: name for name, style in STYLES.items() for word in (name.replace("-", " "), *style.names.split(", "))
}
# A family's name asks for the first style that is its own.
STYLE_NAMES |= {style.family: name for name, style in reversed(STYLES.items())} | STYLE_NAMES
