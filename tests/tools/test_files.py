import random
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


def test_valid_utf8_is_never_garbled():
    words = [
        "Café",
        "Thé",
        "Crêpe",
        "€5",
        "₩3",
        "£2",
        "×",
        "차",
        "노트북",
        "Größe",
        "’",
        "😀",
        "½",
        "Tea",
    ]
    chance = random.Random(0)
    for _ in range(200):
        text = ",".join(chance.choices(words, k=chance.randint(1, 6)))
        assert decode(text.encode(), "a.txt") == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_be_at_the_end_of_a_long_file(encoding):
    text = "Mouse,2,20\n" * 30_000 + "Café crème,1,€2\n"
    assert decode(text.encode(encoding), "a.txt")[-40:] == text[-40:]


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
