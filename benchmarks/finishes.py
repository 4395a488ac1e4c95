"""Whether what is asked for is what is rendered.

finishes.py colours      30 colours, each asked of a sofa: is its median pixel nearest to that colour?
finishes.py materials    15 materials, each asked of a piece: does CLIP name it from close by?
finishes.py styles OUT   15 styles, five of them unlisted: does CLIP match each room to its words? Writes OUT/sheet.jpg
"""

import argparse
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np
from mathutils import Matrix
from PIL import Image, ImageDraw
from scipy.optimize import linear_sum_assignment

from clip_layout_addon.blender.build.starter import Workshop
from clip_layout_addon.blender.importing import turntable
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.colours import colour_named, distance
from clip_layout_addon.domain.room import Piece, Room
from clip_layout_addon.domain.roomfile import read_rooms, write_rooms
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.networks.clip import ImageEncoder
from clip_layout_addon.networks.clip_weights import find_clip_weights
from clip_layout_addon.sampling.engine import Engine

ROOT = Path(__file__).parents[1]
COLOURS = (
    "sage green, navy, mustard, terracotta, blush, emerald, charcoal, cream, burgundy, teal, lavender, olive, coral, "
    "cobalt, chocolate, dusty pink, pale blue, deep purple, burnt orange, mint, scarlet, lemon, taupe, black, "
    "forest green, magenta, slate blue, camel, turquoise, #7fb800"
)
MATERIALS = {
    "coffee table": "oak, walnut, marble, terrazzo, concrete, glass",
    "sideboard": "cane, brick, brass, steel",
    "sofa": "linen, velvet, boucle, leather, corduroy",
}
LISTED = "art deco, boho, brutalist, farmhouse, scandinavian, industrial, mid-century, coastal, japandi, victorian"
UNLISTED = "barbie, ski resort, blade runner, marie antoinette, rainforest"
GREY = "#808080"


def _living_room(engine: Engine) -> Room:
    empty = read_rooms(ROOT / "docs/gallery.jsonl")[1]
    return engine.furnish(empty, Brief("scandinavian", "a sofa, a coffee table and a sideboard")).room


def _replaced(engine: Engine, room: Room, noun: str, prompt: str) -> Piece:
    index = next(n for n, piece in enumerate(room.objects) if piece.kind == noun.replace(" ", "_"))
    return engine.replace(room, index, prompt).room.objects[index]


def _rendered(piece: Piece, metres: float | None = None) -> Image.Image:
    """Whole, or so many metres of it."""
    mesh = Workshop().build(DESIGNS[str(piece.asset)], finishes=piece.finishes).mesh
    turn = Matrix.Rotation(-1.05, 4, "X") @ Matrix.Rotation(-0.4, 4, "Z")
    view = turn @ Matrix.Scale(1 / (metres or 1.1 * piece.size[0]), 4) @ Matrix.Translation((0, 0, -piece.size[2] / 2))
    with TemporaryDirectory() as folder:
        turntable.render_views([bpy.data.objects.new("Piece", mesh)], [view], path := Path(folder) / "view.png")
        return Image.open(path).copy()


def _median(picture: Image.Image) -> np.ndarray:
    pixels = np.asarray(picture).reshape(-1, 4)
    return (np.median(pixels[pixels[:, 3] == 255, :3], axis=0) / 255) ** 2.2


def colours(engine: Engine) -> None:
    room, names = _living_room(engine), COLOURS.split(", ")
    grey = _median(_rendered(_replaced(engine, room, "sofa", GREY)))  # a grey card, for the exposure
    right = 0
    for name in names:
        linear = _median(_rendered(_replaced(engine, room, "sofa", name))) * (128 / 255) ** 2.2 / grey
        seen = "#" + (255 * linear.clip(0, 1) ** (1 / 2.2)).round().astype(np.uint8).tobytes().hex()
        nearest = min(names, key=lambda other: distance(seen, str(colour_named(other))))
        right += nearest == name
        print(f"{name}: {seen}, off by {distance(seen, str(colour_named(name))):.1f}, nearest to {nearest}")
    print(f"{right} of {len(names)} colours")


def _matched(engine: Engine, pictures: list[Image.Image], names: list[str], caption: str) -> None:
    likeness = ImageEncoder(find_clip_weights())(pictures) @ engine.text_encoder([*map(caption.format, names)]).T
    found = [names[n] for n in likeness.argmax(dim=1).tolist()]
    print(
        *(f"{name} is taken for {other}" for name, other in zip(names, found, strict=True) if name != other), sep="\n"
    )
    # CLIP finds some captions near to every render. The second and third counts take that out.
    rules = {
        "by the nearest caption": likeness.argmax(dim=1).numpy(),
        "with each caption's mean taken out": (likeness - likeness.mean(dim=0)).argmax(dim=1).numpy(),
        "one to one": linear_sum_assignment(-likeness.numpy())[1],
    }
    for rule, chosen in rules.items():
        print(f"{(chosen == np.arange(len(names))).sum()} of {len(names)} by CLIP, {rule}")


def materials(engine: Engine) -> None:
    room, turntable.TILE = _living_room(engine), 672  # large, so that shrinking it takes the noise out
    asked = [(noun, name) for noun, names in MATERIALS.items() for name in names.split(", ")]
    views = [_rendered(_replaced(engine, room, noun, f"a {name} {noun}"), 1.0) for noun, name in asked]
    on_white = [Image.alpha_composite(Image.new("RGBA", view.size, "white"), view).reduce(3) for view in views]
    _matched(engine, on_white, [name for _, name in asked], "a photo of furniture made of {}")


def styles(engine: Engine, out: Path, names: list[str], seed: int) -> None:
    empty = read_rooms(ROOT / "docs/gallery.jsonl")[1]
    rooms = [engine.furnish(replace(empty, id=name), Brief(name, seed=seed)).room for name in names]
    out.mkdir(parents=True)
    write_rooms(out / "styles.jsonl", rooms)
    options = ["--views", "eye", "--width", "400", "--format", "none", "--passes", "none", "--out", f"{out}/views"]
    subprocess.run(
        [sys.executable, ROOT / "scripts/batch_synth.py", "--layouts", out / "styles.jsonl", *options], check=True
    )
    pictures = [Image.open(path).convert("RGB") for path in sorted(out.glob("views/*-eye.png"))]
    _matched(engine, list(pictures), names, "a photo of a {} style living room")
    sheet = Image.new("RGB", (5 * 400, -(-len(names) // 5) * 300))
    for n, (name, picture) in enumerate(zip(names, pictures, strict=True)):
        ImageDraw.Draw(picture).text((8, 274), name, "white", font_size=18, stroke_width=2, stroke_fill="black")
        sheet.paste(picture, (n % 5 * 400, n // 5 * 300))
    sheet.save(out / "sheet.jpg", quality=85)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=("colours", "materials", "styles"))
    parser.add_argument("out", type=Path, nargs="?", default=Path("styles"))
    parser.add_argument("--styles", default=f"{LISTED}, {UNLISTED}")
    parser.add_argument("--seed", type=int, default=0)
    args, engine = parser.parse_args(), Engine()
    if args.measure == "styles":
        styles(engine, args.out, args.styles.split(", "), args.seed)
    else:
        {"colours": colours, "materials": materials}[args.measure](engine)


if __name__ == "__main__":
    main()
