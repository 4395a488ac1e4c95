"""The kinds of bathrooms and halls."""

from .row import Kind

TRAITS = {"sanitary": "is plumbed into a bathroom"}
KINDS = {
    "bathtub": Kind((1.7, 0.72, 0.72), (1.1, 2.3), 0.1, "sanitary cut_to_fit"),
    "shower": Kind((0.9, 0.9, 2.05), (1.7, 2.5), 0.2, "sanitary cut_to_fit"),
    "toilet": Kind((0.4, 0.66, 0.8), (0.45, 1.2), 0.3, "sanitary"),
    "basin": Kind((0.6, 0.46, 1.0), (0.35, 2.0), 0.4, "sanitary"),
    "washing_machine": Kind((0.6, 0.6, 0.85), (0.7, 1.1), 8.5, "carrier"),
    "towel_rail": Kind((0.5, 0.1, 1.1), (0.3, 1.9), 23.2, "accessory accent", "wall"),
    "coat_rack": Kind((0.8, 0.22, 1.1), (0.3, 2.1), 13.5, "accessory", "wall"),
    "wall_shelf": Kind((0.8, 0.22, 0.3), (0.3, 2.0), 23.5, "accessory accent", "wall"),
    "wall_lamp": Kind((0.2, 0.2, 0.3), (0.1, 0.9), 23.1, "lamp accessory accent", "wall", watts=1.5, bulb_at=0.5),
}  # fmt: skip
