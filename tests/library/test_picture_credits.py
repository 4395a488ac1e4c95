"""CC BY asks for each artist's name."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from helpers import ROOT

DEBIAN = Path("/usr/share/sweethome3d/furniture")


@pytest.mark.skipif(not DEBIAN.exists(), reason="needs Debian's sweethome3d-furniture")
def test_the_credits_name_the_artists_that_the_catalogues_do():
    text = (ROOT / "docs/images/CREDITS.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([^|]+) \| `([\w-]+)/(\w+)` \|", text)
    assert {library for _, library, _ in rows} == {"BlendSwap-CC-BY", "BlendSwap-CC-0"}
    for artist, library, model in rows:
        with ZipFile(DEBIAN / f"{library}.sh3f") as archive:
            lines = archive.read("PluginFurnitureCatalog.properties").decode("latin-1").splitlines()
        (number,) = [found[1] for line in lines if (found := re.fullmatch(rf"id#(\d+)=.*#{model}", line))]
        assert f"creator#{number}={artist}" in lines
