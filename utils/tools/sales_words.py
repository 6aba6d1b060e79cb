"""The words that the sales reader knows, in English and Korean. The rules are in its other files.

Patterns for headings are matched against `heading(cell)`, which has no spaces.
"""

import re
import unicodedata

from utils.tools.amounts import COUNTER, CURRENCY

CODES = "aud|brl|cad|chf|cny|czk|dkk|eur|gbp|hkd|inr|jpy|krw|mxn|nok|nzd|pln|sek|sgd|twd|usd|zar"

# Headings of other columns.
ADDED = (
    "(sales|total|order|총)? ?(tax(es)?|vat|[cis]?gst|shipping|delivery|postage|freight|carriage"
    r"|부가(가치)?세|세액|배송비|택배비|배달[비료팁])"
    r"( ?(&|and|/) ?\w+)? ?(amount|fee|cost|charge|price|total|rate|%|합계)?"
)
MONEY = (
    "total|amount|revenue|^net|^gross|price|금액|합계"
    "|(sales|value|paid|charged|billed|sum|매출|액|가격?)$"
)
NOT_TAKINGS = (
    "cost|list|compare|retail|original|profit|margin|stock|inventory|running|cumul|weight"
    "|원가|정가|소비자가|매입|재고|누적|정산"
)
_OFF = "discount|coupon|rebate|voucher|할인|쿠폰|차감|에누리"  # in a product's name too
TAKEN_OFF = f"{_OFF}|disc(%|$)|promo|markdown|deduct|adjust|(%|percent|amount)off"
GIVEN_BACK = "refund|return(?!ing|able)|cancel|void|반품|환불|취소"
BASIS = (
    r"(price)?per|pric(e|ing)(unit|basis)|(가격|단가)(단위|기준)"
    r"|hours|days|nights|weeks|months|years|([일박주년입]|개월)수"
    r"|(pack|case)(size|qty)|(units|qty|pcs)per\w+"
)
RECOUNT = f"(?!.*({NOT_TAKINGS}|{MONEY}|order|hand|left|주문|총)).*(qty|quantity|units|수량).*"
CURRENCIES = "currency|ccy|통화|화폐|(exchange|fx)rate|환율"
NOTES = "note|comment|remark|memo|비고|메모|적요|특이|사항"
HOW = "method|mode$|tender|paidby|^payment(type)?$|ship|deliver|price|수단|방법|배송"
STATUS = (
    "(order|payment|financial|transaction|sale|주문|결제|거래|판매|처리)?(status|상태)"
    "|(line|row|record|entry)type"
)
KIND = "(doc(ument)?|trans(action)?|txn|order|invoice|sales?|거래|전표|매출)?(type|kind|구분|유형)"

# Headings of the three columns, the surest first. They match whole, so "price per kg" does not.
THING = "(line)?item|product|produce|article|menu|상품|제품|품목|메뉴"
NO_TOTAL = f"^({THING})?({ADDED})$|{NOT_TAKINGS}|{TAKEN_OFF}|{GIVEN_BACK}|qty|quantity|units"
UNIT_PRICE = f"unit(price|prc|amount)|priceper(unit|item)|priceeach|({THING}|판매)?단가|개당가격"
_OF = f"({THING}|order|sales?|sell(ing)?|unit|ticket|판매|주문|구매|등록)*"
_TAXED = "(in|ex)(cl?)?(vat|tax|gst)|(vat|부가세)(포함|별도)"
_CALLED = f"({THING}|품|도서)(name|title|명|이름)"
NAMES = {
    "product": [
        rf"({THING}|품)(name|title|명|이름)",
        f"{_OF}{_CALLED}",
        rf"{_OF}{_CALLED}\(.*\)",
        f"({THING}|service)s?/({THING}|service)s?|({THING})(s|item|sold)?",
        f"{_OF}(desc(ription)?|title)|particulars|goods|what",
        "name",
        f"sku|({THING})(id|no|number|code|번호|코드)",
        f"(?!.*({GIVEN_BACK}|{TAKEN_OFF})).*({THING}|service|description|서비스|항목|내역)(name|명)?",
    ],
    "quantity": [
        "(quantity|qty|units|copies|number)sold|sold(quantity|qty)|판매(수?량|개수)",
        f"{_OF}(quantity|qty|수량)(ordered|purchased)?",
        r"units|count|copies|pieces|pcs|howmany|개수|\w+ssold",
    ],
    "price": [
        UNIT_PRICE,
        "price|가격|판매가격?",
        f"{_OF}(price|가격|판매가)",
        f"{_OF}price({_TAXED})|rate",
    ],
}
# Such a heading, as in Net Price, is taken only where a column of totals bears it out. That says
# nothing of scale, so a price may have no note in brackets. And what is bought, held or charged on
# top multiplies out too.
_BOUGHT = (
    "buy|bought|purchas|supplier|vendor|receiv|onhand|left|unsold|opening|closing|입고|잔[여량]"
)
_NOT_SOLD = f"(?!({ADDED})$|.*({NOT_TAKINGS}|{GIVEN_BACK}|{_BOUGHT}|commission|cents|pence))"
LIKELY = {
    "quantity": _NOT_SOLD + r".*(qty|quantity|sold|hours|수량|판매.*[수량](\(.*\))?$).*",
    "price": _NOT_SOLD
    + r"[^(]*(price|rate|^each|단가|가격|판매가)[^(]*"
    + rf"(\(({UNIT_PRICE})\))?",
}

