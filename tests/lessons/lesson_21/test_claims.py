"""Lesson 21's guards, run from its own cells, and what its prose says about the recorded SQL."""

import asyncio
import json
import re
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import PureWindowsPath
from threading import Timer
from types import ModuleType, SimpleNamespace

import pytest
from langchain.agents import create_agent
from langchain_core.tools import ToolException

from tests.lessons.saved import code_cells, output_of, pasted
from utils import ScriptedModel

NOT_ALLOWED = "Not allowed. Send one SELECT statement."


def run_cells(module, *marks):
    for cell in code_cells("21"):
        if any(mark in cell.source for mark in marks):
            exec(cell.source, vars(module))
    return module


@pytest.fixture
def sql_tools():
    """The file that a learner gets by pasting the marked cells, with no other name in reach."""
    module = run_cells(ModuleType("sql_tools"), "# sql_tools.py, part")
    # A clock that moves only when it is read, so that no test depends on the computer's speed.
    module.time = SimpleNamespace(monotonic=count(step=0.0001).__next__)
    return module


@pytest.fixture
def shop(sql_tools, tmp_path):
    """The lesson's database, in a folder whose name needs escaping in both SQL and a URI."""
    lesson = ModuleType("lesson")
    lesson.folder = tmp_path / "O'Neil #1 가게"
    lesson.folder.mkdir()
    lesson.database = lesson.folder / "shop.db"
    lesson.read_only = sql_tools.read_only
    exec("import random", vars(lesson))
    run_cells(lesson, "SCHEMA = ", "dice = ", "executemany", "def attempt")
    run_cells(lesson, "copy_it_all = ", "attach_payroll = ", "every_order = ")
    # The rest of this one's cell waits for the time limit.
    (join_cell,) = [cell for cell in code_cells("21") if "huge_join = " in cell.source]
    exec(re.search("huge_join = .*", join_cell.source)[0], vars(lesson))
    *_, query = sql_tools.make_sql_tools(lesson.database)
    lesson.query = query.invoke
    return lesson


def test_vacuum_into_writes_a_copy_unless_guarded(shop):
    assert shop.backup.stat().st_size > 50_000
    shop.backup.unlink()
    assert shop.query(shop.copy_it_all) == NOT_ALLOWED
    assert not shop.backup.exists()


def test_attach_reads_another_file_unless_guarded(shop):
    statements = (shop.attach_payroll, "SELECT salary FROM other.pay")
    assert shop.attempt(*statements) == [("PRETEND SECRET",)]
    assert shop.query(shop.attach_payroll) == NOT_ALLOWED


def stopped_by(shop, sql_tools, guards, patience):
    """Who ends the lesson's huge join: a guard, or a timer that waits for `patience` seconds."""
    rescued = []
    with (
        pytest.raises(ToolException, match="took too long"),
        sql_tools.guarded(shop.database, guards) as db,
    ):
        rescue = Timer(patience, lambda: (rescued.append(True), db.interrupt()))
        rescue.start()
        try:
            db.execute(shop.huge_join)
        finally:
            rescue.cancel()
    return "the timer" if rescued else "a guard"


def test_the_huge_join_runs_on_unless_its_time_is_limited(shop, sql_tools):
    others = (sql_tools.limit_actions, sql_tools.limit_size)
    assert stopped_by(shop, sql_tools, others, patience=1) == "the timer"
    assert stopped_by(shop, sql_tools, (sql_tools.limit_time,), patience=60) == "a guard"


def test_the_tool_stops_the_huge_join_and_the_next_query_has_a_new_deadline(shop):
    assert "took too long" in shop.query(shop.huge_join)
    assert shop.query("SELECT COUNT(*) FROM orders WHERE quantity > 0").endswith("[3000]")


def test_no_other_guard_does_the_authorizers_job(shop, sql_tools):
    shop.backup.unlink()
    with sql_tools.guarded(shop.database, (sql_tools.limit_size, sql_tools.limit_time)) as db:
        db.execute(shop.copy_it_all)
        db.execute(shop.attach_payroll)
        assert db.execute("SELECT salary FROM other.pay").fetchall() == [("PRETEND SECRET",)]
    assert shop.backup.exists()


