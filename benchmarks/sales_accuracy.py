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
    ('utf-8', 'Date,Time,Category,Item,Qty,Price Point Name,Unit Price,Gross Sales,Discounts,Net Sales,Tax,Event Type / 2024-03-04,08:12:40,Coffee,Flat White,2,Regular,$4.25,$8.50,$0.00,$8.50,$0.68,Payment / 2024-03-04,08:31:02,Bakery,Almond Croissant,3,Regular,$3.80,$11.40,$0.00,$11.40,$0.91,Payment / 2024-03-04,09:05:17,Coffee,Cold Brew,1,Large,$5.50,$5.50,$0.00,$5.50,$0.44,Payment / 2024-03-04,09:44:55,Retail,House Beans 12oz,2,Regular,$16.00,$32.00,$0.00,$32.00,$0.00,Payment', 57.4),
    ('utf-8', 'Name,Financial Status,Fulfillment Status,Currency,Subtotal,Shipping,Taxes,Total,Discount Code,Discount Amount,Lineitem quantity,Lineitem name,Lineitem price,Lineitem compare at price,Lineitem sku,Lineitem requires shipping,Cancelled at / #2041,paid,fulfilled,USD,74.00,6.00,5.92,85.92,,0.00,2,Linen Apron,28.00,,AP-01,true, / #2041,,,,,,,,,,2,Tea Towel,9.00,12.00,TT-04,true, / #2042,paid,fulfilled,USD,45.00,6.00,3.60,54.60,,0.00,1,Oak Board,45.00,,OB-02,true, / #2043,paid,fulfilled,USD,27.00,6.00,2.16,35.16,,0.00,3,Tea Towel,9.00,12.00,TT-04,true,', 146),
    ('utf-8-sig', 'Sale Date,Item Name,Quantity,Price,Coupon Code,Discount Amount,Shipping Discount,Order Shipping,Order Sales Tax,Item Total,Currency,Transaction ID,Ship Country / 05/02/24,"Moon Phase Print, A4",2,14.50,,0.00,0.00,4.20,0,29.00,USD,3920011847,United States / 05/03/24,Fern Sticker Sheet,5,3.25,,0.00,0.00,1.10,0,16.25,USD,3920455102,Canada / 05/07/24,Enamel Moth Pin,1,11.00,,0.00,0.00,3.50,0,11.00,USD,3921877340,United States', 56.25),
    ('xlsx', 'Larkfield Garden Supply / Sales by Product/Service Detail / April 1-30 2024 /  / Date,Transaction Type,Num,Customer,Product/Service,Qty,Sales Price,Amount,Balance / 04/02/2024,Invoice,1101,Elm Court HOA,Cedar Mulch,30,5.75,172.50,172.50 / 04/09/2024,Sales Receipt,1102,Walk-in,Pruning Shears,2,24.00,48.00,220.50 / 04/15/2024,Invoice,1103,Birch Cafe,Planter Box,4,62.50,250.00,470.50 / 04/26/2024,Invoice,1104,Elm Court HOA,Grass Seed,6,18.90,113.40,583.90 / TOTAL,,,,,42,,583.90, /  / Accrual basis', 583.9),
    ('utf-8', '*ContactName,*InvoiceNumber,*InvoiceDate,*DueDate,*Description,*Quantity,*UnitAmount,Discount,*AccountCode,*TaxType,TaxAmount,Currency / Quay Deli,INV-0310,03/06/2024,03/07/2024,Label design,3,85.00,,200,20% (VAT on Income),51.00,GBP / Quay Deli,INV-0310,03/06/2024,03/07/2024,Printed labels,500,0.18,,200,20% (VAT on Income),18.00,GBP / Moor Cycles,INV-0311,11/06/2024,11/07/2024,Window banner,2,64.00,,200,20% (VAT on Income),25.60,GBP', 473),
    ('cp1252', 'Date;Product;Quantity;Unit price;Total / 02.09.2024;Crème brûlée;12;5,50;66,00 / 02.09.2024;Éclair café;20;3,20;64,00 / 03.09.2024;Tarte Tatin;7;4,75;33,25 / 03.09.2024;Pièce montée;1;1.150,00;1.150,00 / ;Total;40;;1.313,25', 1313.25),
    ('utf-16', 'PLU\tDescription\tDept\tQty Sold\tUnit Price\tSales Value\t% of Sales / 1004\tPale Ale Pint\tBar\t80\t5.00\t400.00\t50.0% / 1011\tCider Pint\tBar\t50\t4.80\t240.00\t30.0% / 2003\tCrisps\tSnacks\t32\t1.25\t40.00\t5.0% / 3001\tPie and Mash\tKitchen\t10\t12.00\t120.00\t15.0% / \tGrand Total\t\t172\t\t800.00\t100.0%', 800),
    ('cp1252', 'Item,Qty,Price each,Paid by,Notes / Lemon curd,6,£3.50,cash, / Bramble jelly,4,£3.75,card,last of the batch / Piccalilli,3,£4.20,cash, / Gift trio,2,£10.00,card,wrapped', 68.6),
    ('xlsx', 'SKU,Product,Supplier,Unit Cost,Selling Price,Units Sold,In Stock,Revenue,Margin % / BK-11,Inner tube 700c,Velo Trade,2.10,6.50,34,80,221.00,67.7% / BK-25,Chain lube,Velo Trade,3.40,8.00,15,22,120.00,57.5% / BK-40,Rear light,Lumo Ltd,7.00,17.50,9,14,157.50,60.0% / BK-52,D-lock,Lumo Ltd,16.00,32.00,5,6,160.00,50.0%', 658.5),
    ('utf-8', 'order-id\tpurchase-date\torder-status\tfulfillment-channel\tsku\tproduct-name\tquantity\tcurrency\tunit-price\titem-tax\tshipping-price / 112-4410021-5530011\t2024-07-01T14:02:11+00:00\tShipped\tMerchant\tCB-2M\tBraided Cable 2m\t3\tUSD\t9.99\t2.10\t3.99 / 113-0078812-9917420\t2024-07-02T09:40:53+00:00\tShipped\tMerchant\tST-AL\tLaptop Stand\t1\tUSD\t34.95\t2.45\t0.00 / 114-6620945-1102387\t2024-07-02T20:15:30+00:00\tShipped\tMerchant\tMP-XL\tDesk Mat XL\t2\tUSD\t18.49\t2.59\t4.99', 101.9),
    ('utf-8-sig', 'Sales Record Number,Order Number,Item Number,Item Title,Custom Label,Sold Via Promoted Listings,Quantity,Sold For,Shipping And Handling,Total Price,Sale Date / 881,04-11820-33017,204551870012,Vintage Brass Hook,H12,No,4,$7.50,$5.25,$35.25,Aug-03-24 / 882,17-11831-90452,204551870388,Glass Door Knob,K03,Yes,2,$19.00,$6.80,$44.80,Aug-05-24 / 883,22-11840-10276,204551871140,Cast Iron Trivet,T09,No,1,$24.99,$9.10,$34.09,Aug-09-24 /  / 3,record(s) downloaded', 92.99),
    ('utf-8', 'Receipt,Type,Item,Qty,Unit Price,Line Total / 5501,Sale,Rain jacket,2,79.00,158.00 / 5502,Sale,Wool socks,6,11.50,69.00 / 5503,Return,Rain jacket,-1,79.00,-79.00 / 5504,Sale,Head torch,1,26.00,26.00', 174),
    ('xlsx', 'Category,Item,Quantity,Unit Price,Amount / Drinks,Lemonade,22,3.00,66.00 / Drinks,Iced tea,15,2.80,42.00 / Drinks Total,,37,,108.00 / Food,Fish taco,31,4.50,139.50 / Food,Nachos,12,7.25,87.00 / Food Total,,43,,226.50 / Grand Total,,80,,334.50', 334.5),
    ('cp1252', 'Invoice No,Description,Quantity,Unit Price,Net,VAT Rate,VAT,Gross / 7710,Oak shelf 900mm,4,22.50,90.00,20%,18.00,108.00 / 7711,Bracket pair,8,6.25,50.00,20%,10.00,60.00 / 7712,Joinery handbook,2,15.00,30.00,0%,0.00,30.00 / Totals,,,,170.00,,28.00,198.00', 170),
    ('xlsx', 'INVOICE 2024-088 / Bill to:,Harbour Dental Ltd /  / Description,Qty,Unit Price,Amount / Appointment cards,1000,0.09,90.00 / Letterhead,500,0.16,80.00 / Door sign,2,37.50,75.00 / ,,Subtotal,245.00 / ,,Sales tax 8%,19.60 / ,,Shipping,12.00 / ,,Total due,276.60', 245),
    ('utf-8', 'sep=; / Product;Qty;Price;Store / Notebook A5;14;4.90;North / Gel pen;40;1.35;North / Notebook A5;9;4.90;South / Desk planner;3;12.00;South', 202.7),
    ('utf-8', 'invoice_id|line_no|product_name|qty|unit_price|warehouse|created_at / 9001|1|Hex bolt M8|250|0.14|A|2024-01-15 / 9001|2|Washer M8|250|0.035|A|2024-01-15 / 9002|1|Threaded rod 1m|12|3.6|B|2024-01-16', 86.95),
    ('xlsx', 'Date,Produce,Qty,Unit,Price per unit,Total / 6 Jul,Tomatoes,12.5,kg,4.40,55.00 / 6 Jul,Basil,18,bunch,2.00,36.00 / 6 Jul,Eggs,15,dozen,5.50,82.50 / 13 Jul,New potatoes,20.25,kg,2.40,48.60 / 13 Jul,Honey,7,jar,8.00,56.00', 278.1),
    ('utf-8-sig', '"Order #","Product Name","Qty","Unit Price","Line Total","Sales Rep" / "SO-310","Standing Desk, Walnut","2","$1,249.00","$2,498.00","R01" / "SO-311","Monitor Arm 27""","5","$89.50","$447.50","R02" / "SO-312","Task Chair","4","$315.00","$1,260.00","R01" / "Total","","11","","$4,205.50",""', 4205.5),
    ('cp1252', 'Item,Quantity, Unit Price , Amount  / Dog food 15kg,8, $42.00 , $336.00  / Cat litter,11, $9.50 , $104.50  / Dog food 15kg,(1), $42.00 , $(42.00) / Chew toy,6, $5.25 , $31.50  / Total,24,, $430.00 ', 430),
    ('xlsx', 'Date,Client,Service,Qty,Rate,Amount,Invoice / 2024-02-05,Mill Lane Bakery,Bookkeeping (hours),6.5,40,260,B-21 / 2024-02-12,Pinder Tyres,Payroll run,2,55,110,B-22 / 2024-02-20,Ash Vets,VAT return preparation,1,120,120,B-23', 490),
    ('utf-8', 'Product,Qty,Unit Price,Total / Total Care Toothpaste,12,3.49,41.88 / Shipping Tape 48mm,7,2.99,20.93 / Return Address Labels,3,5.50,16.50 / Tax Year Diary,2,8.00,16.00 / Sample Pots 30ml,10,0.60,6.00', 101.31),
    ('utf-8', 'Order Number,Order Status,Order Date,Payment Method Title,SKU,Item Name,Quantity,Item Price,Order Shipping Amount,Order Refund Amount,Order Total Amount / 1880,Completed,2024-10-01 10:14,Card,SP-1,Oat Soap,4,6.00,3.95,0,41.95 / 1880,Completed,2024-10-01 10:14,Card,BL-2,Hand Balm,1,14.00,3.95,0,41.95 / 1881,Completed,2024-10-02 17:50,PayPal,SH-3,Shampoo Bar,3,9.50,3.95,0,32.45', 66.5),
    ('utf-16', 'Item Sales Report / Store: Riverside\tTill: 02 / Period: 01/11/2024 to 07/11/2024 /  / Barcode\tItem Description\tQuantity\tPrice\tValue / 5012345000017\tWhole Milk 2L\t64\t1.85\t118.40 / 5012345000246\tWhite Loaf\t41\t1.40\t57.40 / 5012345000932\tButter 250g\t19\t2.35\t44.65 /  / Printed 08/11/2024 07:02 / Page 1 of 1', 220.45),
    ('xlsx', 'Date,Item,Qty,Price,Total,Day total / Mon 3 June,Rose bouquet,3,35,105, / ,Tulip bunch,8,9,72,177 / Tue 4 June,Orchid,2,28,56, / ,Greeting card,5,3.5,17.5,73.5 / ,Week so far,,,250.5,', 250.5),
    ('utf-8', ',order_id,product,quantity,unit_price,channel,is_returned / 0,A100,Yoga mat,2.0,29.0,web,False / 1,A101,Cork block,4.0,12.5,studio,False / 2,A102,Strap,3.0,8.0,web,False / 3,A103,Bolster,1.0,54.0,studio,False', 186),
    ('utf-8-sig', 'Date,Receipt number,Name,Variant,Quantity,Price (GBP),Discount (GBP),Final price (GBP),Cost price (GBP),VAT (%) / 2024-05-18,412,Mug,Speckled,2,18.00,0.00,36.00,5.20,20 / 2024-05-18,413,Bowl,Large,1,32.00,0.00,32.00,9.00,20 / 2024-05-18,414,Bud vase,Blue,3,14.00,0.00,42.00,3.10,20', 110),
    ('utf-8', 'Location,Order Id,Sent Date,Menu Item,Menu Group,Dining Option,Qty,Unit Price,Net Price,Tax,Void? / Main St,70012,6/14/24 12:05 PM,Cheeseburger,Mains,Dine In,2,13.00,26.00,2.08,false / Main St,70012,6/14/24 12:05 PM,Fries,Sides,Dine In,2,4.50,9.00,0.72,false / Main St,70013,6/14/24 12:20 PM,Cobb Salad,Mains,Take Out,1,14.50,14.50,1.16,false / Main St,70014,6/14/24 12:22 PM,Cheeseburger,Mains,Take Out,2,13.00,26.00,2.08,false', 75.5),
    ('cp1252', 'Article;Qty;Unit price (incl. VAT);VAT %;Amount / Rosé 75cl;18;€ 9,90;21;€ 178,20 / Crémant;6;€ 14,50;21;€ 87,00 / Comté 200g;11;€ 6,40;9;€ 70,40', 335.6),
    ('xlsx', ',,,, / ,Craft fair takings,,, / ,,,, / ,Item,Price,No. sold,Takings / ,Knitted hat,15,7,105 / ,Mittens,12,4,48 / ,Scarf,25,0,0 / ,Egg cosy,3,13,39 / ,,,,192', 192),
    ('utf-8', 'Sl No,Item Name,HSN,Qty,Rate,Taxable Value,CGST,SGST,Invoice Value / 1,Ceiling Fan,8414,40,"2,650.00","1,06,000.00","9,540.00","9,540.00","1,25,080.00" / 2,Modular Switch,8536,200,45.00,"9,000.00",810.00,810.00,"10,620.00" / 3,Copper Wire Coil,8544,10,"1,400.00","14,000.00","1,260.00","1,260.00","16,520.00"', 129000),
    ('xlsx', 'Title,ISBN,Format,List Price,Sale Price,Qty,Line Total / The Salt Road,9780000000019,Paperback,12.99,10.00,6,60.00 / Winter Bees,9780000000026,Hardback,22.00,22.00,2,44.00 / Small Boats,9780000000033,Paperback,9.99,7.50,4,30.00', 134),
    ('utf-8', 'Item,Qty,Unit Price,Amount / Wiper blade,6,12.00,72.00 / Oil filter,9,8.50,76.50 / Page 1 of 2 / Item,Qty,Unit Price,Amount / Screenwash 5L,14,5.00,70.00 / Bulb H7,5,7.20,36.00 / Page 2 of 2 / Report Total,34,,254.50', 254.5),
    ('utf-8-sig', 'Order,Product,Quantity,Unit Price,Line Total,Processing Fee,Payout,Payout Status / 301,Preset Pack,1,29.00,29.00,1.14,27.86,Paid / 302,Brush Set,2,12.00,24.00,1.00,23.00,Paid / 303,Font Licence,3,40.00,120.00,3.78,116.22,Paid', 173),
    ('xlsx', 'Item Code,Item,Opening Stock,Received,Qty Sold,Closing Stock,Unit Price,Sales / F1,Kindling bag,40,20,35,25,4.5,157.5 / F2,Hardwood logs,60,0,42,18,8,336 / F3,Firelighters,25,24,19,30,2.25,42.75 / ,Total,125,44,96,73,,536.25', 536.25),
    ('utf-8', 'Date,Item,Quantity,Price,Payment / 2024-08-10,Day pass,1,12.00,Card / 2024-08-10,Day pass,1,12.00,Card / 2024-08-10,Shoe hire,2,4.00,Cash / 2024-08-10,Water refill,1,0.00,Cash / 2024-08-10,Chalk ball,1,3.50,Card / ,,,, / ,,,,', 35.5),
    ('utf-16', 'Product\tSize\tColour\tQuantity\tUnit Price (AUD)\tGST\tTotal inc GST / Rash vest\tM\tNavy\t4\t40.00\t16.00\t176.00 / Board shorts\t32\tRed\t3\t55.00\t16.50\t181.50 / Surf wax\t\t\t20\t4.50\t9.00\t99.00', 415),
    ('xlsx', 'Weekly sales summary / Total sales,496.00 / Items sold,63 /  / Product,Quantity,Unit Price,Sales / Sourdough,38,7.00,266.00 / Focaccia,20,5.50,110.00 / Carrot cake (whole),5,24.00,120.00', 496),
    ('cp1252', "Description;Quantity;Unit Price;Currency;Total / Gruyère wheel;2;1'020.00;CHF;2'040.00 / Fondue mix;35;14.50;CHF;507.50 / Raclette slices;24;9.80;CHF;235.20", 2782.7),
    ('utf-8', 'Product,Qty,Price,Amount / Car wash basic,21,9.00,189.00 / Car wash deluxe,13,16.00,208.00 / Air freshener,8,2.50,20.00 / Total,42,,417.00 /  / Cash,,,132.00 / Card,,,285.00', 417),
    ('cp949', '판매일자,영수증번호,상품코드,상품명,수량,단가,총매출액,할인액,실매출액,결제수단 / 2024-04-01,0001,100001,아메리카노,3,"4,000","12,000",0,"12,000",카드 / 2024-04-01,0002,100004,바닐라라떼,2,"5,300","10,600",0,"10,600",현금 / 2024-04-01,0003,200002,치즈케이크,1,"6,500","6,500",0,"6,500",카드 / 합계,,,,6,,"29,100",0,"29,100",', 29100),
    ('xlsx', '상품주문번호,주문번호,결제일,주문상태,상품명,옵션정보,수량,옵션가격,상품가격,상품별 할인액,상품별 총 주문금액,배송비 합계 / 2024050311110011,2024050377770011,2024-05-03,구매확정,수제 그래놀라,맛: 플레인,2,0,12900,0,25800,3000 / 2024050411110021,2024050477770021,2024-05-04,구매확정,땅콩버터,타입: 크런치,3,0,9800,0,29400,3000 / 2024050611110031,2024050677770031,2024-05-06,배송완료,오트밀 1kg,,1,0,8500,0,8500,3000', 63700),
    ('xlsx', '거래명세서 / 공급자,한빛문구 / 거래일자,2024년 6월 12일 /  / 품목,규격,수량,단가,공급가액,세액,비고 / 복사용지,A4,20,23000,460000,46000, / 토너,검정,3,68000,204000,20400, / 클리어파일,40매,50,1800,90000,9000, / 합계,,,,754000,75400, / 총액(부가세 포함),,,,829400,,', 754000),
    ('cp949', '날짜,품명,수량,단가,금액,비고 / 3월 2일,배추김치,4개,"15,000원","60,000원",단골 / 3월 2일,멸치볶음,6개,"5,000원","30,000원", / 3월 3일,장조림,3개,"8,000원","24,000원",계좌이체 / 합 계,,13개,,"114,000원",', 114000),
    ('utf-8-sig', '번호,묶음배송번호,주문번호,주문일,등록상품명,등록옵션명,구매수(수량),옵션판매가(판매단가),결제액,배송비구분,배송비 / 1,610022001,21000450011,2024-07-08,실리콘 주걱,그레이,2,5900,11800,무료,0 / 2,610022002,21000450012,2024-07-08,원목 도마,대형,1,32000,32000,무료,0 / 3,610022003,21000450013,2024-07-09,밀폐용기 세트,5P,3,17500,52500,무료,0', 96300),
    ('utf-16', '메뉴별 매출현황 / 조회기간: 2024-09-01 ~ 2024-09-07 / 순위\t메뉴명\t판매단가\t판매수량\t매출액\t점유율 / 1\t김치찌개\t9,000\t100\t900,000\t45% / 2\t제육볶음\t10,000\t70\t700,000\t35% / 3\t된장찌개\t8,000\t40\t320,000\t16% / 4\t공기밥\t1,000\t80\t80,000\t4% / \t총계\t\t290\t2,000,000\t100%', 2000000),
    ('xlsx', '회사명 : 다온상사 / 일자-No.,거래처명,품목명(규격),수량,단가,공급가액,부가세,합계 / 2024/01/08-1,누리식당,종이컵(1000입),5,14000,70000,7000,77000 / 2024/01/22-1,별빛카페,빨대(500입),10,4500,45000,4500,49500 / 2024/01 계,,,15,,115000,11500,126500 / 2024/02/05-1,누리식당,냅킨(5000매),4,21000,84000,8400,92400 / 2024/02 계,,,4,,84000,8400,92400 / 총합계,,,19,,199000,19900,218900', 199000),
    ('cp949', '일자,구분,제품명,수량,단가,금액 / 2024.10.02,판매,니트 가디건,3,49000,147000 / 2024.10.03,판매,면바지,2,39000,78000 / 2024.10.05,반품,니트 가디건,-1,49000,-49000 / 2024.10.05,판매,양말,10,3000,30000', 206000),
    ('utf-8', '상품명,수량,판매가,원가,마진,재고 / 소이캔들,12,"₩18,000","₩7,000","₩132,000",20 / 디퓨저,5,"₩26,000","₩11,000","₩75,000",8 / 왁스타블렛,9,"₩7,500","₩2,500","₩45,000",31', 413500),
    ('xlsx', '8월 직거래 장부 / (단위: 원) / No,품 목,단 위,수 량,단 가,금 액 / 1,복숭아,상자,14,32000,448000 / 2,고춧가루,kg,7.5,30000,225000 / 3,찰옥수수,망,20,12000,240000 / ,계,,,,913000', 913000),
    ('utf-8-sig', '주문번호,품목별 주문번호,주문상품명,상품옵션,수량,판매가,총 배송비,총 결제금액,결제수단,배송상태 / 20241101-0000012,20241101-0000012-01,강아지 하네스,S,1,24000,3000,39000,신용카드,배송완료 / 20241101-0000012,20241101-0000012-02,배변봉투,그린,3,4000,3000,39000,신용카드,배송완료 / 20241102-0000027,20241102-0000027-01,노즈워크 매트,,2,19000,3000,41000,무통장입금,배송중', 74000),
    ('cp949', '분류,상품명,수량,단가(원),금액(원) / 빵,소금빵,45,3200,144000 / ,단팥빵,30,2500,75000 / 소계,,75,,219000 / 음료,우유,12,2000,24000 / ,밀크티,8,4800,38400 / 소계,,20,,62400 / 합계,,95,,281400', 281400),
    ('xlsx', '시술일,서비스명,담당,수량,단가,결제금액,카드,현금 / 2024-03-15,남성 커트,1번,5,18000,90000,72000,18000 / 2024-03-15,뿌리 염색,2번,2,55000,110000,110000,0 / 2024-03-15,헤어 에센스,1번,1,28000,28000,0,28000', 228000),
    ('utf-16', '바코드\t상품명\t과세구분\t매입단가\t판매단가\t수량\t판매금액 / 8800000000015\t생수 2L\t과세\t600\t1,200\t48\t57,600 / 8800000000022\t두부 300g\t면세\t1,300\t2,100\t15\t31,500 / 8800000000039\t합계표 양식지\t과세\t900\t1,500\t2\t3,000 / 8800000000046\t라면 5입\t과세\t3,300\t4,500\t11\t49,500', 141600),
    ('utf-8', '주문일시,주문채널,메뉴,수량,단가,주문금액,배달팁,중개수수료,취소여부 / 2024-12-06 18:10,배달앱,후라이드치킨,2,19000,38000,3000,2584,N / 2024-12-06 18:42,포장,양념치킨,1,21000,21000,0,0,N / 2024-12-06 19:25,배달앱,순살반반,3,22000,66000,3000,4488,N', 125000),
    ('xlsx', '품번,품명,수량(EA),단가(VAT포함),합계금액,입금여부 / LT-01,LED 전구,30,3300,99000,입금완료 / SW-02,스위치 2구,12,4400,52800,입금완료 / MT-04,멀티탭 4구,6,12100,72600,입금완료 / 이하여백,,,,,', 224400),
    ('cp949', '도서명,출판사,정가,판매단가,판매수량,판매금액 / 바다의 시간,물결출판,15000,13500,4,54000 / 작은 정원 일기,풀잎북스,18000,16200,2,32400 / 골목 산책,물결출판,14000,12600,5,63000', 149400),
    ('utf-8-sig', '상품명(Item),수량(Qty),단가(Price),금액(Amount),메모 / 엽서 세트,25,3000,75000,플리마켓 / 아크릴 키링,14,6500,91000, / 마스킹테이프,18,4000,72000,재입고 필요 / TOTAL,57,,238000,', 238000),
    ('xlsx', '날짜,품목,개수,개당 가격,매출,누계 / 5/7,카네이션 바구니,12,35000,420000,420000 / 5/8,카네이션 한 송이,40,4000,160000,580000 / 5/8,장미 꽃다발,3,45000,135000,715000 / 5/9,다육 화분,6,7000,42000,757000 /  / 작성일: 2024-05-10', 757000),
    ('cp949', '"전표번호","매출일","거래처","품목명","수량","단가","공급가액","부가세","적요" / "S-0101","20240205","새봄유치원","백설기","120","1,500","180,000","18,000","생일 행사" / "S-0102","20240207","푸른상가","가래떡","15","9,000","135,000","13,500","" / "S-0103","20240208","한울산악회","약식","40","2,000","80,000","8,000","오전 납품"', 395000),
]  # fmt: skip
DOUBTFUL: Files = [
    ('utf-8', 'Date,Item,Qty,Unit Price,Discounts,Net Sales / 2024-03-05,Cappuccino,4,$4.50,$0.00,$18.00 / 2024-03-05,Turkey Club,2,$11.00,-$4.40,$17.60 / 2024-03-05,Brownie,3,$3.50,-$1.50,$9.00', 44.6),
    ('xlsx', 'Customer,Description,Quantity,Unit Price,Disc % / Ridge Hotel,Bath towel,40,9.00,15 / Walk-in,Bath mat,2,14.00,0 / Lake Spa,Robe,10,32.00,10', 622.0),
    ('utf-8-sig', 'Order,Status,Product,Quantity,Price / 511,Completed,Trail cap,2,22.00 / 512,Cancelled,Running vest,1,65.00 / 513,Completed,Soft flask,3,14.00 / 514,Failed,Trail cap,1,22.00', 86),
    ('utf-8', 'Check,Menu Item,Qty,Price,Void? / 88,Margherita,2,12.00,false / 88,Diavola,1,14.00,true / 89,Tiramisu,3,6.50,false / 90,Calzone,1,15.00,false', 58.5),
    ('cp1252', 'Date,Transaction Type,Item,Qty,Unit Price / 02/05/2024,Sale,Kettle,3,£29.00 / 03/05/2024,Sale,Toaster,2,£35.00 / 06/05/2024,Refund,Kettle,1,£29.00 / 07/05/2024,Sale,Cafetière,4,£16.00', 192),
    ('xlsx', 'Product,Qty Sold,Qty Returned,Unit Price / Canvas trainers,14,2,45 / Ankle boots,6,1,89 / Insoles,20,0,7.5', 1135),
    ('utf-8', 'Order,Item,Quantity,Unit Price,Currency / 71,Map print,2,30.00,USD / 72,Map print,1,28.00,EUR / 73,Postcard set,5,8.00,GBP / 74,Frame,1,22.00,USD', None),
    ('utf-8-sig', 'Product,Qty,Price / Silver ring,1,£48.00 / Hoop earrings,2,€35.00 / Chain bracelet,1,£60.00 / Pendant,1,$75.00', None),
    ('utf-8', 'Invoice,Item,Qty,Unit Price,Amount / 2201,Ceramic planter,3,24.00,72.00 / 2201,Potting mix,2,9.50,19.00 / 2201,Shipping,1,12.95,12.95 / 2202,Watering can,1,18.00,18.00', 109),
    ('cp1252', 'Description,Quantity,Rate,Amount / Brake pads,2,45.00,90.00 / Brake disc,2,70.00,140.00 / Labour hours,1.5,80.00,120.00 / Sales Tax (7%),1,24.50,24.50 / Total,,,374.50', 350),
    ('xlsx', 'Item,Quantity,Unit Price,Per,Amount / Wood screws 4x40,1500,3.20,100,48.00 / Wall plugs,2000,18.00,1000,36.00 / Butt hinge,12,2.50,1,30.00', 114.0),
    ('utf-16', 'Product\tQty (cases)\tBottles per case\tPrice per bottle / Ginger beer\t5\t24\t1.10 / Elderflower tonic\t3\t12\t1.40 / Cloudy apple\t4\t6\t2.25', 236.4),
    ('xlsx', 'Item,Quantity (g),Price per kg / Stilton,350,24.00 / Smoked ham,500,19.00 / Olives,250,14.00', 21.4),
    ('utf-8', 'Transaction ID,Line,Timestamp,Product,Qty,Price / T8801,1,2024-06-01 10:02:11,Phone case,1,19.00 / T8802,1,2024-06-01 10:15:47,Charger,2,24.00 / T8803,1,2024-06-01 11:30:05,Earbuds,1,49.00 / T8802,1,2024-06-01 10:15:47,Charger,2,24.00 / T8803,1,2024-06-01 11:30:05,Earbuds,1,49.00', 116),
    ('xlsx', 'Item,Qty,Price,Amount / Adult ticket,40,10,400 / Child ticket,20,4,80 / Family ticket,4,24,96 / All tickets,64,9,576', 576),
    ('utf-8', 'Product,Quantity,Unit Price,Total / Lavender oil,6,8.00,48.00 / Diffuser,2,27.00,54.00 / Bath salts,5,6.50,32.50 / Total,19,,212.50', None),
    ('xlsx', 'Date,Item,Qty,Unit Price,Line Total / 2024-09-02,Fence panel,6,32.00,192.00 / 2024-09-03,Fence post,7,140.00,98.00 / 2024-09-03,Post mix,2,6.50,91.00 / 2024-09-04,Gate latch,1,9.00,9.00', None),
    ('cp1252', 'Date,Item,Qty,Price,Notes / 4 Oct,Victoria sponge,1,28.00, / 5 Oct,Cupcakes,24,2.00,order cancelled - never collected or paid / 5 Oct,Birthday cake,1,55.00,blue icing / 6 Oct,Scones,12,1.50,', 101),
    ('utf-8-sig', 'Doc Type,Doc No,Item,Quantity,Unit Price / Invoice,INV-501,Roller blind,4,75.00 / Quote,QU-118,Shutters,6,210.00 / Invoice,INV-502,Curtain pole,2,38.00 / Invoice,INV-503,Tie-backs,4,9.00', 412),
    ('cp1252', 'Type,No,Date,Details,Quantity,Unit Price / SI,3301,01/07/2024,Toner black,5,48.00 / SI,3302,03/07/2024,Copier paper,20,4.25 / SC,CN-041,09/07/2024,Toner black,2,48.00 / SI,3303,10/07/2024,Staples,10,1.60', 245),
    ('xlsx', 'Date,In/Out,Item,Qty,Unit Price / 2024-02-01,Purchase,Guitar strings,50,3.80 / 2024-02-03,Sale,Guitar strings,8,8.50 / 2024-02-04,Sale,Capo,3,15.00 / 2024-02-06,Purchase,Capo,10,6.00 / 2024-02-08,Sale,Strap,2,21.00', 155.0),
    ('utf-8', 'Name,Financial Status,Subtotal,Discount Code,Discount Amount,Lineitem quantity,Lineitem name,Lineitem price / #3101,paid,54.00,WELCOME10,6.00,2,Soy Candle,22.00 / #3101,,,,,2,Wick Trimmer,8.00 / #3102,paid,22.00,,0.00,1,Soy Candle,22.00 / #3103,paid,30.00,,0.00,1,Reed Diffuser,30.00', 106),
    ('utf-8-sig', 'Order ID,Item Name,Quantity,Item Price,Refunded Amount / 9101,Wall clock,1,58.00,0.00 / 9102,Photo frame,4,13.00,26.00 / 9103,Mirror,1,95.00,0.00 / 9104,Coaster set,2,11.00,22.00', 179),
    ('xlsx', 'Equipment,Qty,Days,Price per day / Folding chair,60,2,1.25 / Trestle table,8,2,7 / Patio heater,2,3,30', 442.0),
    ('utf-8', 'Item,Qty,Unit Price,Amount / Wool rug,1,340.00,340.00 / Cushion,4,25.00,100.00 / Throw,2,45.00,90.00 / Subtotal,,,530.00 / Less 10% trade discount,,,-53.00 / Total,,,477.00', 477.0),
    ('xlsx', 'Sales / Item,Qty,Price / Hot dog,55,4 / Soda,70,1.5 / Pretzel,24,3 /  / Expenses / Item,Qty,Price / Buns (pack),8,2.5 / Propane refill,1,22', 397),
    ('utf-16', 'Item\tQty\tUnit Price\tTender / Ribeye\t2\t29.00\tCard / House red glass\t4\t8.00\tCash / Chicken wrap\t3\t11.00\tStaff meal (no charge) / Cheesecake\t1\t7.50\tComp', 90),
    ('utf-8', 'Product,Qty,Unit Price / Beeswax wrap,10,6.00 / Bamboo brush,14,3.50 / Steel bottle,5,TBC / Tote bag,7,9.00', None),
    ('xlsx', 'Date,Product,Quantity,Price,Amount / 2024-11-02,Wreath,3,40,120 / 2024-11-02,Garland,,25,100 / 2024-11-03,Table centre,2,30,60 / 2024-11-03,Mistletoe,5,4,20 / ,Total,,,300', 300),
    ('utf-8', 'order_id\tproduct_name\tquantity\tprice_cents\tcurrency / o_771\tE-book\t3\t1299\tusd / o_772\tWorkbook\t2\t850\tusd / o_773\tAudio course\t1\t4900\tusd', 104.97),
    ('utf-8-sig', 'Line Type,Item,Qty,Unit Price,Line Total / Bundle,Starter Kit,2,45.00,90.00 / Component,- Razor (in kit),2,30.00, / Component,- Shave soap (in kit),2,15.00, / Item,Blades 10pk,5,6.00,30.00 / ,Total,,,120.00', 120),
    ('cp1252', 'Item,Qty,Price,Offer / Bath bomb,6,4.00,3 for 2 / Lip balm,4,3.00, / Face mask,2,7.00,BOGOF / Soap slice,3,5.00,', 50),
    ('utf-8', 'Ticket,Item,Qty,Price / 41,Haircut,1,38.00 / 41,Tip,1,7.00 / 42,Beard trim,2,18.00 / 42,Pomade,1,16.00 / 42,Tip,1,10.00', 90),
    ('xlsx', 'Product,Unit Price,Qty Week 1,Qty Week 2,Qty Week 3 / Veg box small,14,20,22,19 / Veg box large,22,11,9,12 / Fruit bag,7,15,15,18', 1894),
    ('utf-16', 'Item\tQty Ordered\tQty Invoiced\tUnit Price\tInvoice Amount / Hi-vis vest\t50\t50\t4.20\t210.00 / Safety boots\t12\t8\t39.00\t312.00 / Hard hat\t20\t0\t7.50\t0.00', 522.0),
    ('utf-8', 'Receipt,Item,Qty,Base Price,Modifiers,Modifier Price,Line Total / 1,Latte,2,4.00,Oat milk,0.60,9.20 / 2,Americano,1,3.20,,0.00,3.20 / 3,Bagel,3,3.50,Smoked salmon,3.00,19.50', 31.9),
    ('xlsx', 'Item,Qty,Unit Price / Walnut stool,2,140 / Side table,1,220 / Serving tray,5,36 /  / Note: one of the stools came back on 14 March and was refunded in full', 540),
    ('cp1252', 'Product;Quantity;Unit price;Amount / Balance brought forward;1;840,00;840,00 / Café moulu 500g;12;7,50;90,00 / Thé vert;8;5,25;42,00 / Filters;10;2,10;21,00', 153),
    ('utf-8', 'Date,Item,Qty,Unit Price,Reason / 2024-04-11,Yogurt,24,1.20,Sold / 2024-04-11,Yogurt,6,1.20,Expired - written off / 2024-04-12,Orange juice,15,2.80,Sold / 2024-04-12,Orange juice,10,2.80,Transfer to Branch 2 / 2024-04-12,Granola,7,4.50,Sold', 102.3),
    ('utf-8-sig', 'Receipt,Product,Quantity,Price / R-61,Board game,2,34.00 / R-62,Jigsaw 1000pc,3,16.00 / R-63,Card sleeves,5,3.00 / R-64,REFUND - Board game,1,34.00', 97),
    ('cp949', '판매일,상품명,수량,단가,할인금액,실매출액 / 2024-04-02,카페라떼,4,4500,0,18000 / 2024-04-02,딸기스무디,2,6000,2000,10000 / 2024-04-02,크로플,3,5000,1500,13500', 41500),
    ('xlsx', '상품주문번호,주문상태,상품명,수량,상품가격 / 2024061000101,구매확정,린넨 셔츠,2,35000 / 2024061000102,취소완료,와이드 팬츠,1,42000 / 2024061100103,구매확정,버킷햇,3,18000 / 2024061200104,미입금취소,린넨 셔츠,1,35000', 124000),
    ('cp949', '일자,구분,품명,수량,단가 / 2024-08-01,매출,선풍기,6,"45,000" / 2024-08-02,매출,제습제,30,"1,500" / 2024-08-05,반품,선풍기,2,"45,000" / 2024-08-06,매출,모기장,4,"12,000"', 273000),
    ('utf-8-sig', '주문번호,상품명,수량,단가,금액 / A-01,감귤 5kg,2,25000,50000 / A-01,택배비,1,4000,4000 / A-02,한라봉 3kg,1,38000,38000 / A-02,도서산간 추가배송비,1,3000,3000 / A-03,감귤칩,5,4500,22500', 110500),
    ('xlsx', '거래처,품목,수량,단가,할인율 / 해솔마트,참기름,20,12000,10% / 온누리식자재,들기름,10,15000,5% / 일반,볶음참깨,6,6000,0%', 394500),
    ('utf-16', '품명\t수량(박스)\t입수\t낱개단가 / 캔커피\t5\t30\t600 / 컵라면\t8\t12\t900 / 생수 500ml\t10\t20\t350', 246400),
    ('cp949', '일자,매입매출,거래처,품목,수량,단가 / 2024-03-04,매입,대한지업,포장상자,500,400 / 2024-03-05,매출,봄날공방,포장상자,120,700 / 2024-03-07,매출,달빛제과,리본,30,2500 / 2024-03-08,매입,고운리본,리본,100,1300', 159000),
    ('xlsx', '날짜,품목,수량,단가,비고 / 9/3,수분크림,3,28000, / 9/3,토너,2,19000,사은품 무상 증정 / 9/4,선크림,4,22000, / 9/5,클렌징폼,1,13000,', 185000),
    ('utf-8', '주문일,상품명,수량,단가,통화 / 2024-05-02,한지 노트,10,8000,KRW / 2024-05-03,자개 책갈피,4,12.5,USD / 2024-05-06,보자기,3,1800,JPY', None),
    ('utf-8-sig', '상품명,옵션정보,수량,상품가격,옵션가격,상품별 총 주문금액 / 원목 선반,길이: 800,2,29000,6000,70000 / 원목 선반,길이: 600,1,29000,0,29000 / 벽걸이 훅,황동,4,5000,1500,26000', 125000),
    ('cp949', '품목,수량,단가,금액 / 방충망 교체,4,35000,140000 / 손잡이,3,12000,36000 / 문풍지,7,4000,28000 / 소계,,,204000 / 에누리,,,-4000 / 합계,,,200000', 200000),
    ('xlsx', '상품명,판매수량,반품수량,판매단가 / 아동 내복,25,3,14000 / 수면 조끼,12,0,17000 / 턱받이,30,5,4500', 624500),
    ('cp949', '품명,수량(g),단가(100g당) / 한우 등심,600,13000 / 삼겹살,1200,2800 / 양념 불고기,800,3500', 139600),
    ('utf-16', '영수증번호\t메뉴명\t수량\t단가\t취소여부 / 0011\t짜장면\t3\t7,000\tN / 0012\t탕수육\t1\t22,000\tY / 0013\t짬뽕\t2\t9,000\tN / 0014\t군만두\t1\t6,000\tN', 45000),
    ('xlsx', '상품명,수량,단가,금액 / 등산 스틱,4,38000,152000 / 등산 양말,15,6000,90000 / 보온병,3,27000,81000 / 합계,27,,468000', None),
    ('utf-8', '품목,수량,단가,금액 / 현수막,3,40000,120000 / 명함,2,15000,30000 / 배너 거치대,2,25000,50000 / 부가세,1,20000,20000', 200000),
    ('xlsx', '날짜,메뉴,수량,단가 / 7/12,광어회,3,45000 / 7/12,매운탕,3,10000 / 7/12,줄돔,1,시가 / 7/13,물회,4,18000', None),
    ('utf-8-sig', '주문번호,상품명,수량,판매가,쿠폰 사용액,환불금액 / 7001,요가 매트,1,39000,5000,0 / 7002,폼롤러,2,21000,0,21000 / 7003,마사지볼,3,7000,0,0', 76000),
    ('cp949', '상품명,수량,단가,금액 / 전월이월,1,"350,000","350,000" / 쌀 20kg,5,"56,000","280,000" / 찹쌀 4kg,3,"17,000","51,000" / 서리태 1kg,4,"13,000","52,000"', 383000),
    ('xlsx', '품목,수량,대여일수,1일 단가,금액 / 텐트,2,3,30000,180000 / 캠핑 의자,6,2,4000,48000 / 화로대,1,2,10000,20000', 248000),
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
