"""Whose work is whose, in downloads laid out as each service lays them out. No kernel runs here."""

import io
import unicodedata
import zipfile
from pathlib import Path

import pytest

from toolcourse.grade import listing
from toolcourse.grade.learners import find_learners
from toolcourse.grade.plan import lesson_of
from utils.settings import SOLUTIONS_DIR, CourseError

ONE, TWO, TEN = "01_first_tool", "02_input_schemas", "10_create_agent"
WHEN = "attempt_2026-03-02-14-05-09"


def content(who, name):
    """A notebook that knows its author. It is lesson 01, unless its name gives another."""
    lesson = next((stem[:2] for stem in (TWO, TEN) if stem in name), "01")
    cell = f'{{"cell_type": "markdown", "source": "# {lesson} · Title"}}'
    return f'{{"cells": [{cell}], "by": "{who}"}}'.encode()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def notebooks(by_learner):
    return {
        f"{name}.ipynb": content(who, name) for who, names in by_learner.items() for name in names
    }


@pytest.fixture
def find(tmp_path):
    (tmp_path / "scratch").mkdir()
    return lambda *paths, **options: find_learners(paths, tmp_path / "scratch", **options)


@pytest.fixture(params=["folder", "wrapped", "zip", "macOS zip"])
def download(request, tmp_path):
    """Each layout arrives in each of these forms."""

    def arrive(files):
        if request.param == "folder":
            return write(tmp_path / "class", files)
        if request.param == "wrapped":
            return write(tmp_path / "top" / "March" / "class", files).parents[1]
        if request.param == "macOS zip":
            files = {unicodedata.normalize("NFD", f"class/{n}"): data for n, data in files.items()}
            files |= {f"__MACOSX/{name}": b"" for name in files} | {".DS_Store": b""}
        return write(tmp_path, {"class.zip": zipped(files)}) / "class.zip"

    return arrive


def authors(learners):
    return {
        learner.name: [n.path.read_text("utf-8").split('"')[-2] for n in learner.notebooks]
        for learner in learners
    }


