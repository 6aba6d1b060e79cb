"""Read the decisions out of a file that has them only in its checkpoints.

Without them, an edited call would be shown with the arguments that did not run.
"""

import sqlite3
from collections.abc import Iterator

from langgraph.checkpoint.sqlite import SqliteSaver

from utils.app.views import Json, call_keys, messages_in


def past_decisions(db: sqlite3.Connection) -> Iterator[tuple[str, str, Json]]:
    """Each decision as its thread, its call's key, and what the decisions route was sent."""
    saver = SqliteSaver(db)
    resumed = db.execute(
        "SELECT thread_id, checkpoint_ns, checkpoint_id, task_id FROM writes "
        "WHERE channel = '__resume__'"
    )
    for thread_id, namespace, checkpoint_id, task_id in resumed.fetchall():
        place = {"thread_id": thread_id, "checkpoint_ns": namespace, "checkpoint_id": checkpoint_id}
        saved = saver.get_tuple({"configurable": place})
        if saved is None:
            continue
        wrote = {name: value for task, name, value in saved.pending_writes or [] if task == task_id}
        if "__interrupt__" not in wrote:
            continue
        match wrote["__interrupt__"][-1].value, wrote["__resume__"]:
            case {"action_requests": calls}, [*_, {"decisions": decisions}]:
                keys = call_keys(messages_in(saved.checkpoint["channel_values"]), calls)
                for key, decision in zip(keys, decisions, strict=False):
                    args = decision.get("edited_action", {}).get("args")
                    yield thread_id, key, {"type": decision["type"], "args": args}
