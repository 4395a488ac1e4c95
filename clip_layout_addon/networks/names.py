"""The names of the networks. Standard library only, so that Blender and the argument parser can list them."""

DEFAULT = "default"
BUNDLED = (DEFAULT, "sceneformer", "sceneformer-text")
PRESET_NAMES = (DEFAULT, "paper", "atiss", "sceneformer", "sceneformer-text", "sceneformer-single")
DEVICE_VARIABLE = "CLIP_LAYOUT_DEVICE"  # names the device where no option does; the preferences set it for the worker