CLEAR = {
    "Canvas": {
        "kimhana (12345)": [f"kimhana_12345_678_{ONE}", f"kimhana_12345_679_{TEN}-1"],
        "kimhana (12399)": [f"kimhana_LATE_12399_680_{ONE}-2", "kimhana_12399_690_hw_1_2_final"],
        "이준 (7)": ["이준_7_681_숙제"],
    },
    "Canvas, anonymous": {
        "(anon_a1B2c)": [f"anon_a1B2c_678_{ONE}"],
        "(anon_9zzzz)": [f"LATE_anon_9zzzz_679_{ONE}"],
    },
    "Moodle, in folders": {
        "김하나 (31)": [
            f"김하나_31_assignsubmission_file/{ONE}",
            "김하나_31_assignsubmission_file/b",
        ],
        "김하나 (32)": [f"김하나_32_assignsubmission_file_/{ONE}"],
    },
    "Moodle, flat": {
        "Hana Kim (31)": [f"Hana Kim_31_assignsubmission_file_{n}" for n in (ONE, TWO)],
        "Participant (32)": ["Participant_32_assignsubmission_file_lab_1_2_x"],
    },
    "Blackboard": {
        "h_kim": [f"Lab 1_h_kim_{WHEN}_{ONE}", f"Lab 1_h_kim_{WHEN.replace('09', '59')}_{ONE}"],
        "j_kim": [f"Lab_1_j_kim_{WHEN}_homework", f"Lab_2_j_kim_{WHEN}_{TWO}"],
        "20231234": [f"{ONE}_20231234_{WHEN}_{ONE}"],
        "kim": [f"Lab 1_kim_{WHEN}_{ONE}"],
    },
    "Brightspace, in folders": {
        "Hana Kim (71)": [f"71-500 - Hana Kim - Mar {n}, 2026 205 PM/{ONE}" for n in (2, 3)],
        "Hana Kim (72)": [f"72-500 - Hana Kim - 02 March 2026 1405/{ONE}"],
    },
    "Brightspace, flat": {
        "Jun Lee (71)": [f"71-500 - Jun Lee - Mar 2, 2026 205 PM - {n}" for n in (ONE, TWO)],
        "Mary-Ann (72)": [f"72-500 - Mary-Ann - Mar 2, 2026 1130 AM - {TEN}"],
    },
    "nbgrader": {"kim": [f"kim/ps1/{ONE}", f"kim/ps2/{TWO}"], "lee": [f"lee/ps1/{ONE}"]},
    "Classroom, with names": {
        "Hana Kim": [f"{ONE} - Hana Kim", f"{TWO} - Hana Kim(1)"],
        "이준": [f"이준 - {ONE}"],
    },
    "the same numbers in two folders": {
        "kim": ["kim/lab_1_2_x", f"kim/{TWO}"],
        "lee": ["lee/lab_1_2_x", f"lee/{TWO}"],
    },
    "folders, one with a subfolder": {"kim": [f"kim/{ONE}"], "lee": [f"lee/week 1/{ONE}"]},
    "folders, with their own copies": {
        "kim": [f"kim/{ONE}_final", f"kim/{TWO} (1)"],
        "박": [f"박/{ONE}", f"박/{ONE}-Copy1", f"박/{ONE}.old-1"],
        "choi": [f"choi/course/notebooks/{ONE}", f"choi/course/my-notebooks/{ONE}"],
        "lee": [f"lee/notebooks/{ONE}", f"lee/solutions/{ONE}"],
    },
    "a signed notebook beside folders": {"kim": [f"kim/{ONE}"], "Lee": [f"{ONE} - Lee"]},
    "names in front": {"Hana Kim": [f"Hana Kim_{ONE}", f"Hana Kim_{TWO}"], "이준": [f"이준_{ONE}"]},
    "a shared surname, and no shared lesson": {
        "Hana Kim": [f"Hana Kim/{ONE}"],
        "Jun Kim": [f"Jun Kim/{TWO}"],
        "Lee": [f"Lee/{ONE}"],
    },
    "Colab's copies": {"Kim": [f"Copy of {ONE} - Kim"], "이준": [f"{ONE}.ipynb의 사본 - 이준"]},
    "names that share a word": {who: [f"{ONE} - {who}"] for who in ("Hana Kim", "Jun Kim")},
}
CLEAR_BY_NAME = {
    "a course's code, and not Canvas's ids": {
        "cs_101_2026 kim": [f"cs_101_2026_{ONE}_kim"],
        "cs_101_2026 lee": [f"cs_101_2026_{ONE}_lee"],
    },
    "a course's code and a student number": {
        "cs_101_20261234": [f"cs_101_20261234_{ONE}", f"cs_101_20261234_{TWO}"],
        "cs_101_20261235": [f"cs_101_20261235_{TEN}"],
    },
    "student numbers": {
        "kim_20231234": [f"kim_20231234_{ONE}", f"kim_20231234_{TEN}"],
        "20231235": [f"20231235_{ONE}"],
    },
    "folders, with different lessons": {"kim": [f"kim/{ONE}"], "lee": [f"lee/week 2/{TWO}"]},
    "names alone": {"kim": ["kim"], "lee": ["lee"]},
    "a name within another": {"Kim": [f"{ONE} - Kim"], "Hana Kim": [f"{TWO} - Hana Kim"]},
    "sent again": {"Kim": [f"{ONE} - Kim", f"{ONE} - Kim(1)"], "Lee": [f"{ONE} - Lee"]},
}
UNCLEAR = {
    "Classroom, without names": [ONE, f"{ONE}(1)", f"{ONE}(2)"],
    "Classroom, with namesakes": [f"{ONE} - Kim", f"{ONE} - Kim(1)", f"{ONE} - Lee"],
    "Classroom, two assignments": [f"a/{ONE}", f"a/{ONE}(1)", f"b/{TWO}", f"b/{TWO}(1)"],
    "Classroom, where two did not sign": [f"{ONE} - Kim", f"{ONE} - Lee", ONE, TWO],
    "Colab's copies": [f"Copy of {ONE}", f"Copy of {ONE} (1)"],
    "numbers that are not Canvas's": [f"hw_1_2023000{n}_{ONE}" for n in (1, 2, 3)] + ["a_1_5_b"],
    "a course's code, or one learner on Canvas": [
        f"cs_101_2026{n}_{s}" for n, s in enumerate((ONE, TWO))
    ],
    "a course's code, and a stranger": [f"cs_101_71_{ONE}", f"cs_101_72_{ONE}", f"ee_2_73_{TWO}"],
    "two assignments' codes": [f"hw_1_71_{ONE}", f"hw_1_72_{TWO}", f"hw_2_71_{TEN}"],
    "names alone": ["kim", "lee"],
    "sections": [f"A/kim/{ONE}", f"A/lee/{ONE}", f"B/park/{ONE}"],
    "late work, signed": [f"kim/{ONE}", f"lee/{ONE}", f"late/a_{ONE}", f"late/b_{TWO}"],
    "late work, in folders": [f"kim/{ONE}", f"late/park/{ONE}", f"late/choi/{TWO}"],
    "late work, half in a folder": [f"kim/{ONE}", f"late/{ONE}", f"late/choi/{TWO}"],
    "late work, by one who has a folder": [f"kim/{ONE}", f"lee/{ONE}", f"late/kim/{TWO}"],
    "weeks of folders": [f"w1/kim/{ONE}", f"w1/lee/{ONE}", f"w2/kim/{ONE}", f"w2/lee/{TWO}"],
    "Blackboard, with two titles": [
        f"Lab_week{n}_{who}_{WHEN}_{lesson}" for n, lesson in enumerate((ONE, TWO)) for who in "ab"
    ],
    "a folder sent again": [f"kim/{ONE}", f"kim (1)/{ONE}", f"lee/{ONE}"],
    "Classroom, where one did not sign": [f"{ONE} - Kim", f"{ONE} - Lee", TWO],
    "Classroom, with a week added": [f"{ONE} - Kim w1", f"{TWO} - Kim w2", f"{ONE} - Lee"],
    "Canvas, and an email": [f"kimhana_1_501_{ONE}", f"lee_2_502_{ONE}", f"{ONE} - Hana Kim"],
    "a draft, or a namesake": [f"kim/{ONE}", f"kim/{ONE} (1)", f"lee/{ONE}"],
    "a copy, and a signature": [f"{ONE}-Copy1", f"{ONE} - Lee"],
    "a name with a word added": [f"{ONE} - Kim", f"{ONE} - Kim v2", f"{ONE} - Lee"],
    "a name spelt in two ways": [f"{ONE} - Hana Kim", f"hana_kim_{TWO}"],
    "a folder, and its owner's signature": [f"kim/{ONE}", f"{TWO} - Kim"],
}


