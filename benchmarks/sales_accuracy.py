"""What `read_sales` makes of files that were written without sight of it, and never tuned on.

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
    ("utf-8", "Name,Email,Financial Status,Fulfillment Status,Currency,Subtotal,Shipping,Taxes,Total,Discount Code,Discount Amount,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Cancelled at,Refunded Amount / #1041,ina@example.com,paid,fulfilled,USD,48.00,6.00,3.84,57.84,,0.00,2,Fern Candle,18.00,FC-1,,0.00 / #1041,ina@example.com,,,,,,,,,,1,Wick Trimmer,12.00,WT-1,, / #1042,rolf@example.com,paid,unfulfilled,USD,54.00,0.00,4.32,58.32,,0.00,3,Fern Candle,18.00,FC-1,,0.00", 102),
    ("utf-8", "Date,Time,Time Zone,Category,Item,Qty,Price Point Name,Unit Price,Gross Sales,Discounts,Net Sales,Tax,Event Type,Dining Option / 2025-03-04,08:12:09,Pacific Time (US & Canada),Coffee,Cortado,2,Regular,$4.25,$8.50,$0.00,$8.50,$0.74,Payment,For Here / 2025-03-04,08:31:44,Pacific Time (US & Canada),Bakery,Fig Scone,3,Regular,$3.50,$10.50,$0.00,$10.50,$0.92,Payment,To Go", 19),
    ("xlsx", "Harlow Bend Supply / Sales by Product Detail / March 2025 /  / Date,Transaction Type,Num,Customer,Product,Qty,Sales Price,Amount,Balance / 03/03/2025,Invoice,1101,Tessel Farms,Hose Reel,2,45.00,90.00,90.00 / 03/08/2025,Sales Receipt,1102,Ona Brill,Pruner,3,22.50,67.50,157.50 / 03/19/2025,Invoice,1103,Wick Gardens,Twine,10,3.20,32.00,189.50 / TOTAL,,,,,15,,189.50,", 189.5),
    ("utf-8-sig", "ContactName,InvoiceNumber,InvoiceDate,DueDate,Item,Quantity,UnitAmount,Discount,LineAmount,AccountCode,TaxType,TaxAmount,Currency,Status / Marlby Ltd,INV-0031,02/04/2025,02/05/2025,Oak Shelf,4,35.00,,140.00,200,20% (VAT on Income),28.00,GBP,Paid / Penna Studio,INV-0032,07/04/2025,07/05/2025,Bracket,12,2.50,,30.00,200,20% (VAT on Income),6.00,GBP,Awaiting Payment", 170),
    ("utf-8", "Sale Date,Item Name,Buyer,Quantity,Price,Coupon Code,Discount Amount,Order Shipping,Order Sales Tax,Item Total,Currency,Listing ID,Ship Country,Variations / 05/02/25,Moth Print,Lena Orvath,2,14.00,,0.00,4.50,1.96,28.00,USD,1488203311,United States,Size:A4 / 05/06/25,Enamel Pin,Tom Quill,5,7.50,,0.00,9.00,0,37.50,USD,1488209902,Canada,Color:Gold", 65.5),
    ("utf-8", "Order Number,Buyer Username,Item Title,Custom Label,Quantity,Sold For,Shipping And Handling,Total Price,Sale Date,Tracking Number,Price / 12-10432-55120,birch_42,Brass Lamp,L-07,1,$42.00,$8.00,$50.00,Jun-03-25,ZX100231,$42.00 / 12-10432-55988,kelpo9,Glass Knob,K-11,6,$3.50,$4.00,$25.00,Jun-04-25,ZX100232,$3.50", 63),
    ("cp1252", "Date,Product,Qty,Unit Price,Served By,Payment / 11/01/2025,Crème brûlée,3,£5.50,Zoë,Card / 11/01/2025,Café au lait,4,£3.20,René,Cash / 12/01/2025,Éclair,6,£2.75,Zoë,Contactless", 45.8),
    ("cp1252", "Date;Product;Quantity;Unit price;VAT %;Customer / 03.02.2025;Linen towel;4;12,50;19;Brüggel GmbH / 04.02.2025;Soap dish;2;8,90;19;Anke Föhl / 05.02.2025;Bath mat;1;24,00;19;Jo Tenk", 91.8),
    ("utf-16", "Receipt No\tTill\tCashier\tProduct\tQuantity\tUnit Price\tLine Total\tTender / 000812\t2\tMira\tAA Batteries\t3\t4.99\t14.97\tCash / 000813\t1\tDov\tDuct Tape\t2\t6.25\t12.50\tVisa / 000814\t2\tMira\tTorch\t1\t15.00\t15.00\tCash", 42.47),
    ("xlsx", "Saturday market takings /  / Item,Qty Sold,Price Each,Total,Notes / Plum jam,14,4.5,63,sold out by noon / Honey,6,8,48, / Chutney,9,4,36,new recipe / Total,29,,147,", 147),
    ("utf-8", "order_id,created_at,customer_id,product_name,sku,quantity,unit_price,unit_cost,channel,status / 901,2025-02-01T10:04:00Z,77,Trail Sock,TS-M,4,11.00,4.10,web,completed / 902,2025-02-01T12:40:00Z,81,Wool Cap,WC-1,1,24.00,9.00,app,shipped / 903,2025-02-02T09:15:00Z,77,Gaiter,GT-2,2,19.50,7.25,web,delivered", 107),
    ("utf-8-sig", "Order ID,Order Status,Billing City,Payment Method Title,Shipping Method Title,Order Shipping Amount,Product Name,Quantity,Unit Price,Customer Note / 5521,Completed,Elmford,Credit card,Flat rate,5.00,Oolong 100g,2,9.80,Leave by the side door / 5522,Processing,Norbury,PayPal,Free shipping,0.00,Iron Teapot,1,64.00, / 5523,Completed,Elmford,Credit card,Local pickup,0.00,Tea Tin,3,5.00,Birthday present", 98.6),
    ("xlsx", "Region,Sales Rep,Product,Units Sold,Unit Price,Revenue,COGS,Profit,Margin % / North,Ada Venn,Desk,3,\"1,250.00\",\"3,750.00\",2250,1500,40% / South,Ray Olm,Chair,8,300.00,\"2,400.00\",1200,1200,50% / Grand Total,,,11,,\"6,150.00\",3450,2700,", 6150),
    ("utf-8", "Invoice No,Stock Code,Description,Quantity,Unit Price,UOM,Warehouse,Terms,PO Number / 70021,22041,Total Care Toothpaste,24,1.85,EA,WH1,Net 30,PO-881 / 70021,22057,Return Address Labels,10,2.40,EA,WH1,Net 30,PO-881 / 70022,22110,Shipping Tape,12,1.10,EA,WH2,Net 15,PO-904", 81.6),
    ("utf-8", "Product,Barcode,Supplier,Quantity Sold,Unit Price,Stock On Hand,Reorder Level,Weight (kg) / Puppy Kibble 2kg,5012345000017,Norrow Pet,7,13.99,22,10,2.0 / Rope Toy,5012345000024,Tugg Co,4,5.49,8,5,0.2 / Cat Litter 10L,5012345000031,Norrow Pet,5,7.00,14,6,8.5", 154.89),
    ("utf-8-sig", "Item Sales Report / Store: Pellam Road / Period: 01 Jul 2025 - 07 Jul 2025 /  / Item,Department,Qty,Price,GST,Total incl. GST / Inner Tube,Parts,5,8.00,4.00,44.00 / Bell,Accessories,2,12.00,2.40,26.40 /  / Printed 08 Jul 2025 by Nell", 64),
    ("xlsx", "No.,Date,Customer,Item,Colour,Size,Qty,Unit Price (USD),Amount (USD),Delivery Date / 1,2025-08-01,Bryn Aldo,Logo Tee,Navy,M,10,15,150,2025-08-05 / 2,2025-08-01,Bryn Aldo,Logo Tee,Navy,L,10,15,150,2025-08-05 / 3,2025-08-03,Cass Imre,Hoodie,Grey,XL,2,38,76,2025-08-09", 376),
    ("utf-8", "Date,Item,Quantity,Price,Table,Guests,Server,Voided / 2025-09-12,Mushroom Pie,2,16.00,4,2,Ilse,false / 2025-09-12,Cider,4,6.50,7,4,Pim,false / 2025-09-12,Pear Tart,1,8.00,4,2,Ilse,false", 66),
    ("cp949", "판매일자,판매시간,포스번호,영수증번호,상품코드,상품명,수량,단가,총매출액,할인액,실매출액,결제수단 / 2025-03-02,09:11,01,0001,A001,아메리카노,3,4000,12000,0,12000,신용카드 / 2025-03-02,09:25,01,0002,A014,유자차,2,5000,10000,0,10000,현금 / 합계,,,,,,5,,22000,0,22000,", 22000),
    ("xlsx", "상품주문번호,주문번호,주문일시,주문상태,구매자명,수취인명,상품명,옵션정보,수량,상품가격,옵션가격,배송비 합계,택배사 / 2025040112345671,2025040198761,2025-04-01 10:12,구매확정,한도윤,한도윤,린넨 앞치마,색상: 베이지,2,19000,0,3000,한진택배 / 2025040112345672,2025040198762,2025-04-01 13:40,배송완료,오세린,오민재,주방 장갑,색상: 회색,3,7500,0,3000,롯데택배", 60500),
    ("cp949", "일자,전표번호,거래처명,품목명,규격,수량,단가,공급가액,부가세,합계,적요 / 2025/05/07,1,가람상사,복사용지,A4,20,\"5,200\",\"104,000\",\"10,400\",\"114,400\",5월 납품 / 2025/05/09,2,누리문구,볼펜,0.5mm,100,450,\"45,000\",\"4,500\",\"49,500\",", 149000),
    ("xlsx", "6월 판매 현황 / 작성자: 배서우 / (단위: 원) /  / 번호,품명,수량,단가,금액,비고 / 1,사과잼,12,8000,96000, / 2,딸기잼,7,9000,63000,단골 / 3,유자청,4,13000,52000,선물 포장 / ,총계,23,,211000,", 211000),
    ("utf-8-sig", "주문번호,품목별 주문번호,주문일시,상품명,상품옵션,수량,판매가,수령인,우편번호,배송메시지,결제수단 / 20250701-0000012,20250701-0000012-01,2025-07-01 11:02,면 양말,흰색,5,3500,류하진,04500,문 앞에 놓아주세요,카드 / 20250701-0000027,20250701-0000027-01,2025-07-01 15:47,니트 조끼,M,1,39000,문지오,48000,부재시 경비실,무통장입금", 56500),
    ("cp949", "날짜,지점,담당자,제품명,판매수량,판매단가,매입단가,재고수량 / 2025.08.01,솔내점,강이든,텀블러,6,15000,8000,40 / 2025.08.01,달빛점,노유나,머그컵,9,7000,3200,55 / 2025.08.02,솔내점,강이든,빨대 세트,4,3000,1100,21", 165000),
    ("utf-16", "거래일\t상품명\t수량\t단가\t과세구분\t카드사\t승인번호\t할부 / 2025-09-03\t참기름\t2\t14,000원\t과세\t국민\t30018821\t일시불 / 2025-09-03\t찹쌀 2kg\t3\t9,500원\t면세\t신한\t41720093\t일시불", 56500),
    ("xlsx", "번호,묶음배송번호,주문일,등록상품명,등록옵션명,상품명,수량,판매단가,배송비구분,배송비,도서산간 추가배송비,결제위치 / 1,610044210,2025-10-02,캠핑 컵,2개입,캠핑 컵 2개입,2,11900,무료,0,0,앱 / 2,610044377,2025-10-02,접이식 의자,카키,접이식 의자 카키,1,32900,유료,3000,3000,PC", 56700),
    ("utf-8-sig", "일자,분류,상품명(Product),수량(Qty),단가(Unit Price),회원등급,적립포인트 / 2025-11-01,문구,모눈 노트,4,\"₩3,000\",일반,120 / 2025-11-02,문구,만년필,1,\"₩28,000\",VIP,280", 40000),
    ("cp949", "일자,품목,단위,수량,단가(원),금액(원),입금여부,연락처 / 11월 3일,감귤 5kg,박스,4,22000,88000,입금완료,010-0000-0001 / 11월 4일,한라봉 3kg,박스,2,35000,70000,입금완료,010-0000-0002 / 합 계,,,6,,158000,,", 158000),
    ("utf-8", ",date,product,qty,price,weekday,month,rating / 0,2025-01-06,Rye Loaf,12,5.5,Mon,1,4.5 / 1,2025-01-07,Bagel,30,1.25,Tue,1,4.0 / 2,2025-01-08,Rye Loaf,9,5.5,Wed,1,5.0", 153),
    ("cp1252", "\"Type\",\"Account Ref\",\"Nominal Code\",\"Date\",\"Product Code\",\"Product Description\",\"Quantity\",\"Unit Price\",\"Net Amount\",\"Tax Code\",\"Tax Amount\" / \"Invoice\",\"DUNM01\",\"4000\",\"14/10/2025\",\"P10\",\"Primer, 5 litre\",\"3\",\"21.00\",\"63.00\",\"T1\",\"12.60\" / \"Invoice\",\"KERR02\",\"4000\",\"15/10/2025\",\"B02\",\"Brush 2\"\"\",\"8\",\"3.75\",\"30.00\",\"T1\",\"6.00\"", 93),
]  # fmt: skip
DOUBTFUL: Files = [
    ("utf-8", "Name,Financial Status,Lineitem quantity,Lineitem name,Lineitem price,Lineitem discount / #2001,paid,2,Cedar Soap,9.00,3.00 / #2002,paid,1,Bath Brush,16.00,0.00 / #2003,paid,4,Cedar Soap,9.00,7.20", 59.8),
    ("utf-8-sig", "Order,Product,Quantity,Unit Price,Status / 311,Desk Mat,2,20.00,Shipped / 312,Lamp,1,45.00,Cancelled / 313,Cable Tidy,5,3.00,Shipped", 55),
    ("xlsx", "Date,Transaction Type,Num,Product,Qty,Sales Price / 03/03/2025,Invoice,1201,Planter,6,18 / 03/09/2025,Credit Memo,1202,Planter,2,18 / 03/11/2025,Invoice,1203,Trowel,3,9", 99),
    ("utf-8", "Item,Qty,Price,Disc % / Rain Jacket,2,80.00,25 / Beanie,3,15.00,0 / Gloves,1,20.00,10", 183),
    ("cp949", "판매일,상품명,수량,단가,에누리 / 2025-04-01,등산화,1,89000,9000 / 2025-04-01,등산 양말,4,6000,0 / 2025-04-02,스틱,2,25000,5000", 149000),
    ("xlsx", "주문번호,상품명,수량,상품가격,클레임상태 / 8801,무릎 담요,2,15000, / 8802,쿠션,1,22000,반품완료 / 8803,방석,3,9000,", 57000),
    ("utf-8", "Product,Quantity,Unit Price,Currency / Font Licence,2,40,USD / Icon Pack,1,3800,JPY / Font Licence,3,37,EUR", None),
    ("xlsx", "Item,Qty,Unit Price / Tulip bunch,10,6 / Rose bunch,5,12 / Week 1 all,15,18 / Lily bunch,4,9", 156),
    ("cp949", "품명,수량,단가 / 식빵,8,4500 / 단팥빵,12,2000 / 오전 계,20,6500 / 크림빵,5,2500", 72500),
    ("utf-8", "Product,Qty,Unit Price,Per / Hex Bolt M8,500,12.00,100 / Washer M8,2000,9.00,1000 / Spanner,2,7.50,1", 93),
    ("utf-8-sig", "Product,Units Sold,Units Returned,Unit Price / Kettle,10,2,30.00 / Toaster,6,0,25.00 / Whisk,8,1,4.00", 418),
    ("xlsx", "Date,Item,Qty,Price,Notes / 2025-05-03,Stoneware Bowl,2,28, / 2025-05-03,Vase,1,60,brought it back Sunday and got her money / 2025-05-04,Mug,4,16,", 120),
    ("utf-8", "Receipt,Item,Qty,Price,Line Total / 41,Shampoo,3,6.00,12.00 / 42,Comb,1,2.50,2.50 / 43,Hair Oil,2,11.00,22.00", 36.5),
    ("utf-8-sig", "Order,Item,Quantity,Unit Price / 771,Jigsaw 1000pc,2,18.00 / 771,Postage & Packing,1,4.95 / 772,Card Game,1,12.00 / 772,Postage & Packing,1,2.95", 48),
    ("cp949", "일자,상품명,수량,단가,비고 / 2025-06-10,삼겹살,4,15000, / 2025-06-10,음료수,2,2000,서비스 / 2025-06-10,냉면,2,8000,", 76000),
    ("xlsx", "상반기 매출 / (단위: 천원) / 제품명,수량,단가 / 제빙기,2,850 / 냉동고,3,1200", 5300000),
    ("utf-8-sig", "주문번호,상품명,수량,판매가,판매자부담 쿠폰 / 5501,수분 크림,2,24000,4000 / 5502,립밤,3,6000,0", 62000),
    ("utf-8", "Order ID,Product,Quantity,Unit Price,Promo / A71,Yoga Mat,1,40.00,SPRING20 / A72,Block,2,9.00, / A73,Strap,2,7.00,BOGO", None),
    ("utf-16", "Check\tItem\tQty\tPrice\tComp / 18\tRibeye\t2\t34.00\t0.00 / 18\tCheesecake\t1\t9.00\t9.00 / 19\tHouse Red\t3\t8.00\t0.00", 92),
    ("xlsx", "품목,수량,단위,단가(kg당) / 한우 등심,600,g,110000 / 돼지 목살,2,kg,24000", 114000),
    ("cp1252", "Product;Quantity;Unit price;Nachlass / Bürostuhl;2;150,00;30,00 / Tischlampe;3;40,00;0,00", 390),
    ("cp1252", "Date,Product,Qty,Unit Price,Pièce / 02/06/2025,Savon lavande,10,4.00,Facture / 05/06/2025,Savon lavande,3,4.00,Avoir / 06/06/2025,Bougie,2,15.00,Facture", 58),
    ("utf-8", "Billing Doc,BillT,Product,Quantity,Unit Price / 90001201,F2,Ball Valve,20,14.00 / 90001202,F2,Gasket,50,0.80 / 90001203,RE,Ball Valve,5,14.00", 250),
    ("utf-8-sig", "Order,Product,Qty,Price,Estado / 1501,Hamaca,1,70.00,Entregado / 1502,Sombrero,2,25.00,Anulado / 1503,Bolso,2,30.00,Entregado", 130),
    ("utf-16", "Date\tItem\tQty\tUnit Price\t値引 / 2025/07/01\tTenugui\t3\t900\t200 / 2025/07/02\tSensu\t1\t2500\t0", 5000),
    ("utf-8", "Store,SKU,Item,Qty,Price,MKDN / 12,44810,Linen Shirt,2,50.00,30.00 / 12,44822,Belt,1,24.00,0.00 / 14,44835,Chinos,1,60.00,15.00", 139),
    ("cp949", "일자,거래처,품명,수량,단가,네고 / 2025-08-11,다온건재,합판,30,18000,40000 / 2025-08-12,새빛인테리어,각재,50,3000,0", 650000),
    ("utf-8", "Order No,Product,Qty,Unit Price,Courier Remark / OD551,Cotton Kurta,2,799,DLVD / OD552,Dupatta,1,349,RTO / OD553,Cotton Kurta,1,799,DLVD", 2397),
    ("xlsx", "Product,Quantity,Unit Price / Stroopwafels,12,3 / Gouda wedge,4,7 / Totaal,16,10", 64),
    ("cp1252", "Tp,Ref,Date,Product,Quantity,Unit Price / SI,3301,01/09/2025,Fence Panel,10,26.00 / SI,3302,02/09/2025,Post Cap,20,1.50 / SC,3303,04/09/2025,Fence Panel,2,26.00", 238),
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
