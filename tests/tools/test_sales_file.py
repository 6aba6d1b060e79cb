import csv
import io
import unicodedata
from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from utils import read_sales
from utils.settings import CourseError
from utils.tools import sales_file, tables

SALES = [("노트북", 3, 1_500_000), ("마우스", 10, 35_000), ("키보드", 5, 120_000)]
HEADER = "product,quantity,price\n"
ROWS = "노트북,3,1500000\n마우스,10,35000\n키보드,5,120000\n"
KOREAN = "상품,수량,가격\n" + ROWS


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("판매 자료") / "sales"

    def read(content, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [tuple(sale.values()) for sale in read_sales(path, **options)]

    return read


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


SAME = {
    "cp949": KOREAN.encode("cp949"),
    "cp949 names only": (HEADER + ROWS).encode("cp949"),
    "bom": KOREAN.encode("utf-8-sig"),
    "utf-16 tabs": KOREAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "macos": unicodedata.normalize("NFD", KOREAN).replace("\n", "\r"),
    "sep line": "sep=;\n" + KOREAN.replace(",", ";"),
    "units in the header": " Product Name ,QTY,Unit price (KRW)\n" + ROWS,
    "titles and blanks": f'"March" sales, 2026\n\n,,\n{HEADER}\n{ROWS},,\n※ 부가세 포함\n',
    "won": HEADER + '노트북,3개,"₩1,500,000"\n마우스,10,"35,000원"\n키보드,5,"\\120,000"\n',
    "points": "product;quantity;price\n노트북;3;1.500.000\n마우스;10;35.000\n키보드;5;120.000",
    "order": "price,상품,total,qty\n1500000,노트북,1,3\n35000,마우스,,10\n120000,키보드,1,5",
    "joined exports": HEADER + ROWS.replace("마우스", HEADER + "마우스"),
    "total": HEADER + ROWS + "Total:,18,5450000",
    "total of prices": KOREAN + "합 계,18,1655000",
    "total with a dash": KOREAN + '총계,-,"5,450,000"',
    "total with no label": KOREAN + ",18,",
    "total and average": KOREAN + "Total revenue,,5450000\n평균,6,551667",
    "total on top": HEADER + "Grand total,18,\n" + ROWS,
    "subtotals": HEADER + ROWS.replace("마우스", "노트북 Total,3,1500000\n마우스") + "소계,15,",
    "xlsx": workbook(
        notes=[["Read me"]],
        march=[["3월"], [], [None, "상품", "수량", "가격"]]
        + [[None, *row] for row in SALES]
        + [["합계", None, "=SUM(C4:C6)", None]],
    ),
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_sales_however_they_are_saved(read, form):
    assert read(SAME[form]) == SALES


@pytest.mark.parametrize(
    ("rows", "sales"),
    [
        ("a;1.000;1.234,50", [("a", 1000, 1234.5)]),
        ("a;2;1\u00a0234,5 €", [("a", 2, 1234.5)]),
        ("a;(2);10\nb;−1;10\nc;4-;10", [("a", -2, 10), ("b", -1, 10), ("c", -4, 10)]),
        ("a;1;0.125\nb;1;1.125", [("a", 1, 0.125), ("b", 1, 1.125)]),
        ("a;1;35,000원", [("a", 1, 35000)]),
        ("a;1;5\nTotal Security;1;70", [("a", 1, 5), ("Total Security", 1, 70)]),
        ("a;1;5\na;1;5", [("a", 1, 5), ("a", 1, 5)]),
        ("Doë Väsü-Voçmârô;1;5", [("Doë Väsü-Voçmârô", 1, 5)]),
        ("", []),
    ],
)
def test_values(read, rows, sales):
    assert read(f"product;quantity;price\n{rows}") == sales


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (HEADER + "a,1,1.500", "Row 2: the price '1.500' could be 1.5 or 1500"),
        ("product;quantity;price\na;1;1,500", "Row 2: the price '1,500' could be"),
        (HEADER + 'a,1,"1,500,000"\nb,1,35.000', "Row 3: the price '35.000' could be"),
        (HEADER + 'a,1,12.5\nb,1,"12,5"', "Row 3: the price '12,5' uses commas"),
        (HEADER + "a,1,1,500,000", "Row 2 has more cells"),
        ("product,quantity,price,note\na,1,35,000", "Row 2 has more cells"),
        ("product,quantity,price,note\na,1,900\nb,1,3,500", "Row 3 has more cells"),
        (HEADER + 'a,1,5\n"b,1,5\nc,1,5', "Row 3 is not valid CSV"),
        ("Title\n\n" + HEADER + "a,three,5", "Row 4: the quantity 'three'"),
        (HEADER + "a,1,3만원", "Row 2: the price '3만원'"),
        (HEADER + "a,1,1.2E+11", "Row 2: the price '1.2E+11'"),
        (HEADER + "a,5원,3개", "Row 2: the quantity '5원'"),
        (HEADER + "a,1.5,5", "Row 2: the quantity 1.5 is not a whole"),
        (HEADER + "a,-1,-5", "Row 2: the price -5 is negative"),
        (HEADER + "a,1," + "9" * 16, "Row 2: a number has more than 15 digits"),
        (HEADER + "a,1,", "Row 2: the price is empty"),
        (HEADER + "a,1,5\nb", "Row 3: the quantity is empty"),
        (HEADER + "a,1,5\n,2,7", "Row 3: the product is empty"),
        (HEADER + "a,1,$5\nb,1,₩5", "Row 3 is in KRW, but row 2 is in USD"),
        ("product,quantity,price,currency\na,1,5,USD\nb,1,5,CHF", "Row 3 is in CHF"),
        (KOREAN + "Total,19,", "Row 5 gives a total quantity of 19, but the sales add up to 18"),
        (KOREAN + "Gesamt,18,5450000", "Row 5: 'Gesamt' looks like a sum"),
        (KOREAN + "Total with VAT,18,5995000", "Row 5: 'Total with VAT' looks like a sum"),
        ("day," + HEADER + "1,a,1,5\n2,b,1,6\nTotal,all,2,99", "Row 4: 'all' looks like a sum"),
        ("(단위: 천원)\n" + KOREAN, "Row 1 says that the figures are in thousands"),
        ("product,quantity,price,Price\na,1,2,3", "could each be the price"),
        ("상품,수량,금액\na,2,10", "no header row"),
        ("상품,수량,가격(천원)\na,2,10", "no header row"),
        ("", "no header row"),
        (b"\x81\xff\x81\xff", "Save it again as UTF-8"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "Save it as plain .xlsx"),
    ],
)
def test_doubt_is_an_error_with_its_row(read, content, words):
    with pytest.raises(CourseError) as caught:
        read(content)
    assert words in str(caught.value)


