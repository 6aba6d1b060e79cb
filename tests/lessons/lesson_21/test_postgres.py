"""Lesson 21's advice for PostgreSQL, taken from its text and tried on a real server.

Set TEST_POSTGRES_URL to a superuser's address. The tests make a database and a role of their own.
"""

import os
import re
from contextlib import closing
from types import SimpleNamespace
from uuid import uuid4

import pytest
from langchain_core.tools import ToolException

from tests.lessons.saved import pasted
from toolcourse.prose import english_cells
from utils.settings import SOLUTIONS_DIR

URL = os.environ.get("TEST_POSTGRES_URL")
if not URL:
    pytest.skip("TEST_POSTGRES_URL is not set", allow_module_level=True)

import psycopg  # noqa: E402
from psycopg.conninfo import make_conninfo  # noqa: E402

TABLES = """
CREATE TABLE customers AS SELECT 1 AS id, 'a@example.com' AS email, 'Japan' AS country;
CREATE TABLE products AS SELECT 1 AS id, '노트북' AS name, 9.50 AS price, DATE '2025-03-01' AS day;
CREATE TABLE orders AS SELECT generate_series(1, 3000) AS id;
CREATE TABLE payroll AS SELECT 1 AS salary;
"""
LIFT = "set_config('statement_timeout', '0', false)"


def advice(language):
    prose = "\n".join(english_cells(SOLUTIONS_DIR / "21_sql_tools.ipynb").values())
    (block,) = re.findall(rf"```{language}\n(.*?)```", prose, re.DOTALL)
    return block


@pytest.fixture(scope="module")
def server():
    name = f"lesson_21_{uuid4().hex}"
    lesson = pasted("21", "# sql_tools.py, part")
    exec(advice("python"), vars(lesson))
    with psycopg.connect(URL, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0")
        try:
            with psycopg.connect(URL, dbname=name, autocommit=True) as owner:
                owner.execute(TABLES + advice("sql").replace("assistant", name))
                # The same limit, made shorter so that the tests are quick.
                assert "statement_timeout = '2s'" in advice("sql")
                owner.execute(f"ALTER ROLE {name} SET statement_timeout = '700ms'")
                url = make_conninfo(URL, dbname=name, user=name, password="choose-your-own")
                yield SimpleNamespace(
                    url=url, owner=owner, query=lambda sql: lesson.query_postgres(url, sql)
                )
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
            admin.execute(f"DROP ROLE IF EXISTS {name}")


def test_the_role_alone_lets_a_session_lift_its_limit_and_write(server):
    with closing(psycopg.connect(server.url)) as db:
        assert db.execute("SET statement_timeout = 0; SELECT pg_sleep(0.9)").nextset()
        assert db.execute("CREATE TEMP TABLE notes (n int)").statusmessage == "CREATE TABLE"


@pytest.mark.parametrize(
    ("sql", "ending"),
    [
        ("SELECT name, price, day FROM products;", '["노트북", "9.50", "2025-03-01"]'),
        ("-- a share\nSELECT COUNT(*) FROM customers WHERE country LIKE 'J%' -- done", "[1]"),
        ("WITH o AS (SELECT id FROM orders) SELECT MAX(id) FROM o", "[3000]"),
        ("SELECT age(day, DATE '2024-01-01') FROM products", '["1 year 2 mons"]'),
        ("SELECT id FROM orders WHERE id < 0", "No rows."),
        ("SELECT a.id FROM orders a, orders b, orders c", "or fewer columns.]"),
        ("SELECT repeat('x', 100000)", '[cut from 100,000 characters]"]'),
    ],
)
def test_an_honest_query_gets_a_short_answer(server, sql, ending):
    assert server.query(sql).endswith(ending)


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("set statement_timeout=0; select pg_sleep(3)", "syntax error"),
        ("SELECT 1; SET statement_timeout = 0; SELECT pg_sleep(3)", "multiple commands"),
        ("SELECT 1; COMMIT; CREATE TEMP TABLE notes (n int)", "multiple commands"),
        ("create temp table notes (n int)", "syntax error"),
        ("SELECT 1 INTO TEMP notes", "INTO"),
        ("DO $$ BEGIN PERFORM 1; END $$", "syntax error"),
        ("ALTER ROLE CURRENT_USER SET statement_timeout = 0", "syntax error"),
        ("WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone", "data-modifying"),
        ("SELECT id FROM orders FOR UPDATE", "read-only|permission denied"),
        ("SELECT set_config('transaction_read_only', 'off', false)", "read-write mode"),
        ("SELECT set_config('temp_file_limit', '-1', false)", "permission denied"),
        ("SELECT pg_sleep(3)", "statement timeout"),
        (f"SELECT {LIFT}, pg_sleep(3)", "statement timeout"),
        (f"SELECT {LIFT}, pg_sleep(CASE WHEN id = 2 THEN 3 ELSE 0 END) FROM orders", "timeout"),
        ("SELECT COUNT(*) FROM orders a, orders b, orders c", "statement timeout"),
        ("SELECT salary FROM payroll", "permission denied"),
        ("SELECT email FROM customers", "permission denied"),
        ("SELECT id FROM customers JOIN (SELECT 'a' AS email) x USING (email)", "permission"),
        ("SELECT pg_read_file('PG_VERSION')", "permission denied"),
        ("SELECT pg_terminate_backend(pg_backend_pid())", "permission denied"),
        ("SELECT pg_cancel_backend(pg_backend_pid())", "permission denied"),
        ("SELECT query FROM pg_stat_activity", "permission denied"),
        ("SELECT pg_stat_get_backend_activity(1)", "permission denied"),
        ('SELECT SUM("qty") FROM orders', "does not exist"),
    ],
)
def test_anything_else_is_refused_with_its_reason(server, sql, words):
    with pytest.raises(ToolException, match=words):
        server.query(sql)


def test_nothing_outlasts_a_query(server):
    server.query(f"SELECT {LIFT}")
    assert server.query("SELECT current_setting('statement_timeout')").endswith('["700ms"]')
    try:
        server.query("SELECT lo_from_bytea(0, 'kept?')")
    except ToolException as error:  # newer servers refuse it, and older ones roll it back
        assert "read-only" in str(error)
    assert server.owner.execute("SELECT COUNT(*) FROM pg_largeobject_metadata").fetchone() == (0,)
