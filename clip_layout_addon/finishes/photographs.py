"""The colours of a photograph of a room, by where they are in it."""

import math
from random import Random

import numpy as np

from ..domain.colours import chroma, distance, from_lab, to_lab
from ..domain.finish import Finish, Scheme
from ..domain.materials import MATERIALS
from .schemes import COLOURED, changed, echoing, with_wish
from .wishes import FinishWish

Colours = dict[str, str]  # by slot
WHITE = 92  # the lightness that the brightest parts are taken to have
NOTICED = 0.012  # of the picture, for an accent


def _is_woody(colour: str) -> bool:
    lightness, a, b = to_lab(colour)
    return 48 < math.degrees(math.atan2(b, a)) < 88 and 10 < chroma(colour) < 38 and lightness < 78


def colours_of(labels: np.ndarray, palette: list[str]) -> Colours:
    """`labels` is [rows, columns] of places in the palette, from the top."""
    lab = np.array([to_lab(colour) for colour in palette])
    brightest = np.percentile(lab[labels, 0], 97)
    if brightest - np.percentile(lab[labels, 0], 3) > 30:  # a dim exposure is no dark paint, but a swatch is as it is
        lab[:, 0] *= np.clip(WHITE / brightest, 1, 1.25)
    palette = [from_lab((min(lightness, 95), a, b)) for lightness, a, b in lab]
    # One paint is several of the palette's colours, in light and in shade.
    alike = np.linalg.norm((lab[:, None] - lab) * (0.3, 1, 1), axis=-1) < 7

    def ranked(rows: tuple[float, float], margin: float = 0) -> list[tuple[str, float]]:
        (top, bottom), side = (round(len(labels) * share) for share in rows), round(labels.shape[1] * margin)
        part = labels[top:bottom, side : labels.shape[1] - side]
        shares = np.bincount(part.ravel(), minlength=len(palette)) / part.size
        return [(palette[n], (alike @ shares)[n]) for n in np.argsort(-(alike @ shares + shares)) if shares[n]]

    found = {"wall": ranked((0.08, 0.45))[0][0], "floor": ranked((0.86, 1))[0][0]}

    def is_new(colour: str) -> bool:
        return all(
            math.dist(to_lab(colour)[1:], to_lab(old)[1:]) > 9 or distance(colour, old) > 30 for old in found.values()
        )

    middle, whole = ranked((0.45, 0.8), 0.15), ranked((0, 1))
    found["textile"] = next((c for c, share in middle if is_new(c) and share > 0.08), middle[0][0])
    strongest = sorted(whole, key=lambda entry: -chroma(entry[0]) * entry[1] ** 0.25)
    for slot in ("accent", "second_accent"):
        vivid = (c for c, share in strongest if chroma(c) > COLOURED and share > NOTICED and not _is_woody(c))
        if accent := next(filter(is_new, vivid), None):
            found[slot] = accent
    if wood := next((colour for colour, share in middle if _is_woody(colour) and share > 0.04), None):
        found["wood"] = wood
    return found


def as_photographed(scheme: Scheme, colours: Colours, rng: Random) -> Scheme:
    """The style gives the materials, and the photograph their colours."""
    old, main = scheme.finishes, FinishWish(colours["textile"])
    scheme = with_wish(echoing(scheme, colours["textile"], rng), "textile", main)
    if distance(colours["wall"], old["feature" if "all walls" in (scheme.details or ()) else "wall"].colour) > 10:
        scheme = with_wish(scheme, "wall", FinishWish(colours["wall"]))
    # What lies on the floor and is not of wood is more often a rug than the floor.
    ground = {"floor": Finish("floorboards", colours["floor"])} if _is_woody(colours["floor"]) else {}
    new = ground or {"rug": FinishWish(colours["floor"]).on(old["rug"])}
    new |= {slot: FinishWish(colours[slot]).on(old[slot]) for slot in ("accent", "second_accent") if slot in colours}
    if "wood" in colours:
        woods = (name for name, material in MATERIALS.items() if material.sort == "wood")
        new["wood"] = Finish(min(woods, key=lambda n: distance(MATERIALS[n].colour, colours["wood"])), colours["wood"])
    return changed(scheme, new)
