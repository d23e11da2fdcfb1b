"""The skeleton in a `.geo.json`, turned into the space of Blockbench's editor, which mirrors x."""

from chronos_cli.anim.formats.json_file import JsonValue
from chronos_cli.anim.model import Bone, Cube
from chronos_cli.anim.surfaces import Surfaces, no_surfaces
from chronos_cli.anim.vectors import Vector
from chronos_cli.base.message import msg


def read_geometry(root: JsonValue) -> dict[str, Bone]:
    """Empty if the file has no geometry: the clips beside it are still worth checking."""
    nodes = _bone_nodes(root)
    children: dict[str | None, list[str]] = {}
    for name, node in nodes.items():
        parent = node["parent"].text("")
        children.setdefault(parent if parent in nodes else None, []).append(name)
    bones: dict[str, Bone] = {}
    pending: list[tuple[str, str | None]] = [(name, None) for name in reversed(children.get(None, []))]
    while pending:
        name, above = pending.pop()
        bones[name] = _bone(name, above, nodes[name])
        pending.extend((child, name) for child in reversed(children.get(name, [])))
    for name, node in nodes.items():
        if name not in bones:
            raise node["parent"].error(msg('the parents of bone "{bone}" form a loop', bone=name))
    return bones


def read_surfaces(root: JsonValue) -> Surfaces:
    from chronos_cli.anim.formats.textures import geometry_surfaces

    geometry = _first_geometry(root)
    return geometry_surfaces(geometry, _bone_nodes(root)) if geometry else no_surfaces()


def _first_geometry(root: JsonValue) -> JsonValue | None:
    geometries = root["minecraft:geometry"].elements()
    geometries += [node for key, node in root.items() if key.startswith("geometry.")]
    return geometries[0] if geometries else None


def _bone_nodes(root: JsonValue) -> dict[str, JsonValue]:
    geometry = _first_geometry(root)
    return {node["name"].text(): node for node in geometry["bones"].elements()} if geometry else {}


def _bone(name: str, parent: str | None, node: JsonValue) -> Bone:
    cubes = tuple(_cube(cube, node) for cube in node["cubes"].elements())
    return Bone(name, parent, _point(node["pivot"]), _rotation(node["rotation"]), cubes)


def _cube(cube: JsonValue, bone: JsonValue) -> Cube:
    x, y, z = _point(cube["origin"])
    width, height, depth = cube["size"].vector()
    return Cube(
        (x - width, y, z),
        (x, y + height, z + depth),
        _point(cube["pivot"]),
        _rotation(cube["rotation"]),
        cube["inflate"].number(bone["inflate"].number(0.0)),
        bone["neverRender"].value is not True,
    )


def _point(node: JsonValue) -> Vector:
    x, y, z = node.vector()
    return 0.0 - x, y, z


def _rotation(node: JsonValue) -> Vector:
    x, y, z = node.vector()
    return 0.0 - x, 0.0 - y, z
