"""Frankfurter's `/v2/rate/BASE/QUOTE` (https://frankfurter.dev), on one day of ECB rates."""

import re

from utils.services.stand_in import Reply, Request, StandIn, sample_rows


def answer(request: Request) -> Reply:
    pair = re.fullmatch(r"/v2/rate/([^/]+)/([^/]+)", request.path)
    if request.method != "GET" or not pair:
        return error(404, "not found")
    rows = sample_rows("exchange_rates.csv")
    per_euro = {"EUR": 1.0} | {row["currency"]: float(row["per_euro"]) for row in rows}
    base, quote = (code.upper() for code in pair.groups())
    if unknown := [code for code in (base, quote) if code not in per_euro]:
        return error(422, f"invalid currency: {','.join(unknown)}")
    day = rows[0]["date"]
    if request.query.get("date", day) != day:
        return error(404, "not found")
    rate = per_euro[quote] / per_euro[base]
    if base != "EUR":
        rate = float(f"{rate:.6g}")  # a derived rate is no more precise than the published ones
    return 200, {"date": day, "base": base, "quote": quote, "rate": rate}


def error(status: int, message: str) -> Reply:
    return status, {"status": status, "message": message}


STAND_IN = StandIn(answer, error, empty=error(404, "not found"))
