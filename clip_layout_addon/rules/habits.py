"""Vetoes on poses that fit but make no sense, such as a chair at no table."""

import math

import shapely

from ..domain.kinds import HUNG, STORAGE, TABLES
from ..domain.room import Piece
from .mounting import covers_a_window
from .outline import plan, strip_ahead
from .site import Site

AGAINST_A_WALL = STORAGE | {"bed", "nightstand"}
SPACING = 1.3  # between two lamps or plants
DINING_TO_LOUNGE = 0.7
EYE_LEVEL, HIGHEST_PICTURE = 1.5, 2.3
PICTURE_SPACING = 0.3


def backs_onto_wall(site: Site, piece: Piece) -> bool:
    return site.from_wall(piece) < 0.12


def belongs(site: Site, piece: Piece) -> bool:
    if piece.kind in site.placed_freely:
        return True
    if piece.kind in AGAINST_A_WALL and not backs_onto_wall(site, piece):
        return False
    match piece.kind:
        case "nightstand":
            beds = (bed for bed in site.of_kind("bed") if _aligned(bed.piece, piece))
            return any(bed.plan.distance(plan(piece)) < 0.15 for bed in beds)
        case "side_table":
            return any(seat.plan.distance(plan(piece)) < 0.3 for seat in site.of_kind("sofa", "armchair", "bed"))
        case "chair":
            knees = strip_ahead(piece, 0.2, share=0.8)
            return any(t.plan.intersection(knees).area > 0.6 * knees.area for t in site.of_kind(*TABLES))
        case "dining_table":
            lounge = shapely.union_all([p.plan for p in site.of_kind("sofa", "coffee_table", "tv_stand")]).convex_hull
            return lounge.is_empty or lounge.distance(plan(piece)) > DINING_TO_LOUNGE
        case "coffee_table":
            return any(strip_ahead(sofa.piece, 0.6, 0.3).intersects(plan(piece)) for sofa in site.of_kind("sofa"))
        case "tv_stand":
            view = strip_ahead(piece, 4.5, share=0.5)
            viewers = (seat for seat in site.of_kind("sofa", "bed") if _aligned(seat.piece, piece, turn=math.pi))
            return any(view.intersects(seat.plan) for seat in viewers)
        case "tv":
            view, carrier = strip_ahead(piece, 4.8, share=0.7), site.carrier_of(piece)
            watched = any(view.intersects(seat.plan) for seat in site.of_kind("sofa", "armchair", "bed"))
            return watched and carrier is not None and carrier.piece.kind in STORAGE and _aligned(carrier.piece, piece)
        case "table_lamp":
            carrier = site.carrier_of(piece)
            if carrier is None or carrier.piece.kind in ("coffee_table", "dining_table"):
                return False
            return all(other.carrier is not carrier for other in site.of_kind("table_lamp"))
        case "sofa" | "armchair" if site.of_kind("sofa"):
            across = strip_ahead(piece, 1.5)
            return _at_a_wall(site, piece) or any(across.intersects(t.plan) for t in site.of_kind("coffee_table"))
        case "rug":
            on_it = (bed for bed in site.of_kind("bed") if bed.plan.covers(shapely.Point(piece.center[:2])))
            return all(piece.size[0] > bed.piece.size[0] + 0.25 for bed in on_it)
        case "curtain":
            return covers_a_window(site, piece)
        case "wall_art" | "mirror":
            others = site.of_kind(*HUNG)
            in_view = piece.top > EYE_LEVEL and piece.center[2] < EYE_LEVEL + 0.3 and piece.top < HIGHEST_PICTURE
            return in_view and all(other.plan.distance(plan(piece)) > PICTURE_SPACING for other in others)
        case "ceiling_lamp" if _out_of_place(site, piece):
            return False
        case "ceiling_lamp" | "floor_lamp" | "plant":
            others = site.of_kind(piece.kind)
            return all(math.dist(other.piece.center[:2], piece.center[:2]) > SPACING for other in others)
    return True


def _at_a_wall(site: Site, seat: Piece) -> bool:
    """With its back to one, or across a corner."""
    return bool(shapely.distance(site.boundary, shapely.points(seat.corners()[2:])).max() < 0.25)


def _out_of_place(site: Site, lamp: Piece) -> bool:
    """Close to a wall in a room with space for better. A lamp over a table is never that."""
    spot = shapely.Point(lamp.center[:2])
    if any(table.plan.covers(spot) for table in site.of_kind("dining_table")):
        return False
    return site.boundary.distance(spot) < min(0.7, site.floor.area / site.floor.length)


def _aligned(a: Piece, b: Piece, turn: float = 0.0) -> bool:
    return math.cos(a.yaw - b.yaw - turn) > 0.9
