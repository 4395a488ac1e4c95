"""A Boolean on a wall without thickness leaves a dent and no hole, so there the cutter itself is the opening."""

import numpy as np

from .parts import plan_of
from .plans import grown
from .soup import Soup
from .walls import HEADROOM

WIDEST, THICKEST_WALL = 4.5, 0.7


def cut_openings(soup: Soup) -> dict[int, str]:
    """The cutters that reach through such a wall, each as "door" or "window". In a thick wall one may make a niche."""
    height, found = soup.high[:, 2] - soup.low[:, 2], {}
    hosts = soup.solid & (height > HEADROOM) & (soup.extent > 1.5)
    for cutter in np.flatnonzero((soup.role == "cutter") & (height > 0.3) & (soup.extent < WIDEST) & ~soup.boxed):
        plan, bottom, top = plan_of(soup, cutter), soup.low[cutter, 2], soup.high[cutter, 2]
        around = soup.near(plan, THICKEST_WALL, bottom, top) & hosts & (soup.high[:, 2] > top + 0.05)
        faces = soup.faces(np.flatnonzero(around))
        faces = faces[soup.upright[faces] & (soup.top[faces] > top + 0.04)]  # not those of the dent
        if not len(cut := faces[soup.reach(faces, grown(plan, -0.005))]):
            continue
        widest = cut[soup.area[cut].argmax()]
        normal, origin = soup.normal[widest], soup.triangles[widest, 0]
        parallel = faces[np.abs(soup.normal[faces] @ normal) > 0.99]
        skins = np.abs(
            (soup.triangles[parallel[soup.reach(parallel, grown(plan, THICKEST_WALL))], 0] - origin) @ normal
        )
        if not ((skins > 0.02) & (skins < THICKEST_WALL)).any():
            found[int(cutter)] = "door" if bottom < soup.low[soup.part[widest], 2] + 0.15 else "window"
    return found
