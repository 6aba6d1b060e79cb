"""What `read_sales` makes of files that were written without sight of it. Do not tune on them.

    python benchmarks/sales_accuracy.py

The files and their right totals are model-written. " / " is a line break. Everyday sheets and
exports should read with no question. A home-made sheet has its trade's own headings. A doubtful
file may give its right total or a question, and never another sum.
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
EVERYDAY: Files = [
    ("utf-8", "Date,Product,Quantity,Price,Weather / 2025-03-01,Sourdough loaf,3,4.50,Rain / 2025-03-01,Almond croissant,2,3.25,Rain / 2025-03-02,Cheese scone,6,1.80,Sunny / 2025-03-02,Lemon tart,1,12.00,Sunny", 42.8),
    ("utf-8-sig", "Receipt,Item,Qty,Unit Price,Total,Paid by / 1041,Soy candle,2,$14.00,$28.00,Card / 1042,Reed diffuser,1,$28.50,$28.50,Cash / 1043,Wax melts,4,$6.25,$25.00,Card / Total,,7,,$81.50,", 81.5),
    ("xlsx", "Fernhill Garden Shop / Sales for week 14 /  / Product,Quantity,Price,Amount,Aisle / Basil plant,5,3.20,16.00,A2 / Terracotta pot,2,8.75,17.50,C1 / Compost 40L,3,11.00,33.00,Yard / Pruning shears,1,19.99,19.99,B4", 86.49),
    ("cp1252", "Day;Item;Quantity;Price;Table;Server / Mon;Café crème;4;2,80 €;3;Zoé / Mon;Crêpe au sucre;2;5,40 €;7;André / Tue;Thé vert;3;3,10 €;1;Zoé", 31.3),
    ("utf-16", "Product Name\tQuantity\tUnit Price\tStock Left\tReorder Level / Gel pen\t10\t1.15\t84\t20 / A5 notebook\t3\t4.60\t31\t10 / Desk stapler\t2\t9.95\t6\t3 / Fountain pen\t1\t24.00\t2\t2", 69.2),
    ("utf-8", "Customer,Phone,Item,Qty,Price,Notes / \"Okafor, Nia\",555-0141,Linen apron,2,22.00,gift wrapped / \"Lind, Per\",555-0177,Oak chopping board,1,45.00,\"collects Friday, after 3\" / \"Bax, Tom\",555-0102,Tea towel set,3,12.50,", 126.5),
    ("xlsx", "SKU,Product,Quantity,Cost,Price,Supplier / H-01,Wildflower honey,6,4.10,7.50,Brook Apiary / H-07,Honeycomb,2,7.80,13.00,Brook Apiary / J-03,Plum jam,4,2.40,5.25,Marsh Kitchen / G-11,Breakfast hamper,1,10.50,18.00,In house", 110),
    ("cp1252", "Date,Item,Qty,Price,Line Total / 03/02/2025,Paperback novel,2,£8.99,£17.98 / 03/02/2025,Road atlas,1,£12.99,£12.99 /  / 04/02/2025,Picture book,3,£6.50,£19.50 / 04/02/2025,Leather bookmark,2,£4.00,£8.00 /  / ,TOTAL,,,£58.47", 58.47),
    ("utf-8", "Qty,Item,Price,Colour,Width (cm),Salesperson / 2,Three-seat sofa,\"1,249.00\",Moss,218,Ida / 1,Dining table,899.50,Walnut,180,Raj / 4,Dining chair,135.00,Walnut,46,Raj", 3937.5),
    ("utf-8-sig", "No.,Product,Size,Price,Quantity,Venue / 1,Tour T-shirt,M,15,3,The Lantern / 2,Tour T-shirt,L,15,2,The Lantern / 3,Hoodie,XL,32,1,Corn Hall / 4,Enamel badge,,3,5,Corn Hall", 122),
    ("utf-8", "time,product,quantity,price,till,loyalty_points / 09:02,Total Care toothpaste,2,6.40,1,12 / 09:15,Dental floss,1,4.90,1,4 / 09:41,Plasters,3,3.75,2,11 / 10:07,Hand cream,2,7.20,2,14 / 10:30,Sun lotion,1,11.00,1,11", 54.35),
    ("xlsx", "Invoice No,Item Name,Qty Sold,Price Each,Subtotal,Bin / 7701,M8 bolt,12,0.35,4.20,14 / 7701,Wood glue,2,5.80,11.60,22 / 7702,Claw hammer,1,16.40,16.40,3 / 7703,Sandpaper sheet,8,0.90,7.20,41 / Grand Total,,,,39.40,", 39.4),
    ("utf-8", "Product,Quantity (kg),Price per kg,Total,Grower / Tomatoes,1.5,3.20,4.80,Hale Farm / Cherries,0.75,8.00,6.00,Top Orchard / New potatoes,2.2,2.50,5.50,Hale Farm", 16.3),
    ("utf-8-sig", "ORDER DATE,PRODUCT,QUANTITY,UNIT PRICE,STATUS,CITY,ZIP / 5 May 2025,Dog lead,2,18.00,Delivered,Dayton,45402 / 6 May 2025,Catnip mouse,4,9.50,Shipped,Akron,44308 / 8 May 2025,Pet bed,1,42.00,Delivered,Toledo,43604", 116),
    ("cp1252", "Product;Quantity;Unit price (€);Vintage;ABV %;Region / Rosé de pays;6;11,90;2023;12,5;Provence / Crémant brut;3;24,50;2021;12;Alsace / Côtes rouge;12;8,40;2022;13,5;Rhône", 245.7),
    ("xlsx", "Maple Street School Fair,,,,, / Prepared by: Joan,,,,, / ,,,,, / Stall,Volunteer,Item,Quantity,Price,Takings / 1,Ken,Tote bag,2,7,14 / 1,Ken,Fridge magnet,3,4.5,13.5 / 2,Ada,Patchwork cushion,1,25,25 / 2,Ada,Bird box,2,12,24 / ,,Total,8,,76.5", 76.5),
    ("utf-8", "Date,Item,Quantity,Price,Warranty (months),Serial No,Returning customer / 6/2/25,Wireless mouse,1,$29,12,88410023,Yes / 6/2/25,USB-C cable,2,$14.50,6,,No / 6/3/25,Screen protector,3,$8,0,,Yes / 6/4/25,Keyboard,1,$55,24,88410977,No", 137),
    ("utf-16", "Category\tItem\tQty\tPrice\tSales\tAllergens / Cones\tVanilla cone\t4\t3.50\t14.00\tmilk, wheat / Tubs\tPistachio tub\t2\t4.25\t8.50\tmilk, nuts / Lollies\tOrange lolly\t6\t2.00\t12.00\tnone", 34.5),
    ("utf-8", "Product | Quantity | Price | Batch | Best before / Oat soap | 3 | 6.00 | 2411 | 2026-11 / Shampoo bar | 2 | 9.00 | 2502 | 2027-02 / Lip balm | 4 | 5.50 | 2503 | 2026-09", 58),
    ("xlsx", ",Date,Product,Units Sold,Unit Price,Channel,Rating / ,2025-07-07,Yoga mat,2,34,Shop,5 / ,2025-07-08,Kettlebell 16kg,1,68,Web,4 / ,2025-07-08,Resistance band,3,7.5,Web, / ,2025-07-09,Foam roller,2,21,Shop,5", 200.5),
    ("utf-8", "Order ID,Date,Customer,Email,Category,Product,Quantity,Unit Price,Total Price,Payment Method,Staff,Comments / A501,2025-08-11,Mia Roth,mia@example.com,Tops,Denim shirt,2,42.00,84.00,Visa,Leo, / A502,2025-08-11,Sam Aziz,sam@example.com,Accessories,Wool socks,3,16.00,48.00,Cash,Leo,birthday present / A503,2025-08-12,Eve Park,eve@example.com,Coats,Rain jacket,1,89.00,89.00,PayPal,Una,", 221),
    ("utf-8-sig", "Item,Qty,Price (₹),Mode,Bill No / Masala tea 250g,5,₹120,UPI,311 / Basmati rice 5kg,2,₹450,Cash,312 / Bath soap,10,₹35,UPI,313", 1850),
    ("cp1252", "Joe’s Kiosk – Saturday / Ticket,Item,Quantity,Price,Eat in? / 51,Flat white,2,3.40,Y / 52,Flat white,2,3.40,N / 53,Mocha,1,4.10,N / 54,Flapjack,3,2.60,Y", 25.5),
    ("xlsx", "Product,Quantity,Unit,Price,Value,Account / Layer pellets,3,bag,18.00,54.00,Dunn / Straw,2,bale,6.50,13.00,Weir / Dog chew,10,each,1.20,12.00,Walk-in / Sum,,,,79.00,", 79),
    ("utf-8", "\"Sale Date\",\"Item Description\",\"Quantity Sold\",\"Selling Price\",\"Age Range\",\"Pieces\" / \"Sep 3, 2025\",\"Castle brick set\",\"1\",\"39.95\",\"7+\",\"612\" / \"Sep 3, 2025\",\"Harbour jigsaw\",\"2\",\"12.95\",\"10+\",\"500\" / \"Sep 4, 2025\",\"Marble bag\",\"4\",\"5.50\",\"5+\",\"40\"", 87.85),
    ("utf-8", "Week,Item,Qty,Price,Amount,Running total / 32,Inner tube,2,9.00,18.00,18.00 / 32,D-lock,1,31.00,31.00,49.00 / 33,Bell,2,5.50,11.00,60.00 / 33,Rear light,1,14.00,14.00,74.00", 74),
    ("xlsx", "Maker,Product,Quantity,Price,Currency,Glaze,Kiln no. / Wren,Stoneware mug,3,26,CAD,Celadon,2 / Wren,Serving bowl,2,48,CAD,Tenmoku,2 / Abe,Floor vase,1,110,CAD,Ash,1", 284),
    ("utf-8", "Sold on,Product,Qty,Price,Shelf life (days),Heard of us via / 2 Dec,Truffle box,2,21.00,14,Friend / 2 Dec,Fudge slab,3,7.50,30,Leaflet / 3 Dec,Chocolate reindeer,1,16.00,180,Passing by", 80.5),
    ("cp949", "날짜,상품명,수량,단가,날씨 / 2025-04-01,아메리카노,3,4500,맑음 / 2025-04-01,카페라떼,2,5000,맑음 / 2025-04-02,소금빵,4,3200,비", 36300),
    ("utf-8-sig", "번호,품목,수량,단가,금액,결제수단 / 1,배추김치,2,\"12,000\",\"24,000\",카드 / 2,콩나물무침,5,\"3,500\",\"17,500\",현금 / 3,소갈비찜,1,\"28,000\",\"28,000\",계좌이체 / 합계,,8,,\"69,500\",", 69500),
    ("xlsx", "새싹문구 5월 판매 내역 / (단위: 원) /  / 품명,수량,가격,합계,진열대 / 연필,10,800,8000,가-1 / 스프링 노트,3,2500,7500,나-2 / 필통,2,6000,12000,나-4 / 수채 물감,1,15000,15000,다-1", 42500),
    ("utf-8", "판매일,고객명,제품명,수량,가격,피부타입,적립포인트 / 6월 2일,김하늘,수분 크림,2,\"18,000원\",건성,360 / 6월 2일,오지민,토탈 케어 세럼,1,\"32,000원\",복합성,320 / 6월 3일,문서준,클렌징 폼,3,\"9,000원\",지성,270", 95000),
    ("utf-16", "상품\t수량\t단가\t원산지\t남은 재고 / 방울토마토\t4\t7000\t부여\t16 / 참외\t2\t15000\t성주\t9 / 애호박\t6\t2500\t진주\t22", 73000),
    ("cp949", "일자,상품명,판매수량,판매가격,색상,사이즈,담당자 / 2025.09.01,린넨 셔츠,2,29000,베이지,95,수진 / 2025.09.01,청바지,1,49000,진청,30,수진 /  / 2025.09.02,양말,5,3000,흰색,FREE,태호 / 2025.09.02,모자,2,17000,검정,58,태호", 156000),
    ("xlsx", "분류,제품,가격,개수,총액,비고 / 사료,고양이 건사료,13000,3,39000,단골 / 간식,닭가슴살 육포,8500,2,17000, / 용품,스크래처,22000,1,22000,매장 수령 / ,총계,,,78000,", 78000),
    ("utf-8", "품목,수량,단가 / 고무장갑,2개,\"₩3,000\" / 수세미,4개,\"₩1,500\" / 주방 세제,1개,\"₩9,900\"", 21900),
    ("utf-8-sig", "상품코드,상품명,수량,원가,판매가,유통기한 / T01,보리차,6,2100,4000,2026-05-30 / T02,국화차,2,6200,11000,2026-03-15 / T03,유자청,3,4000,7500,2025-12-31", 68500),
    ("cp949", "시간,메뉴,수량,가격,금액,테이블,인원 / 11:40,김치찌개,2,8000,16000,3,2 / 12:05,제육덮밥,3,9000,27000,5,3 / 12:30,해물파전,1,15000,15000,2,4 / 12:30,사이다,4,2000,8000,2,4", 66000),
    ("xlsx", "거래처,품목명,수량(개),단가(원),금액(원),규격,연락처 / 한빛설비,PVC 엘보,20,1200,24000,25A,010-0000-1101 / 대성인테리어,실리콘,5,6800,34000,300ml,010-0000-1102 / 한빛설비,수전,2,34000,68000,15A,010-0000-1101 /  / 합 계,,27,,126000,,", 126000),
    ("utf-8", "주문번호;상품 이름;수량;개당 가격;선물포장 / 301;소이 캔들;2;16000;O / 302;석고 방향제;1;12000;X / 303;티라이트;3;5000;X / 304;심지 가위;2;7000;X / 305;디퓨저;1;25000;O / 306;성냥;4;1000;X / 307;룸 스프레이;1;9000;O", 111000),
]  # fmt: skip
EXPORTS: Files = [
    ("utf-8", "Name,Financial Status,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Currency,Fulfillment Status / #2101,paid,2025-02-03 10:14:22 -0500,2,Canvas tote - Navy,24.00,TOTE-NV,USD,fulfilled / #2102,paid,2025-02-03 13:40:09 -0500,1,Waxed backpack,58.00,PACK-01,USD,fulfilled / #2103,paid,2025-02-04 08:01:51 -0500,3,Key fob,9.50,FOB-02,USD,unfulfilled", 134.5),
    ("utf-8", "Sale Date,Item Name,Buyer,Quantity,Price,Discount Amount,Item Total,Currency,Transaction ID,Listing ID / 03/11/25,Fern linocut print,Ana Voss,2,17.50,0.00,35.00,USD,4100228811,170033421 / 03/12/25,Custom house portrait,Ben Ito,1,44.00,0.00,44.00,USD,4100228954,170033502 / 03/14/25,Moth sticker,Cy Dunn,4,3.75,0.00,15.00,USD,4100229310,170033688", 94),
    ("utf-8-sig", "Order Number,Order Status,Order Date,SKU,Item Name,Quantity,Item Cost,Payment Method Title / 881,Completed,2025-04-02 09:11,CF-ETH,Ethiopia beans 250g,2,13,Credit card / 882,Completed,2025-04-02 16:45,FL-100,Paper filters,3,8.5,PayPal / 883,Completed,2025-04-03 12:20,GR-HND,Hand grinder,1,36,Credit card", 87.5),
    ("utf-8", "Sales Record Number,Order Number,Item Number,Item Title,Quantity,Sold For,Sale Date,Buyer Username / 412,11-20931-55102,305511820041,Vintage 35mm camera,1,$64.99,May-06-25,lensfan_x / 413,11-20931-55877,305511820377,Camera strap,2,$11.50,May-07-25,oldglass9 / 414,11-20932-00418,305511820902,Lens cap 52mm,3,$4.25,May-09-25,pixelpia", 100.74),
    ("utf-8-sig", "ContactName,InvoiceNumber,InvoiceDate,DueDate,Description,Quantity,UnitAmount,LineAmount,AccountCode,TaxType,Status / Harbour Dental,INV-0231,02/06/2025,16/06/2025,Website updates,8.0000,65.0000,520.0000,200,No VAT,Paid / Pike Joinery,INV-0232,04/06/2025,18/06/2025,Annual hosting,2.0000,120.0000,240.0000,200,No VAT,Paid / Lark Cafe,INV-0233,09/06/2025,23/06/2025,Menu design,1.0000,240.0000,240.0000,200,No VAT,Paid", 1000),
    ("xlsx", "Greenway Yard Care / Sales by Customer Detail / July 2025 /  / Date,Transaction Type,Num,Customer,Product/Service,Qty,Sales Price,Amount,Balance / 07/02/2025,Invoice,1088,R. Olsen,Lawn mowing,4,45.00,180.00,180.00 / 07/09/2025,Sales Receipt,1089,T. Mbeki,Mulch bag,10,6.50,65.00,245.00 / 07/16/2025,Invoice,1090,J. Chu,Hedge trim,2,85.00,170.00,415.00 / TOTAL,,,,,,,$415.00,", 415),
    ("utf-8", "Date,Time,Receipt number,Name,Quantity,Price (GBP),Final price (GBP),Variant,Staff / 2025-05-17,09:12,3301,Latte,2,3.80,7.60,Oat,Bea / 2025-05-17,09:20,3302,Bacon roll,1,6.50,6.50,,Bea / 2025-05-17,09:34,3303,Brownie,3,2.90,8.70,,Ollie", 22.8),
    ("utf-8", "order-id\tpurchase-date\tproduct-name\tquantity-purchased\tunit-price\tcurrency\tship-state / 111-0000001-4410001\t2025-01-08T14:03:11Z\tBamboo drawer divider\t2\t19.00\tUSD\tOR / 111-0000002-4410002\t2025-01-08T19:47:02Z\tSpice rack\t1\t27.00\tUSD\tTX / 111-0000003-4410003\t2025-01-09T07:22:45Z\tJar labels\t2\t7.50\tUSD\tME", 80),
    ("cp1252", "InvoiceNo,InvoiceDate,StockCode,Description,Quantity,UnitPrice,CustomerID,Country / 610044,12/03/2025 08:26,22811,GLASS CAKE STAND,2,18.95,17001,United Kingdom / 610044,12/03/2025 08:26,21090,PAPER BUNTING,5,2.35,17001,United Kingdom / 610045,12/03/2025 09:02,23407,CAFÉ WALL CLOCK,1,49.00,12644,France", 98.65),
    ("xlsx", "Order Reference,Customer,Order Lines/Product,Order Lines/Quantity,Order Lines/Unit Price,Order Lines/Subtotal,Salesperson / S00071,Alder Studio,[LMP-2] Desk lamp,3,79.00,237.00,Marc / S00072,Birch Legal,[CHR-5] Office chair,2,145.00,290.00,Marc / S00073,Cedar Clinic,[TRY-1] Letter tray,6,12.50,75.00,Ines", 602),
    ("utf-8", "Invoice Date,Invoice Number,Invoice Status,Item Name,Quantity,Item Price,Item Total,Usage unit,Currency Code / 2025-08-01,INV-000311,Closed,Laptop tune-up,3.00,40.000,120.000,pcs,AUD / 2025-08-04,INV-000312,Closed,Data recovery,1.00,150.000,150.000,pcs,AUD / 2025-08-06,INV-000313,Closed,Flash drive,2.00,22.000,44.000,pcs,AUD", 314),
    ("utf-8", "Client Name,Invoice #,Date Issued,Item Name,Quantity,Rate,Discount Percentage,Line Total,Currency / Juno Press,0000057,2025-03-03,Copy editing,5,55.00,0,275.00,USD / Kite Books,0000058,2025-03-10,Proofreading,2,30.00,0,60.00,USD / Juno Press,0000059,2025-03-21,Index,1,175.00,0,175.00,USD", 510),
    ("utf-8-sig", "Order ID,Paid at,Lineitem name,Lineitem variant,Lineitem quantity,Lineitem price,Channel Type,Billing City / 00412,2025-09-14 11:02,Beeswax wrap set,Floral,2,21.00,web,Bend / 00413,2025-09-14 15:31,Lunch tin,Large,1,34.00,web,Boise / 00414,2025-09-15 10:10,Dish brush,,3,6.00,pos,Bend", 94),
    ("utf-8", "Order number,Date created,Item,Variant,Qty,Price,Quantity refunded,Payment status,Delivery method / 10021,\"Oct 2, 2025\",Silver hoops,20mm,2,32.00,0,Paid,Pickup / 10022,\"Oct 3, 2025\",Bead bracelet,Blue,1,15.00,0,Paid,Pickup / 10023,\"Oct 5, 2025\",Polishing cloth,,4,8.00,0,Paid,Pickup", 111),
    ("utf-16", "PLU\tDescription\tDept\tQty Sold\tUnit Retail\tExt Retail / 4011\tCOLA CAN 330ML\t02\t24\t1.10\t26.40 / 4388\tMILK 2L\t05\t6\t2.45\t14.70 / 5120\tCRISPS SALTED\t03\t10\t0.85\t8.50 / \tREPORT TOTAL\t\t40\t\t49.60", 49.6),
    ("utf-8", "increment_id,created_at,sku,name,qty_ordered,price,row_total,product_type,store_id / 000000781,2025-06-18 07:55:01,TR-POLE,Trekking pole,2.0000,46.0000,92.0000,simple,1 / 000000782,2025-06-18 12:13:44,GAS-230,Gas canister,3.0000,12.0000,36.0000,simple,1 / 000000783,2025-06-19 18:30:27,SLP-3S,Sleeping bag,1.0000,95.0000,95.0000,simple,1", 223),
    ("cp1252", "id_order;product_reference;product_name;product_quantity;product_price;payment;date_add / 611;SAV-12;Savon à la lavande;3;14.900000;Card;2025-02-11 / 612;BOU-03;Bougie d’été;2;6.500000;Bank wire;2025-02-12 / 613;COF-01;Coffret découverte;1;39.000000;Card;2025-02-12", 96.7),
    ("xlsx", "Posting Date,Document No.,No.,Description,Quantity,Unit Price Excl. VAT,Line Amount Excl. VAT,Unit of Measure Code,Location Code / 2025-04-07,PSI-10310,1100,Floor cleaner,12,7.25,87.00,PCS,MAIN / 2025-04-07,PSI-10310,1240,Mop and handle,4,19.60,78.40,PCS,MAIN / 2025-04-08,PSI-10311,1905,Janitor bucket,2,54.00,108.00,PCS,MAIN", 273.4),
    ("utf-8", "Location,Order #,Sent Date,Menu Item,Qty,Menu Item Price,Net Price,Void?,Dining Option,Server / Main St,41,8/8/25 6:02 PM,Smash Burger,2,14.00,28.00,false,Dine In,Kayla / Main St,41,8/8/25 6:02 PM,Draft Lager,3,7.00,21.00,false,Dine In,Kayla / Main St,42,8/8/25 6:15 PM,Cobb Salad,1,11.50,11.50,false,Take Out,Dev", 60.5),
    ("utf-8-sig", "Sale ID,Completed,Register,Description,Qty,Retail,Subtotal,Employee,System ID / 9012,2025-05-02,Register 1,Bar tape,2,$27.50,$55.00,Hank,210000000431 / 9013,2025-05-02,Register 1,Road helmet,1,$64.00,$64.00,Hank,210000000118 / 9014,2025-05-03,Register 2,Energy gel,5,$3.20,$16.00,Jo,210000000977", 135),
    ("cp1252", "Inv No,Date,A/C Ref,Details,Quantity,Unit Price £,Net Amount,Tax Amount,Nominal Code / 2201,06/01/2025,BELL01,Fence rail,10,4.20,42.00,8.40,4000 / 2202,07/01/2025,CROW02,Gate post,3,17.00,51.00,10.20,4000 / 2203,09/01/2025,BELL01,Lap panel,2,28.50,57.00,11.40,4000", 150),
    ("xlsx", "Sales Register / 1-Apr-25 to 30-Apr-25 / Date,Vch Type,Vch No.,Particulars,Billed Qty,Rate,Value,HSN / 2-Apr-25,Sales,14,LED bulb 9W,20,85.00,1700.00,8539 / 5-Apr-25,Sales,15,Extension board,5,240.00,1200.00,8536 / 9-Apr-25,Sales,16,Modular switch,12,60.00,720.00,8536 / ,,,Grand Total,37,,3620.00,", 3620),
    ("utf-8", "Order ID,Order Status,Product Name,Quantity,SKU Unit Original Price,Variation,Created Time,Fulfillment Type / 577000000000000101,Completed,Claw hair clip,2,USD 8.90,Amber,09/01/2025 10:11:05,Seller / 577000000000000102,Completed,Satin bonnet,1,USD 15.50,Rose,09/01/2025 12:48:39,Seller / 577000000000000103,Completed,Scrunchie,3,USD 4.20,Black,09/02/2025 08:30:14,Seller", 45.9),
    ("utf-8", "Order #,Card Name,Condition,Qty,Price Each,Set Name,Rarity,Collector Number / 7A1-004,Marsh Sentinel,Near Mint,4,0.45,Ember Tides,C,112 / 7A1-005,Gilded Heron,Lightly Played,2,3.10,Ember Tides,R,37 / 7A1-006,Return of the Tide,Near Mint,1,12.75,First Dawn,M,8", 20.75),
    ("utf-8", "transaction_id,timestamp,item_name,units,unit_price_usd,line_total_usd,tender_type,terminal_id / tx_81a,2025-10-04T12:01:00,Fish taco plate,2,9.0,18.0,card,T1 / tx_81b,2025-10-04T12:04:00,Horchata,3,4.5,13.5,cash,T1 / tx_81c,2025-10-04T12:09:00,Family nachos,1,20.0,20.0,card,T2", 51.5),
    ("xlsx", "Co./Last Name,Invoice No.,Item Number,Description,Quantity,Selling Price,Total,Tax Code,Journal Memo / Reef Motel,00004410,CL-20,Pool chlorine,6,$16.50,$99.00,GST,Sale; Reef Motel / Nguyen,00004411,SK-02,Leaf skimmer,2,$41.00,$82.00,GST,Sale; Nguyen / Reef Motel,00004412,TS-01,Test strip pack,10,$3.30,$33.00,GST,Sale; Reef Motel", 214),
    ("utf-8", "Order #,Order Date,Ticket Type,Ticket Quantity,Ticket Price,Order Type,Attendee Status / 9100411,2025-11-01,General Admission,2,18.00,Completed,Attending / 9100412,2025-11-01,Student,4,12.00,Completed,Checked In / 9100413,2025-11-02,Front Row,1,45.00,Completed,Attending", 129),
    ("xlsx", "상품주문번호,주문일시,주문상태,상품명,옵션정보,수량,상품가격,상품별 총 주문금액,구매자명 / 2025030100011,2025-03-01 10:22,구매확정,규조토 발매트,색상: 그레이,2,15900,31800,이도윤 / 2025030100012,2025-03-01 14:05,구매확정,원목 수납함,크기: 대,1,32000,32000,박서아 / 2025030200013,2025-03-02 09:41,배송완료,면 행주,색상: 흰색,3,6900,20700,정우진", 84500),
    ("utf-8-sig", "묶음배송번호,주문일,등록상품명,등록옵션명,구매수(수량),옵션판매가(판매단가),결제액,배송비구분,구매자 / 640001101,2025-04-11,구운 아몬드,500g,2,12800,25600,무료,한** / 640001102,2025-04-11,건망고,100g,4,5400,21600,무료,최** / 640001103,2025-04-12,하루 견과,30봉,1,23900,23900,무료,윤**", 71100),
    ("cp949", "쇼핑몰,주문번호,품목별 주문번호,주문상품명,수량,판매가,결제수단,수령인 / 한국어 쇼핑몰,20250507-0000011,20250507-0000011-01,플리츠 스커트,1,39000.00,신용카드,강나래 / 한국어 쇼핑몰,20250507-0000023,20250507-0000023-01,골지 니트,2,22000.00,무통장입금,신유나 / 한국어 쇼핑몰,20250508-0000007,20250508-0000007-01,헤어밴드,3,8000.00,신용카드,조은별", 107000),
    ("xlsx", "회사명: 누리포장 / 판매현황 / 일자-No.,거래처명,품목명[규격],수량,단가,공급가액,부가세,합계 / 2025/06/02 -1,달빛제과,케이크 상자[1호],50,420,21000,2100,23100 / 2025/06/03 -1,숲속꽃집,리본[25mm],20,1500,30000,3000,33000 / 2025/06/05 -2,달빛제과,유산지[100매],10,3300,33000,3300,36300 / 총합계,,,80,,84000,8400,92400", 84000),
    ("cp949", "영업일자,포스번호,영수증번호,상품명,판매수량,판매단가,총매출액,할인액,실매출액,구분 / 20250712,01,0001,자몽에이드,2,4800,9600,0,9600,매출 / 20250712,01,0002,딸기스무디,3,5500,16500,0,16500,매출 / 20250712,02,0003,치즈케이크,1,6500,6500,0,6500,매출", 32600),
    ("xlsx", "작성일자,승인번호,품목명,품목수량,품목단가,품목공급가액,품목세액,공급받는자 상호 / 2025-08-04,20250804-41000001,종이컵 줄,30,2200,66000,6600,바른학원 / 2025-08-11,20250811-41000002,핸드타월,10,9000,90000,9000,온유의원 / 2025-08-18,20250818-41000003,커피믹스,5,14000,70000,7000,바른학원", 226000),
    ("utf-8", "주문일시,주문채널,메뉴명,주문수량,메뉴단가,주문상태,수령방법 / 2025-09-05 18:11,앱,후라이드치킨,2,\"19,000\",완료,포장 / 2025-09-05 18:47,전화,간장치킨,1,\"21,000\",완료,포장 / 2025-09-05 19:20,앱,콜라 1.25L,3,\"2,500\",완료,포장", 66500),
    ("cp949", "판매아이디,주문번호,상품번호,상품명,수량,판매단가,판매금액,서비스이용료,구매자ID / goodcar,3900110021,D81200011,차량용 방향제,2,\"8,900\",\"17,800\",\"2,310\",ab*** / goodcar,3900110355,D81200047,세차 타월,3,\"4,500\",\"13,500\",\"1,750\",mk*** / goodcar,3900110790,D81200102,휴대폰 거치대,1,\"27,000\",\"27,000\",\"3,510\",zz***", 58300),
    ("utf-16", "바코드\t대분류\t상품명\t판매수량\t매가\t매출금액\t현재고 / 8800000000011\t음료\t캔커피\t12\t1,700\t20,400\t36 / 8800000000028\t식품\t삼각김밥\t5\t1,200\t6,000\t3 / 8800000000035\t식품\t불고기 도시락\t2\t4,800\t9,600\t1 / 합계\t\t\t19\t\t36,000\t", 36000),
    ("xlsx", "주문기준일자,결제상태,주문번호,상품명,수량,상품가격,카테고리,과세여부,상품할인 금액 / 2025-10-10,완료,12,페퍼로니 피자,2,26000,피자,과세,0 / 2025-10-10,완료,13,패밀리 세트,1,41000,세트,과세,0 / 2025-10-11,완료,4,오븐 파스타,2,13500,사이드,과세,0", 120000),
    ("utf-8-sig", "주문번호,작품명,옵션,수량,작품 금액(개당),주문자,진행상태 / P25110301,뜨개 키링,토끼,3,7000,배소윤,배송완료 / P25110302,자수 파우치,남색,2,18000,임재현,배송완료 / P25110407,가죽 카드지갑,각인 없음,1,45000,노하린,배송완료", 102000),
    ("cp949", "전표일자,전표번호,품번,품명,출고수량,출고단가,공급가,창고,담당사원 / 2025-01-13,SA0113-01,OL-18,식용유 3.6L,8,12500,100000,본사,권민수 / 2025-01-13,SA0113-02,FL-03,밀가루 2.5kg,15,3400,51000,본사,권민수 / 2025-01-14,SA0114-01,SG-15,설탕 15kg,4,21000,84000,제2창고,황보라", 235000),
    ("utf-8", "수집일,쇼핑몰명,상품명(수집),EA,판매가(개당),송장번호,택배사 / 20251201,자사몰,수면 잠옷 바지,2,14000,600000000011,새길택배 / 20251201,오픈마켓,털 실내화,3,9900,600000000022,새길택배 / 20251202,자사몰,극세사 담요,1,36000,600000000033,새길택배", 93700),
]  # fmt: skip
HOME_MADE: Files = [
    ("xlsx", "Occasion,Flower,Stems,Per stem,Comes to / Anniversary,Red rose,12,2.50,30.00 / Shop window,Tulip,20,1.80,36.00 / New baby,Peony,5,4.00,20.00", 86),
    ("utf-8", "Pupil,Lesson,Lessons taken,Fee per lesson,Grade / Iris,Piano,4,£35,5 / Noah,Music theory,2,£40,6 / Zara,Recorder,3,£28,1", 304),
    ("cp1252", "Quayside slab book / Boat,Catch,Kilos,£ a kilo,Taken / Girl Rona,Haddock,2.5,14.00,35.00 / Sea Pink,Monkfish,1.2,22.50,27.00 / Girl Rona,Mussels,4,6.75,27.00 / Day’s takings,,,,89.00", 89),
    ("xlsx", "Reg,Job,Hours,Hourly rate,Labour,Mileage / KX61 ZZA,Clutch cable,2.5,80,200,91340 / LM19 ZZB,Front brakes,1.5,80,120,40218 / PN14 ZZC,Wheel balance,0.5,60,30,77105", 350),
    ("utf-8", "Guest,Room,Nights,Nightly rate,Arrived,Adults / Mr Holt,Garden double,3,95,4 Aug,2 / Ms Reyes,Loft suite,2,120,6 Aug,2 / Dr Amin,Single,5,70,9 Aug,1", 875),
    ("utf-8-sig", "Cloth,Metres cut,Per metre,Bolt no.,Cut by / Cotton poplin,3.5,12.00,118,Fay / Washed linen,2,18.50,204,Fay / Calico,6,4.25,31,Gus", 104.5),
    ("xlsx", "Dropped at,Wood,Cords,$/cord,Owed,Seasoned (months) / Miller place,Red oak,2,260,520,18 / Ridge Rd,Hickory,1.5,300,450,12 / Camp 4,Mixed softwood,3,210,630,9 / Season so far,,6.5,,1600,", 1600),
    ("utf-8", "Cut,Heads,Charge,Chair,Barber / Skin fade,9,$22,1,Mo / Kids trim,4,$15,2,Lenny / Beard tidy,6,$12,1,Mo", 330),
    ("utf-16", "Agency\tAssignment\tWords\tRate per word\tFee\tPair / Lingo North\tUser manual\t2400\t0.12\t288.00\tDE-EN / Verba\tLease\t850\t0.15\t127.50\tFR-EN / Lingo North\tCatalogue\t5000\t0.10\t500.00\tDE-EN", 915.5),
    ("cp1252", "Pub;Brew;Firkins;Price per firkin;Gyle;ABV / The Plough;Best Bitter;4;£92;311;3.9 / The Anchor;Oat Stout;2;£105;308;5.1 / The Swan;Summer Pale;3;£88;314;3.6", 842),
    ("utf-8", "Dog,Outing,Walks,Per walk,Key no. / Biscuit,Group hour,5,18,7 / Pepper,Solo hour,3,25,12 /  / Moose,Beach trip,2,30,3", 225),
    ("xlsx", "Docket,Print job,Copies,Each,Billed,GSM / 771,A5 flyer,500,0.08,40.00,130 / 772,Order of service,200,0.45,90.00,250 / 773,A0 poster,3,22.00,66.00,190", 196),
    ("utf-8", "Hen house honesty book /  / What went,Dozens,A dozen,In the tin / Hen eggs,14,4.50,63.00 / Duck eggs,6,7.00,42.00 / Goose eggs,3,9.00,27.00 / All told,23,,132.00", 132),
    ("cp949", "부위,근수,근당 가격,받은 돈,등급 / 삼겹살,3,14000,42000,1등급 / 한우 양지,2,32000,64000,1+ / 앞다리살,5,7000,35000,1등급", 141000),
    ("xlsx", "맡긴 분,세탁물,벌수,벌당 요금,받을 돈,꼬리표 / 102동 김씨,와이셔츠,5,3000,15000,411 / 105동 류씨,정장,2,8000,16000,412 / 상가 약국,롱패딩,1,15000,15000,413 / 계,,8,,46000,", 46000),
    ("utf-8", "주문하신 분,떡 종류,말,한 말 값,찾는 날 / 은혜교회,가래떡,2,\"55,000\",1/24 / 송 여사,백설기,1,\"60,000\",1/25 / 경로당,인절미,0.5,\"70,000\",1/27", 205000),
    ("utf-8-sig", "회원,수업,횟수,회당 수강료,강사 / 장미래,듀엣 필라테스,8,35000,혜원 / 고은찬,개인 레슨,10,50000,혜원 / 남궁솔,그룹 매트,4,25000,지수", 880000),
    ("cp949", "햇살과수원 가을 장부 / 받는 곳,품종,상자 수,상자당,대금,과수 / 대전 형님네 가게,부사,10,38000,380000,32과 / 청주 과일집,감홍,4,52000,208000,26과 / 직거래 장터,홍로,6,25000,150000,44과", 738000),
    ("xlsx", "현장,시공 내용,평수,평당 단가,시공비 / 은하빌라 201호,합지 도배,24,9000,216000 / 목련아파트 903호,장판,12,35000,420000 / 골목 카페,데코타일,3,60000,180000", 816000),
    ("utf-16", "어종\t마릿수\t마리당\t수조\t들어온 항 / 광어\t4\t28,000원\t1번\t완도 / 전복\t10\t3,000원\t3번\t노화 / 참돔\t2\t45,000원\t2번\t통영", 232000),
]  # fmt: skip
DOUBTFUL: Files = [
    ("utf-8", "Product,Quantity,Price / Rye loaf,4,3.50 / Quiche,2,6.00 / Iced bun,3,2.25 / Altogether,9,11.75", 32.75),
    ("xlsx", "Date,Item,Qty,Unit Price,Amount / 2025-03-03,Notebook,2,5,10 / 2025-03-03,Washi tape,3,4,12 / ,Monday close,5,9,22 / 2025-03-04,Planner,1,12,12 / 2025-03-04,Ink bottle,2,7,14 / ,Tuesday close,3,19,26", 48),
    ("utf-8-sig", "Item,Qty,Price / Total Repair conditioner,3,8.00 / Argan oil,2,11.00 / Wide comb,1,6.50 / Day's takings,1,52.50", 52.5),
    ("utf-8", "Receipt,Type,Product,Quantity,Price / 501,Sale,Wool scarf,2,45.00 / 502,Sale,Beanie,1,20.00 / 503,Return,Wool scarf,1,45.00", 65),
    ("utf-8", "Name,Financial Status,Lineitem name,Lineitem quantity,Lineitem price,Cancelled at / #3301,paid,Linen napkins,2,28.00, / #3302,voided,Table runner,1,54.00,2025-04-09 11:20 / #3303,paid,Coaster,3,9.00,", 83),
    ("cp1252", "Item,Quantity,Price,% off / Silk tie,2,£30.00,10 / Waistcoat,1,£80.00,25 / Collar stays,3,£5.00,0", 129),
    ("xlsx", "Product,Qty,Unit Price,Coupon,Line Total / Bath salts,3,12,6,30 / Robe belt,2,25,0,50 / Towel set,1,40,5,35", 115),
    ("utf-8", "Product,Quantity,Unit Price,Total / Olive oil,3,14.00,42.00 / Balsamic,2,9.50,91.00 / Sea salt,4,3.00,12.00", None),
    ("utf-8", "amazon-order-id\tsku\tproduct-name\tquantity\titem-price\tcurrency / 112-0000011-1000001\tMUG-1\tTravel mug\t2\t38.00\tUSD / 112-0000012-1000002\tMUG-1\tTravel mug\t1\t19.00\tUSD / 112-0000013-1000003\tMUG-1\tTravel mug\t3\t57.00\tUSD", 114),
    ("utf-8-sig", "Product,Quantity (g),Price (per kg) / Aged cheddar,250,24.00 / Brie,400,18.00 / Blue cheese,150,32.00", 18),
    ("utf-8", "id,product_name,quantity,unit_amount_cents,currency / li_01,Cappuccino,2,450,usd / li_02,Espresso,1,325,usd / li_03,Cookie,3,275,usd", 20.5),
    ("cp1252", "Order,Product,Quantity,Price / 71,Art print,2,£25.00 / 72,Art print,1,€30.00 / 73,Sketchbook,3,$14.00", None),
    ("xlsx", "Order,Item,Qty,Price / 901,Return address stamp,2,16.00 / 901,Ink pad,3,4.00 / 901,Postage & packing,1,5.95", 44),
    ("utf-8", "Item,Quantity,Price / Mushroom risotto,2,17.00 / Lemonade,2,4.50 / Gratuity,1,8.00 / State sales tax,1,3.44", 43),
    ("utf-8", "Line ID,Timestamp,Product,Quantity,Price / L-7001,2025-05-06 10:02:11,Phone case,2,13.00 / L-7002,2025-05-06 10:19:40,Charger,1,22.00 / L-7003,2025-05-06 11:05:03,Cable tidy,3,6.00 / L-7002,2025-05-06 10:19:40,Charger,1,22.00 / L-7003,2025-05-06 11:05:03,Cable tidy,3,6.00", 66),
    ("utf-16", "Ticket\tMenu Item\tQty\tPrice\tVoid? / 11\tPoint of No Return hot wings\t2\t14.00\tFALSE / 12\tRibeye\t1\t32.00\tTRUE / 13\tOnion soup\t3\t9.00\tFALSE", 55),
    ("xlsx", "Doc No,Document Type,Description,Quantity,Unit Price / 1201,Invoice,Gutter cleaning,3,150 / 1202,Estimate,Roof repair,1,2400 / 1203,Invoice,Downpipe,2,60", 570),
    ("utf-8", "Date,Item,Qty,Price,Note / 1 Jun,Chilli sauce,6,7.00, / 1 Jun,Chilli sauce,2,7.00,given away to tasters - no charge / 2 Jun,Rub trio,2,12.00, / 2 Jun,Pickled limes,1,8.00,\"jar smashed, binned\"", 66),
    ("utf-8-sig", "Product,Qty,Price / Grand Total board game,2,18.00 / Dice set,3,5.00 / Opening float,1,100.00 / Cash to bank,1,120.00", 51),
    ("utf-8", "Date,Movement,Product,Quantity,Price / 2025-07-01,Stock in,Tomato feed,24,5.10 / 2025-07-02,Sold,Tomato feed,5,9.00 / 2025-07-03,Sold,Hose nozzle,2,14.00 / 2025-07-04,Transfer to branch,Hose nozzle,6,14.00", 73),
    ("xlsx", "Item,Quantity,Price,Price per,Amount / Coach screw,200,6.50,100,13.00 / Washer,500,3.00,100,15.00 / Panel pin,1000,1.20,100,12.00", 40),
    ("utf-8", "Product,Quantity,Price,Qty Returned / Totally Soft pyjamas,4,22.00,1 / Slippers,2,35.00,0 / Eye mask,3,10.00,2", 146),
    ("cp1252", "Number;Customer;Description;Quantity;Unit Price / Invoice 410;Café Ober;Coffee 500g;10;8,50 / Invoice 411;Hôtel Lys;Tea caddy;4;15,00 / Credit note 032;Café Ober;Coffee 500g;2;8,50", 128),
    ("utf-8", "Item,Qty,Price,Offer,Charged / Shower gel,3,4.00,3 for 2,8.00 / Toothbrush,4,3.00,,12.00 / Razor pack,2,7.00,BOGOF,7.00", 27),
    ("xlsx", "Product,Quantity,Price / DRINKWARE (2 lines below),5,12 /   Mug,3,10 /   Flask,2,15 / LINENS (2 lines below),5,8.8 /   Napkin,4,6 /   Tablecloth,1,20", 104),
    ("utf-8", "Item,Quantity,Price / Sum of Us (hardback),2,25.00 / Postcard,4,3.00 / Poetry pamphlet,1,12.00 / ,7,40.00", 74),
    ("utf-8-sig", "Hire No,Item,Qty,Price / H21,Kayak half day,2,35.00 / H21,Refundable security deposit,2,50.00 / H22,Dry bag,3,6.00", 88),
    ("utf-8", "Product,Quantity,Price / Oak stool,2,65.00 / Custom bookcase,1,TBC / Coat rack,3,28.00 / Shelf,a few,15.00", None),
    ("xlsx", "Order Number,Item Name,Quantity,Item Cost,Order Status / 3101,Tea sampler,2,48,wc-completed / 3102,Iron teapot,1,72,wc-failed / 3103,Strainer,3,14,wc-completed / 3104,Matcha bowl,1,30,wc-checkout-draft", 138),
    ("utf-8", "Item,Qty,Price / Tax Return Made Simple (book),3,20.00 / Receipt folder,2,9.00 / Less: loyalty discount,1,10.00", 68),
    ("utf-16", "Product\tQuantity\tPrice / Bagel\t12\t2.50 / Wrap\t8\t4.00 / Salad box\t5\t6.00 / Average\t8.33\t4.17 / Highest\t12\t6.00", 92),
    ("utf-8", "Product,Quantity,Price / Hen eggs,36 eggs,6.00 per dozen / Duck eggs,24 eggs,9.00 per dozen / Butter,2,4.00", 44),
    ("xlsx", "Order ID,Product,Quantity,Price,Customer,Gateway / 1001,Desk mat,5,19,TEST ORDER do not ship,Bogus Gateway / 1002,Desk mat,2,19,Lea Marsh,Card / 1003,Monitor stand,1,42,Kit Boone,Card", 80),
    ("utf-8", "Item,Qty,Price,Component of / Total Shave kit,1,60.00, / Razor,1,30.00,Total Shave kit (included) / Brush,1,25.00,Total Shave kit (included) / Soap,1,12.00,Total Shave kit (included) / Blade pack,2,8.00,", 76),
    ("cp1252", "Date,Item,Quantity,Price / 01/09/2025,Balance b/f from August,1,£412.00 / 02/09/2025,Picture frame,3,£16.00 / 03/09/2025,Mount cutting,2,£24.00 / 04/09/2025,Window cleaner paid,1,£15.00", 96),
    ("utf-8", "Order ID,Item Name,Quantity,Price,Refunded Amount / E-81,Knitted hat,2,26.00,0.00 / E-82,Knitted shawl,1,74.00,74.00 / E-83,Mittens,3,12.00,12.00", 76),
    ("xlsx", "Item,Qty,Price / Trail shorts,2,40 / Running cap,3,15 / Hip pack,1,30 /  / Closing-down sale: 20% was taken off all the above at the till,,", 124),
    ("utf-8-sig", "Receipt,Product,Quantity,Price,Comment / 61,Return bus ticket,2,7.50, / 62,Town map,40,3.00,keyed wrongly - replaced by receipt 63 / 63,Town map,4,3.00,", 27),
    ("utf-8", "Invoice,Item,Qty,Price,Payment,Paid Amount / 771,Facial (same sale split over two payments),2,30.00,Cash,20.00 / 771,Facial (same sale split over two payments),2,30.00,Card,40.00 / 772,Massage,1,45.00,Card,45.00", 105),
    ("utf-8", "Item,Quantity,Price per day,Days,Total / Patio heater,3,28.00,2,168.00 / Trestle table,2,15.00,5,150.00 / Gazebo,1,40.00,4,160.00", 478),
    ("xlsx", "Product,Qty (cases),Bottles per case,Price per bottle / Still water,2,12,1.50 / Ginger beer,3,6,2.20 / Cordial,5,1,3.00", 90.6),
    ("utf-8", "Type,Description,Quantity,Unit Price / Order,Total Eclipse poster,2,11.00 / Order,Poster hanger,3,4.00 / Marketplace fee,Listing renewal,5,0.20 / Payout,Transfer to bank,1,33.00", 34),
    ("utf-8", "Product,Qty,Price / Granola,5,6.00 / Nut butter,2,9.00 / Oat milk,4,3.50 / Gesamt,11,18.50", 62),
    ("cp1252", "Item,Qty,Price / Returnable growler fill,2,£12.00 / Pale ale 4-pack,3,£7.00 / Stout 4-pack – CANCELLED,2,£8.00", 45),
    ("xlsx", "Scenario,Product,Quantity,Price / Actual,Pillow case,4,18 / Actual,Flat sheet,2,27 / Target,Pillow case,20,18 / Target,Flat sheet,10,27", 126),
    ("utf-8", "Item,Qty,Base Price,Modifier Price (each),Gross Sales / Latte,2,4.00,0.60,9.20 / Americano,3,3.50,1.00,13.50 / Tea,1,3.00,0.00,3.00", 25.7),
    ("utf-8-sig", "Item,Quantity,Price / Total body massage,2,38.00 / Herbal tea,4,2.50 / Paid by Visa,1,76.00 / Paid in cash,1,10.00", 86),
    ("utf-8", "Product,Qty Ordered,Qty Supplied,Unit Price,Qty Cancelled / Paint 5L,10,6,25.00,4 / Roller,2,2,12.00,0 / Dust sheet,5,3,8.00,2", 198),
    ("xlsx", "Product,Quantity,Price / Apple juice,3,4 / Cider,2,6 / Apples (bag),5,2 /  / Best sellers (recap of above),, / Apples (bag),5,2 / Apple juice,3,4", 34),
    ("utf-16", "Date\tProduct\tQty\tPrice\tRemarks / 10/03\tRefund-proof joke mug\t2\t15.00\t / 10/03\tTable lamp\t1\t48.00\tbrought it back, money returned / 10/04\tKeyring\t1\t6.00\t", 36),
    ("utf-8", "Item,Qty,Price,Actually paid / Pine dresser,1,120.00,95.00 / Brass candlestick,2,18.00,36.00 / Wall mirror,1,40.00,30.00", 161),
    ("utf-8", "Date,Product,Quantity,Price,Notes / 2025-11-03,Wreath,2,35.00, / 2025-11-04,Garland,3,22.00,some of these came back - ask Dee how many / 2025-11-05,Table centre,1,28.00,", None),
    ("xlsx", "Item,Quantity,Price / Cat litter,2,9.00 / Cat treats,3,4.50 / Donation collected for animal shelter,1,5.00 / Cashback,1,20.00", 31.5),
    ("cp949", "상품명,수량,단가 / 김밥,5,3500 / 떡볶이,3,4500 / 돈가스,2,6000 / 금일 마감,10,14000", 43000),
    ("xlsx", "날짜,품목,수량,단가,금액 / 3/3,종합 비타민,2,25000,50000 / 3/3,소계피 사탕,3,4000,12000 / 3/3,소 계,5,29000,62000 / 3/4,유산균,1,12000,12000 / 3/4,소 계,1,12000,12000", 74000),
    ("utf-8-sig", "구분,상품명,수량,판매가 / 판매,운동화,3,39000 / 판매,구두,1,59000 / 반품,운동화,1,39000", 137000),
    ("xlsx", "상품주문번호,주문상태,상품명,수량,상품가격 / 2025041100001,구매확정,반품 택배용 봉투 100매,2,9900 / 2025041100002,미결제취소,에어캡 롤,1,18000 / 2025041200003,구매확정,박스 테이프,3,5500", 36300),
    ("cp949", "품명,수량,단가,에누리 / 수건 세트,2,15000,3000 / 여름 이불,1,42000,4200 / 베갯잇,3,6000,0", 82800),
    ("utf-8", "(단위: 천원) / 제품명,수량,단가 / 전기 주전자,3,45 / 전자레인지,2,120 / 멀티탭,5,8", 415000),
    ("utf-8", "품목,수량(g),단가(100g당) / 목살,600,2800 / 한우 등심,300,9500 / 닭다리살,1000,1500", 60300),
    ("xlsx", "상품명,수량,단가 / 합계출산율 보고서(도서),2,32000 / 독서대,1,15000 / 택배비,1,3500 / 도서산간 추가운임,1,3000", 79000),
    ("cp949", "메뉴,수량,가격(수량 곱한 값) / 아메리카노,3,13500 / 카페라떼,2,10000 / 아메리카노,1,4500", 28000),
    ("utf-8-sig", "주문번호,상품명,수량,단가,통화 / 801,한지 부채,2,15000,KRW / 802,한지 부채,3,12,USD / 803,자개 손거울,1,2400,JPY", None),
    ("utf-16", "테이블\t메뉴\t수량\t단가\t비고 / 2\t삼겹살\t4\t16000\t / 2\t된장찌개\t1\t7000\t서비스(돈 안 받음) / 5\t소주\t5\t5000\t / -\t비빔밥\t2\t9000\t직원 식사", 89000),
    ("xlsx", "구분,품목,수량,단가 / 매입,생닭,30,4200 / 매출,닭곰탕,4,9000 / 매출,닭칼국수 곱빼기,2,13000 / 지출,가스 충전,1,48000", 62000),
    ("utf-8", "품목,수량,단가,금액 / 참기름,2,18000,36000 / 들기름,3,16000,32000 / 볶음깨,1,7000,70000", None),
    ("cp949", "품목별 주문번호,주문일시,주문상품명,수량,판매가 / 0601-001-01,2025-06-01 09:12:40,양치컵,2,8500 / 0601-002-01,2025-06-01 11:03:18,욕실화,1,12000 / 0601-002-01,2025-06-01 11:03:18,욕실화,1,12000 / 0602-001-01,2025-06-02 15:44:02,비누 받침,3,3000", 38000),
    ("xlsx", "상품명,수량,단가,행사,결제금액 / 이온음료,4,1800,1+1,3600 / 초코바,3,1500,2+1,3000 / 생수,3,1000,,3000", 9600),
    ("utf-8", "품명,수량,단가 / 부가세 신고용 장부,10,7000 / 결재판,4,12000 / 부가가치세(10%),1,11800", 118000),
    ("utf-8-sig", "영수증번호,상품명,수량,단가,취소여부 / 0041,총명탕 선물세트,2,22000,N / 0042,홍삼 스틱,1,68000,Y / 0043,쌍화차,3,6000,N", 62000),
    ("cp949", "일자,품목,수량,단가 / 7/1,전월 이월,1,340000 / 7/2,쌀 20kg,3,52000 / 7/3,찰보리 2kg,2,9000 / 7/5,지난달 외상값 입금,1,104000", 174000),
    ("xlsx", "제품,수량,정가,할인율 / 겨울 코트,2,89000,30% / 목도리,1,45000,10% / 장갑,3,12000,0%", 201100),
    ("utf-8", "상품명,출고수량,단가,반품수량 / 손두부,20,2500,3 / 도토리묵,10,4000,1 / 순두부,6,3000,0", 96500),
    ("utf-8", "상품,수량,가격 / 토탈 클렌저,3,\"11,000원\" / 화장솜,2,\"6,500원\" / ▶ 8월 1주차 실적,5,\"17,500원\"", 46000),
    ("xlsx", "문서구분,품목명,수량,단가 / 거래명세서,블라인드,2,180000 / 견적서,암막 커튼,6,95000 / 거래명세서,커튼 레일,4,35000", 500000),
    ("cp949", "상품명,수량,단가 / 생크림 케이크,2,35000 / 마카롱 세트,3,8000 / 생일 쿠폰 차감,1,5000", 89000),
    ("utf-16", "품목\t수량(박스)\t낱개 단가\t입수\t금액 / 캔 식혜\t2\t900\t30\t54000 / 컵라면\t3\t1200\t20\t72000 / 생수\t1\t500\t24\t12000 / 합계\t6\t\t\t138000", 138000),
    ("utf-8-sig", "판매일,상품명,수량,단가,메모 / 9/8,환불 원정대 응원봉,2,14000, / 9/8,포토북,1,33000,파본이라 돈 돌려드림 / 9/9,아크릴 스탠드,3,9000,", 55000),
    ("xlsx", "품목,수량,단가 / 우럭회,2,35000 / 대게,3,시가 / 매운탕,2,10000 / 산낙지,1,20000~25000", None),
    ("cp949", "품목,수량,단가 / 다육 화분,4,5000 / 몬스테라,2,12000 / 시들어서 폐기한 허브,5,3000", 44000),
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
        for kind, files in {
            "everyday": EVERYDAY,
            "exports": EXPORTS,
            "home-made": HOME_MADE,
            "doubtful": DOUBTFUL,
        }.items():
            found = [outcome(Path(folder, "sales"), *file) for file in files]
            print(kind, dict(Counter(found)))
            for result, (_, text, _) in zip(found, files, strict=True):
                if result == "wrong" or kind in ("everyday", "exports") and result != "right":
                    print(f"    {result}: {text[:80]}")


if __name__ == "__main__":
    main()
