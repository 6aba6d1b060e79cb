"""Ask about any column, beside a sale's own three, that could change the sum."""

import re

import pandas as pd

from utils.settings import CourseError
from utils.tools import sales_words as words
from utils.tools.amounts import COUNTER, currency_code, readings, refuse
from utils.tools.sales_header import rank
from utils.tools.sales_rows import Treat, ask, is_line_total
from utils.tools.sales_words import heading, label
from utils.tools.tables import Row

_IDLE = re.compile(rf"(?i){words.NOTHING}|\d{{1,4}}[-/.]\d\d?[-/.]\d\d.*|\d{{4}}[-/.]\d\d?[-/.]\d")
_FIGURE = re.compile(r"\W*\d[\d\W]*[^\W\d]{0,3}")
_CODE = re.compile(r"[A-Z]{0,4}|\d\d?|[a-z]")
Totals = list[tuple[pd.Series, pd.Series]]  # each column of line totals, as text and as figures


def check_columns(
    sales: pd.DataFrame,
    others: list[pd.Series],
    totals: Totals,
    own: Row,
    mark: str,
    given: set[str],
    treat: Treat,
    settled: bool,
) -> None:
    """`own` are the three headings, and `given` is the keys of the caller's `columns=`.

    `settled` says that the file's own line totals are the money that was read.
    """
    adding, by_total = sales["money"] > 0, "total" in given
    has_status = any(re.fullmatch(words.STATUS, heading(cells.name)) for cells in others)
    for cells in [sales["product"], *others]:
        _check_words(cells, adding, treat, has_status)
    _check_one_currency(sales["currency"], "Convert them to one currency.")
    for cells in others:
        _check_heading(cells, adding, by_total, settled)
    if not by_total:
        _check_line_totals(sales, others, totals, mark)
    if not (settled or "quantity" in given):
        _check_counts(sales["quantity"].abs(), others, mark)
    if not (settled or "price" in given):
        _check_unit_price(sales[:1000], own[2])
    # If two of the three are in unknown words, no other heading is trusted either.
    foreign = rank(own, {})[0] > 1 and not re.search(f"{words.THING}|[가-힣]", label(" ".join(own)))
    _check_unknown(sales, others, mark, treat, by_total, foreign)


def _check_words(cells: pd.Series, adding: pd.Series, treat: Treat, has_status: bool) -> None:
    """Asks about a row that adds to the sum, though this cell says that it may be no sale."""
    name, texts = heading(cells.name), cells.tolist()
    values = [] if all(map(str.isdigit, texts)) else [*set(texts)]  # ids need no closer look
    # With no column headed Status, any with a few values is one, if it says Paid or the like. But
    # Invoice is also a way to pay, Delivered a remark, and OK is Oklahoma.
    is_note = re.search(words.NOTES, name)
    is_how = re.search(words.HOW, name) and not name.endswith(("status", "상태"))
    may_be_status = len(values) < 10 and not (has_status or is_note or is_how)
    few = {*map(label, values)} - {"", "ok"} if may_be_status else ()
    if cells.name == "product":
        odd = _saying(words.NO_PRODUCT, values)
    elif re.fullmatch(words.STATUS, name) or any(re.fullmatch(words.DONE, word) for word in few):
        odd = [value for value in values or {*texts} if not re.fullmatch(words.DONE, label(value))]
    elif re.fullmatch(r"(is)?paid|(결제|입금)여부", name):
        odd = _saying(f"^(no?|false|unpaid)\\W*$|^[미✗✘×❌]|{words.UNDONE}", values)
    else:
        reduced = words.REDUCED_IN_NOTE if is_note else words.REDUCED
        odd = _saying(f"{words.UNDONE}|{reduced}", values)
    if odd:
        ask(cells.isin(odd) & adding, cells, "may be no sale.", treat, by_text=True)


