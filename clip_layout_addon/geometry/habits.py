"""Vetoes on poses that fit but make no sense, such as a chair at no table."""

import math

import shapely

from ..scene.kinds import STORAGE, TABLES
from ..scene.room import Piece
from .outline import plan, strip_ahead
from .site import Site

AGAINST_A_WALL = STORAGE | {"bed", "nightstand"}
LAMP_SPACING = 1.3
DINING_TO_LOUNGE = 0.7


def backs_onto_wall(site: Site, piece: Piece) -> bool:
    back = [piece.point(share * piece.size[0], piece.size[1] / 2) for share in (-0.35, 0.35)]
    return bool(shapely.distance(site.boundary, shapely.points(back)).max() < 0.12)


def belongs(site: Site, piece: Piece) -> bool:
    if piece.kind in AGAINST_A_WALL and not backs_onto_wall(site, piece):
        return False
    footprint = plan(piece)
    match piece.kind:
        case "nightstand":
            beds = (bed for bed in site.of_kind("bed") if _aligned(bed.piece, piece))
            return any(bed.plan.distance(footprint) < 0.15 for bed in beds)
        case "side_table":
            return any(seat.plan.distance(footprint) < 0.3 for seat in site.of_kind("sofa", "armchair", "bed"))
        case "chair":
            knees = strip_ahead(piece, 0.2, share=0.8)
            return any(t.plan.intersection(knees).area > 0.6 * knees.area for t in site.of_kind(*TABLES))
        case "dining_table":
            lounge = shapely.union_all([p.plan for p in site.of_kind("sofa", "coffee_table", "tv_stand")]).convex_hull
            return lounge.is_empty or lounge.distance(footprint) > DINING_TO_LOUNGE
        case "coffee_table":
            return any(strip_ahead(sofa.piece, 0.6, 0.3).intersects(footprint) for sofa in site.of_kind("sofa"))
        case "tv_stand":
            view = strip_ahead(piece, 4.5, share=0.5)
            viewers = (seat for seat in site.of_kind("sofa", "bed") if _aligned(seat.piece, piece, turn=math.pi))
            return any(view.intersects(seat.plan) for seat in viewers)
        case "ceiling_lamp" | "floor_lamp":
            others = site.of_kind(piece.kind)
            return all(math.dist(other.piece.center[:2], piece.center[:2]) > LAMP_SPACING for other in others)
    return True


def _aligned(a: Piece, b: Piece, turn: float = 0.0) -> bool:
    return math.cos(a.yaw - b.yaw - turn) > 0.9
