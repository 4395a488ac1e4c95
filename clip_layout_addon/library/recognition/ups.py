"""Which way is up: the shape, the look, the format's convention and the rest of the pack each have a say."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from .axes import UPS, upright
from .recogniser import load_recogniser, tensor
from .scale import Sighting
from .things import chances

# Log-odds for each of UPS. An OBJ file does not say; other formats do, but converters get it wrong.
_UNSAID, _DECLARED, _AUTHORED = (0, 1.5, -4, -6, -4, -4), (0, -6, -9, -10, -6, -9), (0, -10, -12, -14, -10, -12)
TRUST = 0.7  # shape and proportions partly say the same
SURE = 4.0  # a lead that a look at the runner-up would not overturn
CONVENTION_WEIGHT = 2.0  # in models


def convention(path: Path) -> np.ndarray:
    return np.array({".obj": _UNSAID, ".blend": _AUTHORED}.get(path.suffix.lower(), _DECLARED), dtype=float)


def up_evidence(stances: np.ndarray, extent: np.ndarray, named: np.ndarray) -> np.ndarray:
    """Log-likelihoods for UPS: how well it would stand, and whether its proportions would suit its name."""
    sightings = (Sighting(np.abs(upright(up) @ np.maximum(extent, 1e-4 * extent.max())), chances(named)) for up in UPS)
    proportions = np.log([sighting.fit(sighting.log_scales).sum() for sighting in sightings])
    return TRUST * load_recogniser().stances(tensor(stances)).numpy() + TRUST * proportions


def consensus(evidence: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """The best choice for each row of log-likelihoods, once the rows have shown what is usual among them."""
    alone = chances(evidence + usual)
    others = alone.sum(axis=0) - alone + CONVENTION_WEIGHT * chances(usual)
    return (evidence + np.log(others)).argmax(axis=1)


def agreed_ups(evidence: Sequence[Sequence[float]], path: Path) -> list[str]:
    """For the models of one pack that share the format of `path`."""
    scores, usual = np.array(evidence), convention(path)
    # Where the format says which way is up, a few doubtful models are no reason to doubt the others.
    chosen = consensus(scores, usual) if path.suffix.lower() == ".obj" else (scores + usual).argmax(axis=1)
    return [UPS[n] for n in chosen]