def _saying(pattern: str, values: list[str]) -> list[str]:
    """Figures are blanked first, so that 200,000 order numbers are read as one."""
    search, blank = re.compile(pattern, re.IGNORECASE).search, str.maketrans("123456789", "0" * 9)
    found = {text for text in {v.translate(blank) for v in values} if search(text.strip())}
    return [value for value in values if value.translate(blank) in found] if found else []


def _check_heading(cells: pd.Series, adding: pd.Series, by_total: bool, settled: bool) -> None:
    """Discounts, refunds, pack sizes and currencies must change nothing."""
    name, advice = heading(cells.name), f"If it changes nothing, give ignore=[{cells.name!r}]."
    if re.search(words.GIVEN_BACK, name) or re.search(words.TAKEN_OFF, name) and not by_total:
        some = [cell for cell in cells.unique() if not re.fullmatch(words.NOTHING, cell, re.I)]
        how = "Name a column of final amounts, with columns={'total': '...'}, or use treat=."
        refuse(cells.isin(some) & adding, cells, f"may change the sum. {how} {advice}")
    if re.fullmatch(words.BASIS, name) and not settled:
        single = cells.str.fullmatch(rf"(?i)\W*(1|each|item|piece|{COUNTER})?\W*")
        refuse(~single, cells, f"says that the price may not be for one item, once. {advice}")
    codes = {currency_code(cell).lower() for cell in cells[:9]} - {""}
    money = codes & {"usd", "eur", "krw"} or codes and codes <= set(words.CODES.split("|"))
    if money or re.search(words.CURRENCIES, name):
        _check_one_currency(cells, f"Leave one out, with treat={{'...': 'skip'}}. {advice}")


def _check_one_currency(cells: pd.Series, advice: str) -> None:
    codes = cells.drop_duplicates().map(currency_code)
    for row, first in codes[codes != ""].head(1).items():
        refuse(~codes.isin([first, ""]), codes, f"is not row {row}'s {first}. {advice}")


def _check_counts(quantity: pd.Series, others: list[pd.Series], mark: str) -> None:
    """Of two quantities, such as ordered and shipped, only the owner knows which was sold."""
    for cells in others:
        if re.fullmatch(words.RECOUNT, heading(cells.name)):
            counts, name = readings(cells)[mark].abs(), repr(cells.name)
            how = f"columns={{'quantity': {name}}} counts it, and ignore=[{name}] does not"
            differs = counts.any() & ((counts - quantity).abs() > 0)
            refuse(differs, cells, f"is another quantity. Which is right? {how}.")


def _check_unit_price(sales: pd.DataFrame, name: str) -> None:
    """Where two mugs cost 38 and three cost 57, the price is for the whole row."""
    sold = sales[(sales["quantity"] > 0) & (sales["price"] > 0)]
    each = sold.assign(each=(sold["price"] / sold["quantity"]).round(2))
    kinds = each.groupby("product")[["quantity", "each"]].nunique()
    steady = kinds["each"][kinds["quantity"] > 1] == 1
    if steady.mean() > 0.5:
        raise CourseError(
            f"The {name} of {steady.idxmax()!r} grows with its quantity. If it is each row's "
            f"total, give columns={{'total': {name!r}}}, or else columns={{'price': {name!r}}}."
        )


def _check_line_totals(
    sales: pd.DataFrame, others: list[pd.Series], totals: Totals, mark: str
) -> None:
    """Each is quantity times price, for its row or its order, give or take tax and shipping."""
    money = sales["money"].abs()
    added = [c for c in others if totals and re.fullmatch(words.ADDED, heading(c.name))]
    extras = [_charge(cells, mark, money) for cells in added]

    def differs(stated: pd.Series, money: pd.Series) -> pd.Series:
        gap = (stated.abs() - money).abs()
        agrees = [(gap - extra).abs() < 0.011 for extra in [0, *extras, sum(extras)]]
        return stated.notna() & ~pd.concat(agrees, axis=1).any(axis=1)

    for cells, stated in totals:
        if (wrong := differs(stated, money)).any():  # an order's is on its first line, or on each
            order = (stated.notna() & (stated != stated.shift())).cumsum()
            wrong &= differs(stated, money.groupby(order).transform("sum"))
        wrong |= (stated < 0) & (sales["money"] > 0)
        unread = cells[stated.isna() & (sales["money"] > 0) & stated.notna().any()]
        wrong[unread.index[unread.str.contains(r"\d")]] = True  # a mark, as in 40 CR, may be a sign
        if re.search("price|가격?$", heading(cells.name)):  # a second price may repeat the first
            wrong &= stated != sales["price"]
        how = f"columns={{'total': {cells.name!r}}} counts it, and ignore=[{cells.name!r}] does not"
        refuse(wrong, cells, f"is not quantity times price. Which is right? {how}.")


