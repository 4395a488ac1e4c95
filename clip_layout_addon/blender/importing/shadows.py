"""Finding the shadow plane or studio floor under a model, whatever it is called and whichever mesh it is part of."""

import numpy as np

FLAT, MARGIN = 1e-4, 0.08  # of its width; and how far such a plane stands out, as a share of what it lies under
THIN, MARGIN_OF_A_SLAB = 0.005, 1.5  # what has a thickness may be the foot of a lamp, so it must stand out further
LEAST_BULK = 0.15  # of what it lies under. Anything flatter is the pattern on a rug


def shadow_plane(corners: np.ndarray, vertex_ids: np.ndarray, up: int) -> np.ndarray:
    """Which of the triangles, [triangles, 3, 3], make a sheet that lies under all the others and stands out all round.

    `vertex_ids`, [triangles, 3], tell the middle of a subdivided sheet from the soles of the feet on it.
    """
    plan, z = np.delete(corners, up, axis=2), corners[..., up]
    low, high = plan.min(axis=(0, 1)), plan.max(axis=(0, 1))
    width, none = (high - low).max(), np.zeros(len(corners), bool)
    rim = z[((plan == low) | (plan == high)).any(axis=2)]
    level = ((z >= rim.min() - FLAT * width) & (z <= rim.max() + FLAT * width)).all(axis=1)
    if np.ptp(rim) > THIN * width or level.all():
        return none
    near, far, heights = plan[~level].min(axis=(0, 1)), plan[~level].max(axis=(0, 1)), z[~level]
    margin = (MARGIN if np.ptp(rim) <= FLAT * width else MARGIN_OF_A_SLAB) * (far - near)
    stands_out = (low < near - margin).all() and (high > far + margin).all()
    lies_under = rim.max() < heights.min() + 0.1 * np.ptp(heights)
    if not (stands_out and lies_under and np.ptp(heights) > LEAST_BULK * (far - near).max()):
        return none
    sheet = level & ((plan < near - margin / 2) | (plan > far + margin / 2)).any(axis=(1, 2))
    while (joined := level & ~sheet & np.isin(vertex_ids, vertex_ids[sheet]).any(axis=1)).any():
        sheet |= joined
    return sheet
