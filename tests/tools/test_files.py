import unicodedata

import pytest

from utils.settings import CourseError
from utils.tools.files import decode, read_bytes


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("노트북은 환불됩니다.", name) for name in ["utf-8", "utf-8-sig", "utf-16", "cp949"]),
        *(("Men’s shirt, 5 €", name) for name in ["utf-8", "cp1252"]),
        ('product,quantity,price\nLaptop,3,"₩1,500,000"\nMouse,10,"₩35,000"\n', "utf-8"),
        ("", "utf-8"),
    ],
)
def test_the_usual_encodings_need_not_be_named(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("encoding", [None, "utf-8"])
def test_hangul_is_put_together_and_a_byte_order_mark_is_dropped(encoding):
    content = unicodedata.normalize("NFD", "노트북").encode("utf-8-sig")
    assert decode(content, "a.txt", encoding) == "노트북"


def test_another_encoding_can_be_named():
    assert decode("抹茶".encode("cp932"), "a.txt", "cp932") == "抹茶"


@pytest.mark.parametrize(
    ("encoding", "words"),
    [(None, "Save it again as UTF-8"), ("utf-8", "can't decode"), ("utf-9", "unknown encoding")],
)
def test_bytes_that_are_not_such_text(encoding, words):
    with pytest.raises(CourseError, match=f"a.txt.*{words}"):
        decode(b"\x81\xff\x81\xff", "a.txt", encoding)


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(CourseError, match="There is no file"):
        read_bytes(tmp_path / "missing.csv", 10)
    with pytest.raises(CourseError, match="Cannot open"):
        read_bytes(tmp_path, 10)
