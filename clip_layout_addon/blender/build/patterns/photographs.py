"""Pictures that pass for photographs. They have nature's colours or none, whatever the inks."""

import numpy as np

from .canvas import ACCENT, DARK, MAIN, PALE, Canvas, Colour, fold, least, length, noise
from .figures import BLACK, WHITE

# The sky above and at the horizon, and the land in the sun and in the shade: noon, dusk, mist, desert and dawn.
LIGHTS = np.array([
    [(78, 124, 176), (206, 220, 228), (150, 156, 120), (30, 48, 46)],
    [(70, 78, 116), (240, 184, 130), (150, 104, 92), (28, 26, 40)],
    [(176, 186, 190), (228, 230, 226), (108, 128, 112), (26, 42, 38)],
    [(112, 156, 186), (232, 220, 196), (218, 160, 100), (84, 48, 34)],
    [(140, 160, 190), (242, 210, 196), (176, 164, 160), (44, 56, 72)],
]) / 255  # fmt: skip
SKINS = np.array([(232, 190, 164), (208, 158, 122), (164, 112, 80), (110, 72, 52)]) / 255
HAIRS = np.array([(32, 26, 24), (74, 48, 32), (170, 130, 76), (132, 66, 36), (176, 172, 168)]) / 255
GREYSCALE = 0.35  # the share of them


def _skyline(canvas: Canvas, height: float, roughness: float) -> np.ndarray:
    """A jagged line, as a row of heights."""
    waves = np.arange(1, 40)[:, None]
    phases = canvas.rng.uniform(0, 7, waves.shape)
    return height + roughness * (np.sin(1.7 * waves * canvas.x + phases) / waves**1.45).sum(axis=0, keepdims=True)


def _mountains(canvas: Canvas, haze: Colour, lit: Colour, shade: Colour) -> None:
    """Snowy peaks, mirrored in a lake."""
    shore, rock = round(canvas.size * canvas.between(0.25, 0.42)), noise(canvas.size, 22, 9, canvas.variant % 4)
    level = 2 * shore / canvas.size - 1
    for n, height in enumerate((0.68, 0.36, 0.1)):
        crest = _skyline(canvas, level + height, 0.2 - 0.06 * n)
        below = crest - canvas.y
        canvas.paint(canvas.mix(haze, shade, 0.5 + 0.25 * n), below)
        sunny = least(below, 0.02 * rock + 0.4 * np.gradient(crest, axis=1), 0.3 - below + 0.08 * rock)
        canvas.paint(lit if n else WHITE, sunny, 0.8 - 0.25 * n)
    canvas.channels[:, :shore] = 0.78 * canvas.channels[:, 2 * shore : shore : -1]
    canvas.paint(haze, least(level - canvas.y, 0.03 * (noise(canvas.size, 3, 90) - 0.9)), 0.35)


def _forest(canvas: Canvas, haze: Colour, lit: Colour, shade: Colour) -> None:
    """Firs that fade into the mist."""
    for n, (height, pitch) in enumerate(((0.3, 0.07), (0.02, 0.11), (-0.25, 0.17), (-0.45, 0.33))):
        x = canvas.x + canvas.between(0, 1)
        tips = canvas.rng.uniform(-1.2, 1.2, 97)[np.rint(x / pitch).astype(int) % 97] * pitch
        below = canvas.ridge(height, 0.12) + tips
        boughs = 0.24 * below * (1 + 0.5 * fold(below / pitch, 0.3) / 0.15) - np.abs(fold(x, pitch))
        canvas.paint(canvas.mix(canvas.mix(haze, lit, 0.4), shade, 0.25 * (n + 1)), least(below, boughs))
        if n < 3:
            canvas.paint(haze, height - 0.4 - canvas.y, 0.7, blur=0.5)


def _dunes(canvas: Canvas, haze: Colour, lit: Colour, shade: Colour) -> None:
    for n, height in enumerate((0.2, -0.05, -0.42)):
        below, peak = canvas.ridge(height, 0.1 + 0.04 * n), canvas.between(-0.6, 0.6) * canvas.aspect
        canvas.paint(canvas.mix(haze, lit, 0.5 + 0.25 * n), below)
        lee = canvas.x - peak - 0.3 * np.sin(6 * below + n) - below
        canvas.paint(shade, least(below, lee), (0.5 + 0.15 * n - 0.35 * lee).clip(0, 1))


