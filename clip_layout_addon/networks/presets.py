"""The networks that can be trained: each as published, and in a size for a CPU."""

from dataclasses import replace
from typing import Any

from .layout import LayoutConfig, LayoutModel
from .papers.clip_layout import PaperConfig, PaperModel
from .papers.sceneformer import SceneFormer, SceneFormerConfig

Model = LayoutModel | PaperModel | SceneFormer
ModelConfig = LayoutConfig | PaperConfig | SceneFormerConfig

PRESETS: dict[str, ModelConfig] = {
    config.preset: config
    for config in (
        LayoutConfig("default"),
        PaperConfig("paper"),
        PaperConfig("atiss", embeds=False),
        SceneFormerConfig("sceneformer"),
        SceneFormerConfig("sceneformer-text", text=True),
        SceneFormerConfig("sceneformer-single", single=True, location_layers=10),  # as many weights as the four
    )
}
_SMALL: dict[type, dict[str, Any]] = {
    LayoutConfig: {},
    PaperConfig: {"width": 128, "heads": 4, "dropout": 0.0},
    SceneFormerConfig: {
        "width": 64, "location_width": 128, "layers": 2, "location_layers": 4, "heads": 4, "dropout": 0.0,
        "most_objects": 96, "mask_pixels": 64, "stem_stride": 2, "floor_layers": (1, 1), "floor_width": 48,
        "jitter": 0.0, "furniture_first": True,
    },
}  # fmt: skip


def configured(preset: str, small: bool) -> ModelConfig:
    config = PRESETS[preset]
    return replace(config, **_SMALL[type(config)]) if small else config


def build(config: ModelConfig) -> Model:
    if isinstance(config, LayoutConfig):
        return LayoutModel(config)
    return PaperModel(config) if isinstance(config, PaperConfig) else SceneFormer(config)
