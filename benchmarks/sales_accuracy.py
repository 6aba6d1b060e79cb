"""What `read_sales` makes of files that were written before its rules, and never tuned on.

    python benchmarks/sales_accuracy.py

The files and their right totals are model-written. " / " is a line break. An ordinary file should
read with no question. A doubtful one may give its right total or a question, and never another sum.
"""

# ruff: noqa: E501
import csv
import warnings
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from utils import read_sales
from utils.settings import CourseError

# How it is saved, its text, and its revenue.
Files = list[tuple[str, str, float | None]]
ORDINARY: Files = [
    ("utf-8", "Order ID,Date,Customer,Product,Qty,Unit Price / 1001,2026-04-01,Ana Ruiz,Desk lamp,2,24.50 / 1002,2026-04-01,Bo Li,Bulb,6,3.20 / 1003,2026-04-02,Ana Ruiz,Cord,1,7.00", 75.2),
    ("utf-8-sig", "Date,Item,Category,Quantity,Price,Line Total,Notes / 4/1/26,Latte,Drinks,2,$4.25,$8.50, / 4/1/26,Scone,Bakery,1,$3.00,$3.00,warmed / 4/1/26,Tea,Drinks,4,$2.50,$10.00,to go", 21.5),
    ("cp949", '4월 매출 현황 /  / 주문번호,주문일자,상품명,수량,단가,금액 / A-1,2026-04-01,볼펜,10,"1,200","12,000" / A-2,2026-04-02,공책,4,"2,500","10,000" / 합계,,,14,,"22,000"', 22000),
    ("cp1252", "Product;Quantity;Price (€);Region / Crème brûlée;3;6,50;Nord / Éclair;12;2,80;Sud / Tarte;1;18,00;Nord", 71.1),
    ("utf-16", "SKU\tProduct Name\tUnits Sold\tSelling Price\tSales Rep / X1\tHelmet\t5\t45\tMo / X2\tLock\t8\t19\tJo", 377),
    ("utf-8", "invoice|description|quantity|unit_price|country / 536365|White heart holder|6|2.55|UK / 536366|Hand warmer|6|1.85|UK / C536379|Hand warmer|-1|1.85|UK", 24.55),
    ("xlsx", "Weekly sales / Store 12 /  / Item,Qty,Price,Amount / Hammer,3,12,36 / Nails,20,0.1,2 / Saw,1,25,25 /  / Total,24,,63", 63),
    ("xlsx", "일자,거래처,품목,수량,단가,공급가액,부가세,합계 / 4월 1일,한빛상사,복사지,10,5000,50000,5000,55000 / 4월 3일,누리,토너,2,80000,160000,16000,176000", 210000),
    ("utf-8", "order,status,product,quantity,price,currency / 1,Completed,Mug,2,9,USD / 2,Shipped,Cap,1,15,USD / 3,Delivered,Mug,5,9,USD", 78),
    ("utf-8", "product,quantity,price,discount / Pen,3,2,0 / Ink,1,11,0.00 / Pad,2,4,", 25),
    ("utf-8", "Product,Quantity,Price,Subtotal,Tax,Total / Chair,2,50,100,8,108 / Table,1,200,200,16,216", 300),
    ("utf-8", "product,quantity,price / Apples,4,2 / Pears,3,3 / Subtotal,7,17 / Milk,2,1.5 / Cheese,1,6 / Subtotal,3,9 / Grand Total,10,26", 26),
    ("utf-8", "item,qty,price,aisle / Shampoo,12,6,4 / Soap,30,2,4 / Colgate Total,3,4,5 / Floss,7,3,5", 165),
    ("utf-8", "Title,Author,Copies Sold,Price / Dune,Herbert,4,11 / The Return of the King,Tolkien,2,13 / Emma,Austen,1,8", 78),
    ("utf-8", "날짜,메뉴,판매수량,판매가,결제수단 / 04-01,김밥,12,3500원,카드 / 04-01,라면,7,4500원,현금 / 04-02,김밥,9,3500원,카드", 105000),
    ("utf-8", "Transaction ID,Customer Type,Product Category,Product,Quantity,Price per Unit,Total Amount / 1,Returning,Beauty,Cream,3,50,150 / 2,New,Clothing,Coat,2,500,1000", 1150),
    ("utf-8", "product,quantity,price,unit cost,profit / Kite,2,30,18,24 / Ball,5,8,3,25 /  / Exported by TillPro on 2026-04-30", 100),
    ("utf-8", "Type,Product,Quantity,Price / Sale,Boots,2,80 / Sale,Socks,6,5 / Return,Boots,-1,80", 110),
    ("utf-8", 'No.,Item Description,Qty.,Rate,Amount / 1,"Cable, 2 m",4,"1,250.00","5,000.00" / 2,Router,1,"8,400.00","8,400.00"', 13400),
    ("utf-8", "product,quantity,price / Ticket,1,10 / Ticket,1,10 / Ticket,2,10 / Ticket,4,10", 80),
]  # fmt: skip
DOUBTFUL: Files = [
    ("utf-8", "product,quantity,price / Bread,3,4 / Jam,2,6 / Eggs,1,5 / Amount payable,1,29", 29),
    ("utf-8", "product;quantity;price / Vis;10;2 / Clou;30;1 / Colle;2;7 / Ensemble;42;1,52", 64),
    ("utf-8", "상품,수량,가격 / 치킨,1,18000 / 콜라,1,2000 / 치콜 세트,2,20000", 60000),
    ("utf-8", "product,qty,price,disc %,net / Sofa,1,800,10,720 / Rug,2,100,0,200", 920),
    ("utf-8", "product,quantity,price,amount / Paint,4,80,80 / Brush,2,12,12", 92),
    ("cp949", "주문상태,상품명,수량,판매가 / 배송완료,우산,2,9000 / 주문취소,장화,1,25000", 18000),
    ("utf-8", "product,quantity,price,refunded / Game,1,60,no / Pad,1,45,yes", 60),
    ("utf-8", "product,quantity,price,Ccy / Print,1,40,GBP / Frame,1,25,EUR", None),
    ("utf-8", "product,quantity (dozen),price each / Eggs,2,0.5", 12),
    ("utf-8", "Sales (USD thousands) / product,quantity,price / Truck,2,85", 170000),
    ("utf-8", "product,quantity,price,comment / Vase,1,30, / Bowl,2,12,customer returned both", 30),
    ("xlsx", "Item,Qty,Price / Tent,1,120 / Stove,2,35 / Total incl. VAT,,228", 190),
    ("utf-8", "product,quantity,price,sale price / Scarf,2,30,24 / Hat,1,20,20", 68),
    ("utf-8", "product,quantity,price / Lunch,2,15 / Wine,1,22 / Discount,1,5", 47),
]  # fmt: skip


def outcome(path: Path, form: str, text: str, revenue: float | None) -> str:
    lines = text.split(" / ")
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in csv.reader(lines):
            book.active.append([float(c) if c.replace(".", "").isdigit() else c for c in row])
        book.save(path)
    else:
        path.write_bytes("\r\n".join(lines).encode(form))
    try:
        with warnings.catch_warnings(action="ignore"):
            total = sum(sale["quantity"] * sale["price"] for sale in read_sales(path))
    except CourseError:
        return "a question"
    return "right" if round(total, 2) == revenue else "wrong"


def main() -> None:
    with TemporaryDirectory() as folder:
        for kind, files in {"ordinary": ORDINARY, "doubtful": DOUBTFUL}.items():
            found = [outcome(Path(folder, "sales"), *file) for file in files]
            print(kind, dict(Counter(found)))
            for result, (_, text, _) in zip(found, files, strict=True):
                if result == "wrong" or (kind, result) == ("ordinary", "a question"):
                    print(f"    {result}: {text[:80]}")


if __name__ == "__main__":
    main()
