"""Measure the starter's meshes that have changed, and embed those that look different. Use the checkout's Python.

With --offsets it also fits what finishes add to an embedding, and measures that on renders that it has held out.
"""

import argparse
import hashlib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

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
from clip_layout_addon.domain.asset import Asset
from clip_layout_addon.domain.colours import named_colours
from clip_layout_addon.domain.files import DATA
from clip_layout_addon.domain.finish import Finishes
from clip_layout_addon.domain.kinds import ACCESSORIES, CARRIERS, DRESSING, kinds_with
from clip_layout_addon.finishes.dealing import dealt, sources
from clip_layout_addon.finishes.palettes import PALETTES, PLAIN
from clip_layout_addon.finishes.parts import Shares, granted
from clip_layout_addon.finishes.schemes import drawn
from clip_layout_addon.finishes.styles import STYLES
from clip_layout_addon.finishes.wishes import FinishWish
from clip_layout_addon.language.retrieval.nearest_style import ALL_CAPTIONS
from clip_layout_addon.library import offsets
from clip_layout_addon.library.index import Index, read_index, write_index
from clip_layout_addon.library.recognition.surfaces import Use, surfaces
from clip_layout_addon.library.starter import DESIGNS, STARTER, THING_DESIGNS, THING_FAMILY, Design
from clip_layout_addon.networks.clip import ImageEncoder, TextEncoder
from clip_layout_addon.networks.clip_weights import find_clip_weights

# Degrees around and above. The front is known, so no view is spent on a back.
VIEWS = {"rug": [(-20, 55)], "plant": [(-25, 15)], **{kind: [(-25, 18)] for kind in DRESSING}}
USUAL_VIEWS = [(-32, 24), (22, 14)]
GROUND = (232, 232, 232, 255)
AT_ONCE, RAYS = 12, 40
SAMPLES, HELD_OUT, RIDGE = 600, 100, 0.3
VISIBLE = 0.16  # the sum of the changes in the roles' shares, from which a shape is rendered again
_WITH_TOPS = "unit", "seat", "light_seat", "wall_shelf", "wall_cabinet", "other"
USES = dict.fromkeys((*CARRIERS, *kinds_with(*_WITH_TOPS)), Use()) | {
    **dict.fromkeys(("desk", "sideboard", "stool"), Use(floor=True)),
    **dict.fromkeys(("basin", "bathtub", "sink"), Use(has_a_bowl=True, least_side=0.04)),
    "stove": Use(is_a_grate=True),
    "bed": Use(floor=True, from_any_side=True),
    "toilet": Use(lowest=0.6),  # its lid has to open
}


class Entry(NamedTuple):
    asset: Asset  # with what was measured, and little else
    digest: str  # of its mesh
    embedding: Tensor | None


def _views(design: Design) -> list[Matrix]:
    _, depth, height = size = design.asset.size
    if design.thing:
        return [view_of(size, -25, 50 if height < 0.3 * depth else 22)]
    return [view_of(size, *angles) for angles in VIEWS.get(design.asset.kind, USUAL_VIEWS)]


def _shares(design: Design, mesh: bpy.types.Mesh, points: np.ndarray, roles: list[str]) -> Shares:
    """Of each role in the first view."""
    view = np.array(_views(design)[0])
    tree = BVHTree.FromPolygons((points @ view[:3, :3].T + view[:3, 3]).tolist(), _triangles(mesh).tolist())
    grid, down = np.linspace(-0.49, 0.49, RAYS).tolist(), Vector((0, 0, -1))
    faces = (tree.ray_cast((x, y, 2), down)[2] for x in grid for y in grid)
    slots = np.empty(len(mesh.loop_triangles), np.int32)
    mesh.loop_triangles.foreach_get("material_index", slots)
    seen = Counter(roles[slots[face]] for face in faces if face is not None)
    return {role: max(0.001, round(seen[role] / max(1, seen.total()), 3)) for role in roles}


