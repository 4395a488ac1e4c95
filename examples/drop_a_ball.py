"""Furnish a dining room, export it to MuJoCo, and drop a ball on its table.

pip install ".[mujoco]"
python examples/drop_a_ball.py              # prints the ball's height as it falls
python examples/drop_a_ball.py --view       # shows it in MuJoCo's viewer
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import mujoco
import numpy as np

import clip_layout_addon as clip_layout

RADIUS, DROP = 0.03, 0.4  # metres

empty = clip_layout.Room([(0, 0), (4.6, 0), (4.6, 4), (0, 4)], room_type="dining_room")
room = clip_layout.Furnisher().furnish(empty, clip_layout.Brief(seed=1)).room
table = next(piece for piece in room.objects if piece.kind == "dining_table")

# The spot on the table that is furthest from whatever stands there.
laid = [piece.center[:2] for piece in room.objects if piece.rests_on(table)] or table.corners()
shares = np.linspace(-0.3, 0.3, 7)
spots = np.array([table.point(x * table.size[0], y * table.size[1]) for x in shares for y in shares])
spot = spots[np.linalg.norm(spots[:, None] - laid, axis=2).min(axis=1).argmax()]

with TemporaryDirectory() as folder:
    clip_layout.export(path := Path(folder, "room.xml"), room)
    spec = mujoco.MjSpec.from_file(str(path))
    ball = spec.worldbody.add_body(name="ball", pos=[*spot, table.top + DROP])
    ball.add_freejoint()
    ball.add_geom(type=mujoco.mjtGeom.mjGEOM_SPHERE, size=[RADIUS, 0, 0], mass=0.06, rgba=[0.9, 0.2, 0.1, 1])
    model = spec.compile()
data = mujoco.MjData(model)

if "--view" in sys.argv:
    from mujoco import viewer

    viewer.launch(model, data)
else:
    for _ in range(10):
        mujoco.mj_step(model, data, round(0.1 / model.opt.timestep))
        print(f"{data.time:.1f} s: {data.body('ball').xpos[2] - RADIUS - table.top:6.3f} m above the table")