@pytest.mark.parametrize("layout", CLEAR)
def test_each_learner_gets_a_row_with_their_own_work(layout, download, find):
    expected = {who: [who] * len(names) for who, names in CLEAR[layout].items()}
    assert authors(find(download(notebooks(CLEAR[layout])))) == expected


@pytest.mark.parametrize("layout", UNCLEAR)
def test_an_unclear_class_is_refused_until_the_instructor_says(layout, download, find):
    path = download(notebooks({name: [name] for name in UNCLEAR[layout]}))
    with pytest.raises(CourseError, match=r"(?s)unclear whose work.*\?.*--row-per"):
        find(path)
    rows = authors(find(path, row_per="file"))
    assert sorted(rows.values()) == sorted([name] for name in UNCLEAR[layout])


def test_the_instructor_can_vouch_for_folders(download, find):
    path = download(notebooks({"kim": ["kim/v1", "kim/v2"], "lee": ["lee/v1"]}))
    assert authors(find(path, row_per="folder")) == {"kim": ["kim", "kim"], "lee": ["lee"]}


@pytest.mark.parametrize("layout", CLEAR_BY_NAME)
def test_the_instructor_can_vouch_for_names(layout, download, find):
    path = download(notebooks(CLEAR_BY_NAME[layout]))
    with pytest.raises(CourseError, match="--row-per name"):
        find(path)
    expected = {who: [who] * len(names) for who, names in CLEAR_BY_NAME[layout].items()}
    assert authors(find(path, row_per="name")) == expected


def test_a_zip_and_its_unpacked_folder_are_one_learner(download, find):
    files = notebooks({"kim": [f"kim/{ONE}"], "lee": [f"lee/{ONE}"]})
    files["kim.zip"] = zipped(notebooks({"kim": [ONE]}))
    assert authors(find(download(files))) == {"kim": ["kim", "kim"], "lee": ["lee"]}


def test_each_learners_folder_can_be_given_itself(tmp_path, find):
    moodle = "Park_31_assignsubmission_file"
    files = notebooks({"kim": [f"kim/my-notebooks/{ONE}"], "lee": [f"lee/hw/{TWO}_final"]})
    files |= notebooks({"park": [f"{moodle}/w1/{ONE}", f"{moodle}/w2/{TWO}"]})
    room = write(tmp_path, files | {"kim/data/sales.csv": b""})
    assert authors(find(room / "kim", room / "lee")) == {"kim": ["kim"], "lee/hw": ["lee"]}
    assert authors(find(room / moodle)) == {"Park (31)": ["park", "park"]}


