import csv
import io
import unicodedata
import warnings
from datetime import date

import openpyxl
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from utils import read_sales
from utils.settings import CourseError
from utils.tools import tables

SALES = [("노트북", 3, 1_500_000), ("마우스", 10, 35_000), ("키보드", 5, 120_000)]
HEADER = "product,quantity,price\n"
ROWS = "노트북,3,1500000\n마우스,10,35000\n키보드,5,120000\n"
KOREAN = "상품,수량,가격\n" + ROWS


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("판매 자료") / "sales"

    def read(content, says="", **options):
        """The sales as tuples. `says` is all that the warning lists, if there is to be one."""
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        with warnings.catch_warnings(record=True, action="always") as caught:
            sales = read_sales(path, **options)
        expected = [f"Not counted as sales: {says}."] if says else []
        assert says is None or [str(warning.message) for warning in caught] == expected
        return [tuple(sale.values()) for sale in sales]

    return read


def workbook(formats=None, **sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell, code in (formats or {}).items():
            sheet[cell].number_format = code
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
    "titles and blanks": f'"March" sales, 2026\n\n,,\n{HEADER}\n{ROWS},,\n \n',
    "won": HEADER + '노트북,3개,"₩1,500,000"\n마우스,10,"35,000원"\n키보드,5,"\\120,000"\n',
    "points": "product;quantity;price\n노트북;3;1.500.000\n마우스;10;35.000\n키보드;5;120.000",
    "order": "price,상품,total,qty\n1500000,노트북,1,3\n35000,마우스,,10\n120000,키보드,1,5",
    "joined exports": HEADER + ROWS.replace("마우스", HEADER + "마우스"),
    "total": HEADER + ROWS + "Total:,18,5450000",
    "total of unit prices": "상품,수량,단가\n" + ROWS + "합 계,18,1655000",
    "total with a dash": KOREAN + '총계,-,"5,450,000"',
    "powers of ten": KOREAN.replace("1500000", "1.5E+06"),
    "empty cells past the header": HEADER + ROWS.replace("\n", ",,\n"),
    "total in another column": "day,"
    + HEADER
    + "".join(f"1,{r}\n" for r in ROWS.split())
    + "계,,18",
    "total on top": HEADER + "Grand total,18,\n" + ROWS,
    "macos xlsx": workbook(a=[r.split(",") for r in unicodedata.normalize("NFD", KOREAN).split()]),
    "xlsx": workbook(
        march=[["3월"], [], [None, "상품", "수량", "가격"]]
        + [[None, *row] for row in SALES]
        + [["합계", None, 18, None]],
    ),
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_sales_however_they_are_saved(read, form):
    assert read(SAME[form]) == SALES


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (KOREAN + "Prices include VAT", "row 5 (Prices include VAT)"),
        (
            KOREAN + ",,부가세 포함\n※ 5만원 이상 무료",
            "row 5 (부가세 포함), row 6 (※ 5만원 이상 무료)",
        ),
        (KOREAN + "Gesamt,18,5450000", "row 5 (Gesamt | 18 | 5450000)"),
        (KOREAN + ",18,", "row 5 (18)"),
        (KOREAN + "Total,18,5995000", "row 5 (Total | 18 | 5995000)"),
        (KOREAN + "Total sold,,5450000\n평균,6", "row 5 (Total sold | 5450000), row 6 (평균 | 6)"),
        (HEADER + "Итого,18,5450000\n" + ROWS, "row 2 (Итого | 18 | 5450000)"),
        (
            KOREAN.replace("마우스", "노트북 Total,3,1500000\n마우스") + "소계,15,",
            "row 3 (노트북 Total | 3 | 1500000)",
        ),
        ("pen,1,900\n" + KOREAN, "row 1 (pen | 1 | 900)"),
        (
            KOREAN + "note\n" * 12,
            ", ".join(f"row {n} (note)" for n in range(5, 15)) + " and 2 more",
        ),
        (workbook(notes=[["Read me"]], a=[["상품", "수량", "가격"], *SALES]), "sheet 'notes'"),
    ],
    ids=lambda value: None if isinstance(value, str) else "xlsx",
)
def test_what_is_left_out_is_said(read, content, says):
    assert read(content, says) == SALES


@pytest.mark.parametrize(
    ("rows", "total"),
    [
        ("Gerät;3;1.500,00/Maus;10;35,50/Gesamt;13;4.855,00", 4855),
        (
            "노트북;3;1500000/노트북;2;1500000/노트북 계;5;7500000/"
            "마우스;10;35000/마우스;2;35000/마우스 계;12;420000",
            7_920_000,
        ),
        ("Té;2;3,5/Café;5;4/Enero;7;27/Pan;10;2/Queso;4;25/Febrero;14;120/Año;21;147", 147),
        ("a;1;10/b;2;20/c;3;30", 140),
        ("a;2;10/b;2;20", 60),
        ("a;2;10/a;5;10/b;4;35/Total;11;55", 210),
        ("a;1;10/b;2;10/c;3;30/Total;6;120", 120),
        ("a;1;10/b;2;10/c;3;30/d;1;7/e;1;8/f;4;9/g;1;3", 174),
    ],
)
def test_a_total_is_told_from_a_coincidence(read, rows, total):
    sales = read("product;quantity;price\n" + rows.replace("/", "\n"), says=None)
    assert sum(quantity * price for _, quantity, price in sales) == total


