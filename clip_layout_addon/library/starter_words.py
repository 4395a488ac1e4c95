"""The words that are true of each shape in the starter catalogue."""

from .starter import Design

_CHANDELIERS = ("classic", "midcentury", "deco", "farmhouse")


def words_for(design: Design) -> str:
    kind = design.asset.kind
    # Only upholstery shows a palette's stripes, and a bed in a loft's style is no loft bed.
    found = [tag for tag in design.asset.tags if not tag.startswith("stripe") and (tag, kind) != ("loft", "bed")]
    found += [design.about.label, design.about.words]
    if design.about.label.startswith("pendant") and design.family in _CHANDELIERS:
        found.append("chandelier")
    return " ".join(found)
