"""Store weights in fewer bits. `gguf` can read llama.cpp's Q4_K format, but cannot write it."""

from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType
from numpy.typing import NDArray

Array = NDArray[Any]


def quantise(rows: Array, kind: GGMLQuantizationType) -> Array:
    if kind != GGMLQuantizationType.Q4_K:
        return gguf.quantize(rows, kind)
    return _q4_k(rows).reshape(len(rows), -1)


def _q4_k(rows: Array) -> Array:
    """Each group of 32 weights is `step * level - offset`, with a 4-bit level for each weight.

    Eight groups make a block, in which steps and offsets are 6-bit multiples of one unit each.
    """
    groups = np.ascontiguousarray(rows.reshape(-1, 32).T)  # a column each, which NumPy sums fastest
    mean = groups.mean(axis=0)
    offset = -np.minimum(groups.min(axis=0), 0)
    step = (groups.max(axis=0) + offset) / 15
    for _ in range(2):  # a least-squares line through the levels fits better than the extremes do
        levels = _levels(groups, step, offset)
        middle = levels.mean(axis=0)
        levels -= middle
        step = _divide((levels * groups).sum(axis=0), (levels * levels).sum(axis=0))
        offset = np.maximum(step * middle - mean, 0)

    step_unit, steps = _six_bits(step)
    offset_unit, offsets = _six_bits(offset)
    step, offset = (steps * step_unit.astype("f4")), (offsets * offset_unit.astype("f4"))
    pairs = _levels(groups, step.ravel(), offset.ravel()).astype("u1").T.reshape(-1, 4, 2, 32)
    block = [
        step_unit.view("u1"),
        offset_unit.view("u1"),
        steps[:, :4] | steps[:, 4:] >> 4 << 6,
        offsets[:, :4] | offsets[:, 4:] >> 4 << 6,
        steps[:, 4:] & 15 | offsets[:, 4:] << 4,
        (pairs[:, :, 0] | pairs[:, :, 1] << 4).reshape(-1, 128),
    ]
    return np.concatenate(block, axis=1)


def _levels(groups: Array, step: Array, offset: Array) -> Array:
    return ((groups + offset) * _divide(np.ones_like(step), step)).round().clip(0, 15)


def _six_bits(values: Array) -> tuple[Array, Array]:
    blocks = values.reshape(-1, 8)
    unit = (blocks.max(axis=1, keepdims=True) / 63).astype("<f2")
    return unit, _divide(blocks, unit).round().clip(0, 63).astype("u1")


def _divide(above: Array, below: Array) -> Array:
    return np.divide(above, below, out=np.zeros_like(above), where=below != 0)
