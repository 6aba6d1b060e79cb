"""Line text up in columns, for a terminal."""

from collections.abc import Container, Sequence
from itertools import zip_longest

from rich.cells import cell_len


def aligned(rows: Sequence[Sequence[str]], on_right: Container[int] = ()) -> list[str]:
    """Pads by the room that text takes up, which is two places for each Hangul syllable."""
    sizes = [max(map(cell_len, column)) for column in zip_longest(*rows, fillvalue="")]

    def padded(column: int, text: str) -> str:
        gap = " " * (sizes[column] - cell_len(text))
        return gap + text if column in on_right else text + gap

    return ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in rows]
