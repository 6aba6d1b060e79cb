"""The instructors' guide is held to the lessons: their computed times, and what they build on."""

import re
from functools import cache

import pytest

from toolcourse.author import shape
from toolcourse.author.notebook_files import read_notebook
from toolcourse.outline import outline
from utils.lessons import find_lessons
from utils.settings import ROOT

GUIDE = (ROOT / "docs" / "instructors.md").read_text(encoding="utf-8")
KOREAN = (ROOT / "translations" / "ko" / "docs" / "instructors.md").read_text(encoding="utf-8")
LESSONS = {lesson.stem[:2]: lesson for lesson in find_lessons()}
PROJECT, PROJECT_MINUTES = "Final project", 60
# Earlier lessons that a core mentions in passing, and can be followed without.
ASIDES = {
    "09": {"07"},
    "11": {"07"},
    "13": {"06"},
    "15": {"07"},
    "17": {"05", "14"},
    "18": {"05"},
    "24": {"20"},
    "25": {"24"},
    "26": {"24"},
    "27": {"17", "24"},
    "28": {"24"},
    "29": {"25"},
}


def section(heading):
    return GUIDE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def rows_of(text):
    """A table's rows, below its header."""
    lines = [line for line in text.split("\n") if line.startswith("|")][2:]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def numbers(text):
    return re.findall(r"\d\d", text)


def slots(plan):
    """Each (time, what is taught), day after day."""
    rows = rows_of(PLANS[plan])
    return [(row[0], row[day]) for day in range(1, len(rows[0])) for row in rows if row[day]]


def order_of(plan):
    return [number for _, taught in slots(plan) for number in numbers(taught)]


@cache
def core_minutes(number):
    return shape.times_of(LESSONS[number]).core


def builds_on(number):
    return {each for need in NEEDS[number] for each in (need, *builds_on(need))}


PLANS = {text.partition("\n")[0]: text for text in section("Timetables").split("\n### ")[1:]}
SHORT, ONE_DAY, WHOLE = PLANS
NOTES = rows_of(section("The lessons"))
NEEDS = {row[0]: numbers(row[2]) for row in NOTES}


def test_the_stated_formula_is_the_one_that_is_used():
    assert (
        f"words ÷ {shape.WORDS_A_MINUTE} + lines of code ÷ {shape.CODE_LINES_A_MINUTE} "
        f"+ exercises × {shape.MINUTES_AN_EXERCISE}\n"
    ) in GUIDE


def test_each_lesson_has_a_row_with_its_computed_time():
    computed = {n: "–" if n == shape.REFERENCE else str(core_minutes(n)) for n in LESSONS}
    assert {row[0]: row[1] for row in NOTES} == computed


@pytest.mark.parametrize("plan", PLANS)
def test_a_third_of_each_slot_is_left_for_teaching(plan):
    for time, taught in slots(plan):
        if time != "Beforehand":
            hour, minute, last_hour, last_minute = map(int, numbers(time))
            length = (last_hour - hour) * 60 + last_minute - minute
            work = PROJECT_MINUTES if taught == PROJECT else sum(map(core_minutes, numbers(taught)))
            assert 0 < work <= length * 2 / 3, f"{taught}: {work} minutes in {time}"


@pytest.mark.parametrize("plan", PLANS)
def test_a_lesson_comes_after_those_that_it_needs(plan):
    done = set()
    for _, taught in slots(plan):
        assert taught != PROJECT or "24" in done
        for number in numbers(taught):
            assert builds_on(number) <= done and number not in done, number
            done.add(number)


@pytest.mark.parametrize("number", sorted(LESSONS.keys() - {shape.REFERENCE}))
def test_an_earlier_lesson_that_a_core_cites_is_needed_or_an_aside(number):
    cells = read_notebook(LESSONS[number].solution).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    cited = re.findall(r"[Ll]essons? (\d\d)\b", prose.partition(shape.FURTHER)[0])
    earlier = {other for other in cited if other < number and other != shape.REFERENCE}
    assert earlier - builds_on(number) <= ASIDES.get(number, set())


def test_each_plan_covers_what_it_says():
    assert order_of(SHORT) == [entry.number for entry in outline() if entry.short_path]
    assert set(order_of(WHOLE)) == LESSONS.keys() - {shape.REFERENCE}
    beforehand, *first_day = [numbers(row[1]) for row in rows_of(PLANS[ONE_DAY])]
    assert {"12", "15", "17"} <= {number for slot in first_day for number in slot}
    assert f"{sum(map(core_minutes, beforehand))} minutes of work beforehand" in PLANS[ONE_DAY]


def test_the_korean_tables_have_the_same_figures():
    def figures(page):
        return re.findall(r"(?<=\| )\d[\d,:– ]*(?= \|)", page)

    assert figures(KOREAN) == figures(GUIDE) != []
