import io
import warnings

import matplotlib
import pytest
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font

from utils import use_chart_style
from utils.tools.charts import HANGUL_FONT


@pytest.fixture(autouse=True)
def stock_style():
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        yield


def warnings_from_drawing():
    figure = Figure(figsize=(3, 2))
    figure.subplots().bar(["노트북", "똠 ₩ café"], [-1, 2])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        figure.savefig(io.BytesIO())
    return [str(warning.message) for warning in caught]


def test_the_style_is_what_draws_hangul():
    assert any("missing from font" in text for text in warnings_from_drawing())
    use_chart_style()
    assert warnings_from_drawing() == []


def test_the_bundled_font_has_every_syllable():
    assert set(range(ord("가"), ord("힣") + 1)) <= set(FT2Font(str(HANGUL_FONT)).get_charmap())