def _charge(cells: pd.Series, mark: str, money: pd.Series) -> pd.Series:
    """Tax or shipping as money, whether it is written so or as a rate."""
    is_rate = re.search(r"(?<!\d)%$|rate", label(cells.name)) or cells[:9].str.endswith("%").any()
    amounts = readings(cells.str.rstrip("%") if is_rate else cells)[mark].fillna(0).abs()
    return amounts * money / 100 if is_rate else amounts


def _check_unknown(
    sales: pd.DataFrame,
    others: list[pd.Series],
    mark: str,
    treat: Treat,
    by_total: bool,
    foreign: bool,
) -> None:
    """A column of unknown meaning is judged by its cells. In a `foreign` header, none is known."""
    in_doubt = (sales["quantity"] > 0) & ~sales.index.isin(list(treat))
    answered = {label(key) for key in treat if isinstance(key, str)}

    def may_count(cells: pd.Series) -> bool:
        name = str(cells.name)
        is_kind = bool(re.fullmatch(words.KIND, label(name)))
        if not (foreign or is_kind) and (words.is_harmless(name) or is_line_total(cells)):
            return False
        counts = cells[in_doubt].value_counts()
        idle = {cell for cell in counts.index if _IDLE.fullmatch(cell)}  # zeros, blanks and dates
        if len(idle) == len(counts):
            return False
        if not is_kind and all(c in idle or _FIGURE.fullmatch(c) for c in counts.index):
            figures = readings(cells)[mark].abs().mask(cells.isin(idle), 0)
            return (foreign or not by_total) and _odd_figures(cells, figures, sales, foreign)
        if foreign or not 1 < len(counts) <= 20 or answered & {*map(label, counts.index)}:
            return foreign
        return _odd_words(counts, is_kind, bool(idle))

    if unknown := [cells.name for cells in others if may_count(cells)]:
        raise CourseError(
            f"I do not know what {unknown} may mean. If that is no discount, return or other "
            f"total, give ignore={unknown}. Otherwise use treat= or columns={{'total': ...}}."
        )


def _odd_figures(cells: pd.Series, figures: pd.Series, sales: pd.DataFrame, foreign: bool) -> bool:
    """Percentages, amounts in only some rows, or line totals in only some rows."""
    money = sales["money"]
    is_total = (figures - money.abs()).abs() < 0.011
    shares = pd.to_numeric(cells.str.rstrip("%"), errors="coerce") / 100
    is_share = (shares - money / money.sum()).abs() < 0.006
    if is_total.all() or is_share.all() or figures.equals(sales["price"]):
        return False
    is_cut = (figures == 0).any() and not (figures > money.abs().clip(100)).any()
    return bool(foreign or is_cut or is_total.mean() >= 0.5 or cells.str.contains("%").any())


def _odd_words(counts: pd.Series, is_kind: bool, has_blanks: bool) -> bool:
    """Codes, or one word in most rows and another in the rest, in what may be any language."""
    if all(map(_CODE.fullmatch, counts.index)) and (is_kind or len(counts) == 2):
        return True
    is_legible = is_kind or not has_blanks and re.search("[가-힣]", "".join(counts.index))
    return not is_legible and counts.iloc[0] >= max(2, counts.sum() / 2)
