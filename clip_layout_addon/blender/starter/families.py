"""A design family is a set of parts that all of its furniture shares."""

from abc import ABC, abstractmethod

from .shapes import Assembly, Span, around, divide, inset, middle

FRONT_THICKNESS = 0.018
HANDLE_DEPTH = 0.024


class Family(ABC):
    clearance: float  # under a cabinet
    overhang: float  # of a cabinet's top
    shade: tuple[Span, ...]  # a lampshade's (radius, height) profile, both from 0 to 1

    def legs(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        for leg_x, out_x in zip(x, (-1, 1), strict=True):
            for leg_y, out_y in zip(y, (-1, 1), strict=True):
                self.leg(parts, leg_x, leg_y, height, (out_x, out_y))

    @abstractmethod
    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None: ...

    @abstractmethod
    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        """What a cabinet stands on."""

    @abstractmethod
    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        """A door or drawer front whose outer face is at `y`."""

    @abstractmethod
    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None: ...

    @abstractmethod
    def arm(self, parts: Assembly, x: Span, y: Span, bottom: float) -> None:
        """One arm of a sofa or armchair."""

    @abstractmethod
    def chair_back(self, parts: Assembly, x: Span, y: float, z: Span) -> None: ...

    @abstractmethod
    def bed_ends(self, parts: Assembly, x: Span, y: Span, height: float) -> None: ...


class Nordic(Family):
    """Splayed tapering legs, flat fronts, bar handles and spindles."""

    clearance = 0.16
    overhang = 0.0
    shade = ((1, 0), (0.98, 0.2), (0.9, 0.45), (0.74, 0.7), (0.5, 0.89), (0.25, 0.98), (0.05, 1))

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        splay = min(0.035, height * 0.15)
        parts.rod("frame", (x + outward[0] * splay, y + outward[1] * splay, 0), (x, y, height), (0.012, 0.022))

    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        self.legs(parts, inset(x, 0.06), inset(y, 0.06), self.clearance + 0.005)

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        parts.box("front", x, (y, y + FRONT_THICKNESS), z)

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        width, height = (0.012, 0.18) if upright else (0.12, 0.012)
        parts.box("metal", around(x, width), (y - HANDLE_DEPTH, y), around(z, height))

    def arm(self, parts: Assembly, x: Span, y: Span, bottom: float) -> None:
        parts.box("fabric", inset(x, 0.02), y, (bottom, 0.58), radius=0.04)

    def chair_back(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        for span in divide(inset(x, 0.02), 5):
            at = middle(span)
            parts.rod("frame", (at * 0.9, y - 0.07, z[0]), (at, y - 0.015, z[1] - 0.04), (0.009, 0.011, 0.008))
        parts.box("frame", x, (y - 0.026, y), (z[1] - 0.08, z[1]), radius=0.013)

    def bed_ends(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        self.legs(parts, inset(x, 0.1), inset(y, 0.12), 0.22)
        parts.box("frame", x, (y[1] - 0.035, y[1]), (0.2, height), radius=0.016)
        for span in divide(inset(x, 0.05), round((x[1] - x[0]) / 0.8), gap=0.01):
            parts.cushion("fabric", span, (y[1] - 0.1, y[1] - 0.02), (0.45, height - 0.05), squareness=7)


class Classic(Family):
    """Turned legs, plinths, framed panels, knobs and rolled arms."""

    clearance = 0.08
    overhang = 0.018
    shade = ((1, 0), (0.99, 0.03), (0.82, 0.35), (0.68, 0.7), (0.6, 1))

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        if height < 0.25:
            parts.rod("frame", (x, y, 0), (x, y, height), (0.016, 0.03, 0.036, 0.03, 0.02, 0.03))
            return
        turning = (0.013, 0.02, 0.014, 0.017, 0.019, 0.021, 0.024, 0.027, 0.028, 0.025, 0.015, 0.028, 0.017)
        parts.rod("frame", (x, y, 0), (x, y, height - 0.1), turning)
        parts.box("frame", around(x, 0.052), around(y, 0.052), (height - 0.1, height))

    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        parts.box("body", inset(x, -0.012), (y[0] - 0.012, y[1]), (0, self.clearance), radius=0.008)

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        rail, thickness = min(0.06, (z[1] - z[0]) / 5), (y, y + FRONT_THICKNESS)
        parts.box("front", inset(x, rail), (y + 0.011, thickness[1]), inset(z, rail), radius=0)
        for stile in ((x[0], x[0] + rail), (x[1] - rail, x[1])):
            parts.box("front", stile, thickness, z)
        rails = [(z[0], z[0] + rail), (z[1] - rail, z[1])]
        for span in rails + ([around(z[0] + 0.6, rail)] if z[1] - z[0] > 1.2 else []):
            parts.box("front", inset(x, rail), thickness, span)

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        parts.rod("metal", (x, y + 0.012, z), (x, y - HANDLE_DEPTH, z), (0.007, 0.006, 0.006, 0.014, 0.016, 0.009))

    def arm(self, parts: Assembly, x: Span, y: Span, bottom: float) -> None:
        radius = (x[1] - x[0]) / 2 + 0.015
        parts.box("fabric", inset(x, 0.01), inset(y, 0.008), (bottom, 0.58), radius=0.02)
        roll = (radius * 0.85, *[radius] * 28, radius * 0.85)
        parts.rod("fabric", (middle(x), y[0], 0.57), (middle(x), y[1], 0.57), roll)

    def chair_back(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        for post in ((x[0], x[0] + 0.036), (x[1] - 0.036, x[1])):
            parts.box("frame", post, (y - 0.06, y - 0.025), z, lean=0.1)
        parts.box("frame", inset(x, 0.03), (y - 0.04, y - 0.012), (z[1] - 0.05, z[1] - 0.005), lean=0.1)
        parts.cushion("fabric", inset(x, 0.03), (y - 0.065, y - 0.015), (z[0] + 0.13, z[1] - 0.04), 0.1, squareness=6)

    def bed_ends(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        for at, top in ((y[1] - 0.035, height), (y[0] + 0.035, 0.68)):
            for post in inset(x, 0.035):
                parts.box("frame", around(post, 0.07), around(at, 0.07), (0, top - 0.08), radius=0.006)
                parts.rod("frame", (post, at, top - 0.08), (post, at, top), (0.025, 0.014, 0.028, 0.033, 0.027, 0.01))
            parts.box("frame", inset(x, 0.06), around(at, 0.055), (top - 0.14, top - 0.1), radius=0.008)
            parts.box("frame", inset(x, 0.06), around(at, 0.02), (0.2, top - 0.13))
            for span in divide(inset(x, 0.07), round((x[1] - x[0]) / 0.5)):
                self.front(parts, span, at - 0.027, (0.2, top - 0.14))


FAMILIES: dict[str, Family] = {"nordic": Nordic(), "classic": Classic()}