# Words in cells.
_BLANK = r"[☐□\s\-−–—'.()%$£¥₠-⃀￦\\원]*"  # any other sign, such as a tick, says something
NOTHING = rf"{_BLANK}(0*([.,]0+)?|no?|none|false|n/a|없음|아니[오요]){_BLANK}"
_TOTALS = "(?:grand|sub)?totals?|총?합계|총계|소계|총합|총액|누계"
TOTAL = rf"(?:{_TOTALS}|sum|계|전체|전체합계|totalsales)(?:\(.*\))?|average|avg|평균"
SAYS_TOTAL = rf"(?i)(?<![a-z])(?:{_TOTALS}|overall|balance|due)(?![a-z])|\b계\b|^총"
STATED_TOTAL = (
    rf"(?i)\W*({_TOTALS}|총) ?(sales|revenue|amount|takings|(매출|판매|금)액?|판매 ?금액)?"
    r"\W*([:|$€£₩] ?|(?=[\d,]+ ?원))"  # unlike the year in a title
    r"(?P<figure>\d([\d.,]*\d)?)[\W원]*"
)
LIKE_A_TOTAL = rf"{SAYS_TOTAL}|\bsum\b"  # enough for a question, but not to leave a row out
DONE = (
    r"|ok|item|product|sold|sale|paid|done|closed|success\w*|complete\w*|confirmed|approved|shipped"
    r"|delivered|fulfilled|processing|settled|overdue|(sales?)?(invoiced?|receipt)"
    r"|정상|판매|매출|승인|(결제|배[송달]|판매|거래|구매|주문|발송)?(완료|확정)|(배송|상품)(준비중?|중)"
)
UNDONE = (
    r"\b(returns?|returned|refund\w*|cancel\w*|void(ed)?|failed|declined|chargeback"
    r"|credit[ _](note|memo))\b|^cn-?\d|반품|환불|취소"
    r"|^((quote|quotation|forecast|training|견적)[\W\d]*|(grand |sub)?total|[소합총]계)$"
)
REDUCED = (
    r"\d ?%? off\b|\b(half price|no charge|free of charge|for free|on the house|bogo"
    r"|complimentary|(not|never)( \w+)* charged|(sent|brought|gave|given|money)( \w+)? back)\b"
    r"|증정|사은품|돌려"
)
# Outside a note, these may be a customer, a category or the cost of delivery.
REDUCED_IN_NOTE = (
    rf"{REDUCED}|\bdiscount|^((free )?sample|free|gift)$"
    r"|할인(?![점마])|무상|\b\d\+\d\b|^(무료|샘플)$|\b서비스(로|\(|$)"
)
# Such a word may be part of a product's name, as in Return of the King. There it must stand apart,
# or be the last word, which says what a thing is. A word for a discount counts anywhere.
_CHARGE = (
    f"{_OFF}|tax|vat|gst|gratuity|service (charge|fee)|surcharge|deposit"
    "|e?-?gift ?card( top-?up)?|(brought|carried) forward|부가세|봉사료|상품권|보증금"
)
_PAYMENT = (
    r"^((cash|change)( (tendered|paid|received|due|given))?|paid (in|out|by)\b.*"
    r"|현금|받은 ?(돈|금액)|거스름돈?)$"
)
NO_PRODUCT = (
    rf"(^|[-–—:(\[] ?)({UNDONE}|{_CHARGE}) ?($|[-–—:()\]\d])|^tips?$|이월$|입금"
    rf"|(?<![a-z])({ADDED}|{_CHARGE}) ?(\(.*\))?$|\b({_OFF})\b|{_PAYMENT}"
)
PERCENTAGE = rf"^(?!.*({ADDED})).*(?<!\d)\d\d? ?%"  # other than of tax, or 100%
SCALED = (
    r"단위.{0,4}[천만억]|(?<![\w,.])[십백천]?[천만억千万] ?[원円元]|(?<!\d)['’$]000|\b000s"
    r"|(\bin|[(\[$]|\b(?-i:[A-Z]{3}))\W*(thousand|million|cent)s?\b|\b[km]([€$£]|eur|usd)"
)

