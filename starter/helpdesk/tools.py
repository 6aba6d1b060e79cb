"""What the agent can do. Every tool that `write_tools` returns waits for a person's approval."""

from dataclasses import dataclass
from typing import Any

from langchain.tools import ToolRuntime
from langchain_core.tools import BaseTool, ToolException, tool

from helpdesk.database import Database, fold, loose, read, write

MAX_ROWS = 20
OPEN = {"open", "reopened", "pending"}  # your statuses that mean open, in lower case


@dataclass(frozen=True)
class Session:
    """Who is asking. Tools get it as `runtime.context`, which the model cannot see or set."""

    user: str


def read_tools(database: Database) -> list[BaseTool]:
    @tool
    def get_ticket(ticket_id: int) -> dict[str, Any]:
        """Get one ticket's customer, problem and status, by its number."""
        return _ticket(database, ticket_id)

    @tool
    def find_tickets(customer: str) -> str:
        """List a customer's tickets, by the customer's name."""
        # Names are compared here, because SQLite knows the case of A to Z only.
        known = [row["customer"] for row in read(database, "SELECT DISTINCT customer FROM tickets")]
        names = [name for name in known if loose(name) == loose(customer)] or [customer]
        sql = f"SELECT * FROM tickets WHERE customer IN ({', '.join('?' * len(names))})"
        rows = read(database, f"{sql} ORDER BY id DESC LIMIT ?", *names, MAX_ROWS + 1)
        lines = [_line(row, customer) for row in rows[:MAX_ROWS]]
        if len(rows) > MAX_ROWS:
            lines.append(f"There are more. These are the newest {MAX_ROWS}.")
        return "\n".join(lines) or f"There are no tickets for {customer}."

    return [get_ticket, find_tickets]


def write_tools(database: Database) -> list[BaseTool]:
    @tool
    def close_ticket(ticket_id: int, resolution: str, runtime: ToolRuntime[Session]) -> str:
        """Close a ticket. The resolution says how its problem was solved."""
        ticket = _ticket(database, ticket_id)
        # Two people may close one ticket at once. The WHERE lets only the first change it.
        # || joins text, so a reopened ticket keeps its earlier resolution.
        sql = """UPDATE tickets SET status = 'closed',
                     resolution = coalesce(nullif(resolution, '') || ' / ', '') || ?
                 WHERE id = ? AND coalesce(status, '') != 'closed'"""
        signed = f"{resolution} (closed by {runtime.context.user})"
        if _is_open(ticket) and write(database, sql, signed, ticket_id):
            return f"Closed ticket {ticket_id}."
        return f"Nothing was changed. The ticket already stands as {_ticket(database, ticket_id)}."

    return [close_ticket]


def _ticket(database: Database, ticket_id: int) -> dict[str, Any]:
    sql = "SELECT id, customer, problem, status, resolution FROM tickets WHERE id = ?"
    rows = read(database, sql, ticket_id)
    if not rows:
        raise ToolException(f"There is no ticket {ticket_id}. Ask the user to check the number.")
    return rows[0]


def _is_open(ticket: dict[str, Any]) -> bool:
    """Tables have many words for closed, so with any other status, a resolution is the sign."""
    status = fold(ticket["status"])
    return status in OPEN or (status != "closed" and not ticket["resolution"])


def _line(row: dict[str, Any], asked: str) -> str:
    """Another spelling may be another person, so it is shown."""
    whose = "" if fold(row["customer"]) == fold(asked) else f", customer {row['customer']}"
    return f"{row['id']} ({row['status']}{whose}): {row['problem']}"