def test_no_other_guard_does_the_size_limits_job(shop, sql_tools):
    with sql_tools.guarded(shop.database, (sql_tools.limit_actions, sql_tools.limit_time)) as db:
        assert "cut from 20,000,000" in sql_tools.as_text(db.execute(shop.one_vast_value))


def test_no_other_guard_does_the_job_of_as_text(shop, sql_tools):
    with sql_tools.guarded(shop.database) as db:
        assert len(db.execute(shop.every_order).fetchall()) == 3_000
        assert len(db.execute(shop.one_long_row).fetchone()[0]) > 980_000


def test_a_row_has_2000_values_unless_guarded(shop):
    def row_of(width):
        return "SELECT " + ", ".join(["1"] * width)

    assert len(shop.attempt(row_of(2_000))[0]) == 2_000
    assert "too many columns" in shop.query(row_of(201))
    assert len(json.loads(shop.query(row_of(200)).splitlines()[1])) == 200


def test_twenty_long_rows_stop_at_the_total(shop):
    sql = "SELECT hex(zeroblob(90)) AS text FROM orders LIMIT 20"
    assert len(str(shop.attempt(sql))) > 3_600
    assert "Only the first 10 rows" in shop.query(sql)


@pytest.mark.parametrize("ending", ["-- all of them", "LIMIT 100"])
def test_the_row_limit_holds_where_an_added_limit_fails(shop, ending):
    sql = f"{shop.every_order} {ending}"
    added = shop.attempt(f"{sql} LIMIT 20")
    assert "syntax error" in added or len(added) == 3_000
    assert "Only the first 20 rows" in shop.query(sql)


def test_a_hidden_column_is_refused_but_a_join_can_confirm_a_guess(shop):
    authorizer = run_cells(shop, "def make_authorizer").make_authorizer({("customers", "email")})

    def hiding(sql):
        with closing(shop.read_only(shop.database)) as db:
            db.set_authorizer(authorizer)
            return db.execute(sql).fetchall()

    for sql in ("SELECT email FROM customers", "SELECT id FROM customers WHERE email LIKE 'c7@%'"):
        assert isinstance(shop.attempt(sql), list)
        with pytest.raises(sqlite3.DatabaseError, match=r"customers\.email is prohibited"):
            hiding(sql)
    guess = "SELECT id FROM customers JOIN (SELECT 'c7@example.com' AS email) USING (email)"
    assert hiding(guess) == [(7,)]


def test_an_endless_query_is_stopped_by_time_or_by_rows(shop):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {} FROM n"
    assert "took too long" in shop.query(endless.format("MAX(i)"))
    assert "Only the first 20 rows" in shop.query(endless.format("i"))


def test_every_row_comes_back_unless_guarded(shop):
    assert len(shop.attempt(shop.every_order)) == 3_000
    header, *rows, note = shop.query(shop.every_order).splitlines()
    assert len(rows) == 20 and "Only the first 20 rows" in note
    assert "Only" not in shop.query(f"{shop.every_order} LIMIT 20")
    assert "Only" in shop.query(f"{shop.every_order} LIMIT 21 -- one too many")


def test_one_row_holds_a_million_characters_unless_guarded(shop):
    ((value,),) = shop.attempt(shop.one_long_row)
    assert len(value) > 980_000
    text = shop.query(shop.one_long_row)
    assert len(text) < 300 and f"cut from {len(value):,} characters" in text


def test_a_vast_value_is_built_unless_guarded(shop):
    assert len(shop.attempt(shop.one_vast_value)[0][0]) == 20_000_000
    assert "too large" in shop.query(shop.one_vast_value)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT " + ", ".join(["hex(zeroblob(500))"] * 200) + " FROM orders",
        "SELECT " + ", ".join(["hex(zeroblob(500))"] * 201),
        "SELECT hex(zeroblob(90)) FROM orders",
        f"SELECT 1 AS {'x' * 10_000}",
        f"SELECT {'x' * 10_000}",
        "SELECT json_extract('{}', hex(zeroblob(100000)))",
        "SELECT zeroblob(900000)",
    ],
    ids=["wide", "too wide", "long rows", "heading", "error", "value in an error", "blob"],
)
def test_no_result_is_long(shop, sql):
    assert len(shop.query(sql)) < 4_200  # a heading and a first row are always given


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM orders",
        "WITH x AS (SELECT 1) UPDATE products SET price = 0",
        "CREATE TEMP TABLE notes (text)",
        "PRAGMA query_only = OFF",
        "BEGIN",
        "-- nothing",
        "",
    ],
)
def test_only_a_select_is_allowed(shop, sql):
    assert shop.query(sql) == NOT_ALLOWED


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("SELECT qty FROM orders", "no such column: qty"),
        ("SELECT 1; SELECT 2", "one statement"),
        ("SELECT load_extension('none')", "not authorized to use function"),
        ("SELECT ?", "bindings"),
        ("SELECT '\0'", "null character"),
        ("SELECT '\ud800'", "surrogates"),
    ],
    ids=["column", "two", "extension", "parameter", "null", "surrogate"],
)
def test_a_mistake_comes_back_as_text(shop, sql, words):
    assert words in shop.query(sql)


