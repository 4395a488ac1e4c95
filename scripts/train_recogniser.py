"""Fit the recogniser to mock-ups, the starter, and Debian's sweethome3d-furniture less its BlendSwap libraries."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from recogniser_examples import axis_examples, kind_examples
from recogniser_fitting import embedded_captions, fit_axes, fit_kinds

from clip_layout_addon.library.recognition.recogniser import RECOGNISER, RECOGNISER_FILE, Recogniser
from clip_layout_addon.networks.clip import TextEncoder
from clip_layout_addon.networks.clip_weights import find_clip_weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scans", type=Path, metavar="DIR", help="keeps the scans, so that a second run only fits")
    parser.add_argument("--kinds", action="store_true", help="keep the weights for up and front")
    args = parser.parse_args()
    torch.manual_seed(0)
    model, store = Recogniser(), args.scans.resolve()
    with TemporaryDirectory() as scratch:
        if args.kinds:
            weights, _ = RECOGNISER.read(RECOGNISER_FILE)
            model.load_state_dict({n: w for n, w in weights.items() if not n.startswith("kinds.")}, strict=False)
        else:
            fit_axes(model, axis_examples(store, Path(scratch)))
        examples = kind_examples(store, Path(scratch))
    fit_kinds(model, examples, embedded_captions(TextEncoder(find_clip_weights())))
    model.save()


if __name__ == "__main__":
    main()
