"""Further beds, tables and storage."""

from ..builder import Builder
from ..tables import table
from . import berths, screens, storage, worktables

BUILDERS: dict[str, Builder] = {
    "bed bunk": berths.bunk,
    "bed daybed": berths.daybed,
    "bed cot": berths.cot,
    "tv wall": screens.wall_tv,
    "wardrobe built-in": storage.built_in,
    "dresser filing": storage.filing_cabinet,
    "bookcase display": storage.display_cabinet,
    "desk dressing": worktables.dressing_table,
    "desk office": worktables.office_desk,
    "dining_table bar": table,
    "dining_table meeting": worktables.meeting_table,
    "dining_table cafe": worktables.cafe_table,
    "other cart": storage.cart,
}
