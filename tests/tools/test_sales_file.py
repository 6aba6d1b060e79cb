import ast
import csv
import io
import re
import unicodedata
import warnings
from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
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
    "order": "price,상품,total,qty\n1500000,노트북,4500000,3\n"
    "35000,마우스,,10\n120000,키보드,600000,5",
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
    "total with no name": KOREAN + ",18,",
    "subtotals": KOREAN.replace("키보드", "소계,13,4850000\n키보드") + "소계,5,\n합계,18,",
    "total on top": HEADER + "Grand total,18,\n" + ROWS,
    "a sheet of notes": workbook(notes=[["Read me"]], a=[["상품", "수량", "가격"], *SALES]),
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
        (KOREAN + "no more rows\n합계,18,", "row 5 (no more rows)"),
        (KOREAN + "Prices include VAT", "row 5 (Prices include VAT)"),
        (
            KOREAN + ",,부가세 포함\n※ 5만원 이상 무료",
            "row 5 (부가세 포함), row 6 (※ 5만원 이상 무료)",
        ),
    ],
)
def test_what_is_left_out_is_said(read, content, says):
    assert read(content, says) == SALES


def revenue(sales):
    return round(sum(quantity * price for _, quantity, price in sales), 6)


def lines(text):
    return text.replace("H", HEADER.strip(), 1).replace(" / ", "\n")


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("H / Café,2,€3 / Thé,1,€2 / Crêpe,1,€5", 13),
        ("H / a,1,10 / b,2,20 / c,3,35", 155),
        ("H / a,2,10 / a,2,10 / a,4,10", 80),
        ("H / a,9,50 / Total Security,1,70 / Return of the King,1,9", 529),
        ("H,total,tax,gross / a,2,10,20,2,22 / b,1,5,5,0.5,5.5 / Total,3,,25,2.5,27.5", 25),
        ("H,discount,status,currency / a,2,10,0%,Paid,USD / b,1,5,,배송완료,usd", 25),
        ("product,qty,Price (CAD),stock value,customer status / a,2,10,900,gold", 20),
        ("type,H / Sale,a,2,10 / Return,a,-1,10", 10),
        ("H,status,fulfilment / a,2,10,paid,fulfilled / b,1,5,paid,unfulfilled", 25),
        ("H,state / a,2,10,OK / b,1,5,TX", 25),
        ("H,per,category / a,2,10,each,CAD / b,1,5,1,Office", 25),
        ("H,customer,paid by / a,2,10,Returning,credit card", 20),
        ("H,vintage,bay,gender / a,2,10,2019,A1,F / b,1,5,2021,B7,M / c,1,1,2021,C2,F", 26),
        (
            "H,Order Type,tip,보관 / a,2,10,Here,0,냉장 / b,1,5,Away,2,냉동 / c,1,1,Away,0,냉장",
            26,
        ),
        ("H,VAT 10%,Shipping Price,total / a,2,10,2,3,25", 20),
        ("H,subtotal,taxes,total / a,2,10,25,2,27 / b,1,5,,, / a,1,10,10,1,11", 35),
        ("H,order total,shipping and handling / a,2,10,28,3 / b,1,5,28,3 / a,1,10,13,3", 35),
        ("H,VAT rate,gross / a,2,10,20%,24 / b,1,5,0%,5", 25),
        ("등록상품명,상품명,수량,단가,옵션가격 / a,a,2,10,0", 20),
        ("item,qty billed,ticket price,amount / a,2,10,20", 20),
        ("item,sold,price,in the tin / a,2,10,20", 20),
        ("day,H / 1,a,2,10 / 1,a,2,10 / day,product,quantity,price / 2,a,2,10", 60),
        ("group,H / Tea,a,2,10 / Tea total,,2, / Cake,b,1,5", 25),
        ("H,몫 / a,2,10,80.0% / b,1,5,20.0%", 25),
        ("Product (상품명),Qty (수량),UnitAmount / a,2,10", 20),
        ("Title,Copies,Sell Price / a,2,10", 20),
        ("ITEM_DESC,SALES_QTY,UNIT_PRC / a,2,10", 20),
        ("item,units,price,year sold,unsold,total qty / a,2,10,2025,7,9", 20),
        ("item,qty,price,service,shipping service name / a,2,10,Takeaway,Post", 20),
        ("item,qty,rate,qty x price / a,2,10,20", 20),
        ("Product (상품명),Quantity (수량),Price (가격) / a,2,10", 20),
        ("H,payment method,note / a,2,5,Cash,Delivered / b,1,7,Invoice,as per quote", 17),
        ("H,payment / a,2,5,Cash / Tip Top Bread,1,7,Credit / Gift card holder,1,4,Debit", 21),
        ("메뉴명,주문수량,메뉴단가,소비자가 / a,2,10,12", 20),
        ("item,qty,Unit Price incl. GST / a,2,10", 20),
        ("item,qty ordered,qty sold,price / a,5,2,10", 20),
        ("H,Gift Wrap / a,2,10,No / b,1,5,Yes / c,1,1,No", 26),
        ("H / [1+1] 샴푸,2,10", 20),
        ("Task description,hours,hourly rate,Amount / a,2,10,20 / b,3,5,15 / Total,5,15,35", 35),
        ("item,qty,member price,guest price,amount / a,2,10,10,20", 20),
        ("내역,판매 병수,병당 가격,합계 / a,2,10,20 / 3월 계,2,,20", 20),
        ("H,note / a,2,10, / b,3,0,free sample", 20),
        ("H,total / Ham,0.35,18.9,6.62 / Bun,3,1,3", 9.62),
        ("H,pack size,total / a,2,10,12,20", 20),
        ("H / a,2 pcs,£4.50 ea", 9),
        ("H,CGST,SGST,invoice value / a,2,100,18,18,236", 200),
        ("서비스명,수량,단가,배달비,총 결제금액 / a,2,9000,3000,21000", 18000),
    ],
)
def test_an_ordinary_file_needs_no_answer(read, text, total):
    assert revenue(read(lines(text))) == total