@pytest.mark.parametrize(
    "header",
    [
        "Item Description,Quantity Ordered,Price Each,Item Number,Total Price",
        "Lineitem name,Lineitem quantity,Lineitem price,Name,Lineitem compare at price",
        "등록상품명,주문수량,상품가격,상품번호,옵션가격",
        "product_id,units sold,Selling Price,Quantity in stock,Cost Price",
    ],
)
def test_headers_beside_others_like_them(read, header):
    assert read(f"{header}\na,2,30,4,50") == [("a", 2, 30)]


def test_a_short_note_does_not_make_a_full_row_look_split(read):
    content = "product,quantity,price,amount\na,2,100,200\nThank you"
    assert read(content, "row 3 (Thank you)") == [("a", 2, 100)]


def test_columns_and_encoding_can_be_named(read):
    content = "売上\n単価,商品名,qty\n800円,抹茶,2".encode("cp932")
    with pytest.raises(CourseError) as caught:
        read(content, encoding="cp932")
    assert "the product or the price. The file's headers are ['単価', '商品名', 'qty']" in str(
        caught.value
    )
    assert "columns={'product': '...', 'price': '...'}" in str(caught.value)
    columns = {"product": "商品名", "price": "単価"}
    assert read(content, encoding="cp932", columns=columns) == [("抹茶", 2, 800)]


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"cost": "price"}, "columns gives the headers"),
        (["product"], "columns gives the headers"),
        ({"price": "Preis"}, "which column is the price"),
        ({"price": "price", "quantity": "price"}, "the quantity or the price"),
    ],
)
def test_columns_that_cannot_be_right(read, columns, words):
    with pytest.raises(CourseError, match=words):
        read(HEADER + ROWS, columns=columns)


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
        ("a;2.000;1500.000", [("a", 2, 1500)]),
        ("a;2; $-   \nb;1; $1,200.50 ", [("a", 2, 0), ("b", 1, 1200.5)]),
        ("a;2;Rs. 1,50,000.00\nb;1;Rs.100", [("a", 2, 150_000), ("b", 1, 100)]),
        ("NA;1;5\n007;2;6", [("NA", 1, 5), ("007", 2, 6)]),
        ("", []),
    ],
)
def test_values(read, rows, sales):
    assert read(f"product;quantity;price\n{rows}") == sales


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (HEADER + "a,1,1.500", "Row 2: the price '1.500' has two readings"),
        ("product;quantity;price\na;1;1,500", "Row 2: the price '1,500' has two readings"),
        (HEADER + 'a,1,"1,500,000"\nb,1,35.000', "Row 3: the price '35.000' has two readings"),
        (
            HEADER + 'a,1,12.5\nb,1,"12,5"',
            "Row 3: the price '12,5' does not have '.' as its decimal",
        ),
        (HEADER + "a,1,1,500,000", "Row 2: the cell '500' seems split off"),
        ("product,quantity,price,note\na,1,35,000", "Row 2: the cell '000' seems split off"),
        (
            "product,quantity,price,note\na,1,900\nb,1,3,500",
            "Row 3: the cell '500' seems split off",
        ),
        (HEADER + 'a,1,5\n"b,1,5\nc,1,5', "Row 3 is not valid CSV"),
        ("Title\n\n" + HEADER + "a,three,5", "Row 4: the quantity 'three'"),
        (HEADER + "a,1,3만원", "Row 2: the price '3만원'"),
        (HEADER + "a,1,35k", "Row 2: the price '35k' under 'price'"),
        (HEADER + "a,1,15\nb,1,l5", "Row 3: the price 'l5' has letters"),
        (HEADER + "a,1,-", "Row 2: the price '-'"),
        (HEADER + "a,1,5\nb,N/A,N/A", "Row 3: the quantity 'N/A'"),
        (HEADER + "a,1,5\nb;1;5", "Row 3: the quantity is empty"),
        (HEADER + 'a,1,5\n"b,1,5\n"c",1,5', "Row 3 is not valid CSV"),
        (HEADER + "a" * 201 + ",1,5", "is too long"),
        (HEADER + "a,5원,3개", "Row 2: the quantity '5원'"),
        (HEADER + "a,1.5,5", "Row 2: the quantity '1.5' is not whole"),
        (HEADER + "a,-1,-5", "Row 2: the price '-5' is negative"),
        (HEADER + "a,1," + "9" * 16, "has more than 15 digits"),
        (HEADER + "a,1,", "Row 2: the price is empty"),
        (HEADER + "a,1,5\nb\nc,1,6", "Row 3: the quantity is empty"),
        (HEADER + "a,1,1500\n,1,1500\nb,10,35", "Row 3: the product is empty"),
        (HEADER + "a,1,$5\nb,1,₩5", "Row 3: the currency 'KRW' is not row 2's USD"),
        ("product,quantity,price,currency\na,1,5,USD\nb,1,5,CHF", "the currency 'CHF'"),
        (KOREAN + "Total,19,", "Row 5: the quantity '19' is not the sales' total, which is 18"),
        (KOREAN + "Brutto,18,5995000", "Row 5: the product 'Brutto' looks like a sum"),
        (HEADER + "a,1,10\nb,2,10\nc,3,30", "Row 4: the product 'c' looks like a sum"),
        (HEADER + "a,3,4500000\nb,10,350000\n합계,13,4850000", "each may be a line's total"),
        (KOREAN + "Total with VAT,18,5995000", "'Total with VAT' looks like a sum"),
        ("day," + HEADER + "1,a,1,5\n2,b,1,6\nTotal,all,2,99", "'all' looks like a sum"),
        ("(단위: 천원)\n" + KOREAN, "Row 1: the text '(단위: 천원)' says thousands"),
        (KOREAN + "※ 단위: 천원", "Row 5: the text '※ 단위: 천원' says thousands"),
        ("product,quantity,price,Price\na,1,2,3", "which column is the price"),
        ("상품,수량,금액\na,2,10", "headers are ['상품', '수량', '금액']"),
        ("상품,수량,가격(천원)\na,2,10", "says thousands"),
        ("", "headers are []"),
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


