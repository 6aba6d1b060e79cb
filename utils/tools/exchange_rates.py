"""Exchange rates from Frankfurter (https://frankfurter.dev), which needs no key."""

import re
from datetime import date
from decimal import Decimal
from typing import Annotated

from langchain_core.tools import ToolException, tool
from pydantic import BaseModel, Field

from utils.services.addresses import service_url
from utils.tools.web_api import fetch, is_sample, shorten

ADVICE = "Use three-letter currency codes such as USD, EUR or KRW."


class Rate(BaseModel):
    date: date
    rate: Decimal = Field(gt=0)


@tool
def get_exchange_rate(
    base_currency: Annotated[str, "Currency code to convert from, such as USD"],
    target_currency: Annotated[str, "Currency code to convert to, such as KRW"],
) -> str:
    """Get the exchange rate between two currencies."""
    base, target = _code(base_currency), _code(target_currency)
    url = service_url("frankfurter")
    source = "ECB sample data" if is_sample(url) else "Frankfurter"
    found = fetch(
        "The exchange rate service",
        f"{url}/v2/rate/{base}/{target}",
        Rate,
        not_found=f"{source} has no rate from {base} to {target}. {ADVICE}",
    )
    return f"1 {base} = {found.rate.normalize():f} {target} ({source}, {found.date})"


get_exchange_rate.handle_tool_error = True


def _code(currency: str) -> str:
    """Checked before it goes into the path, where a slash would ask for something else."""
    code = currency.strip().upper()
    if not re.fullmatch("[A-Z]{3}", code):
        raise ToolException(f"{shorten(currency, 30)!r} is not a currency code. {ADVICE}")
    return code