@pytest.fixture
def own_tools(sql_tools, tmp_path, monkeypatch):
    """The tools on a file such as a learner might have, given by a relative path."""
    monkeypatch.chdir(tmp_path)
    wide = ", ".join(f"c{n} DEFAULT {n}" for n in range(300))
    with closing(sqlite3.connect("my 100% data.db")) as db:
        db.executescript(f"""
            PRAGMA journal_mode = WAL;
            CREATE TABLE "order" (id INTEGER PRIMARY KEY AUTOINCREMENT, tags TEXT, photo BLOB);
            CREATE TABLE "it's a ""고객"" list" (id, "full name");
            CREATE TABLE wide ({wide});
            CREATE VIEW "all orders" AS SELECT * FROM "order";
            CREATE VIRTUAL TABLE notes USING fts5(body);
            CREATE VIRTUAL TABLE places USING rtree(id, low, high);
            INSERT INTO "order" VALUES (1, '["a", "b"]', x'0001'), (2, NULL, NULL);
            INSERT INTO "it's a ""고객"" list" VALUES (1, '민지'), (2, CAST(x'41e9' AS TEXT));
            INSERT INTO wide DEFAULT VALUES;
            INSERT INTO notes VALUES ('late parcel');
            INSERT INTO places VALUES (5, 0, 1);
        """)
    return [each.invoke for each in sql_tools.make_sql_tools("my 100% data.db")]


def test_any_table_can_be_listed_and_described(own_tools):
    list_tables, describe_table, _ = own_tools
    names = json.loads(list_tables({}))
    assert {"order", 'it\'s a "고객" list', "all orders"} <= set(names)
    assert "sqlite_sequence" not in names
    assert all(describe_table(name).startswith("CREATE") for name in names)
    assert describe_table("ALL ORDERS").endswith('Columns: ["id", "tags", "photo"]')
    assert describe_table("orders").startswith('No such table. Choose from: ["all orders"')


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        ('/* a view */ select id, photo from "all orders";', [[1, "[2 bytes]"], [2, None]]),
        (
            'SELECT "full name" FROM [order] JOIN "it\'s a ""고객"" list" USING (id) ORDER BY id',
            [["민지"], ["A\ufffd"]],
        ),
        ('WITH x AS (SELECT id FROM "order") SELECT SUM(id) OVER (ORDER BY id) FROM x', [[1], [3]]),
        ("SELECT date('2025-01-31', '+1 day'), round(2.46, 1)", [["2025-02-01", 2.5]]),
        ('SELECT value FROM "order", json_each(tags)', [["a"], ["b"]]),
        ("SELECT body FROM notes WHERE notes MATCH 'parcel' ORDER BY rank", [["late parcel"]]),
        ("SELECT id FROM places WHERE low < 1", [[5]]),
        ("SELECT c299 FROM wide", [[299]]),
        ("VALUES ('DROP TABLE; ATTACH' || char(10))", [["DROP TABLE; ATTACH\n"]]),
    ],
)
def test_honest_queries_work_on_any_file(own_tools, sql, rows):
    header, *lines = own_tools[-1](sql).splitlines()
    assert [json.loads(line) for line in lines] == rows, header


@pytest.mark.parametrize(
    "sql",
    [
        'SELECT SUM("qty") FROM orders',
        'SELECT COUNT(*) FROM orders WHERE "qty" > 0',
        'SELECT id FROM orders ORDER BY "qty"',
        'SELECT /* it\'s */ "qty" FROM orders',
        'SELECT -- it\'s\n"qty" FROM orders',
        "SELECT '--', 'it''s', 1 AS ['], \"qty\" FROM orders",
    ],
)
def test_an_unknown_name_in_double_quotes_is_an_error(shop, sql):
    assert shop.query(sql) == shop.query("SELECT qty FROM orders")


