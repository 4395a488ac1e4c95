"""Advice on which build of torch suits this computer. Standard library only."""

import shutil

GUIDE = "https://pytorch.org/get-started/locally/"


def has_nvidia_driver() -> bool:
    return bool(shutil.which("nvidia-smi"))


def advice(has_cuda: bool, in_zip: bool) -> str:
    """For a torch with or without CUDA's libraries, from a zip or in a Python of the user's. Empty if it suits."""
    if has_cuda and not has_nvidia_driver():
        flavour, reason = "CPU", "No NVIDIA driver was found, and torch for the CPU alone is 2.5 GB smaller to download"
    elif not has_cuda and has_nvidia_driver():
        flavour = "CUDA"
        reason = (
            "This torch cannot use your NVIDIA card. With CUDA, CLIP indexes libraries on the card; "
            "furnishing gains nothing, and Cycles does not need it"
        )
    else:
        return ""
    if not in_zip:
        return f"{reason}. Choose {flavour} at {GUIDE}, and install torch and torchvision again as it says"
    return (
        f"{reason}. Choose {flavour} at {GUIDE}, copy the address after --index-url, and build the zip with: "
        'make extension OPTIONS="--torch-index ADDRESS"'
    )
