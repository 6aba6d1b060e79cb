"""Find a sales table's three columns, and ask about any other that could change the sum."""

import re
import unicodedata
from collections.abc import Mapping

import pandas as pd

from utils.settings import CourseError
from utils.tools.amounts import COUNTER, CURRENCY, currency_code, readings, refuse
from utils.tools.tables import Row

FIELDS = ["product", "quantity", "price"]
UNIT_PRICE = "unit(price|amount)|priceper(unit|item)|priceeach|(판매|상품)?단가|개당가격"
_CODES = "aud|brl|cad|chf|cny|czk|dkk|hkd|inr|jpy|mxn|nok|nzd|pln|sek|sgd|twd|zar"
THING = "(line)?item|product|article|menu|상품|제품|품목|메뉴"
_OF = f"({THING}|order|sales?|selling|unit|판매|주문|구매|등록)*"
_CALLED = f"({THING}|품)(name|title|명|이름)"
# For each field, the surest names first. A heading must match whole, so "price per kg" does not.
_NAMES = {
    "product": f"{_CALLED}  {_OF}{_CALLED}  ({THING})s?(/services?)?  "
    f"{_OF}(description|title)  name|sku|({THING})(id|no|number|code|번호|코드)",
    "quantity": "(quantity|qty|units)sold|sold(quantity|qty)|판매수?량  "
    rf"{_OF}(quantity|qty|수량)(ordered|purchased)?  units|count|개수|\w+ssold",
    "price": f"{UNIT_PRICE}  price|가격|판매가격?  {_OF}(price|가격|판매가)  rate",
}
# Such a heading, as in Ticket Price, is taken only where a column of totals bears it out.
_LIKELY = {
    "quantity": r"(qty|quantity)\w+|\w*\(?(qty|quantity|sold|수량)\)?",
    "price": r"[\w(]+(price|단가|판매가)\)?",
}
ADDED = (
    "(sales|total|order)? ?(tax(es)?|vat|gst|shipping|delivery|postage|부가세|세액|배송비|택배비)"
    r"( ?(&|and|/) ?\w+)? ?(amount|fee|cost|charge|price|total|rate|%|합계)?"
)
_MONEY = "total|amount|revenue|^net|^gross|price|금액|합계|(sales|value|paid|sum|매출|액|가격?)$"
NOT_MONEY = (
    "cost|list|compare|retail|profit|margin|stock|inventory|running|cumul|qty|quantity|units|weight"
    "|원가|정가|매입|재고|누적"
)
TAKEN_OFF = (
    "disc(ount|%|$)|coupon|rebate|voucher|promo|markdown|deduct|adjust|(%|percent|amount)off"
    "|할인|쿠폰|차감|에누리"
)
_BASIS = (
    r"(price)?per|pric(e|ing)(unit|basis)|(가격|단가)(단위|기준)"
    r"|days|nights|hours|weeks|months|(pack|case)(size|qty)|(units|qty|pcs)per\w+|[일박입]수"
)
_GIVEN_BACK = "refund|return(?!ing|able)|cancel|void|반품|환불|취소"
NOTHING = r"\W*(0*([.,]0+)?|no?|none|false|n/a|없음|아니[오요])[\W원]*"


def label(cell: object) -> str:
    """A cell's words, without case, spacing or decoration."""
    text = unicodedata.normalize("NFKC", str(cell)[:200]).casefold()
    return re.sub(r"[\s_.:*#\ufeff\u200b-]+", "", text)


def heading(cell: object) -> str:
    """A label without the note of a currency, a count or tax, none of which scales a figure."""
    note = f"{CURRENCY}|{COUNTER}|{_CODES}|(in|ex)(cl?)?(vat|tax|gst)|(vat|부가세)(포함|별도)"
    text = re.sub(r"(?<=tax|vat|gst)[(@]?\d+%\)?$", "", label(cell))  # as in Tax 5%
    return re.sub(rf"(?<=.)([(\[]({note})[)\]]|krw|usd|eur|gbp|[$€£₩])$", "", text)


def _candidates(cells: Row, given: Mapping[str, str], sure: bool) -> dict[str, list[int]]:
    found = {
        f: [n for n, cell in enumerate(cells) if label(cell) == label(given[f])] for f in given
    }
    free = {n: heading(cell) for n, cell in enumerate(cells) if cell and [n] not in found.values()}
    for field, names in _NAMES.items():
        # A note in brackets may scale a figure, unless it only repeats the name, as in Qty (수량).
        note = "|".join(names.split())
        patterns = [rf"({name})(\(({note})\))?" for name in names.split()]
        patterns += [rf"({_CALLED})\(.*\)"] if field == "product" else []
        patterns += [] if sure or field not in _LIKELY else [_LIKELY[field]]
        matches = ([n for n, text in free.items() if re.fullmatch(p, text)] for p in patterns)
        found.setdefault(field, next(filter(None, matches), []))
    return {field: found[field] for field in _NAMES}


