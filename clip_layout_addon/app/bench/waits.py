"""The table of waits: each feature, through each way that users call it."""

from dataclasses import dataclass, field
from typing import Any

BLENDER, COMMAND, BATCH, PYTHON = WAYS = ("blender", "command", "batch", "python")
PROMPT = "a captain's cabin on an old steamer"  # no list has these words, so it needs CLIP
WISHES = "dark wood, two armchairs, a plant by the window, no rug"
CHANGE = "add a floor lamp and remove the rug"
SUCCESSOR = "a red armchair"


@dataclass(frozen=True)
class Wait:
    """In `call` and `options`, $out is a free name, $seed differs from call to call, and any other is an input."""

    feature: str
    way: str
    call: str  # an operator, the words of a command, or a function of `scripted.py`
    options: dict[str, Any] = field(default_factory=dict)
    opens: str = ""  # the input that Blender has open
    selects: str = ""  # the kind of a piece in it
    makes: str = ""  # the input of other rows that its result is


def _in_a_room(feature: str, operator: str, **options: Any) -> Wait:
    return Wait(feature, BLENDER, operator, options, opens="furnished", selects="bed")


def _in_the_flat(feature: str, operator: str, **options: Any) -> Wait:
    return Wait(feature, BLENDER, operator, options, opens="furnished")


# A row that makes an input stands before those that use it, so that it runs only once.
WAITS = (
    Wait("drawing", BLENDER, "import_plan", {"filepath": "$drawing"}, makes="scene"),
    Wait("drawing", COMMAND, "rooms $drawing --out $out.jsonl", makes="rooms"),
    Wait("drawing", PYTHON, "read_drawing", {"path": "$drawing"}),
    Wait("find rooms", BLENDER, "find_rooms", opens="scene"),
    Wait("find rooms", COMMAND, "rooms $scene --out $out.jsonl"),
    Wait("furnish flat", BLENDER, "furnish_flat", {"seed": "$seed"}, opens="scene", makes="furnished"),
    Wait("furnish flat", COMMAND, "furnish $rooms --out $out.jsonl", makes="layouts"),
    Wait("furnish flat", BATCH, "--rooms $rooms --whole-flat --format none --out $out"),
    Wait("furnish flat", PYTHON, "furnish_many", {"rooms": "$rooms", "seed": "$seed"}),
    _in_a_room("furnish", "furnish_room", seed="$seed"),
    Wait("furnish", COMMAND, "furnish $room --out $out.jsonl", makes="layout"),
    Wait("furnish", BATCH, "--rooms $room --format none --out $out"),
    Wait("furnish", PYTHON, "furnish", {"room": "$room", "seed": "$seed"}),
    _in_a_room("prompt", "furnish_room", seed="$seed", prompt=PROMPT),
    Wait("prompt", COMMAND, "furnish $room --out $out.jsonl", {"prompt": PROMPT}),
    Wait("prompt", BATCH, "--rooms $room --format none --out $out", {"prompt": PROMPT}),
    Wait("prompt", PYTHON, "furnish", {"room": "$room", "seed": "$seed", "prompt": PROMPT}),
    _in_a_room("describe", "furnish_room", seed="$seed", describe=WISHES),
    Wait("describe", COMMAND, "furnish $room --out $out.jsonl", {"describe": WISHES}),
    Wait("describe", BATCH, "--rooms $room --format none --out $out", {"describe": WISHES}),
    Wait("describe", PYTHON, "furnish", {"room": "$room", "seed": "$seed", "description": WISHES}),
    _in_a_room("revise", "revise", seed="$seed", prompt=CHANGE),
    Wait("revise", COMMAND, "revise $layout --out $out.jsonl", {"prompt": CHANGE}),
    Wait("revise", PYTHON, "revise", {"room": "$layout", "seed": "$seed", "change": CHANGE}),
    _in_a_room("replace", "replace_with_prompt", prompt="a blue single bed"),
    Wait("replace", COMMAND, "replace $layout --object 0 --out $out.jsonl", {"prompt": SUCCESSOR}),
    Wait("replace", PYTHON, "replace", {"room": "$layout", "seed": "$seed", "index": 0, "prompt": SUCCESSOR}),
    _in_a_room("add", "add_piece", seed="$seed"),
    _in_a_room("restyle", "restyle", seed="$seed"),
    Wait("index", BLENDER, "add_library", {"filepath": "$models"}),
    Wait("index", COMMAND, "library add $models --out $out"),
    _in_a_room("first picture", "render_preview", view="EYE", width=200, quality="DRAFT"),
    _in_a_room("preview", "render_preview", view="EYE", width=600),
    _in_the_flat("pictures", "render_flat", directory="$out", views=1, width=128, quality="DRAFT"),
    Wait("pictures", BATCH, "--layouts $layout --format none --view-count 4 --width 256 --out $out"),
    _in_the_flat("export", "export", filepath="$out.glb"),
    Wait("export", BATCH, "--layouts $layout --format glb --out $out"),
    Wait("export", PYTHON, "export", {"rooms": "$layout", "path": "$out.glb"}),
    _in_the_flat("plan", "save_plan", filepath="$out.pdf"),
    Wait("plan", COMMAND, "plan $layouts --out $out.pdf"),
    Wait("plan", PYTHON, "write_plan", {"rooms": "$layouts", "path": "$out.pdf"}),
    _in_the_flat("schedule", "save_schedule", filepath="$out.csv"),
    Wait("schedule", COMMAND, "schedule $layouts --out $out.csv"),
    Wait("schedule", PYTHON, "write_schedule", {"rooms": "$layouts", "path": "$out.csv"}),
    Wait("data set", BATCH, "--generate $scale --format glb --view-count 1 --width 128 --out $out"),
)
FEATURES = tuple(dict.fromkeys(wait.feature for wait in WAITS))
