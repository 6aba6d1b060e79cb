"""The shop's own order service, as `data/company_openapi.json` describes it. All is made up."""

import json
import re
from threading import Lock
from typing import Any

import jsonschema

from utils.services.stand_in import Reply, Request, StandIn, sample_rows
from utils.settings import DATA_DIR

PAGE_SIZE = 5
USERS = {f"Bearer sample-token-{name}": name for name in ("mina", "joon")}
STAFF = [{"name": "mina", "home_phone": "555-0101"}, {"name": "joon", "home_phone": "555-0102"}]
writes: list[dict[str, Any]] = []  # every voucher and note, for as long as this process runs
_writing = Lock()


def answer(request: Request) -> Reply:
    route = f"{request.method} {request.path}"
    if route == "GET /openapi.json":
        return 200, _description()
    if (user := USERS.get(request.authorization)) is None:
        return error(401, "The token is missing or has expired.")
    if route == "GET /me":
        sent = sum(each["by"] == user and each["kind"] == "vouchers" for each in writes)
        return 200, {"name": user, "vouchers_sent": sent}
    if route == "GET /staff":
        return 200, {"items": STAFF, "next_cursor": None}
    orders = {order["id"]: order for order in _orders() if order["handled_by"] == user}
    if route == "GET /orders":
        return _page(list(orders.values()), request.query)
    if (read := re.fullmatch(r"GET /orders/([^/]+)", route)) and read[1] in orders:
        return 200, orders[read[1]]
    write = re.fullmatch(r"POST /orders/([^/]+)/(vouchers|notes)", route)
    if write and write[1] in orders:
        return _write(request, user, write[1], write[2])
    return error(404, "Not found.")


def _description() -> Any:
    return json.loads((DATA_DIR / "company_openapi.json").read_text(encoding="utf-8"))


def _orders() -> list[dict[str, Any]]:
    products = sample_rows("products.csv")
    return [
        {
            "id": f"A-{1001 + n}",
            "status": "late" if n % 5 == 1 else "packing" if n > 48 else "delivered",
            "product": products[n % len(products)]["name"],
            "total_won": int(products[n % len(products)]["price"]),
            "handled_by": "joon" if n % 3 == 0 else "mina",
            "customer_email": f"c{n}@example.com",
        }
        for n in range(55)
    ]


def _page(orders: list[dict[str, Any]], query: dict[str, str]) -> Reply:
    if query.get("status") not in (None, "packing", "late", "delivered"):
        return error(422, "status is packing, late or delivered.")
    wanted = [order for order in orders if query.get("status") in (None, order["status"])]
    rest = [order for order in wanted if f"after-{order['id']}" > query.get("cursor", "")]
    cursor = f"after-{rest[PAGE_SIZE - 1]['id']}" if len(rest) > PAGE_SIZE else None
    return 200, {"items": rest[:PAGE_SIZE], "next_cursor": cursor}


def _write(request: Request, user: str, order_id: str, kind: str) -> Reply:
    operation = _description()["paths"][f"/orders/{{order_id}}/{kind}"]["post"]
    try:
        body = json.loads(request.body)
        jsonschema.validate(body, operation["requestBody"]["content"]["application/json"]["schema"])
    except (ValueError, jsonschema.ValidationError):
        return error(422, "The body does not match the schema in /openapi.json.")
    key = request.idempotency_key
    entry = {"by": user, "key": key, "kind": kind, "order_id": order_id, "body": body}
    with _writing:
        earlier = [each for each in writes if key and (each["by"], each["key"]) == (user, key)]
        if not earlier:
            writes.append(entry)
        elif earlier != [entry]:
            return error(422, "That Idempotency-Key was used for another request.")
    return 201, {"order_id": order_id, **body}


def error(status: int, message: str) -> Reply:
    return status, {"detail": message}


STAND_IN = StandIn(answer, error, empty=_page([], {}))