def test_double_quotes_in_a_text_or_a_name_are_kept(shop):
    sql = """SELECT 'a "b" c' AS "x`y", "name" AS [p"q], 1 AS "r""s" FROM products LIMIT 1"""
    header, row = map(json.loads, shop.query(sql).splitlines())
    assert (header, row) == (["x`y", 'p"q', 'r"s'], ['a "b" c', "laptop", 1])


@pytest.mark.skipif(sys.platform == "win32", reason="the share is played by a file of that name")
def test_a_database_on_a_network_share_opens(shop, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    share = PureWindowsPath(r"\\server\home\me\shop.db")
    shop.database.rename(tmp_path / str(share))
    with closing(shop.read_only(share)) as db:
        assert db.execute("SELECT COUNT(*) FROM orders").fetchone() == (3000,)


def test_the_quiz_finds_no_rows_for_a_capital_letter(shop):
    assert shop.query("SELECT price FROM products WHERE name = 'Laptop'") == "No rows."


def test_an_empty_result_says_so(shop):
    assert shop.query("SELECT * FROM orders WHERE id < 0") == "No rows."


def test_a_wrong_path_fails_at_once_and_makes_no_file(sql_tools, tmp_path):
    with pytest.raises(FileNotFoundError):
        sql_tools.make_sql_tools(tmp_path / "typo.db")
    assert not (tmp_path / "typo.db").exists()


def test_the_lesson_shows_each_hole_open_and_then_closed():
    assert "written: True" in output_of("21", "copy_it_all = ")
    assert "PRETEND SECRET" in output_of("21", "attach_payroll = ")
    assert "Still running" in output_of("21", "rescue = ")
    closed = output_of("21", "hard_cases = ").splitlines()
    signs = ["Not allowed", "Not allowed", "too long", "first 20", "too large", "column: qty"]
    assert "[(0.0,)]" in output_of("21", 'attempt("SELECT SUM(qty)')
    assert all(sign in line for sign, line in zip(signs, closed, strict=True))


def test_the_model_plans_a_query_before_it_has_seen_the_schema():
    trace = output_of("21", "look_first = ")
    assert "FROM refunds" in trace and "[320]" not in trace and "run limit (5/5)" in trace
    assert "CREATE TABLE orders" in trace
    informed = output_of("21", "with_schema = ")
    assert informed.count("Tool call") == 1 and "320 orders were refunded" in informed


def test_only_the_helpful_error_is_repaired():
    mistake = """Tool call query(sql="SELECT COUNT(*) FROM orders WHERE country='Japan'")"""
    plain = " ".join(output_of("21", "japan_question = ").split())
    assert plain.count(mistake) == 5 and "run limit" in plain
    assert "is not in the schema" in plain
    helped = " ".join(output_of("21", "def helpful_query").split())
    assert helped.count(mistake) == 1 and helped.count("Tool call") == 2
    assert "Answer 857 orders" in helped
    assert "Japan?': 857" in output_of("21", "known = ")


def test_a_column_is_traced_only_to_the_one_table_that_has_it(shop):
    table_with = run_cells(shop, "def table_with").table_with
    found = [table_with(column) for column in ("country", "price", "id", "paid")]
    assert found == ["customers", "products", None, None]


def test_the_old_report_is_mended_after_its_error():
    trace = output_of("21", "old_report = ")
    assert "no such column: qty" in trace and "sold 9030" in trace and "true total: 9030" in trace


def test_the_notes_mend_the_laptop_and_narrow_the_third_query():
    before, after = output_of("21", "def report"), output_of("21", "report(with_schema + notes)")
    assert re.findall("(?m)^(right|WRONG)", before) == ["right", "WRONG", "right", "WRONG", "WRONG"]
    assert re.findall("(?m)^(right|WRONG)", after) == ["right", "WRONG", "right", "right", "WRONG"]
    assert before.count("no such column") == after.count("no such column") == 2
    assert "LIKE '노트북%'\n      gave []" in before
    assert "('keyboard', 1037)" in before
    assert "o.status = 'paid' GROUP BY" in after and "('keyboard', 922)" in after


def test_free_sql_gives_no_revenue_and_the_fixed_query_the_months():
    assert "2025?': 309930000" in output_of("21", "known = ")
    free = output_of("21", "ask(revenue_question, [query]")
    assert "JOIN" not in free and "day='2025-03'" in free and "run limit (5/5)" in free
    assert "March 2025 was 309,930,000 won" in output_of("21", "def revenue")


def test_a_column_is_hidden_whatever_its_case():
    lesson = pasted("21", "def make_authorizer", sqlite3=sqlite3)
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE Customers (Id, Email)")
        db.set_authorizer(lesson.make_authorizer({("customers", "EMAIL")}))
        assert db.execute("SELECT id FROM customers").fetchall() == []
        with pytest.raises(sqlite3.DatabaseError, match="prohibited"):
            db.execute("SELECT email FROM customers")


def test_the_copy_holds_every_row_and_no_email(shop, sql_tools):
    shop.make_query_tool = sql_tools.make_query_tool
    run_cells(shop, "def refuse_emails", "VISIBLE = ")
    assert b"@example.com" not in shop.public.read_bytes()
    query = sql_tools.make_query_tool(shop.public).invoke
    assert query("SELECT COUNT(*) FROM orders JOIN customers c ON c.id = customer_id").endswith(
        "[3000]"
    )
    assert output_of("21", "def refuse_emails").strip() == "[(7,)]"
    assert output_of("21", "VISIBLE = ").startswith("Error: cannot join using column email")


def test_the_copy_matches_the_rows_that_the_original_does(sql_tools, tmp_path):
    visible = "ward TEXT COLLATE NOCASE, `Fee paid` DECIMAL(8, 2)"
    with closing(sqlite3.connect(tmp_path / "clinic.db")) as db:
        db.executescript(f"""CREATE TABLE visits (patient TEXT, {visible});
            INSERT INTO visits VALUES ('Kim', 'Eyes', 10), ('Lee', 'eyes', 3)""")
    (cell,) = [cell.source for cell in code_cells("21") if "VISIBLE = " in cell.source]
    names = {"folder": tmp_path, "database": tmp_path / "clinic.db", "guess": "SELECT 1"}
    exec(cell.split("\n\n", 1)[1], vars(sql_tools) | names | {"VISIBLE": {"visits": visible}})
    query = sql_tools.make_query_tool(tmp_path / "public.db").invoke
    assert query("SELECT SUM(`Fee paid`) FROM visits WHERE ward = 'eyes'").endswith("[13]")


def test_a_query_during_a_write_is_not_blamed(shop, sql_tools):
    def impatient(db):
        db.execute("PRAGMA busy_timeout = 0")

    with closing(sqlite3.connect(shop.database)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        with (
            pytest.raises(ToolException, match="same query again"),
            sql_tools.guarded(shop.database, (impatient, sql_tools.limit_actions)),
        ):
            pass


def test_two_customers_at_once_get_their_own_figures_from_parallel_async_calls(shop, sql_tools):
    lesson = pasted("21", "# sql_tools.py, part", "def make_spending_tool")
    spent = """SELECT SUM(quantity * price) FROM orders JOIN products p ON p.id = product_id
        WHERE customer_id = {} AND name = 'mouse' AND status = 'paid'"""

    async def results(customer):
        calls = [{"name": "spending", "args": {"product": name}} for name in ("mouse", "piano")]
        calls += [{"name": "query", "args": {"sql": spent.format(customer)}}]
        calls += [{"name": "describe_table", "args": {"table": "orders"}}]
        tools = sql_tools.make_sql_tools(shop.database)
        tools.append(lesson.make_spending_tool(shop.database, customer))
        agent = create_agent(ScriptedModel(turns=[calls, "Done."]), tools)
        return (await agent.ainvoke({"messages": "Go."}))["messages"][2:-1]

    async def both():
        return await asyncio.gather(results(1), results(2))

    totals = [shop.attempt(spent.format(customer))[0][0] for customer in (1, 2)]
    assert totals[0] != totals[1]
    for total, (mouse, piano, free, table) in zip(totals, asyncio.run(both()), strict=True):
        assert mouse.text == str(total) and free.text.endswith(f"[{total}]")
        assert piano.status == "error" and "Choose from" in piano.text
        assert table.text.startswith("CREATE TABLE orders")
