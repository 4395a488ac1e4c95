"""Render and embed the starter's shapes that are new or have changed. Run it with the checkout's Python.

With --offsets it also fits what finishes add to an embedding, and measures that on renders that it has held out.
"""

import argparse
import hashlib
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import bpy
import numpy as np
import torch
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree
from PIL import Image
from torch import Tensor
from torch.nn.functional import cosine_similarity, normalize
from tqdm import tqdm

from clip_layout_addon.blender.build.starter import Workshop, assemble
from clip_layout_addon.blender.importing.turntable import TILE, render_tiles, view_of
from clip_layout_addon.blender.meshes import vertices
from clip_layout_addon.domain.colours import named_colours
from clip_layout_addon.domain.files import DATA
from clip_layout_addon.domain.finish import Finishes
from clip_layout_addon.domain.kinds import ACCESSORIES, DRESSING
from clip_layout_addon.finishes.dealing import dealt, sources
from clip_layout_addon.finishes.palettes import PALETTES, PLAIN
from clip_layout_addon.finishes.parts import Shares, granted
from clip_layout_addon.finishes.schemes import drawn
from clip_layout_addon.finishes.styles import STYLES
from clip_layout_addon.finishes.wishes import FinishWish
from clip_layout_addon.language.nearest import ALL_CAPTIONS
from clip_layout_addon.library import offsets
from clip_layout_addon.library.index import Index, read_index, write_index
from clip_layout_addon.library.starter import DESIGNS, STARTER, Design
from clip_layout_addon.networks.clip import ImageEncoder, TextEncoder
from clip_layout_addon.networks.clip_weights import find_clip_weights

# Degrees around and above. The front is known, so no view is spent on a back.
VIEWS = {"rug": [(-20, 55)], "plant": [(-25, 15)], **{kind: [(-25, 18)] for kind in DRESSING}}
USUAL_VIEWS = [(-32, 24), (22, 14)]
GROUND = (232, 232, 232, 255)
AT_ONCE, RAYS = 12, 40
SAMPLES, HELD_OUT, RIDGE = 600, 100, 0.3


def _views(design: Design) -> list[Matrix]:
    return [view_of(design.asset.size, *angles) for angles in VIEWS.get(design.asset.kind, USUAL_VIEWS)]


def _measured(design: Design) -> tuple[Shares, str]:
    """The share of each role in the first view, and a hash of the mesh."""
    parts = assemble(design, design.asset.size)
    mesh, roles = parts.to_mesh("Subject", design.asset.size), [role.split()[0] for role in parts.roles]
    points, view = vertices(mesh), np.array(_views(design)[0])
    tree = BVHTree.FromPolygons((points @ view[:3, :3].T + view[:3, 3]).tolist(), [p.vertices for p in mesh.polygons])
    grid = np.linspace(-0.49, 0.49, RAYS)
    faces = (tree.ray_cast((x, y, 2), Vector((0, 0, -1)))[2] for x in grid for y in grid)
    seen = Counter(roles[mesh.polygons[face].material_index] for face in faces if face is not None)
    bpy.data.meshes.remove(mesh)
    digest = hashlib.sha256(points.round(3).tobytes() + ascii(parts.roles).encode()).hexdigest()[:8]
    return {role: max(0.001, round(seen[role] / seen.total(), 3)) for role in roles}, digest


def _embedded(pieces: list[tuple[Design, Finishes]]) -> list[Tensor]:
    embed, embeddings = ImageEncoder(find_clip_weights()), list[Tensor]()
    for start in tqdm(range(0, len(pieces), AT_ONCE), "Rendering", unit_scale=AT_ONCE, unit="piece"):
        some, workshop = pieces[start : start + AT_ONCE], Workshop()
        subjects = [bpy.data.objects.new("Subject", workshop.build(d, finishes=finishes).mesh) for d, finishes in some]
        tiles = [([subject], view) for subject, (d, _) in zip(subjects, some, strict=True) for view in _views(d)]
        with TemporaryDirectory() as folder:
            render_tiles(tiles, path := Path(folder) / "views.png")
            with Image.open(path) as strip:
                row = Image.alpha_composite(Image.new("RGBA", strip.size, GROUND), strip).convert("RGB")
        views = embed([row.crop((n * TILE, 0, (n + 1) * TILE, TILE)) for n in range(len(tiles))])
        embeddings += [normalize(own.mean(dim=0), dim=0) for own in views.split([len(_views(d)) for d, _ in some])]
        bpy.data.orphans_purge(do_recursive=True)
    return embeddings


