"""Our Q4_K writer, against the reader in the `gguf` package."""

import gguf
import numpy as np
import pytest

from utils.models.embedded.quantise import quantise

Q4_K, Q4_0 = gguf.GGMLQuantizationType.Q4_K, gguf.GGMLQuantizationType.Q4_0


def error(rows, kind):
    return np.sqrt(np.mean((gguf.dequantize(quantise(rows, kind), kind) - rows) ** 2))


def test_it_loses_less_than_the_plain_format_of_the_same_size():
    random = np.random.default_rng(0)
    spread = np.repeat(random.uniform(0.01, 0.04, (64, 16)), 32, axis=1)
    rows = (random.normal(size=(64, 512)) * spread).astype("f4")
    assert quantise(rows, Q4_K).shape == quantise(rows, Q4_0).shape
    assert error(rows, Q4_K) < 0.92 * error(rows, Q4_0)


@pytest.mark.filterwarnings("error")
def test_a_row_of_zeros_stays_zero():
    assert error(np.zeros((1, 256), "f4"), Q4_K) == 0
