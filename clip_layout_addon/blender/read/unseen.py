"""Objects and modifiers that are hidden in the viewport and still render. Blender does not evaluate them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import bpy
from bpy.types import Depsgraph, LayerCollection, Modifier, Object, ViewLayer


def rendered(layer: ViewLayer) -> set[Object]:
    def within(branch: LayerCollection) -> Iterator[Object]:
        if not branch.collection.hide_render:
            if not branch.exclude:
                yield from branch.collection.objects
            for child in branch.children:
                yield from within(child)

    return {obj for obj in within(layer.layer_collection) if not obj.hide_render}


def lacks_its_shape(obj: Object, depsgraph: Depsgraph) -> bool:
    """Of a hidden object: Blender lists no instances of one, and applies no modifiers if it is disabled."""
    makes_instances = obj.is_instancer or any(modifier.type == "NODES" for modifier in obj.modifiers)
    is_generated = obj.type != "MESH" or obj.modifiers or obj.constraints
    return bool(makes_instances or (is_generated and not obj.evaluated_get(depsgraph).is_evaluated))


def render_only_modifiers(obj: Object) -> list[Modifier]:
    """Those that change where it reaches."""
    unseen = (modifier for modifier in obj.modifiers if modifier.show_render and not modifier.show_viewport)
    return [modifier for modifier in unseen if modifier.type not in ("SUBSURF", "MULTIRES")]


@contextmanager
def stand_ins(objects: Iterable[Object]) -> Iterator[tuple[Depsgraph, dict[Object, Object]]]:
    """Visible copies in a scene of their own, and the original of each. Showing the originals would change the file."""
    scene = bpy.data.scenes.new("Hidden")
    originals = {obj.copy(): obj for obj in objects}
    try:
        scene.frame_current = bpy.context.scene.frame_current
        for copy in originals:
            copy.hide_viewport = False
            for modifier in render_only_modifiers(copy):
                modifier.show_viewport = True
            scene.collection.objects.link(copy)
        scene.view_layers[0].update()
        yield scene.view_layers[0].depsgraph, originals
    finally:
        bpy.data.batch_remove([scene, *originals])
