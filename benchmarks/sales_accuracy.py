"""What `read_sales` makes of files that were written without sight of it. Do not tune on them.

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
    ("utf-8", 'Date,Time,Category,Item,Qty,Price Point Name,Unit Price,Discounts,Payment Method,Device Name,Event Type / 2025-03-03,07:42:10,Coffee,Cortado,2,Regular,$3.80,$0.00,Card,Front iPad,Payment / 2025-03-03,07:55:31,Bakery,Cardamom Bun,3,Regular,$4.25,$0.00,Cash,Front iPad,Payment / 2025-03-03,08:10:02,Coffee,Latte,1,Large,$5.10,$0.00,Card,Patio,Payment / 2025-03-03,08:26:47,Retail,"House Beans, 12 oz",2,Regular,$16.00,$0.00,Card,Front iPad,Payment / 2025-03-03,09:01:15,Tea,Chai,1,Small,$4.00,$0.00,Gift Card,Patio,Payment', 61.45),
    ("utf-8", 'Name,Email,Financial Status,Fulfillment Status,Currency,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem compare at price,Lineitem sku,Lineitem requires shipping / #2041,orla@example.com,paid,fulfilled,USD,2025-02-11 10:14:02 -0500,2,Cedar Candle - 8oz,22.00,26.00,CN-08,true / #2041,orla@example.com,,,,2025-02-11 10:14:02 -0500,1,Wick Trimmer,12.50,,WT-01,true / #2042,benno@example.com,paid,unfulfilled,USD,2025-02-11 16:40:55 -0500,3,Fig Wax Melts,7.00,,WM-FG,true / #2043,tavi@example.com,paid,fulfilled,USD,2025-02-12 08:03:19 -0500,1,Cedar Candle - 16oz,36.00,42.00,CN-16,true', 113.5),
    ("xlsx", 'Harrowmere Garden Supply,,,,,, / Sales by Product Detail,,,,,, / "April 1-30, 2025",,,,,, / ,,,,,, / Date,Transaction Type,Product/Service,Qty,Sales Price,Amount,Balance / 04/02/2025,Sales Receipt,Bark Mulch,12,6.50,78.00,78.00 / 04/09/2025,Invoice,Hand Trowel,3,14.00,42.00,120.00 / 04/15/2025,Sales Receipt,Tomato Cage,8,5.25,42.00,162.00 / 04/27/2025,Invoice,Soaker Hose,2,27.95,55.90,217.90 / TOTAL,,,25,,217.90, / ,,,,,, / "Accrual basis Thursday, May 1, 2025 09:12 AM",,,,,,', 217.9),
    ("cp1252", 'Date;Receipt;Article;Quantity;Unit price;VAT rate;Total incl. VAT / 05.05.2025;881;Crème brûlée;4;5,50 €;9%;22,00 € / 05.05.2025;882;Café noir;6;2,80 €;9%;16,80 € / 06.05.2025;883;Rosé 75cl;2;18,90 €;21%;37,80 € / 06.05.2025;884;Party hamper XL;1;1.050,00 €;9%;1.050,00 €', 1126.6),
    ("utf-16", 'Trans No\tDate\tPLU\tDescription\tQty Sold\tSell Price\tClerk\tTender / 00771\t14/06/2025\t1042\tSausage Roll\t5\t£1.85\tMaeve\tCash / 00772\t14/06/2025\t1107\tBloomer Loaf\t2\t£2.60\tMaeve\tCard / 00773\t14/06/2025\t1230\tEccles Cake\t6\t£1.20\tIdris\tCard / 00774\t14/06/2025\t1311\tCoffee Walnut Slice\t3\t£2.95\tIdris\tCash / 00775\t14/06/2025\t1042\tSausage Roll\t1\t£1.85\tIdris\tCard', 32.35),
    ("utf-8-sig", 'Sold on,Produce,Qty,Unit,Price per unit,Grower / 7/12/25,Heirloom tomatoes,3.5,lb,4.20,Fennick Farm / 7/12/25,Sweet corn,12,ear,0.75,Fennick Farm / 7/12/25,Basil,4,bunch,2.50,Own / 7/19/25,Peaches,6.25,lb,3.20,Dunlow Orchard / 7/19/25,Eggs,3,dozen,6.00,Own', 71.7),
    ("xlsx", 'Item,Cost Price,Retail Price,Units Sold,Left in Stock,Margin % / Brake Pads,6.00,15.00,14,22,60% / Inner Tube 700c,2.40,8.00,41,60,70% / Chain Lube,4.50,9.00,9,11,50% / Brass Bell,7.20,12.00,0,8,40% / Bar Tape,11.00,22.00,5,3,50%', 729.0),
    ("utf-8", '*ContactName,EmailAddress,*InvoiceNumber,*InvoiceDate,*DueDate,InventoryItemCode,*Description,*Quantity,*UnitAmount,Discount,*AccountCode,*TaxType,Currency,Status / Pellam Deli,pellam@example.com,INV-0310,3 Feb 2025,17 Feb 2025,HN1,Wildflower honey 340g,24,5.2000,,200,Zero Rated Income,GBP,Paid / Pellam Deli,pellam@example.com,INV-0310,3 Feb 2025,17 Feb 2025,HC1,Cut comb,6,8.7500,,200,Zero Rated Income,GBP,Paid / Orrin Stores,orrin@example.com,INV-0311,7 Feb 2025,21 Feb 2025,HN2,Heather honey 340g,12,7.4000,,200,Zero Rated Income,GBP,Awaiting Payment / Tansy Tearoom,tansy@example.com,INV-0312,10 Feb 2025,24 Feb 2025,HN5,Honey tub 3kg,2,34.0000,,200,Zero Rated Income,GBP,Paid', 334.1),
    ("utf-8", 'date,what,how many,price each,notes / Sat 6 Sept,speckled mug,4,$28,two were gifts for her sister / ,ramen bowl,2,$42, / ,spoon rest,5,$12.50,sold out! / Sun 7 Sept,speckled mug,3,$28,will return for the teapot / ,bud vase,1,$19,paid cash', 361.5),
    ("cp1252", 'sep=; / Order;Title;Author;ISBN;Copies;Price / 5510;The Last Refund;Ines Varrow;9780000000019;2;14.99 / 5511;Total Eclipse Diaries;Noël Tarkin;9780000000026;1;22.50 / 5512;A Gardener’s Year;Pia Holloran;9780000000033;3;18.00 / 5513;Return to Saltmarsh;Ewan Brisk;9780000000040;4;9.99', 146.44),
    ("xlsx", 'Day,Product,Quantity,Price,Line Total / Mon,Dog Biscuits,6,4.50,27.00 / Mon,Rope Toy,2,9.00,18.00 / Mon Total,,8,,45.00 / Tue,Cat Litter 10L,3,11.25,33.75 / Tue,Bird Seed,4,3.80,15.20 / Tue,Rope Toy,1,9.00,9.00 / Tue Total,,8,,57.95 / Grand Total,,16,,102.95', 102.95),
    ("utf-8", 'receipt_id|sold_at|sku|product_name|qty|unit_price|tax_amount|voided|refunded_qty / 9001|2025-01-08T09:15:00Z|H-12|Claw hammer|1|18.00|1.44|false|0 / 9002|2025-01-08T10:02:00Z|S-40|Wood screws (box of 100)|3|6.50|1.56|false|0 / 9003|2025-01-08T11:47:00Z|T-02|Masking tape|4|3.25|1.04|false|0 / 9004|2025-01-08T14:30:00Z|P-77|Primer 1qt|2|15.50|2.48|false|0', 81.5),
    ("utf-8-sig", '"Order Number","Order Status","Order Date","City (Billing)","Shipping Method Title","Item #","Item Name","Quantity","Item Cost" / "712","Completed","2025-08-01 12:10","Norbury","Local pickup","1","Merino DK - Moss","6","8.40" / "712","Completed","2025-08-01 12:10","Norbury","Local pickup","2","Circular needle 32""","1","11.00" / "713","Completed","2025-08-02 09:33","Elsworth","Free shipping","1","Sock kit, striped","2","24.95" / "714","Completed","2025-08-04 19:05","Kelby","Free shipping","1","Stitch markers","3","4.20"', 123.9),
    ("xlsx", ',,,,, / ,Showroom sales - Q2,,,, / ,Date,Item Description,Qty,Unit Price ($),Salesperson / ,2025-04-12,Walnut dining table,1," $ 2,450.00 ",Corin / ,2025-04-12,Spindle chair,6," $ 315.00 ",Corin / ,2025-05-20,Oak sideboard,1," $ 1,780.00 ",Leda / ,2025-06-08,Bedside table,2," $ 420.00 ",Leda', 6960.0),
    ("utf-8", 'Till report: Quillon Stationers / Page 1 of 2 / Code,Item,Qty,Price,Value / A10,A5 notebook,7,4.99,34.93 / A22,Gel pen,15,1.60,24.00 / A31,Ink 30ml,2,8.50,17.00 /  / Page 2 of 2 / Code,Item,Qty,Price,Value / B04,Envelopes C6,5,2.20,11.00 / B19,Desk diary,1,12.75,12.75 / *** End of report ***', 99.68),
    ("utf-8", 'Bill No,Bill Date,Particulars,HSN,Qty,Rate,Amount,Mode / B/101,02-Jul-25,Cotton kurta,6211,3,"₹1,250.00","₹3,750.00",UPI / B/102,02-Jul-25,Silk saree,5007,8,"₹14,500.00","₹1,16,000.00",Card / B/103,03-Jul-25,Dupatta,6214,5,₹480.00,"₹2,400.00",Cash / B/104,04-Jul-25,Block print stole,6214,2,₹650.00,"₹1,300.00",UPI', 123450.0),
    ("utf-16", 'order-id\tpurchase-date\torder-status\tproduct-name\tquantity-purchased\tcurrency\tunit-price\tship-country / 701-114\t2025-10-01\tShipped\tPhone stand, bamboo\t2\tCAD\t17.99\tCA / 701-115\t2025-10-01\tDelivered\tCable clips 20-pack\t5\tCAD\t6.49\tUS / 701-116\t2025-10-03\tDelivered\tFelt desk mat\t1\tCAD\t34.00\tCA / 701-117\t2025-10-04\tShipped\tMonitor riser\t2\tCAD\t48.50\tCA', 199.43),
    ("cp1252", 'Date,Customer,Product,Size,Qty,Price (£),Loyalty Points,Paid By / 01/11/2025,Mrs Aldane,Gift bouquet,Large,1,45.00,45,Card / 01/11/2025,Walk-in,Tulips,10 stems,3,9.50,0,Cash / 02/11/2025,Café Brindle,Table posy,Small,8,7.00,56,BACS / 03/11/2025,Mr Oakhurst,Greeting card,,2,3.25,6,Card / 03/11/2025,Walk-in,Tulips,10 stems,1,9.50,0,Card / ,,,,,,, / ,,,,,,,', 145.5),
    ("xlsx", 'Rank,Menu Item,Menu Group,Avg Price,Qty Sold,Net Sales,% of Sales / 1,Fish Tacos,Mains,12.50,40,500.00,50.0% / 2,Veggie Burrito,Mains,10.00,26,260.00,26.0% / 3,Horchata,Drinks,4.00,33,132.00,13.2% / 4,Steak Tips Side,Sides,6.00,18,108.00,10.8% / ,Totals:,,,117,1000.00,100.0%', 1000.0),
    ("utf-8", 'Invoice, Date, Product, List Price, Sale Price, Quantity, Line Total / 301, 2025-09-02, Ukulele strings, 9.00, 7.50, 4, 30.00 / 302, 2025-09-02, Clip-on tuner, 19.00, 19.00, 2, 38.00 / 303, 2025-09-05, Guitar capo, 16.00, 14.00, 3, 42.00 / 304, 2025-09-06, Music stand, 35.00, 29.00, 1, 29.00 / 305, 2025-09-08, Drumsticks 5A (pair), 12.00, 12.00, 6, 72.00', 211.0),
    ("cp949", '판매일자,영수증번호,상품명,수량,단가,할인액,실매출액,결제수단 / 2025-03-10,0001,아메리카노(ICE),3,"4,000",0,"12,000",카드 / 2025-03-10,0002,바닐라라떼,2,"5,300",0,"10,600",현금 / 2025-03-10,0003,소금빵,4,"3,200",0,"12,800",카드 / 2025-03-10,0004,당근케이크,1,"6,800",0,"6,800",상품권 / 합계,,,10,,0,"42,200",', 42200.0),
    ("xlsx", '상품주문번호,결제일,주문상태,구매자명,상품명,옵션정보,수량,상품가격,배송비 형태 / 2025041100011,2025.04.11 10:22,구매확정,한*솔,린넨 앞치마,색상: 베이지,2,23900,무료 / 2025041100012,2025.04.11 13:05,배송완료,문*겸,주방장갑,색상: 그레이,1,9800,무료 / 2025041200013,2025.04.12 09:41,구매확정,서*린,소창 행주 5장,,3,12500,무료 / 2025041300014,2025.04.13 21:17,배송중,오*찬,식탁보,크기: 4인,1,34000,무료', 129100.0),
    ("cp949", '판매현황 / 회사명 : 누리결문구 / 기간 : 2025/05/01 ~ 2025/05/31 / 일자-No.,거래처명,품목명,규격,수량,단가,공급가액,부가세,합계 / 2025/05/02 -1,새결학원,복사용지,A4,10,"22,000","220,000","22,000","242,000" / 2025/05/09 -1,다솜결상사,보드마카,흑색,24,900,"21,600","2,160","23,760" / 2025/05/16 -1,새결학원,클리어파일,40매,15,"2,400","36,000","3,600","39,600" / 2025/05/28 -1,온별공방,박스테이프,48mm,30,"1,100","33,000","3,300","36,300" / 총합계,,,,79,,"310,600","31,060","341,660"', 310600.0),
    ("utf-8-sig", '날짜,품목,판매수량,판매가,비고 / 6월 2일,멸치볶음,5개,"4,500원", / 6월 2일,배추김치 1kg,3개,"12,000원",단골 / 6월 3일,소고기장조림,2개,"8,000원",계좌이체 / 6월 3일,잡채,4개,"6,000원", / 6월 4일,계란말이,6개,"3,500원",오전에 완판', 119500.0),
    ("utf-16", 'No\t바코드\t상품명\t분류\t매입단가\t판매단가\t판매수량\t현재고 / 1\t8800000000015\t생수 2L\t음료\t600\t1,200\t48\t120 / 2\t8800000000022\t컵라면\t식품\t850\t1,400\t31\t55 / 3\t8800000000039\t두부 300g\t신선\t1,300\t2,100\t12\t6 / 4\t8800000000046\t건전지 AA\t잡화\t1,900\t3,500\t4\t18 / 5\t8800000000053\t우유 900ml\t신선\t2,200\t2,950\t17\t9', 190350.0),
    ("xlsx", '7월 매출장부,,,,, / (단위: 원),,,,, / 일 자,품 명,수 량,단 가,금 액,누 계 / 7/1,꿀떡,10,3000,30000,30000 / ,백설기,20,1500,30000,60000 / 7/2,인절미,6,4000,24000,84000 / ,약식,8,2500,20000,104000 / 7/3,영양찰떡 선물세트,2,35000,70000,174000 / 합 계,,46,,174000,', 174000.0),
    ("utf-8", '거래일시,상품,판매량(kg),단가(원/kg),원산지,담당 / 2025-08-05 11:02,삼겹살,1.2,"₩28,000",국내산,도윤 / 2025-08-05 12:40,한우 국거리,0.6,"₩52,000",국내산,도윤 / 2025-08-05 16:15,앞다리살,2.5,"₩13,000",국내산,해원 / 2025-08-05 18:31,양념갈비,1.5,"₩34,000",호주산,해원', 148300.0),
    ("cp949", '주문번호,주문시각,주문유형,메뉴명,주문수량,메뉴단가,취소여부,요청사항 / A-101,11:32,배달,참치김밥,3,4800,N,단무지 빼주세요 / A-102,11:50,포장,떡볶이,2,5000,N,덜 맵게 / A-103,12:04,매장,라볶이,1,6500,N, / A-103,12:04,매장,모둠튀김,1,5500,N, / A-104,12:27,배달,순대,2,5000,N,"문 앞에 두고, 벨 누르지 마세요" / A-105,12:45,포장,야채김밥,5,3800,N,', 65400.0),
    ("xlsx", '매장,제품명,개당 가격,개수,판매금액,적립포인트 / 본점,라벤더 비누,7000,6,42000,420 / 본점,샴푸바,13000,3,39000,390 / 본점 소계,,,9,81000,810 / 역전점,라벤더 비누,7000,4,28000,280 / 역전점,립밤,5500,8,44000,440 / 역전점 소계,,,12,72000,720 / 총계,,,21,153000,1530', 153000.0),
    ("utf-8-sig", '주문일,주문번호,주문자 이메일,상품명(한국어),소비자가,판매가,수량,결제상태,환불금액 / 20250901,20250901-0000012,haram@example.com,몬스테라 중형,39000.00,32000.00,1,결제완료,0 / 20250901,20250901-0000027,yeoul@example.com,토분 15cm,8000.00,6500.00,4,결제완료,0 / 20250902,20250902-0000008,sion@example.com,분갈이 흙 5L,6000.00,6000.00,3,결제완료,0 / 20250904,20250904-0000031,raon@example.com,원예 가위,15000.00,12900.00,2,결제완료,0', 101800.0),
]  # fmt: skip

