"""The rooms that are cooked in."""

from .row import LEAST_WITH_DINING, RoomType, Sign

KITCHEN_UNITS = ("kitchen base cabinet with a worktop", "kitchen wall cabinet", "refrigerator", "oven", "cooktop")

TYPES = {
    "kitchen": RoomType(
        "Kitchen", 3, r"kitchen\w*|cuisine|kuche|cocina|cucina", open_to=("living_room", "dining_room"),
        signs=(Sign(4, KITCHEN_UNITS, least=2, area=(0, LEAST_WITH_DINING)),), roles=("off_main",),
    ),
}  # fmt: skip
