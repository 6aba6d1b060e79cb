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
    ("utf-8", "Date,Time,Category,Item,Qty,Unit Price,Gross Sales,Payment Method / 2025-03-04,08:02:11,Coffee,Flat White,2,$4.50,$9.00,Card / 2025-03-04,08:09:40,Bakery,Almond Croissant,1,$4.25,$4.25,Cash / 2025-03-04,08:15:03,Coffee,Cold Brew,3,$5.00,$15.00,Card / 2025-03-04,08:31:57,Bakery,Banana Bread,2,$3.75,$7.50,Card", 35.75),
    ("utf-8", "Name,Email,Financial Status,Fulfillment Status,Currency,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku / #1001,amy@example.com,paid,fulfilled,USD,2,Linen Apron - Sand,38.00,AP-SND / #1002,raj@example.com,paid,fulfilled,USD,1,Oak Serving Board,54.00,BD-OAK / #1003,lou@example.com,paid,fulfilled,USD,4,Tea Towel,12.50,TT-01", 180),
    ("utf-8-sig", "Order Number,Order Status,Order Date,Item Name,Quantity,Item Cost / 5521,Completed,2025-01-12 10:14,Beeswax Candle,3,14.00 / 5522,Completed,2025-01-12 13:40,Wick Trimmer,1,11.50 / 5523,Completed,2025-01-13 09:05,Reed Diffuser,2,26.00 / 5524,Completed,2025-01-14 17:22,Matches,5,3.20", 121.5),
    ("xlsx", "Hillside Farm Shop,,, / Sales for week ending 8 June 2025,,, / ,,, / Product,Quantity,Unit Price,Amount / Eggs,24,3.5,84 / Honey,6,8.25,49.5 / Rhubarb Jam,9,4,36 / Total,39,,169.5", 169.5),
    ("cp1252", "Product;Quantity;Unit price / Café crème;12;3,20 / Éclair;7;2,90 / Crème brûlée;4;5,50 / Thé vert;5;2,60", 93.7),
    ("utf-16", "Item\tQty\tPrice / Desk Lamp\t3\t29.99 / Bookend Pair\t2\t15.00 / Monitor Stand\t1\t44.50", 164.47),
    ("utf-8", "product,quantity,unit_price / \"Sofa, 3-seat\",2,\"1,249.00\" / \"Armchair, velvet\",3,489.00 / \"Dining table, walnut\",1,\"1,799.00\"", 5764),
    ("cp1252", "Description,Qty,Price Each,Line Total / Sourdough loaf,14,£4.20,£58.80 / Cheese scone,22,£2.10,£46.20 / Bakewell slice,10,£2.75,£27.50 / TOTAL,,,£132.50", 132.5),
    ("utf-8", "ContactName,InvoiceNumber,InvoiceDate,DueDate,Description,Quantity,UnitAmount,AccountCode,TaxType,Currency / Marlow Cafe,INV-0041,03/02/2025,03/03/2025,Paper cups,10.0000,6.5000,200,20% (VAT on Income),GBP / Marlow Cafe,INV-0041,03/02/2025,03/03/2025,Cup lids,10.0000,3.2000,200,20% (VAT on Income),GBP / Dean Deli,INV-0042,05/02/2025,05/03/2025,Napkins,4.0000,9.7500,200,20% (VAT on Income),GBP", 136),
    ("xlsx", "Brightside Garden Supply,,,,,,, / Sales by Product/Service Detail,,,,,,, / April 2025,,,,,,, / ,,,,,,, / Date,Transaction Type,Num,Customer,Product/Service,Qty,Sales Price,Amount / 04/02/2025,Invoice,1031,J. Ortiz,Mulch,12,6.5,78 / 04/09/2025,Sales Receipt,1032,P. Wong,Hose Reel,1,64,64 / 04/15/2025,Invoice,1033,K. Bell,Paving Stone,40,3.25,130 / TOTAL,,,,,,,272", 272),
    ("utf-8", "InvoiceNo,StockCode,Description,Quantity,InvoiceDate,UnitPrice,CustomerID,Country / 610201,21455,GLASS TEALIGHT HOLDER,12,12/1/2024 8:26,1.25,14502,United Kingdom / 610201,22871B,PAPER BUNTING FLORAL,6,12/1/2024 8:26,2.95,14502,United Kingdom / 610202,84112,ENAMEL WATERING CAN,4,12/1/2024 9:01,7.65,13388,United Kingdom", 63.3),
    ("utf-8", "product,quantity,price /  / Pencil,40,0.45 / Eraser,15,0.60 /  / Ruler,8,1.20 / Glue stick,10,1.35 / ", 50.1),
    ("utf-8-sig", "\"Product Name\",\"Units Sold\",\"Selling Price\" / \"Yoga Mat\",\"7\",\"32.00\" / \"Foam Roller\",\"4\",\"21.50\" / \"Resistance Band\",\"13\",\"8.00\"", 414),
    ("utf-8", "SKU|Product|Qty|Unit Price / HW-100|Claw Hammer|3|17.99 / HW-214|Tape Measure|5|9.49 / HW-377|Utility Knife|6|6.25", 138.92),
    ("xlsx", ",,,, / ,Item,Qty Sold,Price,Total / ,Lemonade,35,2,70 / ,Brownie,28,1.5,42 / ,Cupcake,41,1.25,51.25 / ,,,, / ,Grand Total,104,,163.25", 163.25),
    ("utf-8", "Item,Quantity,Unit Price,Tax,Shipping / Backpack,1,68.00,5.44,6.95 / Water Bottle,2,19.00,3.04,4.95 / Headlamp,3,27.50,6.60,0.00", 188.5),
    ("utf-8", "Product,Quantity,Unit Cost,Unit Price / Shampoo,9,4.10,11.00 / Conditioner,6,4.40,12.00 / Hair Wax,4,3.05,9.50", 209),
    ("cp1252", "Item;Qty;Unit Price (€);Total (€) / Espresso machine;2;1.299,00;2.598,00 / Grinder;3;349,50;1.048,50 / Milk jug;10;14,90;149,00 / Total;15;;3.795,50", 3795.5),
    ("utf-8", "sep=; / Product;Quantity;Price / Inner tube;14;6.50 / Brake pads;8;12.00 / Chain lube;5;8.90", 231.5),
    ("utf-8", "Product, Quantity, Price / Basil, 12, 2.50 / Mint, 9, 2.25 / Rosemary, 4, 3.00 / Thyme, 6, 2.75", 78.75),
    ("xlsx", "Date,Item,Quantity,Price,Notes / 2025-05-03,Blue mug,2,18,gift wrapped / ,Small vase,1,32, / ,Pasta bowl,4,22,regular customer / 2025-05-04,Blue mug,3,18, / ,Planter,1,45,collected by her son", 255),
    ("utf-8", "Sale Date,Item Name,Buyer,Quantity,Price,Coupon Code,Discount Amount,Order Shipping,Item Total,Currency / 02/11/25,\"Moon Earrings, Silver\",Dana R,1,28.00,,0.00,4.50,28.00,USD / 02/12/25,Stacking Ring,Mia T,3,16.00,,0.00,4.50,48.00,USD / 02/14/25,Initial Necklace,Jon P,2,35.00,,0.00,0.00,70.00,USD", 146),
    ("utf-8", "Product,Quantity,Price / Colgate Total 75ml,6,3.49 / Listerine Total Care,3,5.99 / Dental Floss,10,1.80 / Toothbrush,8,2.25", 74.91),
    ("utf-8", "Item,Quantity (kg),Price per kg,Amount / Cheddar,1.5,14.00,21.00 / Brie,0.75,18.00,13.50 / Stilton,2.25,20.00,45.00", 79.5),
    ("utf-8-sig", "No.,Description,Qty,Rate,Amount / 1,Business cards,4,22.00,88.00 / 2,A5 flyers,500,0.12,60.00 / 3,Roller banner,2,75.00,150.00 / ,Total,,,298.00", 298),
    ("utf-16", "Daily Item Report / Store: Riverside /  / PLU\tItem Description\tQty Sold\tUnit Price\tSales / 101\tCheeseburger\t42\t8.50\t357.00 / 102\tFries\t55\t3.00\t165.00 / 205\tMilkshake\t18\t4.75\t85.50 / \tTotals\t115\t\t607.50", 607.5),
    ("utf-8", "unit_price,quantity,product_name,order_id / 12.99,2,Phone case,A-7731 / 7.49,5,Screen protector,A-7732 / 24.00,1,Power bank,A-7733 / 7.49,1,Screen protector,A-7734", 94.92),
    ("utf-8", "Product,Qty,Price,,, / Dog biscuits,11,4.50,,, / Cat litter,5,9.00,,, / Chew toy,7,6.25,,, / ,,,,, / ,,,,,", 138.25),
    ("xlsx", "Product,Category,Quantity Sold,Unit Price,Stock Remaining,Reorder Level / Merlot,Wine,18,13.5,42,12 / Pale Ale,Beer,64,3.2,120,48 / Dry Gin,Spirits,5,29,11,6", 592.8),
    ("utf-8", "Item,Qty,Unit Price,Amount / Printer paper,10,5.40,54.00 / Toner,2,61.00,122.00 / Staples,6,1.50,9.00 / ,,Subtotal,185.00 / ,,Sales Tax,14.80 / ,,Total,199.80", 185),
    ("utf-8", "Product,Quantity,Price (INR) / Silk saree,2,\"₹12,500\" / Bridal lehenga,1,\"₹1,15,000\" / Cotton kurta,6,₹899", 145394),
    ("utf-8", "Item,Quantity,Price / \"Frame 8\"\" x 10\"\"\",4,12.00 / \"Canvas 16\"\" x 20\"\"\",2,23.50 / \"Brush set, sable\",3,18.75", 151.25),
    ("cp1252", "Product,Quantity,Unit Price,Line Total / Men’s Oxford Shirt,3, $45.00 , $135.00  / Women’s Cardigan,2, $62.00 , $124.00  / Kids’ Raincoat,4, $29.50 , $118.00 ", 377),
    ("utf-8", "Receipt No,Cashier,Barcode,Item,Qty,Price / 000481,Tom,5012345678900,Milk 2L,1,1.65 / 000481,Tom,5012345678917,White Bread,2,1.20 / 000482,Tom,5012345678900,Milk 2L,1,1.65 / 000483,Ana,5012345678924,Butter 250g,3,2.35", 12.75),
    ("xlsx", "Item,Quantity,Unit Price,Total / Roses,30,2.5,75 / Tulips,0,1.8,0 / Lilies,12,3.75,45 / Eucalyptus,8,2,16 / ,,,136", 136),
    ("utf-8", "order-id\tpurchase-date\torder-status\tproduct-name\tsku\tquantity\tcurrency\tunit-price / 112-40021\t2025-02-01T10:02:00+00:00\tShipped\tGarlic Press\tGP-1\t2\tUSD\t11.95 / 112-40022\t2025-02-01T14:30:00+00:00\tShipped\tSalad Spinner\tSS-4\t1\tUSD\t22.95 / 112-40023\t2025-02-02T07:45:00+00:00\tShipped\tPeeler\tPL-2\t3\tUSD\t6.50", 66.35),
    ("utf-8-sig", "PRODUCT,QTY,UNIT PRICE / ENGINE OIL 5W-30,6,34.00 / OIL FILTER,6,8.50 / WIPER BLADE 22IN,4,11.25 /  / Report generated 14/07/2025 18:02", 300),
    ("utf-8", "Product,Quantity,Price / Notebook,3 pcs,4.00 / Gel pen,12 pcs,1.50 / Sticky notes,5 pcs,2.20", 41),
    ("utf-8", "Product;Quantity;Unit price / Wristwatch;2;CHF 1'450.00 / Leather strap;5;CHF 85.00 / Watch box;3;CHF 120.00", 3685),
    ("xlsx", "Order ID,Region,Sales Rep,Item,Units,Unit Price,Revenue / 2001,East,Jones,Binder,60,4.99,299.4 / 2002,West,Patel,Desk,2,275,550 / 2003,North,Kim,Pen Set,16,15.99,255.84 / 2004,East,Jones,Binder,25,4.99,124.75", 1229.99),
    ("utf-8", "Item,Qty,Unit Price,Discount,Total / Haircut,5,35.00,0,175.00 / Beard trim,3,15.00,0,45.00 / Colour,2,80.00,0,160.00", 380),
    ("utf-8", "Description,Quantity,Unit Price ex VAT,VAT Rate,Net,VAT,Gross / Door hinge,20,2.50,20%,50.00,10.00,60.00 / Mortice lock,3,18.00,20%,54.00,10.80,64.80 / Letter plate,2,14.50,20%,29.00,5.80,34.80", 133),
    ("utf-8", ",product,quantity,price / 0,Green tea,4.0,6.5 / 1,Oolong,2.0,9.0 / 2,Rooibos,7.0,5.25 / 3,Chai,1.0,7.75", 88.5),
    ("xlsx", "Title,Author,ISBN,Quantity,Price / The Return of the Native,Thomas Hardy,9780000000011,3,8.99 / 1984,George Orwell,9780000000028,7,9.99 / Emma,Jane Austen,9780000000035,2,7.5", 111.9),
    ("cp1252", "Product;Quantity;Price / Vélo de ville;2;1 150,00 € / Casque;5;49,90 € / Antivol;4;32,50 €", 2679.5),
    ("utf-8", "Item,Size,Colour,Qty,Price / T-shirt,M,Black,8,20 / T-shirt,L,Black,5,20 / Hoodie,XL,Grey,3,45 / Tote bag,,,9,12 / Sticker,,,30,2 / Vinyl LP,,,6,28 / Poster,A2,,4,10", 771),
    ("utf-16", "\"Date\",\"Product\",\"Quantity\",\"Unit Price (USD)\" / \"Mar 3, 2025\",\"Day pass\",\"44\",\"15.00\" / \"Mar 3, 2025\",\"Shoe rental\",\"31\",\"5.00\" / \"Mar 4, 2025\",\"Chalk bag\",\"2\",\"18.00\"", 851),
    ("utf-8", "Product,Quantity,Unit Price,Total / Red brick,\"2,400\",0.65,\"1,560.00\" / Roof tile,\"1,150\",1.20,\"1,380.00\" / Cement bag,80,7.25,580.00 / Total:,\"3,630\",,\"3,520.00\"", 3520),
    ("xlsx", "Saturday market takings,,, / Stall 14,,, / Item,Sold,Price each,Takings / Soap bar,26,5,130 / Bath bomb,14,4,56 / Lip balm,19,3,57 / Total,,,243 / ,,, / Counted by Jo,,,", 243),
    ("utf-8", "Transaction ID,Status,Item,Quantity,Price,Refunded Quantity / T-901,Paid,Jigsaw puzzle,2,17.00,0 / T-902,Paid,Chess set,1,39.00,0 / T-903,Paid,Playing cards,6,4.50,0", 100),
    ("utf-8-sig", "Product,Qty,Unit price / Face cream,4,24.00 / Sample sachet,10,0.00 / Cleanser,3,16.50 / Toner,2,14.00", 173.5),
    ("utf-8", "# Exported from till 2 on 2025-06-30 / # Period: June 2025 / item_name,qty_sold,price_per_unit / Single scoop,210,3.50 / Double scoop,145,5.00 / Waffle cone,98,0.75", 1533.5),
    ("xlsx", "Customer,Phone,Product Code,Product Description,Order Qty,UOM,Unit Price,Extended Price / Acme Dental,555-0142,G-20,Nitrile gloves,15,BOX,8.4,126 / Park Clinic,555-0177,M-05,Face masks,20,BOX,5.5,110 / Acme Dental,555-0142,S-11,Hand gel,12,EA,3.25,39", 275),
    ("cp949", "판매일자,상품명,수량,단가,금액 / 2025-03-02,아메리카노,32,\"4,000\",\"128,000\" / 2025-03-02,카페라떼,18,\"4,500\",\"81,000\" / 2025-03-02,치즈케이크,6,\"6,500\",\"39,000\" / 합계,,56,,\"248,000\"", 248000),
    ("xlsx", "3월 매출 현황,,,, / (단위: 원),,,, / 번호,품목,수량,단가,금액 / 1,김치찌개,45,9000,405000 / 2,된장찌개,30,8500,255000 / 3,제육볶음,27,11000,297000 / ,합계,102,,957000", 957000),
    ("utf-8-sig", "상품주문번호,주문일시,주문상태,상품명,옵션정보,수량,상품가격,배송비 / 2025040112345671,2025-04-01 09:12,구매확정,린넨 셔츠,색상: 베이지,2,39000,3000 / 2025040112345672,2025-04-01 11:40,구매확정,와이드 팬츠,사이즈: M,1,45000,3000 / 2025040212345673,2025-04-02 20:05,구매확정,면 양말,색상: 흰색,5,3500,0", 140500),
    ("cp949", "일자,거래처,품목명,규격,수량,단가,공급가액,부가세,합계 / 2025/05/07,한빛상사,복사용지,A4,20,22000,440000,44000,484000 / 2025/05/09,대성기획,토너,검정,3,85000,255000,25500,280500 / 2025/05/12,한빛상사,서류철,대,50,1200,60000,6000,66000", 755000),
    ("utf-8", "상품명,수량,가격 / 단팥빵,12개,\"2,000원\" / 소금빵,25개,\"3,200원\" / 우유식빵,7개,\"4,800원\"", 137600),
    ("utf-16", "메뉴명\t판매수량\t판매단가\t매출액 / 후라이드치킨\t21\t19,000\t399,000 / 양념치킨\t17\t20,000\t340,000 / 치즈볼\t9\t5,000\t45,000 / 총계\t47\t\t784,000", 784000),
    ("utf-8", "제품명,판매량,단가(원) / 수분크림,14,28000 / 선크림,22,18000 / 클렌징폼,9,12000 / 마스크팩,60,1500", 986000),
    ("xlsx", "날짜,품명,수량,단가,비고 / 6월 2일,장미 꽃다발,3,35000,예약 / ,안개꽃,2,12000, / ,,,, / 6월 3일,몬스테라,1,48000,단골 손님 / ,다육이,8,4000,", 209000),
    ("utf-8-sig", "상품코드,상품명,수량,판매가,결제수단 / P0001,무선 마우스,4,\"₩25,000\",카드 / P0002,기계식 키보드,2,\"₩89,000\",계좌이체 / P0003,USB 허브,5,\"₩17,500\",카드", 365500),
    ("cp949", "상품별 매출내역 / 조회기간: 2025-02-01 ~ 2025-02-28 / 매장명: 망원점 /  / 대분류,상품명,수량,단가,총매출 / 분식,떡볶이,120,4500,540000 / 분식,순대,64,5000,320000 / 분식,모둠튀김,51,4000,204000", 1064000),
    ("xlsx", "품 목,수 량,단 가,금 액 / 쌀 20kg,5,58000,290000 / 찹쌀 4kg,8,17000,136000 / 서리태 1kg,6,14000,84000 / 합 계,19,,510000", 510000),
    ("utf-8", "주문번호,주문자,상품명,주문수량,판매단가,배송상태,우편번호 / 20250611-001,김하늘,강아지 사료,2,32000,배송완료,04524 / 20250611-002,이도윤,배변패드,3,14900,배송완료,48058 / 20250612-001,박서연,고양이 간식,10,2500,배송완료,34126", 133700),
    ("cp949", "품명,수량,매입단가,판매단가,재고수량 / 볼펜,40,400,1000,160 / 스프링노트,25,1100,2500,75 / 수정테이프,12,900,2000,38", 126500),
    ("utf-8", "상품명,수량,단가 / 종합비타민,7,29000 / 종합선물세트,2,55000 / 오메가3,5,24000 / 유산균,4,33000", 565000),
    ("xlsx", ",거래명세서,,, / ,공급자: 푸른청과,,, / ,,,, / ,품목,수량,단가,금액 / ,사과,10,42000,420000 / ,배,4,51000,204000 / ,감귤,15,23000,345000 / ,계,29,,969000", 969000),
    ("utf-8-sig", "상품명(Product),수량(Qty),단가(Price) / 엽서,45,2000 / 자석,18,6000 / 에코백,7,18000", 324000),
    ("cp949", "영수증번호,판매시간,바코드,상품명,수량,단가,할인액,실매출액 / 0012,09:14,8800000000015,생수 500ml,3,900,0,2700 / 0013,09:20,8800000000022,삼각김밥,2,1400,0,2800 / 0014,09:41,8800000000039,컵라면,4,1600,0,6400", 11900),
    ("utf-8", "품목,수량(kg),kg당 단가,금액 / 삼겹살,2.5,28000,70000 / 목살,1.2,25000,30000 / 한우 등심,0.8,110000,88000", 188000),
    ("utf-16", "상품\t개수\t개당 가격 / 마카롱\t48\t2800 /  / 휘낭시에\t30\t2500 / 에그타르트\t16\t3200 / ", 260600),
    ("xlsx", "No,도서명,출판사,판매수량,단가,판매금액 / 1,작은 정원,나무책방,6,15000,90000 / 2,바다의 기록,푸른숲길,3,18000,54000 / 3,오늘의 요리,한상,4,22000,88000 / 4,걷는 사람들,나무책방,2,16800,33600 / ,총 합계,,15,,265600", 265600),
    ("cp949", "\"주문일\",\"상품명\",\"옵션\",\"구매수량\",\"상품단가\",\"통화\" / \"2025.07.01\",\"텀블러\",\"500ml, 블랙\",\"3\",\"21,000\",\"KRW\" / \"2025.07.01\",\"머그컵\",\"화이트\",\"4\",\"9,500\",\"KRW\" / \"2025.07.02\",\"드립포트\",\"실버\",\"1\",\"46,000\",\"KRW\"", 147000),
    ("utf-8-sig", "지점,담당자,제품,수량,단가,, / 강남점,최민준,러닝화,3,129000,, / 부산점,정유나,등산화,2,159000,, / 대전점,한지호,슬리퍼,11,29000,, / ,,,,,,", 1024000),
    ("cp949", "품목,수량,단가,금액 / 백설기,20,\" 2,500 \",\" 50,000 \" / 인절미,15,\" 4,000 \",\" 60,000 \" / 송편,12,\" 6,000 \",\" 72,000 \" / 합계,,,\" 182,000 \" /  / ※ 부가세 별도", 182000),
    ("utf-8", "판매일,판매채널,상품명,수량,단가(부가세 포함) / 20250801,매장,소이캔들,5,16500 / 20250801,온라인,디퓨저,3,27500 / 20250802,온라인,소이캔들,2,16500 / 20250803,매장,룸스프레이,4,13200", 250800),
    ("xlsx", "순번,메뉴,단가,수량,합계 / 1,짜장면,7000,38,266000 / 2,짬뽕,8500,29,246500 / 3,탕수육(소),18000,11,198000 / 4,군만두,6000,14,84000 / 5,공기밥,1000,20,20000", 814500),
    ("utf-8", "date,product,qty,price / 2025-09-01,유자차,6,5500 / 2025-09-01,대추차,4,6000 / 2025-09-02,쌍화차,3,7000 / 2025-09-02,약과,15,1500", 100500),
    ("cp949", "상품명;수량;단가 / 수건 5장 세트;6;19,900 / 욕실 매트;4;12,900 / 샤워 가운;2;45,000", 261000),
]  # fmt: skip
DOUBTFUL: Files = [
    ("utf-8", "Item,Qty,Price / Kettle,2,30 / Toaster,1,45 / Egg timer,3,6 / Amount payable,1,123", 123),
    ("xlsx", "Product,Quantity,Unit Price / Scarf,4,20 / Gloves,6,15 / Beanie,10,12 / All items,20,14.5", 290),
    ("utf-8", "Item,Qty,Price / Latte,10,4 / Mocha,5,5 / Drinks,15,65 / Bagel,6,3 / Muffin,4,2.5 / Food,10,28", 93),
    ("utf-8-sig", "Description,Qty,Unit Price / Balance brought forward,1,840.00 / Pine shelf,4,22.00 / Bracket,8,3.50 / Wood screws,2,5.00 / Balance carried forward,1,966.00", 126),
    ("utf-8", "Product,Quantity,Price / Tent peg,10,1.50 / Guy rope,4,4.00 / Mallet,1,9.00 / ,15,14.50", 40),
    ("cp1252", "Product;Quantity;Price / Bretzel;20;1,50 / Käsebrötchen;10;2,20 / Apfelstrudel;5;3,80 / Gesamt;1;71,00", 71),
    ("xlsx", "Item,Quantity,Price / Whole store,1,412 / Perfume,4,60 / Lipstick,6,18 / Mascara,4,16", 412),
    ("utf-8", "Date,Item,Qty,Price / Mon,Soup,8,6 / Mon,Salad,5,8 / Mon,Day takings,1,88 / Tue,Soup,6,6 / Tue,Wrap,7,7 / Tue,Day takings,1,85", 173),
    ("utf-8", "Product,Qty,Price / Candle,3,12.00 / Coaster,8,2.50 / Vase,1,34.00 / Totl,12,90.00", 90),
    ("utf-8", "Item,Qty,Price / Burger,1,9 / Fries,1,4 / Cola,1,2 / Family platter,3,15", 60),
    ("xlsx", "Product,Quantity,Price / Protein bar,2,3 / Shaker,1,8 / Gym towel,2,8 / Total Body Workout DVD,1,30", 60),
    ("utf-8", "Product,Quantity,Price / Work gloves,2,10 / Hard hat,2,30 / Overall,4,45", 260),
    ("utf-8-sig", "Item,Qty,Unit Price / Survey tripod,1,150 / Prism,2,125 / Total Station,1,4200 / Marker paint,12,6", 4672),
    ("utf-8", "Product,Qty,Price,Line Total / Drill,2,79.00,158.00 / Drill bits,5,12.00,48.00 / Safety glasses,3,7.00,21.00", None),
    ("xlsx", "Item,Quantity,Unit Price,Amount / Chair,4,55,220 / Stool,2,35,70 / Bench,1,120,120 / Total,,,485", None),
    ("utf-8", "Item,Qty,Price,Disc %,Net / Jeans,2,60.00,25,90.00 / Belt,1,25.00,0,25.00 / Jacket,1,140.00,10,126.00", None),
    ("utf-8", "Order,Product,Quantity,Price,Promo / 301,Pizza,2,14,BOGOF / 302,Calzone,1,12, / 303,Garlic bread,4,5,HALFPRICE", None),
    ("cp1252", "Item,Qty,Price / Duvet,1,£80.00 / Pillow,2,£18.00 / Fitted sheet,2,£22.00 / Less staff discount,1,£16.00", 144),
    ("utf-8", "Product,Quantity,List Price,Price Paid / Headphones,2,99,79 / Speaker,1,149,149 / Charger,4,25,20", 387),
    ("utf-8", "Transaction Type,Item,Qty,Price / Sale,Blender,3,70 / Sale,Juicer,1,110 / Refund,Blender,1,70 / Sale,Whisk,4,6", 274),
    ("utf-8-sig", "Order ID,Product,Quantity,Price,Order State / 7001,Rug,1,180,Delivered / 7002,Cushion,4,22,Canceled by buyer / 7003,Throw,2,48,Delivered / 7004,Doormat,1,19,Delivered", 295),
    ("utf-16", "Check\tItem\tQty\tPrice\tVoid / 41\tRibeye\t2\t32.00\tN / 41\tHouse red\t1\t28.00\tY / 42\tRisotto\t3\t18.00\tN / 42\tTiramisu\t2\t8.00\tN", 134),
    ("xlsx", "Item,Qty,Price,Notes / Oak frame,2,40, / Mirror,1,95,\"arrived broken, gave money back\" / Print,3,25, / Easel,1,60,", 215),
    ("utf-8", "Document,No,Description,Quantity,Unit Price / Invoice,1101,Olive oil,24,9.00 / Invoice,1102,Balsamic,12,6.50 / Credit Note,58,Olive oil,6,9.00", 240),
    ("utf-8", "Product,Qty Sold,Qty Returned,Unit Price / Sandals,12,3,35 / Trainers,8,1,70 / Boots,5,0,110", 1355),
    ("utf-8", "Item,Quantity,Price / Raincoat,3,65 / Umbrella,5,18 / RETURN - Raincoat,1,65 / Wellies,2,40", 300),
    ("utf-8-sig", "Product,Quantity,Price / Router,4,85.00 / Switch,2,40.00 / Router,-1,-85.00 / Patch lead,10,3.00", 365),
    ("xlsx", "Item,Qty,Price / Sales,, / Helmet,3,50 / Pump,4,20 / Bell,6,5 / Returns,, / Helmet,1,50", 210),
    ("utf-8", "Type,Customer,Product,Qty,Price / Invoice,Baker Ltd,Office chair,6,120 / Quote,Nolan Co,Standing desk,10,380 / Invoice,Ray Inc,Footrest,4,30", 840),
    ("utf-8", "id,product,quantity,price,payment_result / 1,Online course,1,199,succeeded / 2,Workbook,2,25,declined / 3,Workbook,2,25,succeeded / 4,Coaching call,1,90,succeeded", 339),
    ("utf-8", "Product,Weight sold (g),Price per 100g / Fudge,350,2.40 / Toffee,500,1.80 / Nougat,250,3.00", 24.9),
    ("xlsx", "Product,Units,Price ($'000) / Tractor,2,48 / Baler,1,22.5 / Trailer,3,7", 139500),
    ("utf-8", "product,quantity,unit_price_cents / Sticker pack,6,450 / Enamel pin,3,900 / Zine,4,1200", 102),
    ("utf-8-sig", "Annual sales / Quantities in thousands / Product,Quantity,Price / Bottle cap,120,0.04 / Label,85,0.02 / Glass jar,30,0.35", 17000),
    ("utf-8", "Item,Qty,Price,Per / M6 bolt,500,12.00,100 / M6 washer,2000,9.00,1000 / Spanner,2,7.50,1", 93),
    ("utf-8", "Product,Quantity,Price each / Doughnut,3 dozen,1.20 / Cookie,2 dozen,0.90 / Pie,4,14.00", 120.8),
    ("cp1252", "Item,Quantity,Price / Map print,2,£30.00 / Map print,1,€35.00 / Atlas,1,$80.00 / Globe,1,£55.00", None),
    ("utf-8", "Order,Item,Qty,Price,Ccy / 88,Font licence,1,49,USD / 89,Font licence,2,65,CAD / 90,Icon set,1,3800,JPY", None),
    ("xlsx", "Marketplace,Product,Quantity,Price (local currency) / United States,Desk mat,5,25 / Japan,Desk mat,3,3600 / Sweden,Desk mat,2,270", None),
    ("utf-8", "Product,Quantity,Price / Birthday cake,1,45 / Wedding cake,1,TBC / Cupcake box,3,18 / Macaron tower,1,120", None),
    ("xlsx", "Item,Qty,Price / Tomato plants,12,3 / Chilli plants,,3.5 / Compost,4,7 / Seed packets,about 20,1.5", None),
    ("utf-8", "Order Line ID,Product,Quantity,Price / 4410-1,Skillet,1,42 / 4411-1,Dutch oven,1,95 / 4411-1,Dutch oven,1,95 / 4412-1,Trivet,2,11", None),
    ("utf-8", "Item,Qty,Price / Wool blanket,2,75.00 / Slippers,1,30.00 / Hot water bottle,2,12.00 / Shipping,1,8.95 / Sales tax,1,16.32", 204),
    ("utf-8-sig", "Item,Qty,Price / Fish and chips,2,12.50 / Mushy peas,2,2.00 / Lemonade,1,3.00 / Cash tendered,1,40.00 / Change,1,8.00", 32),
    ("utf-8", "Date,In/Out,Product,Quantity,Price / 01/05,Bought,Coffee beans,40,9 / 02/05,Sold,Coffee beans,12,16 / 03/05,Sold,Filter papers,7,4 / 04/05,Bought,Filter papers,50,2", 220),
    ("utf-8", "Product,Quantity,Price / Laptop,1,1,299.00 / Sleeve,2,35.00 / Dock,1,189.00", 1558),
    ("xlsx", "Line Type,Product,Qty,Price / Bundle,Starter kit,2,50 / Component,Razor,2,30 / Component,Shaving brush,2,20 / Single,Aftershave,1,24", 124),
    ("utf-16", "Item\tQty\tUnit Price\tComp / Margarita\t6\t11.00\t / Nachos\t2\t9.00\ton the house / Lager\t10\t6.00\t", 126),
    ("utf-8", "Product,Cases,Units per case,Quantity,Price per case / Cola can,3,24,72,14.40 / Still water,5,12,60,6.00 / Orange juice,2,6,12,10.50", 94.2),
    ("xlsx", "Product,Qty,Price,,Product,Qty,Price / Apple pie,4,12,,Iced tea,15,3 / Pecan pie,2,15,,Coffee,22,2.5 / Quiche,3,14,,Cocoa,6,3.5", 241),
    ("utf-8", "Product,Qty Ordered,Qty Shipped,Unit Price / Floor tile,200,150,2.10 / Grout,10,10,8.00 / Tile trim,24,0,4.50", None),
    ("utf-8", "Item;Quantity;Price / Oak door;2;1.250 / Handle;4;12.50 / Hinge;6;3,75", None),
    ("utf-8", "Invoice,Item,Qty,Price / 536801,Cake stand,6,9.95 / 536802,Jam jar set,12,3.75 / C536803,Cake stand,2,9.95 CR", 84.8),
    ("cp949", "상품명,수량,단가 / 김밥,10,3500 / 라면,6,4500 / 돈가스,4,9000 / 받을 금액,1,98000", 98000),
    ("xlsx", "품목,수량,단가 / 티셔츠,5,20000 / 청바지,3,50000 / 모자,2,15000 / 전 품목,10,28000", 280000),
    ("utf-8-sig", "메뉴,수량,단가 / 콩나물국밥,12,8000 / 모주,5,3000 / 오전 마감,1,111000 / 콩나물국밥,20,8000 / 파전,3,14000 / 오후 마감,1,202000", 313000),
    ("cp949", "품명,수량,단가 / 전월이월,1,450000 / 시멘트,20,6500 / 모래,10,4000 / 벽돌,300,250 / 누계,1,695000", 245000),
    ("utf-8", "상품명,수량,단가 / 물냉면,1,9000 / 왕만두,1,7000 / 삼계,2,16000", 48000),
    ("xlsx", "상품명,수량,단가 / 수첩,2,5000 / 만년필,1,25000 / 전자 합계 계산기,1,35000", 70000),
    ("utf-8", "상품명,수량,단가 / 샴푸,1,12000 / 린스,1,10000 / 바디워시,1,8000 / 명절 선물세트,3,30000", 120000),
    ("cp949", "품목,수량,단가,금액 / 고등어,10,5000,50000 / 갈치,4,15000,54000 / 오징어,6,4000,24000", None),
    ("utf-8-sig", "상품명,수량,판매가,쿠폰할인,결제금액 / 원피스,1,69000,10000,59000 / 블라우스,2,38000,5000,71000 / 스카프,1,19000,0,19000", None),
    ("cp949", "구분,상품명,수량,단가 / 판매,전기포트,4,35000 / 판매,선풍기,3,59000 / 반품,선풍기,1,59000", 258000),
    ("xlsx", "주문번호,상품명,수량,단가,클레임상태 / A101,요가복,2,42000, / A102,레깅스,3,29000,취소완료 / A103,헤어밴드,4,6000, / A104,짐볼,1,18000,", 126000),
    ("utf-16", "상품명\t수량\t단가\t취소여부 / 돼지갈비\t4\t17000\tN / 소주\t3\t5000\tN / 냉면\t2\t8000\tY", 83000),
    ("utf-8", "품목,수량,단가,비고 / 딸기 케이크,2,38000, / 초코 케이크,1,35000,손님 변심으로 돈 돌려드림 / 롤케이크,3,18000,", 130000),
    ("xlsx", "상반기 매출,, / (단위: 천원),, / 품목,수량,단가 / 냉장고,3,1850 / 세탁기,5,920 / 청소기,8,410", 13430000),
    ("cp949", "제품명,수량,단가(만원) / 침대,2,120 / 식탁,1,85 / 책장,4,18", 3970000),
    ("utf-8", "품목,수량(g),단가(100g당) / 멸치볶음,300,4000 / 진미채,250,5000 / 깻잎무침,400,2500", 34500),
    ("utf-8-sig", "상품명,수량,단가,화폐 / 포토북,2,32000,원 / 포토북,1,28,달러 / 응원봉,1,5200,엔", None),
    ("cp949", "상품명,판매수량,반품수량,단가 / 우산,20,2,12000 / 우비,15,0,6000 / 장화,6,1,25000", 431000),
    ("xlsx", "품목,수량,단가 / 광어회,2,45000 / 대게,1,시가 / 매운탕,2,10000", None),
    ("utf-8", "상품명,수량,단가,행사 / 캔커피,6,1500,2+1 / 초코바,4,1200,1+1 / 생수,3,900,", None),
    ("cp949", "품명,수량,단가 / 원목 도마,3,28000 / 수저 세트,5,9000 / 냄비,1,54000 / 에누리,1,3000", 180000),
    ("xlsx", "일자,구분,품목,수량,단가 / 4/1,매입,양파,30,12000 / 4/2,매출,양파,18,17000 / 4/2,매출,감자,10,25000 / 4/3,매입,감자,20,19000", 556000),
    ("utf-8-sig", "상품명,수량,단가 / 한라봉,3,42000 / 천혜향,2,48000 / 감귤칩,5,4000 / 택배비,3,4000", 242000),
    ("cp949", "품목,수량,단가 / 형광등,30,3500 / 멀티탭,12,9000 / 멀티탭,△2,9000 / 건전지,40,1000", 235000),
    ("utf-8", "상품명,수량,입수,낱개 단가 / 두유,3박스,24,800 / 컵밥,2박스,12,2500 / 참기름,4개,1,9000", 153600),
    ("utf-16", "상품명\t수량\t상품가격\t옵션가격 / 휴대폰 케이스\t2\t15000\t3000 / 그립톡\t3\t8000\t0 / 파우치\t1\t22000\t5000", 87000),
    ("xlsx", "품목,수량,단가,금액 / 배추김치,6,25000,150000 / 깍두기,4,15000,60000 / 열무김치,3,18000,54000 / 합계,16,,318000", None),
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
