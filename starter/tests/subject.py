"""What the other tests know of the subject: a call that reads, one that writes, and its effect."""

from helpdesk.database import read

LOOK = {"name": "get_ticket", "args": {"ticket_id": 101}}


def close(ticket_id):
    return {"name": "close_ticket", "args": {"ticket_id": ticket_id, "resolution": "Mended"}}


def is_open(database, ticket_id):
    return read(database, "SELECT * FROM tickets WHERE id = ?", ticket_id)[0]["status"] == "open"
