from tests.lessons.saved import code_cells

MARKS = ("class User", "def call_api", "OrderId = ", "def write_key")
PRELUDE = "\n".join(
    [code_cells("25")[0].source.replace("model = get_model()", "")]
    + [cell.source for cell in code_cells("25") if any(mark in cell.source for mark in MARKS)]
)

CACHE = """
cache = {{}}
def cached_get(user, path):
    key = {}
    if key not in cache:
        cache[key] = call_api(user, "GET", path)
    return cache[key]
"""
WITH_OWNER = """
cache = {{}}
def cached_get(user, path):
    key, owner = {}
    if key not in cache or cache[key]["owner"] != owner:
        cache[key] = dict(data=call_api(user, "GET", path), owner=owner, {})
    return cache[key]["data"]
"""

PAGES = """
def fetch_numbered(get_page, limit):
    items, number, more = [], {first}, True
    while more and len(items) {room} limit and number <= {last}:
        page = get_page(number)
        items, more, number = items + page["results"], {more}, number + 1
    return {result}
"""


def pages(**changes):
    parts = {"first": 1, "room": "<=", "last": 20, "more": "page['has_more']"}
    parts["result"] = "items[:limit], more or len(items) > limit"
    return PAGES.format(**parts | changes)


NOTE = """
import re

@tool
def add_note(order_id: {kind}, text: str, runtime: ToolRuntime[User]{extra}) -> str:
    "Add a note."
    {guard}
    call_api({user}, "POST", f"/orders/{{order_id}}/notes", key={key}, json={{"text": text}})
    return {result}
add_note.handle_tool_error = {handled}
"""
GUARD = "if not re.{}(r'A-[0-9]{{4}}', order_id): raise ToolException('That is no order id.')"


def note(**changes):
    parts = {"kind": "OrderId", "extra": "", "guard": "", "user": "runtime.context"}
    parts |= {"key": "write_key(runtime)", "result": "f'Noted on {order_id}.'", "handled": True}
    return NOTE.format(**parts | changes)


THREAD_AND_CALL = "f\"{runtime.config['configurable'].get('thread_id')}:{runtime.tool_call_id}\""

ANSWERS = {
    "25.1": {
        "right": [
            CACHE.format("f'{user.name} {path}'"),
            CACHE.format("path, user.name"),
            CACHE.format("str(user), path"),
        ],
        "wrong": [
            (CACHE.format("user.name"), "the user and the path"),
            (CACHE.format("user.token.get_secret_value(), path"), "A token is in cache"),
            (CACHE.format("user, path"), "A token is in cache"),
            (CACHE.format("hash(user), path"), "renewed token"),
            (CACHE.format("str(user.token), path"), "Joon got it too"),
            (CACHE.format("uuid4()"), "Keep the caching"),
            (WITH_OWNER.format("(user.name, path), user.name", "user=user"), "A token is in cache"),
            (WITH_OWNER.format("path, user.name", ""), "pushed the other's out"),
        ],
    },
    "25.2": {
        "right": pages(),
        "wrong": [
            (pages(first=0), "page 0"),
            (pages(room="<"), "read on"),
            (pages(last=99), "Stop after 20"),
            (pages(more="page['has_more'] and bool(page['results'])"), "Only has_more"),
            (pages(result="items, more"), "no more than limit"),
            (pages(result="items[:limit], more"), "last page"),
            (pages(result="items[:limit], more or len(items) >= limit"), "not a cut"),
            (pages(room="<= 99 +"), "are enough"),
            (pages(last="20 + (not items) * 20"), "Stop after 20"),
            (pages(room="<= 99 * (not limit) +"), "are enough"),
        ],
    },
    "25.3": {
        "right": [
            note(),
            note(kind="str", guard=GUARD.format("fullmatch")),
            note(result="'Added.'"),
        ],
        "wrong": [
            (note(kind="str"), "a request was sent"),
            (note(kind="str", guard=GUARD.format("match")), "A-1003/vouchers?"),
            (note(user="mina"), "as runtime.context"),
            (note(extra=", token: str = ''"), "can fill in order_id, text, token"),
            (note(key="None"), "a crash and a rerun"),
            (note(key="str(uuid4())"), "a crash and a rerun"),
            (note(key="str(hash((order_id, text)))"), "two calls in one reply"),
            (note(key="runtime.execution_info.task_id"), "two calls in one reply"),
            (note(key=THREAD_AND_CALL), "two requests in one thread"),
            (note(handled=False), "handle_tool_error"),
            (note(result="None"), "Return a sentence"),
            (note(result="f'By {runtime.context.token.get_secret_value()}'"), "user's token"),
            (note(kind="Annotated[str, Field(pattern='^[A-Za-z0-9-]+$')]"), "'staff'"),
            (note(kind="Annotated[str, Field(pattern='^A-[0-9]+$')]"), "'A-103'"),
        ],
    },
}

EQUIVALENT = {"25.3": {"text: str -> text": "The exercise does not ask for this type hint."}}