@pytest.mark.parametrize(
    ("text", "words", "answer", "total"),
    [
        ("H / Mouse,2,20 / Cable,3,5 / Total due,1,55", "Row 4", {"treat": {4: "skip"}}, 55),
        ("H / Mouse,2,20 / Cable,3,5 / Overall,5,11", "Row 4", {"treat": {4: "skip"}}, 55),
        ("H / Итого,5,55 / Mouse,2,20 / Cable,3,5", "Row 2", {"treat": {2: "skip"}}, 55),
        ("H / Tea,1,2 / Rice,1,3 / Dim sum,2,5", "Row 4", {"treat": {4: "sale"}}, 15),
        (
            "H / 커피,1,4500 / 케이크,1,6700 / 세트,2,11200",
            "세트",
            {"treat": {"세트": "sale"}},
            33600,
        ),
        ("H / a,2,5 / Total,1,70", "does not add up", {"treat": {3: "sale"}}, 80),
        (
            "H / a,3,45 / b,10,35 / 합계,13,80",
            "does not add up",
            {"columns": {"total": "price"}},
            80,
        ),
        ("H,total / a,1,5,5 / b,1,6,6 / Total,,,20", "does not add up", {"treat": {4: "skip"}}, 11),
        (
            "H,total / Mouse,2,40,40 / Cable,3,10,10",
            "times price",
            {"columns": {"total": "total"}},
            50,
        ),
        ("H,total / Mouse,2,40,88", "times price", {"ignore": ["total"]}, 80),
        ("H,discount,total / a,1,1000,100,900", "discount", {"columns": {"total": "total"}}, 900),
        (
            "type,H / Sale,a,2,1000 / Return,a,1,1000",
            "'Return'",
            {"treat": {"Return": "return"}},
            1000,
        ),
        ("H,status / a,1,5,paid / b,1,7,cancelled", "Row 3", {"treat": {"Cancelled": "skip"}}, 5),
        ("H,status / a,1,5,paid / b,1,7,on hold", "Row 3", {"treat": {"on hold": "sale"}}, 12),
        ("H / a,2,20 / a,3,20 / a,5,100", "Row 4", {"treat": {4: "skip"}}, 100),
        ("H,row / a,2,9, / a,2,9,소계 / b,1,5,", "Row 3", {"treat": {"소계": "skip"}}, 23),
        ("H / a,3,5 / Refund: a,1,5", "Row 3", {"treat": {3: "return"}}, 10),
        ("H / a,3,5 / a,1,-5", "negative", {"treat": {3: "return"}}, 10),
        ("H,Order Currency / a,1,5,USD / b,1,900,KRW", "KRW", {"treat": {"USD": "skip"}}, 900),
        ("H,결제통화 / a,1,5,달러 / b,1,900,원", "KRW", {"treat": {"원": "skip"}}, 5),
        (
            "product,quantity,price (k€) / a,2,4",
            "the price",
            {"columns": {"price": "price (k€)"}},
            8,
        ),
        ("(단위: 천원) / H / a,2,4", "says thousands", {"treat": {1: "skip"}}, 8),
        ("pen,1,900 / H / a,2,4", "above the header", {"treat": {1: "skip"}}, 8),
        ("H / a,2,4 / Keyboard,,", "Row 3", {"treat": {3: "skip"}}, 8),
        ("H / a,2,20 / b,3,5 / 小計,1,55 / c,3,2", "Row 4", {"treat": {4: "skip"}}, 61),
        ("H / Everything,1,55 / a,2,20 / b,3,5", "Row 2", {"treat": {2: "skip"}}, 55),
        ("H,state / a,2,5,done / b,1,7,rejected", "Row 3", {"treat": {"rejected": "skip"}}, 10),
        ("H,구분 / a,2,5,판매 / b,1,7,증정", "Row 3", {"treat": {"증정": "skip"}}, 10),
        ("H / a,3,20 / # Returns / a,1,20", "a return", {"treat": {3: "skip", 4: "return"}}, 40),
        ("H,% off,due / a,1,1000,10,900", "may change", {"columns": {"total": "due"}}, 900),
        ("H,per,due / a,500,4,100,20", "for one item", {"columns": {"total": "due"}}, 20),
        ("H,paid / a,2,5,yes / b,1,7,no", "Row 3", {"treat": {3: "skip"}}, 10),
        ("H,cur / a,2,4,$ / b,3,5,€", "EUR", {"treat": {3: "skip"}}, 8),
        ("H,in / a,2,4,CHF / b,3,5,GBP", "GBP", {"treat": {"GBP": "skip"}}, 8),
        ("H,Item MKDN / a,1,70,21 / b,1,25,0", "MKDN", {"ignore": ["Item MKDN"]}, 95),
        ("H,Sconto,Dovuto / a,1,70,10%,63", "Sconto", {"columns": {"total": "Dovuto"}}, 63),
        ("H,amount / a,2,5,10 / Less trade terms,,,-1", "Row 3", {"treat": {3: "skip"}}, 10),
        ("H,클레임 / a,1,5, / b,1,7,수거 / c,1,4,", "클레임", {"treat": {"수거": "skip"}}, 9),
        ("H,Betrag / a,2,10,20 / b,2,5,8", "Betrag", {"columns": {"total": "Betrag"}}, 28),
        ("H,Doc Type / a,3,5,SI / a,1,5,SC", "Doc Type", {"treat": {"SC": "return"}}, 10),
        ("H,Comp / a,3,5,N / b,1,9,Y", "Comp", {"treat": {"Y": "skip"}}, 15),
        ("H,Stav / a,1,5,Hotovo / b,1,7,Storno / c,1,4,Hotovo", "Stav", {"treat": {3: "skip"}}, 9),
        ("H,nights,due / a,2,30,5,300", "one item", {"columns": {"total": "due"}}, 300),
        ("H,비고 / a,2,5, / b,1,7,증정", "Row 3", {"treat": {"증정": "skip"}}, 10),
        ("H / a,2,5 / Sales tax,1,3", "Row 3", {"treat": {3: "skip"}}, 10),
        ("H / a,2,5 / Postage & Packing,1,3", "Row 3", {"treat": {3: "skip"}}, 10),
        ("H,total / a,2,10,22 / b,1,5,", "times price", {"ignore": ["total"]}, 25),
        ("item,qty,final price / a,2,10", "the price", {"columns": {"total": "final price"}}, 10),
        ("item,qty,case price,total / a,6,12,12", "price", {"columns": {"total": "total"}}, 12),
        ("H,옵션 추가금 / a,2,50,5 / b,1,9,0", "추가금", {"ignore": ["옵션 추가금"]}, 109),
        ("H / Lamp,2,5 / * One Lamp came back", "names a product", {"treat": {3: "skip"}}, 10),
        (
            "id,H / 7,a,2,10 / id,product,quantity,price / 7,a,2,10 / 8,b,1,5",
            "Row 4.*may repeat",
            {"treat": {4: "skip"}},
            25,
        ),
        ("id,H / 7,a,2,10 / 8,b,1,5 / 7,a,2,10 / 9,c,1,4", "Row 4", {"treat": {4: "skip"}}, 29),
        ("H / a,2,30 / b,1,20 / Service 12.5%,1,10", "a share", {"treat": {4: "skip"}}, 80),
        ("H / a,2,30 / 봉사료(10%),1,6 / b,1,9", "no sale", {"treat": {3: "skip"}}, 69),
        (
            "H,doc / a,1,5,Draft / b,1,7,Invoice / c,1,4,Draft",
            "Row 2",
            {"treat": {"Draft": "skip"}},
            7,
        ),
        ("H,포장 추가금(원) / a,2,50,5 / b,1,9,0", "추가금", {"ignore": ["포장 추가금(원)"]}, 109),
        ("H,qty shipped / a,5,10,2", "another", {"columns": {"quantity": "qty shipped"}}, 20),
        ("H,qty shipped / a,5,10,2", "another", {"columns": {"quantity": "quantity"}}, 50),
        (
            "item,qty,extended price / a,2,10",
            "the price",
            {"columns": {"total": "extended price"}},
            10,
        ),
        ("item,재고(수량),price,n / a,9,10,2", "the quantity", {"columns": {"quantity": "n"}}, 20),
        ("H / a,2,5 / Gift card top-up,1,50", "no sale", {"treat": {3: "skip"}}, 10),
        ("H / 전월 이월,1,50 / a,2,5", "no sale", {"treat": {2: "skip"}}, 10),
        ("no,H / INV-1,a,2,5 / QUOTE-2,b,1,7", "no sale", {"treat": {3: "skip"}}, 10),
        ("H,note / a,2,5, / b,1,7,she brought it back", "Row 3", {"treat": {3: "skip"}}, 10),
        (
            "H,amount / a,2,5,10 / Total,,,10 / ,,Tax,1 / ,,Coupon,-2",
            "Row 5",
            {"treat": {5: "skip"}},
            10,
        ),
        (
            "H,amount / a,2,5,10 / Tax,,,1 / Subtotal,,,30",
            "Row",
            {"treat": {3: "skip", 4: "skip"}},
            10,
        ),
        ("item,qty,retail price,n / a,2,3,10", "the price", {"columns": {"price": "n"}}, 20),
        (
            "item,opening qty,price,n / a,50,10,7",
            "the quantity",
            {"columns": {"quantity": "n"}},
            70,
        ),
        ("H / a,2,30 / b,1,40 / Card levy 10%,1,10", "a share", {"treat": {4: "skip"}}, 100),
        ("H,Test Order / a,2,5,No / b,1,7,Yes / c,1,4,No", "Test", {"treat": {"Yes": "skip"}}, 14),
        ("H,Offer / a,2,5,10% off / b,1,7,20% off", "Offer", {"ignore": ["Offer"]}, 17),
        ("H,by / a,2,5,Post / b,,7,Delivery", "Row 3", {"treat": {3: "skip"}}, 10),
        ("H,delivery status / a,2,5,Delivered / b,1,7,Lost", "Lost", {"treat": {3: "skip"}}, 10),
        ("H / a,2,5 / Staff coupon,1,3", "no sale", {"treat": {3: "return"}}, 7),
        ("H,total / a,2,5,10 / a,1,5,5 Cr", "Row 3", {"treat": {3: "return"}}, 5),
        ("H / Ham,0.25,10.1 / Bun,3,1", "whole count", {"columns": {"quantity": "quantity"}}, 5.53),
        ("H,April qty / a,2,5,7", "another", {"ignore": ["April qty"]}, 10),
        ("item,qty,price (k€),total / a,2,4,8", "the price", {"columns": {"total": "total"}}, 8),
        ("item,qty,cost price,total / a,2,4,8", "the price", {"columns": {"total": "total"}}, 8),
        ("H,total / a,2,5,10 / Week total,3,,10", "does not add up", {"treat": {3: "skip"}}, 10),
        ("H / Tea,1,2 / Rice,1,3 / Dim sum,2,", "Row 4: the price", {"treat": {4: "skip"}}, 5),
        ("H,total / Tea,1,2,2 / Rice,1,3,3 / Dim sum,2,,5", "Row 4", {"treat": {4: "skip"}}, 5),
        ("H / a,2,5 / * The second was refunded", "a return", {"treat": {3: "skip"}}, 10),
        ("H / a,2,5 / Discount code SPRING,1,3", "no sale", {"treat": {3: "return"}}, 7),
        ("H / a,2,5 / Rebate,1,3", "no sale", {"treat": {3: "return"}}, 7),
        ("H / a,5,20 / 小計,5,100 / b,2,3", "Row 3", {"treat": {3: "skip"}}, 106),
        ("H / a,2,20 / b,3,5 / Net sum,1,60.5", "Row 4", {"treat": {4: "skip"}}, 55),
        ("H,배달앱 지원 / a,2,90,0 / b,1,50,10", "지원", {"ignore": ["배달앱 지원"]}, 230),
        ("H,units shipped / a,5,10,2", "another", {"columns": {"quantity": "units shipped"}}, 20),
        (
            "sku,qty,price,returned item / a,2,10,no / b,1,7,yes",
            "Row 3",
            {"treat": {3: "skip"}},
            20,
        ),
        ("번호,수량,단가,반품내역 / a,2,10,", "the product", {"columns": {"product": "번호"}}, 20),
        ("H,Refunded / a,2,5, / b,1,7,✓", "Row 3", {"treat": {"✓": "skip"}}, 10),
        ("H,취소 / a,2,5, / b,1,7,○", "Row 3", {"treat": {"○": "skip"}}, 10),
        ("H,paid / a,2,5,✓ / b,1,7,✗", "Row 3", {"treat": {"✗": "skip"}}, 10),
        ("H,sign / a,2,5,+ / b,1,7,+ / a,1,5,-", "sign", {"treat": {4: "return"}}, 12),
        ("Total sales: $500 / H / a,4,25", "Row 1.*come to 100", {"treat": {1: "skip"}}, 100),
        ("H / a,4,25 / 총 매출 500원", "Row 3.*does not add up", {"treat": {3: "skip"}}, 100),
        ("H / a,4,25 / * Less 12.5% for members", "a percentage", {"treat": {3: "skip"}}, 100),
        ("H,tender / a,2,5,Card / b,1,7,On the house", "Row 3", {"treat": {3: "skip"}}, 10),
        ("H / a,2,5 / Cash,1,20 / Change,1,10", "Row 3", {"treat": {3: "skip", 4: "skip"}}, 10),
        ("H,FX rate / a,2,50,1 / a,1,7000,0.0067", "Row 3", {"treat": {3: "skip"}}, 100),
        ("H,years / a,2,25,3", "for one item", {"ignore": ["years"]}, 50),
        ("H / Mug,2,38 / Pen,1,4 / Mug,3,57", "grows with", {"columns": {"total": "price"}}, 99),
        ("H / Mug,2,38 / Pen,1,4 / Mug,3,57", "grows with", {"columns": {"price": "price"}}, 251),
        ("H / a,2,5 / Stout – CANCELLED,2,8", "no sale", {"treat": {3: "skip"}}, 10),
        ("H,charged / a,3,4,8 / b,1,3,2", "times price", {"columns": {"total": "charged"}}, 10),
        ("Sale: 10% off / H / a,2,5", "a discount", {"treat": {1: "skip"}}, 10),
        ("상품,수량,금액 / a,3,100 / b,-1,-7", "the price", {"columns": {"total": "금액"}}, 93),
    ],
)
def test_a_doubt_is_a_question_that_one_argument_answers(read, text, words, answer, total):
    with pytest.raises(CourseError, match=words):
        read(lines(text))
    assert revenue(read(lines(text), says=None, **answer)) == total


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("H / Tea,2,5 / * Checked by Team 4", 10),
        ("Total sales: 100 / Total orders: 1 / H / a,4,25", 100),
        ("Total Sales 2026 / 100% Organic / Prices include 10% GST / H / a,4,25", 100),
        (
            "Total guests: 45 / 총판 코드: 1042 / Total: 2 / H / Cash Box,4,25 / Change Bag,1,9",
            109,
        ),
        ("item,qty shipped,final price,total,refunded / a,2,5,10,☐", 10),
        ("H,discount / Oil change,2,5,-- / Cashew nuts,1,7,$ -", 17),
        ("H,customer,배송비 구분 / a,2,5,Discount Tyres,무료", 10),
        ("H / Rye,2,30 / Cocoa 70%,1,4", 64),
        ("order,H / 7,a,1,5 / 7,b,1,3 / 7,a,1,5 / 8,c,1,2 / 9,a,2,5", 25),
        ("customer,H / 7,a,1,5 / 8,b,1,3 / 7,a,2,5 / 9,c,1,2", 20),
        ("aisle,H / A,a,2,5 / A,b,1,3 / A subtotal,,3, / B,c,4,7", 41),
        ("Item name (English),qty,price / a,2,5", 10),
        ("H,amount / a,2,5,10 / ,,Subtotal,10 / ,,Sales tax 8%,0.8 / ,,Total due,10.8", 10),
        ("H / a,2,5 / Page 1 of 2 / product,quantity,price / b,1,7", 17),
        ("city,H / Oslo,a,1,5 / Lima,b,1,3 / Oslo,a,1,5 / Rome,c,1,2", 15),
    ],
)
def test_what_only_resembles_a_doubt_is_read(read, text, total):
    assert revenue(read(lines(text), says=None)) == total


