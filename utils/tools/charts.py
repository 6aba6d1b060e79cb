"""One look for every chart, with a font that has Hangul."""

import matplotlib
from matplotlib import font_manager, rcsetup

from utils.settings import DATA_DIR

HANGUL_FONT = DATA_DIR / "fonts" / "NanumBarunGothic.ttf"
# Told apart by readers with the common kinds of colour blindness (Okabe and Ito's palette).
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"]


def use_chart_style() -> None:
    """Make later matplotlib charts draw Hangul, and read well in a light or a dark theme."""
    fonts = font_manager.fontManager
    if not any(font.fname == str(HANGUL_FONT) for font in fonts.ttflist):
        fonts.addfont(HANGUL_FONT)
    matplotlib.rcParams.update(
        {
            # Each character comes from the first font that has it. matplotlib ships the first.
            "font.family": ["DejaVu Sans", "NanumBarunGothic"],
            # A transparent chart would put black text on a dark theme's page.
            "figure.facecolor": "white",
            "axes.facecolor": "white",
            "figure.figsize": (7, 3.5),
            "figure.constrained_layout.use": True,
            "axes.prop_cycle": rcsetup.cycler(color=COLOURS),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.formatter.limits": (-5, 12),  # prices in won, without "1e6" in a corner
            "axes.formatter.useoffset": False,
        }
    )
