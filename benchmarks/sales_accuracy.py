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
    ("utf-8", "Name,Email,Financial Status,Paid at,Fulfillment Status,Currency,Subtotal,Shipping,Taxes,Total,Discount Code,Discount Amount,Lineitem quantity,Lineitem name,Lineitem price,Lineitem compare at price,Lineitem sku,Lineitem requires shipping,Cancelled at,Refunded Amount / #2041,ada@example.com,paid,2025-03-03 10:12:44 -0500,fulfilled,USD,58.00,6.00,4.64,68.64,,0.00,2,Cedar Candle,22.00,,CC-1,true,,0.00 / #2041,ada@example.com,,,,,,,,,,,1,Wick Trimmer,14.00,,WT-1,true,, / #2042,ben@example.com,paid,2025-03-04 08:01:10 -0500,fulfilled,USD,34.00,6.00,2.72,42.72,,0.00,1,Reed Diffuser,34.00,,RD-2,true,,0.00 / #2043,cy@example.com,paid,2025-03-04 19:40:02 -0500,unfulfilled,USD,19.50,6.00,1.56,27.06,,0.00,3,Match Jar,6.50,,MJ-1,true,,0.00", 111.5),
    ("utf-8", "Date,Time,Time Zone,Category,Item,Qty,Price Point Name,Unit Price,Gross Sales,Discounts,Net Sales,Tax,Event Type,Dining Option / 04/12/2025,08:02:11,Pacific Time (US & Canada),Coffee,Latte,2,Regular,$4.75,$9.50,$0.00,$9.50,$0.76,Payment,To Go / 04/12/2025,08:09:40,Pacific Time (US & Canada),Bakery,Gluten Free Muffin,1,Regular,$3.50,$3.50,$0.00,$3.50,$0.28,Payment,For Here / 04/12/2025,08:15:03,Pacific Time (US & Canada),Coffee,Cold Brew,3,Large,$5.25,$15.75,$0.00,$15.75,$1.26,Payment,To Go / 04/12/2025,08:31:57,Pacific Time (US & Canada),Coffee,Latte,1,Regular,$4.75,$4.75,$0.00,$4.75,$0.38,Payment,To Go", 33.5),
    ("xlsx", "Pellworth Garden Supply / Sales by Product/Service Detail / \"May 1-31, 2025\" /  / Date,Transaction Type,Num,Customer,Product/Service,Memo/Description,Qty,Sales Price,Amount,Balance / 05/02/2025,Invoice,1101,Orla Finchley,Trellis,Cedar trellis,4,38.00,152.00,152.00 / 05/09/2025,Sales Receipt,1102,Tom Marrable,Hose,Garden hose 50 ft,2,27.50,55.00,207.00 / 05/21/2025,Invoice,1103,Quillby Lodge,Planter,Clay planter,10,12.25,122.50,329.50 / TOTAL,,,,,,16,,329.50, /  / \"Accrual basis Monday, June 2, 2025 09:14 AM\"", 329.5),
    ("utf-8-sig", "ContactName,EmailAddress,InvoiceNumber,Reference,InvoiceDate,DueDate,InventoryItemCode,Description,Quantity,UnitAmount,Discount,LineAmount,AccountCode,TaxType,TaxAmount,Currency,Type,Status / Harl Studio,harl@example.com,INV-0311,PO 88,03/02/2025,03/03/2025,DL1,Desk lamp,3,45.0000,,135.0000,200,20% (VAT on Income),27.0000,GBP,Sales invoice,Paid / Nettle and Wren,nw@example.com,INV-0312,,05/02/2025,05/03/2025,MS2,Monitor stand,2,32.5000,,65.0000,200,20% (VAT on Income),13.0000,GBP,Sales invoice,Paid / Osk Dental,osk@example.com,INV-0313,,11/02/2025,11/03/2025,CT4,Cable tray,6,14.0000,,84.0000,200,20% (VAT on Income),16.8000,GBP,Sales invoice,Awaiting Payment", 284),
    ("utf-8", "Sale Date,Item Name,Buyer,Quantity,Price,Coupon Code,Coupon Details,Discount Amount,Shipping Discount,Order Shipping,Order Sales Tax,Item Total,Currency,Transaction ID,Listing ID,Date Paid,Ship Country,Variations / 06/01/25,\"Linen Napkins, Set of 4\",Mira Tolland,2,28.00,,,0.00,0.00,5.50,0,56.00,USD,4410023311,1620045,06/01/2025,United States,Color:Sage / 06/03/25,Cross Back Apron,Jon Eskdale,1,46.00,,,0.00,0.00,7.00,0,46.00,USD,4410029870,1620311,06/03/2025,Canada,Size:M / 06/07/25,Tea Towel,Pia Norbeck,5,11.50,,,0.00,0.00,5.50,0,57.50,USD,4410040012,1620777,06/07/2025,United States,", 159.5),
    ("cp1252", "Date;Receipt;Product;Quantity;Unit price;VAT rate;Paid by / 14.03.2025;501;Crème brûlée;2;6,50 €;7%;Card / 14.03.2025;502;Café au lait;4;3,80 €;19%;Cash / 14.03.2025;503;Éclair;3;4,20 €;7%;Card / 15.03.2025;504;Gâteau basque;1;24,00 €;7%;Card", 64.8),
    ("utf-16", "Order No\tOrder Date\tCustomer\tItem Description\tQty Sold\tUnit Price\tWarehouse\tSales Rep / SO-7701\t2025-01-06\tBrackle Joinery\tWood screws 4x40 (box of 200)\t12\t7.40\tNorth\tKM / SO-7702\t2025-01-06\tDunmere Builds\tButt hinge 75mm\t40\t1.85\tNorth\tKM / SO-7703\t2025-01-07\tFennow Homes\tReturn spring\t15\t2.20\tSouth\tAL / SO-7704\t2025-01-08\tBrackle Joinery\tWood glue 1L\t3\t9.90\tSouth\tAL", 225.5),
    ("xlsx", "Saturday market - 19 July /  / Item,Sold,Price each,Takings,Notes / Honey 340g,14,7.5,105,sold out by noon / Beeswax candle,6,4,24, / Lip balm,11,2.5,27.5,new label / Honeycomb,3,9,27,bring more next week / Total,34,,183.5,", 183.5),
    ("utf-8", "Order Number,Order Status,Order Date,Customer Note,Email (Billing),Payment Method Title,Order Shipping Amount,Order Refund Amount,SKU,Item #,Item Name,Quantity,Item Price / 881,Completed,2025-02-10 09:30,Leave at side door,lee@example.com,Credit card,4.95,0,T-01,1,Assam 250g,2,9.80 / 881,Completed,2025-02-10 09:30,Leave at side door,lee@example.com,Credit card,4.95,0,A-07,2,Strainer,1,5.40 / 882,Completed,2025-02-11 14:02,,uma@example.com,PayPal,4.95,0,T-04,1,Sencha 100g,3,12.00 / 883,Completed,2025-02-12 17:45,,raf@example.com,Credit card,0,0,A-02,1,Iron teapot,1,64.00", 125),
    ("utf-8-sig", "Sales Record Number,Order Number,Buyer Username,Item Number,Item Title,Custom Label,Quantity,Sold For,Shipping And Handling,Seller Collected Tax,Total Price,Sale Date,Feedback Received / 310,11-20431-55012,tin_heron,204411870021,Vintage 35mm Lens Cap,B12,2,$8.99,$4.20,$0.00,$22.18,Aug-02-25,Positive / 311,11-20440-10987,mossy88,204411870388,Leather Camera Strap,B03,1,$24.50,$5.10,$0.00,$29.60,Aug-04-25, / 312,11-20452-77310,k.varn,204411871102,UV Filter 52mm,C01,3,$6.00,$4.20,$0.00,$22.20,Aug-05-25,Positive /  / 3,record(s) downloaded / Seller ID : orrin_optics", 60.48),
    ("utf-8", "InvoiceNo,StockCode,Description,Quantity,InvoiceDate,UnitPrice,CustomerID,Country / 640112,31008,BLUE ENAMEL JUG,6,9/1/2025 8:26,4.25,20114,United Kingdom / 640112,31440B,PAPER BUNTING STRIPE,12,9/1/2025 8:26,1.65,20114,United Kingdom / 640113,32210,POSTAGE STAMP PRINT MUG,24,9/1/2025 9:02,1.25,20377,France / 640114,31008,BLUE ENAMEL JUG,2,9/1/2025 9:41,4.25,,United Kingdom / 640115,30871,SET OF 3 CAKE TINS,4,9/1/2025 10:15,4.95,20590,Ireland", 103.6),
    ("xlsx", "Product,Category,Units Sold,Unit Cost,Selling Price,Revenue,Profit,Stock Left / Yoga mat,Fitness,18,11,29,522,324,42 / Cork block,Fitness,25,4.2,12,300,195,60 / Steel bottle,Accessories,31,6,18.5,573.5,387.5,19 / Grip socks,Clothing,12,2.5,9,108,78,88", 1503.5),
    ("cp1252", "Thistlecombe Village Stores / PLU Sales Report / From: 01/09/2025 To: 07/09/2025 / Till: All /  / PLU,Description,Dept,Qty,Price,Value,% of Sales / 101,Farmhouse loaf,Bakery,40,£2.50,£100.00,40.0% / 214,Free range eggs,Dairy,25,£3.00,£75.00,30.0% / 220,Whole milk 2L,Dairy,30,£1.50,£45.00,18.0% / 530,Kindling,Household,6,£5.00,£30.00,12.0% / ,Grand Total,,101,,£250.00,100.0% / End of report", 250),
    ("utf-8", "order_id,created_at,product_id,product_name,quantity,unit_price,currency,is_refunded,is_gift,channel / a91f,2025-05-01T10:04:00Z,17,Noise Cancelling Headphones,1,189.0,EUR,false,false,web / a920,2025-05-01T11:22:00Z,4,USB-C Cable 2m,4,9.9,EUR,false,false,app / a921,2025-05-02T07:48:00Z,22,Portable Charger,2,34.5,EUR,false,false,web / a922,2025-05-02T16:30:00Z,9,Laptop Sleeve 14in,1,27.0,EUR,false,true,web", 324.6),
    ("xlsx", "Varrow Office Interiors / Invoice 2025-118 / Bill to:,Kelmsley Architects / Date:,2025-10-06 /  / No.,Description,Qty,Unit Price,Amount / 1,Standing desk,3,1150,3450 / 2,Task chair,6,320,1920 / 3,Filing cabinet,2,185,370 / ,,,Subtotal,5740 / ,,,Sales tax 8%,459.2 / ,,,Total,6199.2 / Thank you for your business", 5740),
    ("utf-8-sig", "Event,Order #,Buyer,Email,Ticket Type,Quantity,Ticket Price,Order Status,Delivery Method / Autumn Recital,90011,Ines Harrowby,ines@example.com,Adult,2,18.00,Completed,eTicket / Autumn Recital,90012,Paul Ostrey,paul@example.com,Child,3,8.00,Completed,eTicket / Autumn Recital,90013,Dee Lanmore,dee@example.com,Senior,2,14.00,Completed,Will call / Autumn Recital,90014,Sam Ickford,sam@example.com,Adult,4,18.00,Completed,eTicket", 160),
    ("utf-8", "\"Date\",\"Dealer\",\"Model\",\"Product\",\"Quantity\",\"Unit Price (USD)\",\"Freight\",\"Terms\" / \"3 Mar 2025\",\"Alder Cycles, Inc.\",\"G2\",\"Gravel bike 54cm\",\"2\",\"1,349.00\",\"90.00\",\"Net 30\" / \"7 Mar 2025\",\"Spoke Barn\",\"E5\",\"Cargo e-bike\",\"1\",\"3,899.00\",\"140.00\",\"Net 30\" / \"12 Mar 2025\",\"Spoke Barn\",\"K1\",\"Kids bike 20\"\"\",\"5\",\"289.00\",\"75.00\",\"Net 30\"", 8042),
    ("xlsx", ",,,,, / ,Book table sales,,,, / ,Date,Title,Author,Copies,Price / ,2025-11-08,The Return of the Otter,N. Askwith,7,12.99 / ,,Salt Roads,H. Pemberly,4,16.5 / ,2025-11-09,Total Eclipse Diaries,J. Okoro,3,20 / ,,Salt Roads,H. Pemberly,2,16.5", 249.93),
    ("utf-16", "Date\tStylist\tClient\tService/Product\tQty\tPrice\tDiscount %\tPayment\tLoyalty Points Earned / 2025-04-01\tNoor\tE. Whitlow\tCut and finish\t1\t52.00\t0\tCard\t52 / 2025-04-01\tNoor\tE. Whitlow\tArgan shampoo\t2\t16.00\t0\tCard\t32 / 2025-04-01\tGabe\tR. Santel\tBeard trim\t1\t18.00\t0\tCash\t18 / 2025-04-02\tGabe\tM. Dray\tHalf head colour\t1\t75.00\t0\tCard\t75", 177),
    ("utf-8", "Store,SKU,Product Name,Size,Net Weight (g),Qty,Unit Price incl. GST,Line Total,Cashier / Harbour,C-10,House blend beans,Small,250,8,15.00,120.00,Tia / Harbour,C-11,House blend beans,Large,1000,3,48.00,144.00,Tia / Hillside,C-20,Decaf beans,Small,250,2,16.50,33.00,Ravi / Hillside,H-01,Drinking chocolate,Tin,400,5,13.00,65.00,Ravi / Hillside,C-10,House blend beans,Small,250,6,15.00,90.00,Jo", 452),
    ("cp949", "상품주문번호,주문번호,결제일,주문상태,클레임상태,구매자명,상품명,옵션정보,수량,옵션가격,상품가격,상품별 할인액,상품별 총 주문금액,배송비 합계 / 2025030411201,2025030455101,2025-03-04 10:11,구매확정,,김도윤,제주 감귤청 500g,,2,0,14000,0,28000,3000 / 2025030411202,2025030455102,2025-03-04 13:25,배송완료,,이서하,수제 그래놀라,맛: 카카오,3,0,9500,0,28500,3000 / 2025030511203,2025030555103,2025-03-05 09:02,구매확정,,박지안,꿀 선물세트,,1,0,52000,0,52000,0", 108500),
    ("xlsx", "상품별 매출현황 / 매장명: 달뜰카페 본점 / 조회기간: 2025-06-01 ~ 2025-06-07 /  / No,대분류,상품코드,상품명,단가,판매수량,총매출액,할인액,실매출액 / 1,커피,000101,아메리카노,4000,120,480000,0,480000 / 2,커피,000102,카페라떼,4500,64,288000,0,288000 / 3,음료,000210,자몽에이드,5500,22,121000,0,121000 / 4,디저트,000305,치즈케이크,6500,15,97500,0,97500 / 합계,,,,,221,986500,0,986500", 986500),
    ("cp949", "회사명 : (주)누리솔문구 / 판매현황 / 일자-No.,거래처명,품목코드,품목명,규격,수량,단가,공급가액,부가세,합계,적요 / 2025/07/01-1,한별상사,A001,복사용지,A4,20,\"4,800\",\"96,000\",\"9,600\",\"105,600\", / 2025/07/02-1,모아람학원,B014,보드마카,흑색,50,900,\"45,000\",\"4,500\",\"49,500\",정기 납품 / 2025/07/04-1,한별상사,C203,링바인더,3공,30,\"2,500\",\"75,000\",\"7,500\",\"82,500\", / 총합계,,,,,100,,\"216,000\",\"21,600\",\"237,600\", / 2025/07/31 오후 5:12:08", 216000),
    ("utf-8-sig", "날짜,품목,수량,단가,결제수단,비고 / 5월 3일,딸기잼,4,\"8,000원\",현금, / 5월 3일,사과즙 30포,2,\"27,000원\",계좌이체,단골 / 5월 4일,말린 대추,3,\"12,000원\",카드, / 5월 5일,딸기잼,1,\"8,000원\",카드,선물 포장", 130000),
    ("xlsx", "번호,묶음배송번호,주문번호,택배사,주문일,등록상품명,등록옵션명,구매수(수량),옵션판매가(판매단가),결제액,배송비구분,배송비,구매자,배송메세지 / 1,771001,3100045501,한빛택배,2025-08-11,면 양말 5켤레,블랙,2,11900,23800,무료,0,최유담,문 앞 / 2,771002,3100045502,한빛택배,2025-08-11,극세사 수건,그레이,6,3900,23400,무료,0,정하람,경비실에 맡겨주세요 / 3,771003,3100045503,한빛택배,2025-08-12,욕실 매트,베이지,1,15800,15800,무료,0,오세린,", 63000),
    ("utf-16", "판매일자\t영수증번호\t바코드\t상품명\t수량\t판매단가\t판매금액\t과세구분\t거래구분 / 20250902\t0001\t8800000000011\t생수 2L\t6\t1100\t6600\t과세\t정상 / 20250902\t0001\t8800000000028\t두부 300g\t2\t2300\t4600\t면세\t정상 / 20250902\t0002\t8800000000035\t봉지라면\t5\t950\t4750\t과세\t정상 / 20250902\t0003\t8800000000042\t달걀 30구\t1\t7900\t7900\t면세\t정상", 23850),
    ("xlsx", "거 래 명 세 서 / 공급자,온새미공방,,공급받는자,나루별식당 / 거래일자,2025-09-15 /  / 순번,품 명,규 격,단위,수 량,단 가,금 액,비 고 / 1,백자 접시,21cm,개,30,12000,360000, / 2,국그릇,15cm,개,30,9000,270000, / 3,수저받침,,개,60,2000,120000, / ,이하 여백,,,,,, / 합 계,,,,120,,750000,", 750000),
    ("utf-8", "주문번호,주문일시,주문자,이메일,상품명,상품옵션,수량,판매가,쿠폰 할인금액,적립 예정금,결제수단,배송상태 / 20251001-0000012,2025-10-01 11:20,한소율,soyul@example.com,린넨 셔츠,화이트/M,1,49000.00,0.00,490,신용카드,배송완료 / 20251001-0000027,2025-10-01 15:42,윤태오,taeo@example.com,기본 티셔츠,네이비/L,3,19000.00,0.00,570,무통장입금,배송완료 / 20251002-0000008,2025-10-02 09:05,서가온,gaon@example.com,캔버스 가방,,2,24000.00,0.00,480,간편결제,배송중", 154000),
    ("cp949", "10월 플리마켓 판매 장부 / (단위: 원) / 제품명,원가,판매가,판매 수량,남은 재고,매출,이익 / 뜨개 키링,1500,5000,17,3,85000,59500 / 엽서,300,1500,42,58,63000,50400 / 스티커,400,2000,26,14,52000,41600 / 손수건,2500,7000,5,10,35000,22500 / 계,,,90,85,235000,174000", 235000),
    ("utf-8-sig", "일자,지점,담당자,메뉴명,수량(개),단가(원),금액(원),주문유형 / 2025.11.03,솔내점,민재,참치김밥,14,4500,63000,포장 / 2025.11.03,솔내점,민재,떡볶이,9,5000,45000,매장 / 2025.11.03,가람점,수빈,참치김밥,11,4500,49500,배달 / 2025.11.04,가람점,수빈,모둠튀김,7,6000,42000,매장 / 2025.11.04,솔내점,민재,어묵탕,4,5500,22000,매장", 221500),
]  # fmt: skip
DOUBTFUL: Files = [
    ("utf-8", "Order,Date,Product,Quantity,Unit Price,Financial Status / 501,2025-03-01,Wool scarf,2,35.00,paid / 502,2025-03-01,Beanie,1,22.00,voided / 503,2025-03-02,Mittens,3,18.00,paid / 504,2025-03-03,Wool scarf,1,35.00,refunded", 124),
    ("xlsx", "Date,Customer,Item,Qty,Rate,Disc %,Tax Code / 2025-02-03,Harl Studio,Poster frame,10,14,10,S / 2025-02-04,Osk Dental,Canvas print,2,80,0,S / 2025-02-07,Quillby Lodge,Mount board,20,3,25,S", 331),
    ("utf-8-sig", "Doc No,Doc Type,Account,Description,Quantity,Unit Price / 4410,SI,FEN01,Floor tile,100,2.40 / 4411,SI,DUN02,Grout,6,11.00 / 4412,SC,FEN01,Floor tile,20,2.40 / 4413,SI,BRA01,Tile cutter,1,48.00", 306),
    ("utf-8", "Date,Product,Qty,Price,Ccy / 2025-04-01,Font licence,2,40,USD / 2025-04-02,Icon pack,1,3200,JPY / 2025-04-02,Font licence,1,37,EUR / 2025-04-05,Icon pack,3,22,USD", None),
    ("xlsx", "Item,Qty,Price,Notes / Oak board,2,30, / Walnut bowl,1,55,brought it back Tues - gave her the money / Spoon,6,8, / Coaster,4,5,", 128),
    ("cp1252", "Receipt,Item,Qty,Price / 71,Fish pie,2,£14.00 / 71,House salad,1,£6.50 / 71,Locals' voucher,1,(£5.00) / 72,Soup,3,£6.00 / 72,Gratuity,1,£4.00", 47.5),
    ("utf-8", "Invoice,SKU,Description,Quantity,Unit Price / 9001,P-11,Brake pads,2,42.00 / 9001,FRT,Carriage,1,9.50 / 9002,P-30,Oil filter,5,8.00 / 9002,FRT,Carriage,1,9.50 / 9003,P-18,Wiper blade,4,11.00", 168),
    ("utf-8", "Order ID,Line ID,Timestamp,Product,Qty,Unit Price / 3301,L-88101,2025-05-06 10:01:12,Dog lead,1,19.00 / 3302,L-88102,2025-05-06 10:44:50,Chew toy,3,7.00 / 3303,L-88103,2025-05-06 11:20:05,Dog bed,1,64.00 / Order ID,Line ID,Timestamp,Product,Qty,Unit Price / 3303,L-88103,2025-05-06 11:20:05,Dog bed,1,64.00 / 3304,L-88104,2025-05-06 12:02:31,Steel bowl,2,9.00", 122),
    ("xlsx", "Date,Part,Quantity,Price,Per,Net Value / 2025-06-02,M6 washer,2000,3.5,100,70 / 2025-06-02,M6 bolt,500,12,100,60 / 2025-06-03,Torque wrench,2,58,1,116", 246),
    ("utf-8-sig", "Product,Qty Sold,Qty Back,Unit Price / Morning paper,120,14,1.50 / Weekend paper,60,9,3.00 / Puzzle monthly,20,0,4.50", 402),
    ("utf-16", "Date\tItem\tQty\tMenu Price\tCollected\tServer / 2025-07-04\tBurger\t2\t15.00\t30.00\tAli / 2025-07-04\tPale ale\t4\t7.00\t20.00\tAli / 2025-07-04\tNachos\t1\t11.00\t11.00\tBea / 2025-07-04\tPale ale\t2\t7.00\t10.00\tBea", 71),
    ("xlsx", "Wendle Pottery - trade sales / All lines below were billed at 20% off the price shown /  / Item,Quantity,Price / Mug,24,15 / Jug,6,30 / Platter,4,45", 576),
    ("utf-8", "Date,Item,Qty,Unit Price,Promotion / 2025-08-01,Bath bomb,6,4.00,3 for 2 / 2025-08-01,Hand cream,1,9.00, / 2025-08-02,Soap bar,4,5.00,BOGOF / 2025-08-02,Body oil,2,14.00,", 63),
    ("utf-8", "Date,In/Out,Counterparty,Item,Qty,Unit Price / 2025-01-10,Bought,Marlin Wholesale,Phone case,50,3.00 / 2025-01-12,Sold,Walk-in,Phone case,4,12.00 / 2025-01-13,Sold,Walk-in,Screen guard,6,8.00 / 2025-01-15,Bought,Marlin Wholesale,Screen guard,40,1.50", 96),
    ("xlsx", "Order,Line,Parent Line,Product,Qty,Unit Price / 610,1,,Starter kit (brush + razor + soap),1,60 / 610,2,1,Brush,1,22 / 610,3,1,Razor,1,30 / 610,4,1,Soap,1,8 / 611,1,,Aftershave,2,19", 98),
    ("cp1252", "Ref,Customer,Product,Qty,Unit Price,Stage / Q-201,Café Brélan,Espresso machine,1,2400.00,Quote sent / S-202,Nettle and Wren,Grinder,2,450.00,Invoiced / Q-203,Osk Dental,Water boiler,1,380.00,Lost / S-204,Quillby Lodge,Milk jug,6,15.00,Invoiced", 990),
    ("utf-8", "Date,Product,Quantity,Unit Price / 2025-09-01,Sourdough,12,6.00 / 2025-09-01,Wedding cake,1,TBC / 2025-09-02,Croissant,30,2.80 / 2025-09-02,Rye loaf,,5.50", None),
    ("utf-8", "id,product,quantity,unit_amount_cents,currency,livemode,email / ch_01,Pro plan,1,4900,usd,true,ona@example.com / ch_02,Extra seat,3,1200,usd,true,ona@example.com / ch_03,Pro plan,1,4900,usd,false,dev@example.com / ch_04,Pro plan,2,4900,usd,true,wim@example.com", 183),
    ("xlsx", "Description,Qty,Unit Price,Amount / Banquet chair,40,25,1000 / Round table,5,120,600 / Table cloth,10,15,150 / ,,Subtotal,1750 / ,,Less goodwill,100 / ,,Balance,1650", 1650),
    ("utf-8-sig", "Booking,Item,Qty,Unit Price,Days,Customer / H-31,Kayak hire (per day),2,35.00,3,L. Marrable / H-32,Paddleboard hire (per day),1,28.00,2,O. Finchley / H-33,Wetsuit hire (per day),4,8.00,1,P. Norbeck", 298),
    ("cp949", "주문번호,상품명,수량,판매가,주문상태,클레임상태 / 1001,유자차,2,12000,배송완료, / 1002,생강청,1,15000,배송완료,수거완료(환불처리) / 1003,대추차,3,9000,미입금취소, / 1004,유자차,4,12000,구매확정,", 72000),
    ("xlsx", "일자,거래처,품명,수량,단가,에누리 / 2025-03-03,한별상사,종이컵,10,18000,10000 / 2025-03-05,나루별식당,냅킨,5,22000,0 / 2025-03-07,모아람학원,물티슈,8,15000,5000", 395000),
    ("utf-8-sig", "날짜,메뉴,수량,단가,비고 / 4/1,김치찌개,6,9000, / 4/1,계란말이,1,8000,서비스로 드림 / 4/2,제육볶음,4,11000, / 4/2,김치찌개,2,9000,직원 식사(돈 안 받음)", 98000),
    ("cp949", "주문번호,상품명,옵션,수량,상품가격,옵션추가금 / 7701,원목 도마,대형,2,30000,8000 / 7702,원목 도마,기본,1,30000,0 / 7703,수저 세트,각인,4,12000,3000", 166000),
    ("xlsx", "2분기 장비 판매 내역 / (단위: 천원) / 품목,수량,단가,거래처 / 업소용 냉장고,2,1850,나루별식당 / 제빙기,3,920,달뜰카페 / 식기세척기,1,2400,솔내분식", 8860000),
    ("utf-16", "승인번호\t상품명\t수량\t단가\t원거래 승인번호\t구분 / 30011\t운동화\t1\t89000\t\t승인 / 30012\t깔창\t2\t9000\t\t승인 / 30013\t운동화\t1\t89000\t30011\t승인취소 / 30014\t슬리퍼\t2\t25000\t\t승인", 68000),
    ("utf-8", "주문번호,품목,수량,단가 / A-1,햇사과 5kg,2,35000 / A-1,택배비,2,4000 / A-2,배 7.5kg,1,48000 / A-2,제주 도선료,1,3000 / A-3,사과즙,3,25000", 193000),
    ("xlsx", "거래처,품명,수량,단위,입수,낱개 단가 / 가람마트,캔커피,5,박스,30,600 / 가람마트,탄산수,3,박스,20,700 / 솔내슈퍼,캔커피,12,개,1,600", 139200),
    ("cp949", "품명,수량,단가,금액 / 장미 꽃다발,3,40000,120000 / 동양란,2,70000,140000 / 다육 화분,10,6000,60000 / ※ 동양란 1개는 파손되어 7일에 돈 돌려드림,,,", 250000),
    ("utf-8-sig", "일자,상품명,수량,단가,결제수단 / 2025-10-06,수분크림,2,28000,카드 / 2025-10-06,토너,1,19000,현금 / 2025-10-07,선크림 1+1 (2개에 1개 값),4,16000,카드 / 2025-10-07,립밤,3,6000,카드", 125000),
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