def test_in_another_language_the_other_columns_are_asked_about(read):
    columns = {"product": "Artikel", "quantity": "Menge", "price": "Preis"}
    text = "Datum;Artikel;Menge;Preis;Summe;Rabatt\n02.03.2026;Maus;2;20,50;41,00;"
    assert read(text + "0", columns=columns) == [("Maus", 2, 20.5)]
    with pytest.raises(CourseError, match=re.escape("ignore=['Rabatt']")):
        read(text + "5", columns=columns)
    assert read(text + "5", columns=columns, ignore=["Rabatt"]) == [("Maus", 2, 20.5)]


def test_a_sheet_that_nearly_has_the_headers_is_asked_about(read):
    content = workbook(a=[["product", "qty", "price"], *SALES], b=[["product", "qty", "Preis"]])
    with pytest.raises(CourseError, match="sheet='a'"):
        read(content)


def test_an_answer_settles_only_its_own_question(read):
    text = lines("H,status,type / a,1,5,pending,Return")
    with pytest.raises(CourseError, match="'Return' may be no sale"):
        read(text, treat={"pending": "sale"})


@pytest.mark.parametrize(
    "header",
    [
        "Item Description,Quantity Ordered,Price Each,Item Number,Total Price",
        "Lineitem name,Lineitem quantity,Lineitem price,Name,Lineitem compare at price",
        "등록상품명,주문수량,상품가격,상품번호,결제금액",
        "product_id,units sold,Selling Price,Quantity in stock,Cost Price",
    ],
)
def test_headers_beside_others_like_them(read, header):
    assert read(f"{header}\na,2,30,4,60") == [("a", 2, 30)]


