"""The figure of a body that has no model. It is as tall as a player, and its nose and toes show where it faces."""

from chronos_cli.anim.model import Bone, Cube, Model

_BONES = (
    Bone("body", None, (0, 11, 0), cubes=(Cube((-3.5, 11, -2), (3.5, 21.5, 2)),)),
    Bone("head", "body", (0, 22, 0), cubes=(Cube((-3.4, 22, -3.4), (3.4, 28.8, 3.4)), Cube((-1, 23, -5), (1, 26, -3)))),
    *(
        Bone(f"{side}_arm", "body", (x, 20.5, 0), cubes=(Cube((x - 1.4, 11, -1.5), (x + 1.4, 21.5, 1.5)),))
        for side, x in (("right", 5.2), ("left", -5.2))
    ),
    *(
        Bone(
            f"{side}_leg",
            "body",
            (x, 11, 0),
            cubes=(Cube((x - 1.6, 0, -1.8), (x + 1.6, 11, 1.8)), Cube((x - 1.6, 0, -3.5), (x + 1.6, 2, -1.8))),
        )
        for side, x in (("right", 1.9), ("left", -1.9))
    ),
)

PLAIN_FIGURE = Model("", {}, {bone.name: bone for bone in _BONES}, True, ())