def _pier(canvas: Canvas, haze: Colour, lit: Colour, shade: Colour) -> None:
    horizon, end = canvas.between(-0.1, 0.3), canvas.between(-0.4, 0.4) * canvas.aspect
    canvas.paint(canvas.mix(haze, shade, 0.6), _skyline(canvas, horizon + 0.03, 0.06) - canvas.y)
    near = (horizon - canvas.y).clip(1e-3)
    canvas.paint(canvas.mix(canvas.mix(LIGHTS[0, 0], haze, 0.45), shade, 0.25), horizon - canvas.y)
    canvas.paint(haze, least(horizon - canvas.y, 0.05 * (noise(canvas.size, 5, 70) - 0.5)), 0.45, blur=0.04)
    deck = least(0.42 * near - np.abs(canvas.x - end * (1 - 0.6 * near)), near - 0.1)
    canvas.paint(shade, deck)
    canvas.paint(lit, least(deck - 0.02 * near, 0.3 * near * (np.abs(fold(np.log(near), 0.11)) - 0.014)), 0.7)
    for far in (0.11, 0.16, 0.24, 0.38, 0.62, 1.0):
        for side in (-1, 1):
            x = end * (1 - 0.6 * far) + side * 0.44 * far
            canvas.box(shade, (x - 0.022 * far, x + 0.022 * far), (horizon - 1.15 * far, horizon - 0.65 * far))


def _develop(canvas: Canvas) -> None:
    if canvas.rng.random() < GREYSCALE:
        canvas.channels[:] = (1.15 * canvas.channels.mean(axis=0) - 0.06).clip(0.02, 0.97)


def _photograph(canvas: Canvas) -> None:
    sky, haze, lit, shade = LIGHTS[canvas.rng.integers(len(LIGHTS))]
    canvas.fill(haze)
    canvas.paint(sky, canvas.y - 0.6, blur=1.1)
    clouds = np.roll(noise(canvas.size, 3, 9), canvas.rng.integers(canvas.size, size=2), axis=(0, 1))
    canvas.paint(canvas.mix(haze, WHITE, 0.5), clouds - 0.7, 0.8, blur=1.3)
    (_mountains, _forest, _dunes, _pier)[canvas.variant % 4](canvas, haze, lit, shade)
    _develop(canvas)


def _sitter(canvas: Canvas, x: float, y: float, size: float, clothes: Colour) -> None:
    """Head and shoulders, lit from the left."""
    skin, hair = SKINS[canvas.rng.integers(len(SKINS))], HAIRS[canvas.rng.integers(len(HAIRS))]
    patch = canvas.around(x, y, (2.6 * size, 2), canvas.between(-0.1, 0.1))
    u, v, long_hair = patch.x / size, patch.y / size, canvas.rng.random() < 0.55

    def oval(at_u: float, at_v: float, wide: float, high: float) -> np.ndarray:
        return (1 - length((u - at_u) / wide, (v - at_v) / high)) * min(wide, high) * size

    patch.paint(hair, oval(0, -0.3, 1.12, 1.6) if long_hair else oval(0, 0.3, 0.88, 0.92))
    body = (1 - length(u / 2.1, (v + 3).clip(0) / 1.7)) * size
    patch.paint(clothes, body)
    patch.paint(BLACK, body, (0.12 + 0.14 * u).clip(0, 0.5))
    patch.paint(0.8 * skin, oval(0, -1.05, 0.42, 0.75))
    face = least(oval(0, -0.05, 0.76, 1), (0.62 - 0.5 * (u - 0.15 * canvas.side()) ** 2 - v) * size)
    patch.paint(skin, face)
    patch.paint(0.55 * skin, face, (0.1 + 0.6 * u).clip(0, 0.6))
    for eye in (-0.3, 0.3):
        patch.paint(0.5 * hair, np.maximum(oval(eye, 0.04, 0.1, 0.06), oval(eye, 0.24, 0.17, 0.03)), 0.85)
    patch.paint(0.6 * skin, oval(0.03, -0.3, 0.13, 0.045), 0.7)
    patch.paint(skin * (0.75, 0.5, 0.5), least(oval(0, -0.5, 0.28, 0.16), (-0.53 + 0.6 * u * u - v) * size))


def _portrait(canvas: Canvas) -> None:
    _, haze, lit, shade = LIGHTS[canvas.rng.integers(len(LIGHTS))]
    canvas.fill(canvas.mix(haze, lit, canvas.between(0, 0.7)))
    canvas.paint(canvas.mix(lit, shade, 0.6), canvas.noise(2.5) - canvas.y, 0.8, blur=3)
    count = max(1, min(3, round(canvas.aspect * canvas.between(1.2, 2.4))))
    size = min(0.36, 0.62 * canvas.aspect / count)
    for n in canvas.rng.permutation(count).tolist():
        clothes = canvas.colour(int(canvas.rng.choice((DARK, MAIN, ACCENT, PALE))))
        x = (2 * n + 1 - count) * 0.82 * canvas.aspect / count
        _sitter(canvas, x, canvas.between(0.02, 0.3), size * canvas.between(0.9, 1.05), clothes)
    _develop(canvas)


PHOTOGRAPHS = {"photograph": _photograph, "portrait": _portrait}
