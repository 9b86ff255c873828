"""Matrices, as 4 x 4 arrays of doubles or as stacks of them with one for each frame."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# From Blender's axes to amble's and glTF's.
Y_UP: Array = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]], float)


def array(matrix: Any) -> Array:
    return np.array(matrix, float)


def inverse(matrix: Array) -> Array:
    return array(np.linalg.inv(matrix))


def scaling(factor: float) -> Array:
    return np.diag([factor, factor, factor, 1.0])


def mirrors(matrix: Array) -> bool:
    return bool(np.linalg.det(matrix) < 0)


def moved(matrix: Array, points: Array) -> Array:
    return array(points @ matrix[:3, :3].T + matrix[:3, 3])


def rigid(matrix: Array) -> Array:
    """The same place and Y axis, with no scale or mirroring."""
    result = matrix.copy()
    result[:3, :3] /= np.linalg.norm(matrix[:3, :3], axis=0)
    if mirrors(result):
        result[:3, 0] *= -1
    return result


def nearest_axes(matrix: Array) -> Array:
    """The matrix that only swaps and flips axes, and is most like this one."""
    result = np.diag([0.0, 0.0, 0.0, 1.0])
    likeness = np.abs(matrix[:3, :3])
    for row in (2, 1, 0):  # up matters most
        column = int(likeness[row].argmax())
        result[row, column] = -1 if matrix[row, column] < 0 else 1
        likeness[:, column] = -1
    if mirrors(result) != mirrors(matrix):
        result[0] *= -1
    return result


def composed(translations: Array, rotations: Array, scales: Array) -> Array:
    """A stack, from rows of glTF's translations, quaternions and scales."""
    x, y, z, w = (rotations / np.linalg.norm(rotations, axis=1, keepdims=True)).T
    turns = np.array([[1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
                      [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
                      [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)]])
    result = np.tile(np.eye(4), (len(translations), 1, 1))
    result[:, :3, :3] = turns.transpose(2, 0, 1) * scales[:, None, :]
    result[:, :3, 3] = translations
    return result


def to_metres(scene: Any) -> Array:
    units = scene.unit_settings
    return scaling(1 if units.system == "NONE" else units.scale_length)


def to_amble(scene: Any) -> Array:
    """From Blender's world to amble's."""
    return Y_UP @ to_metres(scene)