@pytest.mark.parametrize(
    "own",
    [
        [f"w1/{ONE}", f"w2/{TWO}"],
        [ONE, f"week 2/{TWO}"],
        [ONE, f"old/{ONE}"],
        [f"{ONE} - done", f"{TWO} - final"],
    ],
)
def test_one_learners_folder_is_not_read_as_a_class(own, tmp_path, find):
    folder = write(tmp_path / "kim", notebooks({"kim": own}))
    with pytest.raises(CourseError, match="--row-per path"):
        find(folder)
    assert authors(find(folder, row_per="path")) == {"kim": ["kim", "kim"]}


def test_several_downloads_in_one_folder_must_each_be_named(tmp_path, find):
    rows = {
        "kim (11)": [f"w1/kim_11_501_{ONE}", f"w2/kim_LATE_11_601_{TWO}"],
        "lee (12)": [f"w1/lee_12_502_{ONE}", f"w2/lee_12_602_{TWO}"],
    }
    room = write(tmp_path / "class", notebooks(rows))
    with pytest.raises(CourseError, match="w1 by one learner"):
        find(room)
    assert authors(find(room / "w1", room / "w2")) == {who: [who, who] for who in rows}


def test_moodles_new_ids_do_not_make_one_learner_two(tmp_path, find):
    own = [f"w1/Kim_31_assignsubmission_file/{ONE}", f"w2/Kim_77_assignsubmission_file/{TWO}"]
    room = write(tmp_path, notebooks({"kim": own}))
    with pytest.raises(CourseError, match=r"Are Kim \(31\) and Kim \(77\) one learner"):
        find(room / "w1", room / "w2")


@pytest.mark.parametrize("name", ["{}/" + ONE, ONE + " - {}"])
def test_the_instructor_says_whether_a_name_in_two_places_is_one_learner(name, tmp_path, find):
    files = notebooks({who: [name.format(who)] for who in ("kim", "lee")})
    both = write(tmp_path / "a", files), write(tmp_path / "b", files)
    with pytest.raises(CourseError, match="kim one learner"):
        find(*both)
    assert authors(find(*both, row_per="name")) == {"kim": ["kim"] * 2, "lee": ["lee"] * 2}
    assert list(authors(find(*both, row_per="folder"))) == ["a/kim", "a/lee", "b/kim", "b/lee"]


def test_a_stop_names_the_folders_that_answer_it(download, find):
    names = [f"kim/{ONE}", f"late/park/{ONE}", f"late/choi/{ONE}"]
    with pytest.raises(CourseError, match=f"park/{ONE}"):
        find(download(notebooks({"": names})))


def test_a_lone_late_learner_is_named(download, find):
    files = notebooks({"kim": [f"kim/{ONE}"], "park": [f"late/park/{ONE}"]})
    notes = {learner.name: learner.notes for learner in find(download(files))}
    assert notes == {"kim": [], "late": ["the work is in late/park"]}


def test_a_pdf_beside_the_only_notebook_is_not_lost(download, find):
    scan = {"lee/scan.pdf": b""}
    path = download(notebooks({"Kim": [f"{ONE} - Kim"]}) | scan)
    assert authors(find(path)) == {"Kim": ["Kim"], "lee": []}


@pytest.mark.parametrize(
    "names", [[ONE, "lee/a.pdf"], [f"kim/{ONE}", f"late/park/{ONE}", "late/lee/a.pdf"]]
)
def test_a_pdf_that_may_be_someone_elses_is_a_stop(names, download, find):
    with pytest.raises(CourseError, match="unclear"):
        find(download(notebooks({"": names[:-1]}) | {names[-1]: b""}))


def test_canvas_is_read_when_the_only_notebooks_are_in_one_zip(download, find):
    files = {"kim_1_501_work.zip": zipped(notebooks({"kim": [ONE]})), "lee_2_text.html": b""}
    assert authors(find(download(files))) == {"kim (1)": ["kim"], "lee (2)": []}


def test_a_class_of_one_is_named_after_its_learner(tmp_path, find):
    files = {"Kim.zip": zipped(notebooks({"kim": [ONE]}))}
    (kim,) = find(write(tmp_path / "class", files))
    assert authors([kim]) == {"class/Kim": ["kim"]} and kim.notes == []


