"""`grade --learners`: the instructor's list settles what the files' names leave unclear."""

import unicodedata

import pytest

from tests.grade.test_learners import ONE, TWO, authors, notebooks, write, zipped
from toolcourse.grade.roster import listed_learners
from toolcourse.main import main
from utils.settings import CourseError


@pytest.fixture
def find(tmp_path):
    def find(files, listed):
        (tmp_path / "scratch").mkdir(exist_ok=True)
        path = write(tmp_path, {"class.zip": zipped(files)}) / "class.zip"
        return listed_learners([path], tmp_path / "scratch", listed)

    return find


LAYOUTS = {
    "weeks of folders": {"kim": [f"w1/kim/{ONE}", f"w2/kim/{TWO}"], "lee": [f"w1/lee/{ONE}"]},
    "a lone late learner": {"kim": [f"kim/{ONE}"], "park": [f"late/park/{ONE}"]},
    "mail, signed in any way": {
        "Hana Kim": [f"Hana Kim_{ONE}", f"{ONE}_kim_hana_v2", f"HANA KIM (1)/{TWO}"],
        "이준": [f"20261234_이준_{ONE}_최종"],
    },
    "a name within another": {"Kim": [f"{ONE} - Kim"], "Hana Kim": [f"{TWO} - Hana Kim"]},
    "Moodle's new ids": {"Kim": [f"Kim_{n}_assignsubmission_file/{ONE}" for n in (31, 77)]},
    "namesakes, by their ids": {"5501": [f"lee_5501_8_{ONE}"], "5577": [f"lee_5577_9_{TWO}"]},
    "names run together or apart": {
        "Hana Kim": [f"kimhana_1_501_{ONE}", f"HanaKim_{TWO}"],
        "Minjun Kim": [f"Min-jun Kim/{ONE}"],
        "Min Kim": [f"Min Kim/{ONE}"],
    },
    "a word of a lesson's name": {"Tool": [f"Tool/{ONE}"], "Kim": [f"Kim/{ONE}"]},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_listed_learner_gets_their_own_work(layout, find):
    rows = LAYOUTS[layout]
    expected = {who: [who] * len(names) for who, names in rows.items()}
    assert authors(find(notebooks(rows), ", ".join(rows))) == expected


def test_only_listed_learners_get_rows_and_all_of_them_do(find):
    files = notebooks({"kim": [f"kim/{ONE}"]}) | dict.fromkeys(["Guide.pdf", "Lee.pdf"], b"")
    assert {one.name: one.notes for one in find(files, "park,\nkim\r\nlee,")} == {
        "park": ["no notebooks were found"],
        "kim": [],
        "lee": ["no notebooks were found, only Lee.pdf"],
    }


def test_a_lesson_that_comes_from_two_places_is_noted(find):
    (lee,) = find(notebooks({"": [f"Jun Lee/{ONE}", f"Min Jun Lee/{ONE}"]}), "Jun Lee")
    places = [f"class.zip/{who}/{ONE}.ipynb" for who in ("Jun Lee", "Min Jun Lee")]
    assert lee.notes == [f"taken as one learner's: {', '.join(places)}"]


def test_a_learner_may_have_two_spellings(find):
    files = notebooks({"kim": [f"김하나_{ONE}", f"Hana Kim_{TWO}"]})
    listed = unicodedata.normalize("NFD", "김하나 = Hana Kim")
    assert authors(find(files, listed)) == {"김하나": ["kim", "kim"]}


@pytest.mark.parametrize(
    ("name", "listed", "words"),
    [
        (f"park/{ONE}.ipynb", "kim, lee", "names none of them"),
        (f"kimberly/{ONE}.ipynb", "kim, lee", "names none of them"),
        (f"Min-jun Kim/{ONE}.ipynb", "Min Kim", "Min-jun Kim.* names none of them"),
        ("park.7z", "kim, lee", "park.7z names none of them"),
        (f"kim/{ONE} - lee.ipynb", "kim, lee", "names kim and lee"),
        (f"leejun_1_9_{ONE} - Kim.ipynb", "Kim, Jun Lee", "names Jun Lee and Kim"),
        (f"kim/{TWO}.ipynb", "kim, lee, Kim", "'Kim' twice"),
    ],
)
def test_what_the_list_leaves_unclear_is_a_stop(name, listed, words, find):
    with pytest.raises(CourseError, match=words):
        find(notebooks({"kim": [f"kim/{ONE}"]}) | {name: b""}, listed)


def test_the_command_takes_the_list(tmp_path, capsys):
    room = write(tmp_path / "class", {f"late/park/{ONE}.ipynb": b"cut short"})
    assert main(["grade", str(room), "--learners", "park, choi"]) == 0
    report = capsys.readouterr().out
    assert "park" in report and "choi" in report and "late" not in report
    assert main(["grade", "--learners", "park"]) != 0
    assert "Name the class too" in capsys.readouterr().err