@pytest.mark.parametrize(
    "header",
    [
        "item,qty,buy price,amount",
        "item,qty,kg each,total kg",
        "item,qty,commission rate,amount",
        "item,qty on hand,price,value",
        "item,qty received,price,total",
        "품목,입고수량,단가,금액",
    ],
)
def test_what_multiplies_out_is_not_for_that_reason_a_sale(read, header):
    with pytest.raises(CourseError, match="cannot tell which column"):
        read(f"{header}\na,20,5,100")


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
        ("a;1;1.200E+03\nb;1;1,250E+03\nc;1;2.5", [("a", 1, 1200), ("b", 1, 1250), ("c", 1, 2.5)]),
        ("a;1;35,000원", [("a", 1, 35000)]),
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
        (HEADER + "a,1,35k", "Row 2: the price '35k' is not a number"),
        (HEADER + "a,1,15\nb,1,l5", "Row 3: the price 'l5' is not a number"),
        (HEADER + "a,1,-", "Row 2: the price '-'"),
        (HEADER + "a,1,5\nb,N/A,N/A", "Row 3: the quantity 'N/A'"),
        (HEADER + "a,1,5\nb;1;5", "Row 3: the quantity ''"),
        (HEADER + 'a,1,5\n"b,1,5\n"c",1,5', "Row 3 is not valid CSV"),
        (HEADER + "a" * 201 + ",1,5", "1 to 200 characters"),
        (HEADER + "a,5원,3개", "Row 2: the price '3개' is a count"),
        (HEADER + "a,500 KGS,4", "Row 2: the quantity '500 KGS' is not a plain count"),
        (HEADER + "a,1.5,5", "Row 2: the quantity '1.5' is not a whole count"),
        (HEADER + "a,-1,-5", "Row 2: the price '-5' is negative"),
        (HEADER + "a,1," + "9" * 16, "has more than 15 digits"),
        (HEADER + "a,1,", "Row 2: the price ''"),
        (HEADER + "a,1,5\nb\nc,1,6", "Row 3: the quantity ''"),
        (HEADER + "a,1,1500\n,1,1500\nb,10,35", "Row 3: the product ''"),
        (HEADER + "a,1,$5\nb,1,₩5", "Row 3: the currency 'KRW' is not row 2's USD"),
        ("product,quantity,price,currency\na,1,5,USD\nb,1,5,CHF", "the currency 'CHF'"),
        ("product,quantity (g),price per kg\nApples,500,4", "the quantity or the price"),
        (KOREAN + "Total,19,", "does not add up. The sales come to 18 items"),
        (KOREAN + "Brutto,18,5995000", "Row 5: the product 'Brutto' may be a sum"),
        (HEADER + "a,1,10\nb,2,10\nc,3,30", "Row 4: the product 'c' may be a sum"),
        (HEADER + "a,3,4500000\nb,10,350000\n합계,13,4850000", "does not add up"),
        (KOREAN + "Total with VAT,18,5995000", "'Total with VAT' may be no sale"),
        ("day," + HEADER + "1,a,1,5\n2,b,1,6\nTotal,all,2,99", "'all' is a total that does not"),
        ("(단위: 천원)\n" + KOREAN, "Row 1: the text '(단위: 천원)' says thousands"),
        (KOREAN + "※ 단위: 천원", "Row 5: the text '※ 단위: 천원' says thousands"),
        ("item,qty,cost price,total cost\na,2,3,6", "which column is the price"),
        ("product,quantity,price,Price\na,1,2,3", "which column is the price"),
        ("상품,수량,금액\na,2,10", "headers are ['상품', '수량', '금액']"),
        ("상품,수량,가격(천원)\na,2,10", "which column is the price"),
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
def test_every_total_is_asked_about_whatever_its_name(read, groups, grand_total):
    def total(rows):
        return f"x,{sum(q for q, _ in rows)},{sum(q * price for q, price in rows)}\n"

    rows = [row for group in groups for row in group]
    text = "".join("".join(f"a,{q},{p}\n" for q, p in group) + total(group) for group in groups)
    treat = {}
    for _ in range(len(rows) + 5):
        try:
            sales = read(HEADER + text + total(rows) * grand_total, treat=treat)
            break
        except CourseError as error:
            (row,) = ast.literal_eval(re.search("treat=({.*})", str(error))[1])
            treat[row] = "skip" if "'x'" in str(error) else "sale"
    assert sales == [("a", *row) for row in rows]
