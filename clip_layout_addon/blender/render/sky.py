"""The world: a garden beyond the windows, the sky's light, and the ambient light of fast GI."""

from collections.abc import Sequence

import bpy
from bpy.types import NodeSocket, World

from ..build.materials import shader_node
from .lights import Light

BACKDROP = (0.04, 0.043, 0.05)  # behind a view from outside
SKYLIGHT = 0.45  # of the sky's brightness, as the lights in the windows carry most of it
# By the rise of the view, from -1 to 1 as 0 to 1.
LAWN = ((0.3, (0.42, 0.52, 0.24)), (0.47, (0.62, 0.72, 0.4)))
LEAVES = ((0.2, (0.035, 0.06, 0.04)), (0.5, (0.2, 0.29, 0.11)), (0.85, (0.85, 0.92, 0.42)))  # from shade to light
HEDGE, TREETOPS, SKYLINE = (-0.08, -0.28), (-0.62, 0.8), (-0.06, 0.2)  # rises
HAZE, FAR_HAZE = 0.07, 0.3  # the share of the horizon's light before the trees


class Sky:
    def __init__(self, world: World, light: Light, seed: int) -> None:
        self._tree = shader_node(world, "BACKGROUND").id_data
        self._seed, path = seed, self._tree.nodes.new("ShaderNodeLightPath").outputs
        skylight = [SKYLIGHT * (low + high) / 2 for low, high in zip(light.horizon, light.zenith, strict=True)]
        bounced = self._math("GREATER_THAN", path["Ray Depth"], 1.5)
        lighting = self._node("ShaderNodeBackground", self._mix(bounced, (*skylight, 1), (*light.ambient, 1)))
        garden = self._node("ShaderNodeBackground", self._garden(light))
        seen = self._node("ShaderNodeMixShader", 0.0, garden, self._node("ShaderNodeBackground", (*BACKDROP, 1)))
        self._from_outside = seen.node.inputs[0]
        # Cycles skips the side of a shader mix that has no weight, so only what is looked at pays for the garden.
        looked_at = self._math("MAXIMUM", path["Is Camera Ray"], path["Is Singular Ray"])
        surface = self._node("ShaderNodeMixShader", looked_at, lighting, seen)
        self._tree.links.new(surface, shader_node(world, "OUTPUT_WORLD").inputs[0])
        self._tree.nodes.remove(shader_node(world, "BACKGROUND"))
        for n, node in enumerate(self._tree.nodes[1:]):
            node.location = 260 * (n // 4 - 8), -260 * (n % 4)
        world.cycles.sampling_method = "NONE"

    def show_backdrop(self, from_outside: bool) -> None:
        if self._from_outside.default_value != from_outside:
            self._from_outside.default_value = from_outside

    def _garden(self, light: Light) -> NodeSocket:
        direction = self._tree.nodes.new("ShaderNodeTexCoord").outputs["Generated"]
        rise = self._node("ShaderNodeSeparateXYZ", direction).node.outputs["Z"]
        place = self._node("ShaderNodeVectorMath", direction, (self._seed % 97, self._seed % 89, 0))
        crowns, leaves = self._noise(place, 3.2, 8, 0.66), self._noise(place, 70, 3, 0.7)
        # A bough is light where there is less foliage just above it.
        above = self._node("ShaderNodeVectorMath", place, (0.008, 0.008, 0.022))
        relief = self._math("SUBTRACT", self._noise(place, 11, 4, 0.6), self._noise(above, 11, 4, 0.6))
        shading = self._math("MULTIPLY_ADD", relief, 1.7, leaves)

        def lit(stops: Sequence[tuple[float, Sequence[float]]], haze: float = HAZE) -> list[tuple[float, list[float]]]:
            hazy = (zip(colour, light.horizon, strict=True) for _, colour in stops)
            colours = ([light.garden * own + haze * air for own, air in pairs] for pairs in hazy)
            return [(at, colour) for (at, _), colour in zip(stops, colours, strict=True)]

        def below(noise: NodeSocket, rises: tuple[float, float]) -> NodeSocket:
            return self._math("LESS_THAN", rise, self._math("MULTIPLY_ADD", noise, rises[1] - rises[0], rises[0]))

        sky = self._ramp(rise, ((0.03, light.horizon), (0.45, light.zenith)))
        far = self._mix(below(self._noise(place, 14, 6, 0.6), SKYLINE), sky, self._ramp(leaves, lit(LEAVES, FAR_HAZE)))
        trees = self._mix(below(crowns, TREETOPS), far, self._ramp(shading, lit(LEAVES)))
        lawn = self._ramp(self._math("MULTIPLY_ADD", rise, 0.5, 0.5), lit(LAWN))
        return self._mix(below(crowns, HEDGE), trees, lawn)

    def _node(self, kind: str, *inputs: object) -> NodeSocket:
        node = self._tree.nodes.new(kind)
        for socket, given in zip(node.inputs, inputs, strict=False):
            if isinstance(given, bpy.types.NodeSocket):
                self._tree.links.new(given, socket)
            else:
                socket.default_value = given
        return node.outputs[0]

    def _math(self, operation: str, *inputs: object) -> NodeSocket:
        (output := self._node("ShaderNodeMath", *inputs)).node.operation = operation
        return output

    def _mix(self, *inputs: object) -> NodeSocket:
        return self._node("ShaderNodeMixRGB", *inputs)

    def _noise(self, place: NodeSocket, scale: float, detail: float, roughness: float) -> NodeSocket:
        output = self._node("ShaderNodeTexNoise", place)
        for name, value in {"Scale": scale, "Detail": detail, "Roughness": roughness}.items():
            output.node.inputs[name].default_value = value
        return output

    def _ramp(self, factor: NodeSocket, stops: Sequence[tuple[float, Sequence[float]]]) -> NodeSocket:
        output = self._node("ShaderNodeValToRGB", factor)
        elements = output.node.color_ramp.elements
        elements[0].color, elements[1].color = (*stops[0][1], 1), (*stops[-1][1], 1)
        for position, colour in stops:
            elements.new(position).color = (*colour, 1)
        return output