def _finished(design: Design, shares: Shares, rng: Random) -> Finishes:
    """As some style has it, and half of the time in any colour."""
    kind = design.asset.kind
    finishes = dealt(kind, shares, sources(drawn(rng.choice(list(STYLES)), rng)), rng)
    wishes = [(FinishWish(rng.choice(list(named_colours().values()))), None)]
    return finishes | granted(wishes, kind, shares, PALETTES[PLAIN] | finishes)[0] if rng.random() < 0.5 else finishes


def _fitted(shapes: dict[Design, tuple[Shares, Tensor]]) -> Tensor:
    rng = Random(0)
    designs = rng.choices([design for design in shapes if design.asset.kind not in ACCESSORIES], k=SAMPLES)
    pieces = [(design, _finished(design, shapes[design][0], rng)) for design in designs]
    x = torch.stack([offsets.change(shapes[design][0], PALETTES[PLAIN], finishes) for design, finishes in pieces])
    plain, real = torch.stack([shapes[design][1] for design in designs]), torch.stack(_embedded(pieces))

    def solved(first: int) -> Tensor:
        a, b = x[first:], (real - plain)[first:]
        return torch.linalg.solve(a.T @ a + RIDGE * torch.eye(a.shape[1]), a.T @ b)

    predicted, plain_held, real_held = x[:HELD_OUT] @ solved(HELD_OUT), plain[:HELD_OUT], real[:HELD_OUT]
    for name, guess in (("the plain shape", plain_held), ("with its offset", plain_held + predicted)):
        print(f"Cosine with the real render, {name}: {cosine_similarity(guess, real_held).mean():.3f}")
    print(f"Cosine of the offset with the real one: {cosine_similarity(predicted, real_held - plain_held).mean():.3f}")
    return solved(0)


def _captions() -> Tensor:
    known = offsets.stored().captions if offsets.PATH.exists() else {}
    if new := [caption for caption in ALL_CAPTIONS if caption not in known]:
        known.update(zip(new, TextEncoder(find_clip_weights())(new), strict=True))
    return torch.stack([known[caption] for caption in ALL_CAPTIONS])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--offsets", action="store_true")
    parser.add_argument("--all", action="store_true", help="render every shape, as after a change to the materials")
    args = parser.parse_args()
    plain = [design for design in DESIGNS.values() if design.palette == PLAIN]
    firsts: dict[tuple[str, ...], Design] = {}  # the sizes of a shape share the embedding of its first
    first_of = {design: firsts.setdefault((design.family, design.asset.kind, design.shape), design) for design in plain}
    measured = {design: _measured(design) for design in plain}

    known: dict[str, Tensor] = {}
    if not args.all:
        index, digests = read_index(DATA / STARTER), offsets.FORMAT.read_header(offsets.PATH)[1]["meshes"]
        rows = zip(index.assets, index.embeddings.float(), strict=True)
        known = {digests[asset.id]: row for asset, row in rows if asset.id in digests}
    due = {measured[design][1]: design for design in firsts.values() if measured[design][1] not in known}
    known |= zip(due, _embedded([(design, {}) for design in due.values()]), strict=True)
    shapes = {design: (measured[design][0], known[measured[design][1]]) for design in firsts.values()}
    assets = [replace(design.asset, roles=dict(measured[design][0])) for design in plain]
    weights = _fitted(shapes) if args.offsets else offsets.stored().weights
    tensors = {"weights": weights.half(), "captions": _captions().half()}
    meshes = {design.asset.id: measured[design][1] for design in firsts.values()}
    offsets.FORMAT.write(offsets.PATH, tensors, {"captions": ALL_CAPTIONS, "meshes": meshes})
    write_index(DATA / STARTER, Index(assets, torch.stack([shapes[first_of[design]][1] for design in plain])))


if __name__ == "__main__":
    main()
