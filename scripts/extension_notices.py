"""The licences of the wheels in a zip, from the wheels' own metadata and licence files."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from extension_wheels import metadata_of
from packaging.licenses import InvalidLicenseExpression, canonicalize_license_expression
from packaging.utils import canonicalize_name

NOTICES = "THIRD-PARTY-NOTICES.txt"
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|eula", re.IGNORECASE)
CODE = (".py", ".pyc", ".pyi", ".so", ".pyd", ".h", ".hpp")
INTRODUCTION = """Third-party notices

CLIP Layout itself is under the GNU General Public License, version 3 or later: see LICENSE. That licence does not cover
the packages in wheels/. Each is included unchanged and under its own terms, which may be proprietary and may restrict
its use and redistribution. CLIP's weights have their credit and licences in data/clip/LICENSE.txt.

The list gives each package's licence as blender_manifest.toml names it. LicenseRef-NAME stands for terms that the
package states without an SPDX identifier. What each package says of its licence follows in full.
"""


@dataclass(frozen=True)
class Notice:
    package: str
    licence: str  # an SPDX expression
    text: str


def read_notice(wheel: Path) -> Notice:
    metadata = metadata_of(wheel)
    try:
        licence = str(canonicalize_license_expression(metadata["License-Expression"] or metadata["License"] or ""))
    except InvalidLicenseExpression:  # "BSD" could be any of several, and a guess might be false
        licence = f"LicenseRef-{canonicalize_name(metadata['Name'])}"
    fields = ("Author", "Author-email", "Home-page", "Project-URL", "License-Expression", "License")
    lines = [f"{field}: {value}" for field in fields for value in metadata.get_all(field, [])]
    lines += [value for value in metadata.get_all("Classifier", []) if value.startswith("License ::")]
    texts = _licence_files(wheel, metadata.get_all("License-File", []))
    lines += [f"\n--- {name} ---\n\n{text}" for name, text in texts.items()] or ["The wheel holds no licence file."]
    return Notice(f"{metadata['Name']} {metadata['Version']}", licence, "\n".join(lines))


def _licence_files(wheel: Path, declared: list[str]) -> dict[str, str]:
    """Older wheels declare none, and some keep theirs beside their code."""

    def is_licence(path: PurePosixPath) -> bool:
        if path.parts[0].endswith(".dist-info") and any(path.match(name) for name in declared):
            return True
        return bool(LICENCE_FILE.search(path.name)) and path.suffix not in CODE

    with ZipFile(wheel) as files:
        names = [file.filename for file in files.infolist() if not file.is_dir()]
        return {name: files.read(name).decode(errors="replace") for name in names if is_licence(PurePosixPath(name))}


def notices_text(notices: Iterable[Notice]) -> str:
    ordered = sorted(notices, key=lambda notice: notice.package.lower())
    overview = "".join(f"{notice.package}: {notice.licence}\n" for notice in ordered)
    sections = (f"{'=' * 79}\n{notice.package}\n\n{notice.text}\n" for notice in ordered)
    return "\n".join([INTRODUCTION, overview, *sections])