def test_a_workbook_keeps_its_currency_in_the_formats(read):
    rows = [["product", "quantity", "price"], ["a", 1, 1.125], ["b", 2, 7]]
    euros = {"C2": "[$€-40C]#,##0.00", "C3": '#,##0.00\\ "€";[Red]\\-#,##0.00\\ "€"'}
    assert read(workbook(euros, a=rows)) == [("a", 1, 1.125), ("b", 2, 7)]
    with pytest.raises(CourseError, match="'KRW' is not row 2's EUR"):
        read(workbook(euros | {"C3": '_-"₩"* #,##0_-'}, a=rows))


def test_two_sheets_of_sales_need_a_choice(read):
    header = ["product", "quantity", "price"]
    content = workbook(march=[header, *SALES], april=[header, ["a", 1.0, 0.1 + 0.2]])
    with pytest.raises(CourseError, match="sheet='march'"):
        read(content)
    with pytest.raises(CourseError, match="no sheet 'may'"):
        read(content, sheet="may")
    assert read(content, sheet="april") == [("a", 1, 0.3)]


@pytest.mark.parametrize(
    ("form", "limit", "words"),
    [
        ("bom", "MAX_ROWS", "over the limit"),
        ("xlsx", "MAX_ROWS", "over the limit"),
        ("xlsx", "MAX_FILE_BYTES", "over the limit"),
        ("xlsx", "MAX_UNZIPPED_BYTES", "once unzipped"),
    ],
)
def test_limits(read, monkeypatch, form, limit, words):
    monkeypatch.setattr(tables, limit, 2)
    with pytest.raises(CourseError, match=words):
        read(SAME[form])


def test_a_long_workbook_is_refused_before_it_is_parsed(read, monkeypatch):
    content = workbook(a=[["product", "quantity", "price"], *SALES * 20])
    monkeypatch.setattr(tables, "MAX_ROWS", 2)
    monkeypatch.delattr(openpyxl, "load_workbook")
    with pytest.raises(CourseError, match="over the limit"):
        read(content)


NAMES = st.text('노트북마우스키보드똠가방ab,;"', min_size=1, max_size=6)


@settings(derandomize=True, max_examples=40, deadline=None)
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


GROUP = st.lists(st.tuples(st.integers(1, 40), st.integers(101, 9999)), min_size=2, max_size=4)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(GROUP, min_size=2, max_size=3), st.booleans())
def test_totals_under_any_name_are_left_out_or_asked_about(read, groups, grand_total):
    def total(rows):
        return f"x,{sum(q for q, _ in rows)},{sum(q * price for q, price in rows)}\n"

    rows = [row for group in groups for row in group]
    text = "".join("".join(f"a,{q},{p}\n" for q, p in group) + total(group) for group in groups)
    try:
        sales = read(HEADER + text + total(rows) * grand_total, says=None)
    except CourseError as error:
        assert "looks like a sum" in str(error)
        reject()  # Hypothesis fails the test if it has to reject most files
    assert sales == [("a", *row) for row in rows]
