"""What a layer or a block holds, by its name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from ...domain.errors import ClipLayoutError
from .lines import Stroke
from .sketch import Sketch

# Patterns over a name in lower case, without accents and with spaces between its words. The first that matches
# counts, so "wall dimensions" are no walls. They follow the AIA's, ISO's and the makers' layers, and everyday words.
ROLES = {
    "ignore": (
        r"\bdims?\b|dimension|bemass|masslin|masskett|vermass|\bcot(e|es|a|as|ation|ations)\b|\bquot[ae]|maatvoer|"
        r"wymiar|размер|defpoints|\bgrid|raster|\bachse|\baxe?s\b|\baxis|\bejes?\b|\bassi\b|title|\bttlb|plankopf|"
        r"planrand|cartouche|cajetin|legend|nordpfeil|north (arrow|point)|massstab|viewport|\bdemo|abbruch|abzug|"
        r"furn|moe?bel|moe?bl|mobili|meubl|meubel|mueble|arred|meble|мебел|"
        r"\belec|elektr|\blite\b|lighting|hvac|ceiling|\bclng|decke|plafond|\broof\b|\bdach\b|toiture|\bsite\b|"
        r"\btrees?\b|\bovhd"
    ),
    "names": (
        r"\biden|stempel|stamp|\btags?\b|label|\bte[xk]s?t[eos]*\b|\btxt|\banno|\bnames?\b|\bnoms?\b|beschrift|"
        r"nombre|\bopis|текст"
    ),
    "doors": (
        r"(?<!out)(?<!in)door|(\b|innen|aussen|schiebe|haus|dreh)tue?r(e|en)?\b|\bportes?\b|puerta|\bportas?\b|deur|"
        r"\bdorr?(ar|er)?\b|drzwi|dver|двер"
    ),
    "windows": (
        r"window|\bglaz|\bwin\b|fenster|fenetre|ventana|finestr|janela|\braam\b|\bramen\b|kozijn|fonster|vindu|"
        r"\bok(no|na)\b|окн"
    ),
    "railings": r"rail|\bhral|gelae?nder|brue?stung|balustr|garde corps|barandill|ringhier|balkon|balcon",
    "stairs": (r"\bstair|\bstrs|trepp|escal|\bscala\b|\btrap|schod|лестн|\blifts?\b|elevator|\bevtr|aufzue?g|ascens"),
    "kitchen": r"kitchen|kue?che|cuisine|cocina|cozinha|cucin|keuken|kuch[ny]|кухн|\bhob\b|cooker|stove|fridge|\bherd",
    "sanitary": (
        r"sanit|plumb|\bp?fixt|\bsanr|toilet|\bwc\b|bath|\btub\b|shower|basin|wanne|dusche|waschtisch|lavabo|"
        r"baignoire|douche|inodoro|сантех"
    ),
    "walls": (
        r"wall|wae?nd|mauer|\bmur(s|o|os|i|en|ature)?\b|\bmuur|cloison|pared|tabiq|paret[ei]|tramezz|vagg|\bvegg|"
        r"scian|\bsten[ay]|стен|перегород|partition|column|\bcols?\b|stue?tze|poteau|\bpilar|pilastr"
    ),
    "rooms": (
        r"room|\bspaces?\b|\bareas?\b|\bspce|raum|raeume|\bzon(e|es|en|a|as)\b|\b[nh]?n[gr]?f\b|\bpieces?\b|\blocal|"
        r"locaux|ruimte|\bvani\b|stanz|estancia|habitacion|ambient|\brum\b|pomieszcz|помещ"
    ),
}
FIXTURES = ("kitchen", "sanitary")
OF_BLOCKS = ("doors", "windows", "stairs", *FIXTURES)  # what a block's name can say against its layer's


@lru_cache(maxsize=4096)
def role_named(name: str) -> str:
    """A layer of a linked file has that file's name before it, which says nothing."""
    own = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.split(r"\||\$\d+\$", name)[-1]).casefold().replace("ł", "l")
    plain = "".join(c for c in unicodedata.normalize("NFKD", own) if not unicodedata.combining(c))
    said = " ".join(re.findall(r"[^\W\d_]+", plain))
    found = [role for role, pattern in ROLES.items() if re.search(pattern, said)]
    return "fixtures" if tuple(found[:2]) == FIXTURES else next(iter(found), "mixed")


def layer_roles(sketch: Sketch, given: Mapping[str, str]) -> dict[str, str]:
    """Of each layer that is in use. Outlines of rooms are often switched off for printing."""
    layers = sorted({stroke.layer for stroke in sketch.strokes} | {text.layer for text in sketch.texts})
    roles = {name: role_named(name) for name in layers}
    roles |= {name: "ignore" for name in sketch.hidden if roles.get(name, "rooms") != "rooms"}
    for name, role in given.items():
        if not (meant := [layer for layer in layers if layer.casefold() == name.casefold()]):
            raise ClipLayoutError(f"The drawing has no layer {name!r}. It has: {', '.join(layers[:60])}")
        roles |= dict.fromkeys(meant, role)
    return roles


def by_role(sketch: Sketch, roles: Mapping[str, str]) -> dict[str, list[Stroke]]:
    """A block called "Door" is one on any layer that is read, and a bed among mixed lines is no wall."""
    found = defaultdict(list)
    for stroke in sketch.strokes:
        role = roles[stroke.layer]
        if role in ("mixed", "walls", "fixtures", "doors", "windows"):
            allowed = FIXTURES if role == "fixtures" else (*OF_BLOCKS, "ignore") if role == "mixed" else OF_BLOCKS[:2]
            role = next((said for said in map(role_named, stroke.blocks[::-1][:2]) if said in allowed), role)
        found[role].append(stroke)
    return found