@pytest.mark.parametrize("name", ["{}/" + ONE, ONE + " - {}"])
def test_a_class_inside_the_instructors_own_folder_is_not_one_learner(name, tmp_path, find):
    files = notebooks({"me": [ONE]}) | {".course/handout.json": b""}
    home = write(tmp_path / "home", files)
    assert authors(find(home)) == {"home": ["me"]}
    write(home, notebooks({who: [name.format(who)] for who in ("kim", "lee")}))
    with pytest.raises(CourseError, match="home\\? It is not named as the other work is"):
        find(home)
    assert authors(find(home, row_per="name")) == {"home": ["me"], "kim": ["kim"], "lee": ["lee"]}


def test_an_unopened_archive_is_not_the_only_other_learners(download, find):
    files = notebooks({"Kim": [f"{ONE} - Kim"]}) | {"Lee.7z": b""}
    assert authors(find(download(files))) == {"Kim": ["Kim"], "Lee": []}


def test_late_absent_and_unopened_work_is_named(download, find):
    files = notebooks({"kim": [f"kim_LATE_1_501_{ONE}"], "late": [f"chocolate_2_502_{ONE}"]})
    files |= {"lee_3_text.html": b"", "park_4_504_work.zip": b"PK", "choi_5_505_work.7z": b""}
    notes = {learner.name: " ".join(learner.notes) for learner in find(download(files))}
    assert "unpack it first" in notes.pop("choi (5)")
    assert "work.zip could not be opened" in notes.pop("park (4)")
    assert notes == {
        "kim (1)": "marked late",
        "chocolate (2)": "",
        "lee (3)": "no notebooks were found",
    }


def test_learners_own_zips_are_read_without_solutions_or_environments(download, find):
    clone = notebooks({"kim": [f"c/my-notebooks/{ONE}"]})
    clone[f"c/solutions/{ONE}.ipynb"] = (SOLUTIONS_DIR / f"{ONE}.ipynb").read_bytes()
    clone |= notebooks({"library": ["c/env/lib/demo"]}) | {"c/env/pyvenv.cfg": b""}
    files = {"kim.zip": zipped(clone), "lee.zip": zipped(notebooks({"lee": [ONE]}))}
    assert authors(find(download(files))) == {"kim": ["kim"], "lee": ["lee"]}


def test_solutions_beside_other_work_are_left_out_with_a_note(download, find):
    solution = (SOLUTIONS_DIR / f"{ONE}.ipynb").read_bytes()
    files = notebooks({"kim": [f"kim/{ONE}"], "lee": [f"lee/notebooks/{ONE}"]})
    files |= {f"{who}/solutions/{ONE}.ipynb": solution for who in ("lee", "park")}
    kim, lee, park = find(download(files))
    assert authors([lee]) == {"lee": ["lee"]} and "solutions/ holds the course's" in lee.notes[0]
    assert len(park.notebooks) == 1 and kim.notes == park.notes == []


@pytest.mark.parametrize("others", ["{}/" + ONE, ONE + " - {}"])
@pytest.mark.parametrize("name", ["Lee/a.pdf", "Lee.pdf", f"{ONE} - Lee.pdf", f"Lee_{ONE}.html"])
def test_someone_who_hands_in_no_notebook_gets_a_row_and_a_note(name, others, download, find):
    files = notebooks({who: [others.format(who)] for who in ("Kim", "Park")})
    files |= dict.fromkeys([name, "Kim.pdf", "marks.csv", "class.html"], b"")
    assert {one.name: one.notes for one in find(download(files))} == {
        "Kim": [],
        "Lee": [f"no notebooks were found, only {name.split('/')[-1]}"],
        "Park": [],
    }


@pytest.mark.parametrize("lessons", ["", "my-notebooks/"])
def test_a_home_on_a_hub_is_one_learner_whatever_is_in_it(lessons, download, find):
    own = [f"{lessons}{ONE}", f"{lessons}{TWO}_mine", f"backup/{ONE}", f"old/{TEN}_v2"]
    files = notebooks({"kim": [f"homes/kim/{name}" for name in own]})
    files |= notebooks({"course": [f"homes/kim/{lessons}.course/solutions/solution_{ONE}"]})
    files |= {"homes/lee/notes.txt": b""}
    assert authors(find(download(files))) == {"kim": ["kim"] * 4, "lee": []}


