"""The table of what a model can be: sorts of furniture, and much else that it could be mistaken for."""

from dataclasses import dataclass

import numpy as np

from ...domain.files import DATA

TOGETHER = 0.25  # how far a thing's three lengths rise and fall as one
TAILS = 5  # Student's degrees of freedom: odd sizes are rare, not impossible
LEAST_SPREAD = 0.06
THIN = 0.03  # of the longest side. Below it thickness tells nothing, and stylised rugs are thick


@dataclass(frozen=True)
class Thing:
    kind: str  # empty for what is no furniture
    on_request: bool
    lengths: np.ndarray  # [3, 2]: the usual least and most width, depth and height, in metres
    captions: tuple[str, ...]
    names: tuple[str, ...]


def _read(line: str) -> Thing:
    kind, lengths, captions, names = (cell.strip() for cell in line.split("|"))
    metres = np.array([span.split("-") for span in lengths.split()], dtype=float) / 100
    shown, more = tuple(captions.split(", ")), tuple(filter(None, names.split(", ")))
    return Thing(kind.strip("-!"), kind.endswith("!"), metres, shown, shown + more)


_LINES = (DATA / "recognition" / "things.txt").read_text(encoding="utf-8").splitlines()
THINGS = tuple(_read(line) for line in _LINES if "|" in line and not line.startswith("#"))
KIND_OF = np.array([thing.kind for thing in THINGS])


def _log_lengths(size: np.ndarray) -> np.ndarray:
    return np.log(np.hypot(size, THIN * size.max(axis=-1, keepdims=True)))


_LOW, _HIGH = (_log_lengths(np.array([thing.lengths[:, end] for thing in THINGS])) for end in (0, 1))
_MEAN, _SPREAD = (_LOW + _HIGH) / 2, np.maximum((_HIGH - _LOW) / 3.5, LEAST_SPREAD)
_COVARIANCE = _SPREAD[:, :, None] * _SPREAD[:, None] * (TOGETHER + (1 - TOGETHER) * np.eye(3))
_PRECISION, _LOG_VOLUME = np.linalg.inv(_COVARIANCE), np.linalg.slogdet(_COVARIANCE)[1] / 2


def oddness(size: np.ndarray, log_scales: np.ndarray) -> np.ndarray:
    """[scales, things]: the squared distance, in standard deviations, of a size times each scale."""
    away = _log_lengths(size) - _MEAN
    pulled = np.einsum("tij,tj->ti", _PRECISION, away)
    shift = log_scales[:, None]
    return (away * pulled).sum(-1) + 2 * shift * pulled.sum(-1) + shift**2 * _PRECISION.sum(axis=(1, 2))


def size_likelihood(size: np.ndarray, log_scales: np.ndarray) -> np.ndarray:
    """[scales, things]: the density of a width, depth and height times each scale."""
    return np.exp(-_LOG_VOLUME) * (1 + oddness(size, log_scales) / TAILS) ** (-(TAILS + 3) / 2)
