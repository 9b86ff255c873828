"""The ground and the curve, as Blender shows them now, in amble's world."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from . import glb
from .command import Refusal
from .spaces import Array, array, mirrors, moved, to_amble

STRAY = 0.001  # of the body's size: how far the path may lie from the curve
MOST_POINTS = 4000  # which keeps the path within what Linux allows one argument


def points_of(mesh: Any, matrix: Array) -> Array:
    points = np.empty(3 * len(mesh.vertices), np.float32)
    mesh.vertices.foreach_get("co", points)
    return moved(matrix, points.reshape(-1, 3))


def triangles_of(mesh: Any, matrix: Array) -> Array:
    mesh.calc_loop_triangles()
    corners = np.empty((len(mesh.loop_triangles), 3), np.int32)
    mesh.loop_triangles.foreach_get("vertices", corners.ravel())
    return corners[:, ::-1] if mirrors(matrix) else corners


class Ground:
    """An object with all that it instances, or an Empty with all below it."""

    def __init__(self, context: Any, ground: Any, walker: Any) -> None:
        members = {ground, *(ground.children_recursive if ground.type == "EMPTY" else ())}
        members -= set(walker.children_recursive)
        points, triangles, count = [], [], 0
        for instance in context.evaluated_depsgraph_get().object_instances:
            thing = instance.object
            owner = instance.parent if instance.is_instance else thing
            # Text, curves and the like come twice: as themselves, and as an instance of their mesh.
            if owner.original not in members or thing.type != "MESH" or not instance.show_self:
                continue
            if mesh := thing.to_mesh():
                matrix = to_amble(context.scene) @ array(instance.matrix_world)
                points.append(points_of(mesh, matrix))
                triangles.append(triangles_of(mesh, matrix) + count)
                count += len(mesh.vertices)
            thing.to_mesh_clear()
        if not any(map(len, triangles)):
            raise Refusal(f'The ground "{ground.name}" has no faces, or is hidden')
        self.points, self.triangles = np.vstack(points), np.vstack(triangles)

    def write(self, path: Path) -> None:
        writer = glb.Writer()
        node = writer.add("nodes", {"mesh": writer.add_mesh(self.points, self.triangles)})
        writer.write(path, [node])

    def floor_near(self, place: Array) -> float | None:
        """The height of the floor nearest to a place, since a curve may lie over or under it."""
        a, b, c = (self.points[self.triangles[:, i]] - place for i in range(3))
        # Seen from above, each corner weighs as the area between the place and the other two.
        weights = np.array([p[:, 2] * q[:, 0] - p[:, 0] * q[:, 2]
                            for p, q in ((b, c), (c, a), (a, b))])
        areas = weights.sum(axis=0)
        for side in (1, -1):  # a face that looks down counts only if none looks up
            hit = (side * areas > 0) & (side * weights >= -1e-9 * side * areas).all(axis=0)
            if hit.any():
                rises = (weights[:, hit] * [a[hit, 1], b[hit, 1], c[hit, 1]]).sum(0) / areas[hit]
                return float(place[1] + rises[np.abs(rises).argmin()])
        return None


def bare_line(context: Any, curve: Any) -> tuple[Array, list[tuple[int, int]]]:
    """The points and edges of a curve with its modifiers, but with no thickness or fill."""
    with ExitStack() as cleanup:
        data = curve.data.copy()
        cleanup.callback(bpy.data.curves.remove, data)
        data.bevel_mode = "ROUND"
        data.bevel_depth = data.extrude = data.offset = 0
        data.dimensions = "3D"
        copy = curve.copy()
        cleanup.callback(bpy.data.objects.remove, copy)
        copy.data, copy.hide_viewport = data, False
        context.scene.collection.objects.link(copy)
        shown = copy.evaluated_get(context.evaluated_depsgraph_get())
        mesh = shown.to_mesh()
        if not mesh or not mesh.edges or mesh.polygons:
            raise Refusal(f'The curve "{curve.name}" is not a line of two or more points')
        matrix = to_amble(context.scene) @ array(shown.matrix_world)
        line = points_of(mesh, matrix), [edge.key for edge in mesh.edges]
    return line


def first_strand(edges: list[tuple[int, int]]) -> list[int]:
    """Indices along the first spline. A closed one ends with its first."""
    following = {min(edge): max(edge) for edge in edges if abs(edge[0] - edge[1]) == 1}
    strand = [min(following)]
    while strand[-1] in following:
        strand.append(following[strand[-1]])
    ends = {strand[0], strand[-1]}
    is_closed = len(strand) > 2 and any(set(edge) == ends for edge in edges)
    return strand + strand[:1] if is_closed else strand


def thinned(points: Array, tolerance: float) -> Array:
    """Douglas and Peucker's method, seen from above."""
    flat = points[:, ::2]
    kept, spans = {0, len(points) - 1}, [(0, len(points) - 1)]
    while spans:
        first, last = spans.pop()
        offsets, chord = flat[first:last + 1] - flat[first], flat[last] - flat[first]
        shares = np.clip(offsets @ chord / max(chord @ chord, 1e-30), 0, 1)
        strays = np.linalg.norm(offsets - shares[:, None] * chord, axis=1)
        if strays.max() > tolerance:
            worst = first + int(strays.argmax())
            kept.add(worst)
            spans += [(first, worst), (worst, last)]
    return points[sorted(kept)]


def read_path(context: Any, curve: Any, laps: int, size: float, warnings: list[str]) -> Array:
    points, edges = bare_line(context, curve)
    strand = first_strand(edges)
    if len(strand) - 1 < len(edges):
        warnings.append(f'The curve "{curve.name}" has several splines; the first is walked')
    path = thinned(points[strand], STRAY * size)
    if np.ptp(path[:, ::2], axis=0).max() <= STRAY * size:
        raise Refusal(f'The curve "{curve.name}" goes nowhere, seen from above')
    if strand[0] == strand[-1]:
        path = np.vstack([path, *[path[1:]] * (laps - 1)])
    if len(path) > MOST_POINTS:
        raise Refusal(f'The curve "{curve.name}" takes {len(path)} points, and the most is '
                      f"{MOST_POINTS}. Lower its resolution, or walk fewer laps")
    return path