def test_a_home_that_may_not_be_read_is_named(tmp_path, find, monkeypatch):
    homes = write(tmp_path / "homes", notebooks({"kim": [f"kim/{ONE}"], "lee": [f"lee/{ONE}"]}))
    listed = Path.iterdir

    def iterdir(path):
        if path.name == "lee":
            raise PermissionError(13, "Permission denied")
        return listed(path)

    monkeypatch.setattr(Path, "iterdir", iterdir)
    assert find(homes)[1].notes[0] == "lee could not be read: Permission denied"


def test_a_learner_gets_their_own_helpers_and_nobody_elses(download, find):
    files = notebooks({"kim": [f"kim_1_501_{ONE}"], "lee": [f"lee_2_502_{ONE}"]})
    files |= {"kim_1_503_helpers-1.py": b"", "park/mine/tools.py": b"", "park/not a name.py": b""}
    files |= notebooks({"park": [f"park/{ONE}"]})
    learners = find(download(files), row_per="folder")
    helpers = [list(learner.notebooks[0].helpers) for learner in learners]
    assert helpers == [["helpers.py"], [], ["mine/tools.py"]]


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
@pytest.mark.parametrize("names", [("김하나", "이준"), ("박", "lee"), ("남궁민수", "최 똠")])
def test_hangul_is_read_from_a_zip_that_does_not_name_its_encoding(encoding, names, tmp_path, find):
    raw = {
        letter * len(f"{name}\\".encode(encoding)): f"{name}\\".encode(encoding)
        for letter, name in zip("XY", names, strict=True)
    }
    packed = zipped({f"{stand_in}{ONE}.ipynb": content("", ONE) for stand_in in raw})
    for stand_in, name in raw.items():
        packed = packed.replace(f"{stand_in}{ONE}".encode(), name + ONE.encode())
    learners = find(write(tmp_path, {"class.zip": packed}) / "class.zip")
    assert {learner.name for learner in learners} == set(names)


def test_a_zip_writes_nothing_outside_the_scratch_folder(tmp_path, find):
    names = {"kim": [f"../kim/{ONE}"], "Kim": [f"/Kim/{ONE}"], "a:b?": [f"a:b?/{'x' * 300}"]}
    path = write(tmp_path, {"class.zip": zipped(notebooks(names))}) / "class.zip"
    assert authors(find(path, row_per="folder")) == {who: [who] for who in names}
    assert {p.name for p in tmp_path.rglob("*")} == {"class.zip", "scratch", "0", "1", "2"}


def test_a_name_that_is_twice_in_a_zip_is_two_notebooks(tmp_path, find):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive, pytest.warns(UserWarning):
        for who in ("kim", "lee"):
            archive.writestr(f"{ONE}.ipynb", content(who, ONE))
    with pytest.raises(CourseError, match="unclear"):
        find(tmp_path / "class.zip")
    assert sorted(authors(find(tmp_path / "class.zip", row_per="file")).values()) == [
        ["kim"],
        ["lee"],
    ]


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [
        ("MAX_UNPACKED_GIGABYTES", 1e-5, "over 1e-05 GB"),
        ("MAX_UNPACKED_FILES", 3, "over 3 files"),
        ("MAX_NESTED_ZIPS", 1, "inside 1 other zips"),
    ],
)
def test_a_zip_over_a_limit_costs_only_its_owner(limit, value, words, tmp_path, find, monkeypatch):
    monkeypatch.setattr(listing, limit, value)
    big = zipped({"a.ipynb": b" " * 20_000, "b.ipynb": b""})
    files = {"kim.zip": big} | notebooks({"lee": [f"lee/{ONE}"]})
    kim, lee = find(write(tmp_path, {"class.zip": zipped(files)}) / "class.zip")
    assert words in kim.notes[0] and not kim.notebooks and len(lee.notebooks) == 1


def test_a_download_that_was_cut_short_is_named(tmp_path, find):
    write(tmp_path, {"class.zip": zipped(notebooks({"kim": [ONE]}))[:-30]})
    with pytest.raises(CourseError, match=r"class\.zip could not be opened"):
        find(tmp_path / "class.zip")


def test_the_seconds_of_an_attempt_are_not_a_lesson():
    assert lesson_of(f"Lab_kim_{WHEN}_scratch.ipynb", []) is None
    assert lesson_of(f"Lab_kim_{WHEN}_{TWO}.ipynb", []) == "02"