def rank(cells: Row, given: Mapping[str, str]) -> tuple[int, int]:
    """Lower for a likelier header: by the fields that it lacks, and if any, by its filled cells."""
    lacks = list(_candidates(cells, given, sure=False).values()).count([])
    return lacks, -sum(map(bool, cells)) if lacks else 0


def find_columns(cells: Row, given: Mapping[str, str], sure: bool) -> list[int]:
    """The positions of the product, the quantity and the price."""
    found = _candidates(cells, given, sure)
    if unsure := [f for f, at in found.items() if len(at) != 1 or [*found.values()].count(at) > 1]:
        raise CourseError(
            f"I cannot tell which column is the {' or the '.join(unsure)}. The file's headers are "
            f"{[str(cell)[:40] for cell in cells if cell]}. Say which, with "
            f"columns={dict.fromkeys(unsure, '...')}. The price must be for one item, in whole "
            "units of money. If a column has each row's total, name it as 'total' instead."
        )
    return [at[0] for at in found.values()]


def line_totals(others: list[pd.Series]) -> list[pd.Series]:
    """The columns whose heading says that they hold a row's money, or a second price."""
    unlike = f"^({ADDED})$|{NOT_MONEY}|{TAKEN_OFF}|{_GIVEN_BACK}"
    names = ((heading(cells.name), cells) for cells in others)
    found = (c for name, c in names if re.search(_MONEY, name) and not re.search(unlike, name))
    return [cells for cells in found if not cells.isin(["", "0"]).all()]


def check_columns(sales: pd.DataFrame, others: list[pd.Series], mark: str, by_total: bool) -> None:
    """`others` are the sales' other cells. `by_total` says that their money has been named."""
    for cells in others:
        name = heading(cells.name)
        advice = f"If it changes nothing, give ignore=[{cells.name!r}]."
        if re.search(_GIVEN_BACK if by_total else f"{_GIVEN_BACK}|{TAKEN_OFF}", name):
            some = [cell for cell in cells.unique() if not re.fullmatch(NOTHING, cell, re.I)]
            how = "Name a column of final amounts, with columns={'total': '...'}, or use treat=."
            doubtful = cells.isin(some) & (sales["quantity"] > 0)
            refuse(doubtful, cells, f"may change the sum. {how} {advice}")
        if re.fullmatch(_BASIS, name) and not by_total:
            single = cells.str.fullmatch(rf"(?i)\W*(1|each|item|piece|{COUNTER})?\W*")
            refuse(~single, cells, f"says that the price may not be for one item, once. {advice}")
        codes = {currency_code(cell).lower() for cell in cells[:9]} - {""}
        money = codes & {"usd", "eur", "krw"} or codes and codes <= {"gbp", *_CODES.split("|")}
        if re.search("currency|ccy|통화|화폐", name) or money:
            check_one_currency(cells, f"Leave one out, with treat={{'...': 'skip'}}. {advice}")
    totals = [] if by_total else line_totals(others)
    added = [c for c in others if totals and re.fullmatch(ADDED, heading(c.name))]
    money = sales["money"].abs()
    extras = [_charge(cells, mark, money) for cells in added]
    for cells in totals:
        stated = readings(cells)[mark]
        wrong = stated.notna() & _differs(stated, money, extras)
        if wrong.any():  # an order's total stands on its first line, or on each
            order = (stated.notna() & (stated != stated.shift())).cumsum()
            wrong &= _differs(stated, money.groupby(order).transform("sum"), extras)
        wrong |= (stated < 0) & (sales["money"] > 0)
        if re.search("price|가격?$", heading(cells.name)):  # a second price may repeat the first
            wrong &= stated != sales["price"]
        how = f"columns={{'total': {cells.name!r}}} counts it, and ignore=[{cells.name!r}] does not"
        refuse(wrong, cells, f"is not quantity times price. Which is right? {how}.")


def _charge(cells: pd.Series, mark: str, money: pd.Series) -> pd.Series:
    """Tax or shipping as money, whether it is written so or as a rate."""
    is_rate = re.search(r"(?<!\d)%$|rate", label(cells.name)) or cells[:9].str.endswith("%").any()
    amounts = readings(cells.str.rstrip("%") if is_rate else cells)[mark].fillna(0).abs()
    return amounts * money / 100 if is_rate else amounts


def _differs(stated: pd.Series, money: pd.Series, extras: list[pd.Series]) -> pd.Series:
    gap = (stated.abs() - money).abs()
    agrees = [(gap - extra).abs() < 0.011 for extra in [0, *extras, sum(extras)]]
    return ~pd.concat(agrees, axis=1).any(axis=1)


def check_one_currency(cells: pd.Series, advice: str) -> None:
    codes = cells.drop_duplicates().map(currency_code)
    for row, first in codes[codes != ""].head(1).items():
        refuse(~codes.isin([first, ""]), codes, f"is not row {row}'s {first}. {advice}")