# No list holds every word for a discount or a return, in every language and abbreviation. So these
# list what is harmless, and any other column is judged by its cells.
_ENGLISH = set(
    """date time datetime timestamp day weekday week month quarter year hour period season shift
    created updated at id no num nr number ref reference sku upc ean isbn asin barcode serial batch
    lot line row index order invoice receipt ticket check transaction txn bill po tracking term
    client guest account company name email phone contact sex age segment staff clerk rep by team
    salesperson salesman agent brand store shop branch outlet location site region area territory
    zone district country state province county city town zip postcode postal address warehouse
    aisle shelf bin table till terminal pos device machine channel source platform market campaign
    marketplace product item description title category subcategory department dept group class
    collection genre format model variant variation option style size colour flavour material origin
    weight kg unit uom payment pay paid method mode card dining service ship shipping shipped
    delivery postage freight fulfillment fulfilment priority tax taxable vat gst hst cgst sgst igst
    hsn tip gratuity fee commission cost cogs profit margin income msrp rrp list compare retail
    stock inventory hand remaining balance running cumulative rating review score point currency ccy
    status type kind code sale sold purchase total amount price value rate quantity qty level of in
    on per to from for is first last full main sub billing financial loyalty note comment remark
    memo detail tag url lineitem customer buyer member attendee employee cashier server waiter
    stylist seller dealer manager operator user served vendor supplier manufacturer maker author
    artist publisher register tender carrier courier gender color flavor modifier reorder menu
    representative wrap checked
    """.split()  # noqa: SIM905
)
_KOREAN = (
    "일자|날짜|일시|시간|시각|요일|[문매래송제록]일|^[연년월일]도?$|분기|번호|순번|연번|코드|고객|회원|"
    "[매문당성송령]자|수취인|거래처|업체|이름|성명|성별|연령|나이|연락처|전화|메일|직원|사원|부서|매장|"
    "지점|점포|지역|국가|도시|주소|창고|테이블|채널|경로|[몰처]$|분류|카테고리|브랜드|제조|원산지|저자|"
    "출판|모델|옵션|규격|색상|사이즈|크기|단위|중량|무게|결제|카드|배송|택배|부가세|세액|과세|수수료|"
    "원가|정가|매입|이익|마진|재고|누적|평점|별점|등급|적립|통화|(주문|거래|판매|처리)상태|^상태|구분|유형|종류"
)


def label(cell: object) -> str:
    """A cell's words, without case, spacing or decoration."""
    text = unicodedata.normalize("NFKC", str(cell)[:200]).casefold()
    return re.sub(r"[\s_.:*#?\ufeff\u200b-]+", "", text)


def heading(cell: object) -> str:
    """A label without the note of a currency, a count or tax, none of which scales a figure."""
    note = f"{CURRENCY}|{COUNTER}|{CODES}|{_TAXED}|each|개당"
    text = re.sub(r"(?<=tax|vat|gst)[(@]?\d+%\)?$", "", label(cell))  # as in Tax 5%
    return re.sub(rf"(?<=.)([(\[]({note})[)\]]|krw|usd|eur|gbp|[$€£₩])$", "", text)


def is_harmless(name: str) -> bool:
    """Every English word must be known, or "Item MKDN" would pass for its first.

    In Korean, the last word says what a sum of money is for.
    """
    name = re.sub(r"(?i)\(.*\)|gift(?=.?(wrap|message))", "", name)
    if re.search("[가-힣]", name):
        end = "[금액비]*$" if re.search("[금액가비료]$", label(name)) else ""
        return bool(re.search(f"({NOTES}|{THING}|{_KOREAN}){end}", label(name)))
    words = map(str.lower, re.findall(r"[A-Z]{2,}(?![a-z])|[^\W\d_][^\W\dA-Z_]*", name))
    return all({w, w.removesuffix("s"), w.removesuffix("es")} & _ENGLISH for w in words)