def _triangles(mesh: bpy.types.Mesh) -> np.ndarray:
    corners = np.empty(3 * len(mesh.loop_triangles), np.int32)
    mesh.loop_triangles.foreach_get("vertices", corners)
    return corners.reshape(-1, 3)


def _measured(design: Design, known: Entry | None) -> Entry:
    """With no embedding if it is new or looks different."""
    asset, parts = design.asset, assemble(design, design.asset.size)
    mesh = parts.to_mesh("Subject", asset.size)
    points, roles = vertices(mesh), [role.split()[0] for role in parts.roles]
    digest = hashlib.sha256(points.round(3).tobytes() + ascii(roles).encode()).hexdigest()[:8]
    if not known or known.digest != digest:
        shares, use = _shares(design, mesh, points, roles), USES.get(asset.kind)
        levels = surfaces(points[_triangles(mesh)], use) if use else []
        former = known.asset.roles if known else {}
        change = sum(abs(shares.get(role, 0) - former.get(role, 0)) for role in {*shares, *former})
        embedding = known.embedding if known and change < VISIBLE else None
        known = Entry(Asset(asset.id, asset.kind, asset.size, surfaces=levels, roles=dict(shares)), digest, embedding)
    bpy.data.meshes.remove(mesh)
    return known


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


def _fitted(shapes: Mapping[Design, tuple[Shares, Tensor]]) -> Tensor:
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


def _stored() -> dict[str, Entry]:
    index, digests = read_index(DATA / STARTER), offsets.FORMAT.read_header(offsets.PATH)[1]["meshes"]
    rows = zip(index.assets, index.embeddings.float(), strict=True)
    return {asset.id: Entry(asset, digests.get(asset.id, ""), row) for asset, row in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help=f"look at these kinds alone, or at {THING_FAMILY}")
    parser.add_argument("--offsets", action="store_true")
    parser.add_argument("--all", action="store_true", help="render every shape, as after a change to the materials")
    parser.add_argument("--measure", action="store_true", help="measure every mesh, as after a change to this script")
    args = parser.parse_args()
    entries = _stored()
    plain = [DESIGNS[name] for name in DESIGNS.in_palette(PLAIN)]
    plain += [design for variants in THING_DESIGNS.values() for design in variants]
    chosen = [d for d in plain if not args.only or (THING_FAMILY if d.thing else d.asset.kind) in args.only]
    for design in tqdm(chosen, "Measuring", unit="mesh", mininterval=5):
        known = entries.get(design.asset.id)
        entry = _measured(design, known._replace(digest="") if known and args.measure else known)
        entries[design.asset.id] = entry._replace(embedding=None) if args.all else entry
    own = {design: entries[design.asset.id] for design in plain if design.asset.id in entries}

    firsts: dict[tuple[str, ...], Design] = {}  # the sizes and variants of a shape share the embedding of its first
    first_of = {design: firsts.setdefault((design.family, design.asset.kind, design.shape), design) for design in own}
    embeddings = {design: row for design in firsts.values() if (row := own[design].embedding) is not None}
    due = [design for design in firsts.values() if design not in embeddings]
    embeddings |= zip(due, _embedded([(design, {}) for design in due]), strict=True)
    shapes = {design: (own[design].asset.roles, row) for design, row in embeddings.items() if not design.thing}
    weights = _fitted(shapes) if args.offsets else offsets.stored().weights
    tensors = {"weights": weights.half(), "captions": _captions().half()}
    meshes = {design.asset.id: entry.digest for design, entry in own.items()}
    offsets.FORMAT.write(offsets.PATH, tensors, {"captions": ALL_CAPTIONS, "meshes": meshes})
    assets = [entry.asset for entry in own.values()]
    write_index(DATA / STARTER, Index(assets, torch.stack([embeddings[first_of[design]] for design in own])))


if __name__ == "__main__":
    main()