def test_decimal_settles_a_doubt(read):
    assert read(HEADER + "a,1,1.500", decimal=".") == [("a", 1, 1.5)]
    assert read(HEADER + "a,1,1.500", decimal=",") == [("a", 1, 1500)]
    with pytest.raises(CourseError, match="Row 2.*decimal mark"):
        read(HEADER + "a,1,1.5", decimal=",")


@pytest.mark.parametrize("cell", [True, date(2026, 3, 1), "=B2*2", "#REF!"])
def test_a_workbook_cell_that_is_no_number(read, cell):
    with pytest.raises(CourseError, match="Row 2: the price"):
        read(workbook(a=[["product", "quantity", "price"], ["a", 1, cell]]))


def test_two_sheets_of_sales_need_a_choice(read):
    header = ["product", "quantity", "price"]
    content = workbook(march=[header, *SALES], april=[header, ["a", 1.0, 0.1 + 0.2]])
    with pytest.raises(CourseError, match="sheet='march'"):
        read(content)
    with pytest.raises(CourseError, match="no sheet 'may'"):
        read(content, sheet="may")
    assert read(content, sheet="april") == [("a", 1, 0.3)]


@pytest.mark.parametrize(
    ("module", "limit", "words"),
    [
        (sales_file, "MAX_ROWS", "limit of 2 rows"),
        (tables, "MAX_FILE_BYTES", "over the limit"),
        (tables, "MAX_UNZIPPED_BYTES", "once unzipped"),
    ],
)
def test_limits(read, monkeypatch, module, limit, words):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(CourseError, match=words):
        read(SAME["xlsx"])


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(CourseError, match="There is no file"):
        read_sales(tmp_path / "missing.csv")
    with pytest.raises(CourseError, match="Cannot open"):
        read_sales(tmp_path)


NAMES = st.text('노트북마우스키보드똠가방ab,;"', min_size=1, max_size=6)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.tuples(NAMES, st.integers(-9, 999), st.integers(0, 10**9)), min_size=1, max_size=3),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp949"]),
    st.sampled_from(",;\t"),
    st.sampled_from([",.", ".,", " ,", "'."]),
)
def test_what_a_spreadsheet_writes_is_read_back(read, rows, encoding, delimiter, marks):
    text, local = io.StringIO(), str.maketrans(",.", marks)
    written = [(name, count, f"{cents / 100:,.2f}".translate(local)) for name, count, cents in rows]
    csv.writer(text, delimiter=delimiter).writerows([("product", "quantity", "price"), *written])
    expected = [(name, count, cents / 100) for name, count, cents in rows]
    assert read(text.getvalue().encode(encoding)) == expected
