"""What the agent can do. Every tool that `write_tools` returns waits for a person's approval."""

from dataclasses import dataclass
from typing import Any

from langchain.tools import ToolRuntime
from langchain_core.tools import BaseTool, ToolException, tool

from helpdesk.database import Database, fold, read, write

MAX_ROWS = 20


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
        names = [name for name in known if fold(name) == fold(customer)] or [customer]
        sql = f"SELECT * FROM tickets WHERE customer IN ({', '.join('?' * len(names))})"
        rows = read(database, f"{sql} ORDER BY id DESC LIMIT ?", *names, MAX_ROWS + 1)
        lines = [f"{row['id']} ({row['status']}): {row['problem']}" for row in rows[:MAX_ROWS]]
        if len(rows) > MAX_ROWS:
            lines.append(f"There are more. These are the newest {MAX_ROWS}.")
        return "\n".join(lines) or f"There are no tickets for {customer}."

    return [get_ticket, find_tickets]


def write_tools(database: Database) -> list[BaseTool]:
    @tool
    def close_ticket(ticket_id: int, resolution: str, runtime: ToolRuntime[Session]) -> str:
        """Close a ticket. The resolution says how its problem was solved."""
        _ticket(database, ticket_id)
        # Two people may close one ticket at once. The WHERE lets only the first change it.
        sql = """UPDATE tickets SET status = 'closed', resolution = ?
                 WHERE id = ? AND lower(coalesce(status, '')) != 'closed'"""
        if write(database, sql, f"{resolution} (closed by {runtime.context.user})", ticket_id):
            return f"Closed ticket {ticket_id}."
        return f"Ticket {ticket_id} was already closed. Nothing was changed."

    return [close_ticket]


def _ticket(database: Database, ticket_id: int) -> dict[str, Any]:
    sql = "SELECT id, customer, problem, status, resolution FROM tickets WHERE id = ?"
    rows = read(database, sql, ticket_id)
    if not rows:
        raise ToolException(f"There is no ticket {ticket_id}. Ask the user to check the number.")
    return rows[0]
