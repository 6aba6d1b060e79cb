"""Ask about a column whose heading is not known, if its cells could change the sum.

No list holds every word for a discount or a return, in every language and abbreviation. So the list
here is of what is harmless, and any other column is judged by the shape of its cells.
"""

import re

import pandas as pd

from utils.settings import CourseError
from utils.tools.amounts import readings
from utils.tools.sales_columns import NOTHING, THING, label, line_totals, rank
from utils.tools.sales_rows import NOTES, Treat
from utils.tools.tables import Row

_ENGLISH = set(
    """date time datetime timestamp day weekday week month quarter year hour period season shift
    created updated at id no num nr number ref reference sku upc ean isbn asin barcode serial batch
    lot line row index order invoice receipt ticket check transaction txn bill po tracking
    customer client buyer member guest account company name email phone contact gender sex age
    segment staff employee cashier server waiter clerk rep salesperson salesman seller agent manager
    operator user by team vendor supplier manufacturer maker brand author artist publisher
    store shop branch outlet location site region area territory zone district country state
    province county city town zip postcode postal address warehouse aisle shelf bin table register
    till terminal pos device channel source platform market marketplace campaign
    product item description title category subcategory department dept group class collection
    genre format model variant variation option modifier style size color colour flavor flavour
    material origin weight kg unit uom payment pay paid method mode tender card dining service
    ship shipping shipped delivery postage freight carrier courier fulfillment fulfilment priority
    tax taxable vat gst hst cgst sgst igst hsn tip gratuity fee commission cost cogs profit margin
    income msrp rrp list retail stock inventory hand reorder remaining balance running cumulative
    rating review score point currency ccy status type kind code sale sold purchase total amount
    price value rate quantity qty level of in on per to from for is first last full main sub billing
    financial loyalty note comment remark memo detail tag url lineitem""".split()  # noqa: SIM905
)
_KOREAN = (
    "일자|날짜|일시|시간|시각|요일|[문매래송제록]일|^[연년월일]도?$|분기|번호|순번|연번|코드|고객|회원|"
    "[매문당성송령]자|수취인|거래처|업체|이름|성명|성별|연령|나이|연락처|전화|메일|직원|사원|부서|매장|"
    "지점|점포|지역|국가|도시|주소|창고|테이블|채널|경로|[몰처]$|분류|카테고리|브랜드|제조|원산지|저자|"
    "출판|모델|옵션|규격|색상|사이즈|크기|단위|중량|무게|결제|카드|배송|택배|부가세|세액|과세|수수료|"
    "원가|정가|매입|이익|마진|재고|누적|평점|별점|등급|적립|통화|(주문|거래|판매|처리)상태|^상태|구분|유형|종류"
)
# These say that rows differ, and not how. Words under them can be read, but codes cannot.
_VAGUE = (
    "(doc(ument)?|trans(action)?|txn|order|invoice|sales?|line|record|entry|거래|전표|매출)?"
    "(type|kind|구분|유형)"
)
_IDLE = re.compile(rf"(?i){NOTHING}|\d{{1,4}}[-/.]\d\d?[-/.]\d\d.*|\d{{4}}[-/.]\d\d?[-/.]\d")
_FIGURE = re.compile(r"\W*\d[\d\W]*[^\W\d]{0,3}")
_CODE = re.compile(r"[A-Z]{0,4}|\d\d?|[a-z]|(?i:yes|no|true|false)")


def check_unknown(
    sales: pd.DataFrame, own: Row, others: list[pd.Series], mark: str, by_total: bool, treat: Treat
) -> None:
    """`own` are the three headings. If two are in unknown words, no other heading is trusted."""
    foreign = rank(own, {})[0] > 1 and not re.search(f"{THING}|[가-힣]", label(" ".join(own)))
    checked = [cells.name for cells in line_totals(others)]
    in_doubt = (sales["quantity"] > 0) & ~sales.index.isin(list(treat))
    answered = {label(key) for key in treat if isinstance(key, str)}

    def may_count(cells: pd.Series) -> bool:
        vague = re.fullmatch(_VAGUE, label(cells.name))
        if not (foreign or vague) and (cells.name in checked or _is_harmless(str(cells.name))):
            return False
        counts = cells[in_doubt].value_counts()
        idle = {cell for cell in counts.index if _IDLE.fullmatch(cell)}  # zeros, blanks and dates
        if len(idle) == len(counts):
            return False
        if not vague and all(c in idle or _FIGURE.fullmatch(c) for c in counts.index):
            figures = readings(cells)[mark].abs().mask(cells.isin(idle), 0)
            is_total = (figures - sales["money"].abs()).abs() < 0.011
            shares = pd.to_numeric(cells.str.rstrip("%"), errors="coerce") / 100
            is_share = (shares - sales["money"] / sales["money"].sum()).abs().lt(0.006).all()
            if (
                is_total.all()
                or is_share
                or figures.equals(sales["price"])
                or by_total
                and not foreign
            ):
                return False
            is_cut = (figures == 0).any() and not (figures > sales["money"].abs().clip(100)).any()
            return foreign or is_cut or is_total.mean() >= 0.5 or "%" in counts.index[0]
        if foreign or not 1 < len(counts) <= 20 or answered & set(map(label, counts.index)):
            return foreign
        if all(map(_CODE.fullmatch, counts.index)) and (vague or len(counts) == 2):
            return True
        # Most rows say one thing, and some another, in words that may be of any language.
        is_legible = vague or not idle and re.search("[가-힣]", "".join(counts.index))
        return not is_legible and counts.iloc[0] >= max(2, counts.sum() / 2)

    if unknown := [cells.name for cells in others if may_count(cells)]:
        raise CourseError(
            f"I do not know what {unknown} may mean. If that is no discount, return or other "
            f"total, give ignore={unknown}. Otherwise use treat= or columns={{'total': ...}}."
        )


def _is_harmless(name: str) -> bool:
    """Every English word must be known, or "Item MKDN" would pass for its first.

    In Korean, the last word says what a sum of money is for.
    """
    name = re.sub(r"\(.*\)", "", name)
    if re.search("[가-힣]", name):
        end = "[금액비]*$" if re.search("[금액가비료]$", label(name)) else ""
        return bool(re.search(f"({NOTES}|{THING}|{_KOREAN}){end}", label(name)))
    words = re.findall(r"[A-Z]{2,}(?![a-z])|[^\W\d_][^\W\dA-Z_]*", name)
    return all(
        {w, w.removesuffix("s"), w.removesuffix("es")} & _ENGLISH for w in map(str.lower, words)
    )
