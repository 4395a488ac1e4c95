"""How finely Cycles renders, and on what."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import bpy
from bpy.types import Scene

Gpu = dict[str, Any]  # Cycles' `type` of device, and the `ids` of those to use. No ids means all


@dataclass(frozen=True)
class Quality:
    label: str
    description: str
    samples: int
    bounces: int  # after so many, an even ambient light stands in for all further ones
    denoising: str


# Files store the panel's choice by number, so new rows go at the end.
QUALITIES = {
    "draft": Quality("Draft", "Quick, with soft details", 3, 1, "FAST"),
    "preview": Quality("Preview", "For judging a room, and for data sets", 7, 1, "BALANCED"),
    "final": Quality("Final", "For a client. It takes about ten times as long as a preview", 48, 3, "HIGH"),
}
USUAL_QUALITY = "preview"
WITHOUT_A_DENOISER = 4  # times the samples
BACKENDS = {"cuda": ("CUDA", "OPTIX"), "mps": ("METAL",)}  # by torch's name


def set_quality(scene: Scene, quality: Quality) -> None:
    import _cycles

    cycles, can_denoise = scene.cycles, _cycles.with_openimagedenoise
    cycles.samples = quality.samples * (1 if can_denoise else WITHOUT_A_DENOISER)
    cycles.use_denoising, cycles.denoising_quality = can_denoise, quality.denoising
    cycles.denoising_prefilter = "ACCURATE" if quality.denoising == "HIGH" else "FAST"
    cycles.use_fast_gi, cycles.ao_bounces_render = True, quality.bounces + 1
    cycles.max_bounces, cycles.diffuse_bounces, cycles.glossy_bounces = 8, 6, 3
    cycles.transparent_max_bounces, cycles.filter_width = 16, 1.2
    cycles.use_adaptive_sampling, cycles.adaptive_threshold = quality.samples > 16, 0.03
    cycles.sample_clamp_indirect = 4  # the inside of a lit shade throws fireflies


def gpu_for(device: str | None = None) -> Gpu | None:
    """The GPU that Cycles' preferences name, unless torch's name for a device says otherwise."""
    addon = bpy.context.preferences.addons.get("cycles")
    named = addon.preferences.compute_device_type if addon else "NONE"
    wanted = (device or "").strip().lower().partition(":")[0]
    if wanted in BACKENDS and named not in BACKENDS[wanted]:
        return {"type": BACKENDS[wanted][0], "ids": []}
    if wanted == "cpu" or named == "NONE":
        return None
    ids = [each.id for each in addon.preferences.devices if each.use and each.type == named]
    return {"type": named, "ids": ids} if ids else None


def use_gpu(scene: Scene, gpu: Gpu | None) -> None:
    """In a Blender of our own, whose preferences are not the user's. Without such a device it stays on the CPU."""
    if gpu:
        preferences = bpy.context.preferences.addons["cycles"].preferences
        with suppress(TypeError, ValueError):  # this system has no such type
            preferences.compute_device_type = gpu["type"]
            for each in preferences.get_devices_for_type(gpu["type"]):
                each.use = each.type == gpu["type"] and each.id in (gpu["ids"] or [each.id])
            if preferences.has_active_device():
                scene.cycles.device, scene.cycles.denoising_use_gpu = "GPU", True
