"""What the agent can do. Every tool that `write_tools` returns waits for a person's approval."""

from pathlib import Path
from typing import Any

from langchain_core.tools import BaseTool, ToolException, tool

from helpdesk.database import read, write

MAX_ROWS = 20


def read_tools(database: Path) -> list[BaseTool]:
    @tool
    def get_ticket(ticket_id: int) -> dict[str, Any]:
        """Get one ticket's customer, problem and status, by its number."""
        return _ticket(database, ticket_id)

    @tool
    def find_tickets(customer: str) -> str:
        """List a customer's tickets, by the customer's name."""
        sql = "SELECT * FROM tickets WHERE customer = ? COLLATE NOCASE ORDER BY id DESC LIMIT ?"
        rows = read(database, sql, customer.strip(), MAX_ROWS + 1)
        lines = [f"{row['id']} ({row['status']}): {row['problem']}" for row in rows[:MAX_ROWS]]
        if len(rows) > MAX_ROWS:
            lines.append(f"There are more. These are the newest {MAX_ROWS}.")
        return "\n".join(lines) or f"There are no tickets for {customer}."

    return [get_ticket, find_tickets]


def write_tools(database: Path) -> list[BaseTool]:
    @tool
    def close_ticket(ticket_id: int, resolution: str) -> str:
        """Close a ticket. The resolution says how its problem was solved."""
        _ticket(database, ticket_id)
        # A call can run again after a crash. Matching only an open ticket makes that harmless.
        sql = (
            "UPDATE tickets SET status = 'closed', resolution = ? WHERE id = ? AND status = 'open'"
        )
        if write(database, sql, resolution, ticket_id):
            return f"Closed ticket {ticket_id}."
        return f"Ticket {ticket_id} was already closed. Nothing was changed."

    return [close_ticket]


def _ticket(database: Path, ticket_id: int) -> dict[str, Any]:
    sql = "SELECT id, customer, problem, status, resolution FROM tickets WHERE id = ?"
    rows = read(database, sql, ticket_id)
    if not rows:
        raise ToolException(f"There is no ticket {ticket_id}. Ask the user to check the number.")
    return rows[0]