DOUBTFUL: Files = [
    ("utf-8", 'Order,Date,Product,Qty,Unit Price,Financial Status / 1101,2025-03-01,Canvas tote,2,18.00,paid / 1102,2025-03-01,Enamel pin,5,6.00,refunded / 1103,2025-03-02,Art print A3,1,30.00,paid / 1104,2025-03-03,Canvas tote,1,18.00,voided / 1105,2025-03-04,Sticker sheet,4,4.50,paid', 84.0),
    ("xlsx", 'Date,Item,Qty,Price,Less % / 2025-01-04,Wool coat,1,180.00,30 / 2025-01-04,Scarf,2,35.00,0 / 2025-01-05,Leather gloves,1,48.00,25 / 2025-01-06,Beanie,3,20.00,10', 286.0),
    ("cp1252", 'Slip,Dr/Cr,Description,Qty,Unit Price / SI-410,Invoice,Emulsion 5L,4,£24.00 / SI-411,Invoice,Roller set,2,£9.50 / SC-032,Credit,Emulsion 5L,1,£24.00 / SI-412,Invoice,Dust sheet,5,£3.20', 107.0),
    ("utf-8-sig", 'Date,Product,Quantity,Price,Ccy / 2025-05-02,Map print,2,25.00,GBP / 2025-05-03,Map print,1,30.00,EUR / 2025-05-05,Pocket atlas,3,16.00,USD / 2025-05-06,Globe,1,85.00,GBP', None),
    ("utf-8", 'Receipt,Item,Qty,Price / 61,Haircare shampoo,2,16.00 / 62,eGift Card,1,100.00 / 63,Styling clay,1,19.00 / 63,Gratuity,1,5.00 / 64,Paddle brush,2,14.00', 79.0),
    ("xlsx", 'Date,Part,Qty,Price,Per / 2025-02-03,Hex bolt M8,400,12.00,100 / 2025-02-03,Washer M8,2000,18.00,1000 / 2025-02-04,Socket wrench,2,21.50,1 / 2025-02-06,Cable tie 200mm,300,4.00,100', 139.0),
    ("utf-8", 'Line ID,Timestamp,Receipt,Product,Qty,Unit Price / L-5001,2025-06-01 10:02:11,880,Sourdough,2,7.00 / L-5002,2025-06-01 10:15:40,881,Rye loaf,1,6.50 / L-5003,2025-06-01 10:31:09,882,Croissant,4,3.50 / L-5002,2025-06-01 10:15:40,881,Rye loaf,1,6.50 / L-5003,2025-06-01 10:31:09,882,Croissant,4,3.50 / L-5004,2025-06-01 11:05:52,883,Baguette,3,4.00', 46.5),
    ("utf-16", 'Date\tMovement\tProduct\tQty\tUnit Price / 01/07/2025\tGoods in\tOlive oil 500ml\t48\t5.10 / 02/07/2025\tSold\tOlive oil 500ml\t6\t9.50 / 03/07/2025\tSold\tBalsamic 250ml\t3\t7.00 / 03/07/2025\tBreakage\tOlive oil 500ml\t1\t9.50 / 05/07/2025\tSold\tOlive oil 500ml\t4\t9.50', 116.0),
    ("utf-8", 'order_id,line,parent_line,product,qty,price / 771,1,,Shaving Starter Kit,1,55.00 / 771,2,1,Safety razor,1,32.00 / 771,3,1,Shaving brush,1,18.00 / 771,4,1,Shaving soap,1,11.00 / 772,1,,Shaving soap,2,11.00 / 773,1,,Safety razor,1,32.00', 109.0),
    ("xlsx", 'Date,Item,Qty,Price each,Notes / 3 May,Strawberry jam,6,5.00, / 3 May,Lemon curd,2,5.50,gave to the school raffle - no charge / 10 May,Chutney,4,4.50, / 10 May,Marmalade,3,5.00,took home for ourselves / 17 May,Strawberry jam,5,5.00,', 73.0),
    ("cp1252", 'Doc No;Customer;Article;Qty;Unit price / QUOTE-118;Hôtel Verrane;Linen napkin;200;3,20 / INV-542;Bistro Calmé;Apron;10;17,50 / INV-543;Maison Orrel;Tea towel;24;4,25 / QUOTE-119;Bistro Calmé;Tablecloth;15;28,00 / INV-544;Hôtel Verrane;Bath mat;12;11,00', 409.0),
    ("utf-8", 'sale_id,created,product,quantity,unit_amount_cents,currency / s_81,2025-04-01,Zine issue 4,3,800,usd / s_82,2025-04-01,Logo T-shirt,1,2500,usd / s_83,2025-04-02,Riso poster,2,1850,usd / s_84,2025-04-04,Button set,4,450,usd', 104.0),
    ("utf-8-sig", 'Date,Product,Qty,Unit Price,Promotion,Charged / 2025-08-09,Bath bomb,3,4.00,3 for 2,8.00 / 2025-08-09,Hand cream,1,9.00,,9.00 / 2025-08-10,Soap bar,4,5.00,BOGOF,10.00 / 2025-08-11,Body oil,2,14.00,,28.00', 55.0),
    ("xlsx", 'Product,Quantity,Price / Candles,, / Pillar candle,4,12.00 / Tea lights,10,3.00 / Holders,, / Brass holder,2,25.00 / Glass lantern,1,40.00 / ,, / Money out,, / Stall rent,1,35.00 / Paper bags,100,0.08', 168.0),
    ("utf-8", 'Invoice,Item,Qty,Price / 2210,Pale ale keg 30L,2,95.00 / 2210,Keg deposit (refundable),2,30.00 / 2211,Stout case,3,38.00 / 2211,Sales tax,1,9.12 / 2212,Lager case,2,32.00', 368.0),
    ("utf-16", 'Order\tProduct\tQty\tUnit Price\tSent Back / W-301\tTrail socks\t6\t12.00\t2 / W-302\tRunning cap\t1\t22.00\t0 / W-303\tRoad shoe UK9\t2\t110.00\t1 / W-304\tSoft flask\t3\t15.00\t0', 225.0),
    ("utf-8", 'Ticket,Time,Till Mode,Item,Qty,Price / 1,08:31,TRAINING,Cheeseburger,10,8.50 / 2,08:36,TRAINING,Fries,5,3.00 / 3,11:42,REG,Cheeseburger,2,8.50 / 4,11:58,REG,Milkshake,3,4.75 / 5,12:09,REG,Fries,2,3.00', 37.25),
    ("xlsx", 'Date,Wine,Qty (bottles),Price per case of 12,Customer / 2025-09-03,Larkfell Riesling,24,156.00,The Tin Heron / 2025-09-05,Larkfell Pinot,6,240.00,J. Marlowe-Pike / 2025-09-12,Stonewick Rose,36,132.00,Cafe Ondine / 2025-09-19,Stonewick Brut,12,288.00,The Tin Heron', 1116.0),
    ("cp1252", 'Date,Item,Qty,Unit Price / 04/10/2025,Pine bookcase,1,£85.00 / 04/10/2025,Brass lamp,2,£32.00 / 05/10/2025,Gilt mirror,1,ask Rowan / 06/10/2025,Kitchen chair,4,£15-20 / 07/10/2025,Wool rug,1,£120.00', None),
    ("utf-8", 'Order,Product,Qty,Unit Price,Order Coupon Value,Order Total / 5001,Green tea 100g,2,9.00,5.00,37.00 / 5001,Glass teapot,1,24.00,5.00,37.00 / 5002,Oolong 50g,3,11.00,0.00,33.00 / 5003,Matcha whisk,1,15.00,10.00,49.00 / 5003,Matcha 30g,2,22.00,10.00,49.00', 119.0),
    ("cp949", '거래일자,승인구분,상품명,수량,단가 / 2025-03-14,승인,후라이드치킨,2,"19,000" / 2025-03-14,승인,양념치킨,1,"21,000" / 2025-03-14,승인취소,양념치킨,1,"21,000" / 2025-03-14,승인,치즈볼,3,"5,000" / 2025-03-15,승인,간장치킨,1,"21,000"', 74000.0),
    ("xlsx", '일자,구분,거래처,품목,수량,단가 / 2025-04-01,매입,들녘결농산,사과 5kg,30,21000 / 2025-04-02,매출,소매,사과 5kg,8,32000 / 2025-04-03,매출,별뜰카페,딸기 1kg,10,14000 / 2025-04-04,매입,들녘결농산,배 5kg,15,26000 / 2025-04-05,매출,소매,배 5kg,4,38000', 548000.0),
    ("utf-8-sig", '날짜,메뉴,수량,단가,비고 / 5/12,김치찌개,4,9000, / 5/12,계란찜,2,4000,서비스 / 5/12,제육볶음,3,11000, / 5/13,된장찌개,2,8500,직원 식사(무상) / 5/13,비빔밥,5,9500,', 116500.0),
    ("cp949", '주문번호,상품명,수량,판매가,즉시할인,결제금액 / 60021,무선 마우스,2,25000,5000,45000 / 60022,키보드 덮개,1,8000,0,8000 / 60023,USB 허브,3,17000,6000,45000 / 60024,노트북 거치대,1,39000,3900,35100', 133100.0),
    ("xlsx", '일자,품목,중량(g),단가(100g당) / 2025-06-07,볶음 아몬드,500,2800 / 2025-06-07,호두,300,3200 / 2025-06-08,건망고,250,3600 / 2025-06-09,캐슈넛,1000,3000', 62600.0),
    ("utf-8", '주문번호,주문일,상품명,수량,단가,진행상태 / 7101,2025-07-01,아기 내복,2,15000,배송완료 / 7102,2025-07-01,턱받이,3,6000,미입금 자동취소 / 7103,2025-07-02,속싸개,1,22000,구매확정 / 7104,2025-07-03,아기 양말,5,3000,반품완료 / 7105,2025-07-04,손수건 10장,2,11000,배송완료', 74000.0),
    ("utf-16", '일자\t품명\t수량\t단가\t금액 / 08-01\t전월 이월\t1\t420,000\t420,000 / 08-04\t쌀 20kg\t5\t58,000\t290,000 / 08-11\t찹쌀 4kg\t3\t17,000\t51,000 / 08-18\t외상대금 입금\t1\t300,000\t300,000 / 08-25\t현미 10kg\t2\t36,000\t72,000', 413000.0),
    ("xlsx", '상품명,수량,판매가,옵션,옵션추가금(개당) / 레터링 케이크,2,32000,2호 변경,8000 / 마카롱 6구,3,15000,없음,0 / 도시락 케이크,1,18000,사진 인쇄,4000 / 쿠키 세트,4,12000,보자기 포장,2000', 203000.0),
    ("cp949", '9월 판매내역,,, / (금액 단위: 천원),,, / 판매일,제품명,수량,단가 / 09-02,접이식 자전거,2,380 / 09-09,헬멧,5,45 / 09-17,전기 자전거,1,"1,250" / 09-24,자물쇠,6,18', 2343000.0),
    ("utf-8-sig", '판매일,상품명,수량,단가 / 2025-10-03,도자기 접시,4,18000 / 2025-10-03,머그컵,6,15000 / 2025-10-04,화병,2,42000 / 2025-10-05,수저받침,10,4000 / ,,, / ※ 10/4 화병 2개 중 1개는 파손으로 환불해 드림,,,', 244000.0),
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
