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
    ('utf-8', 'Date,Time,Receipt,Category,Item,Qty,Unit Price,Payment,Staff / 2025-03-04,07:42,R-5101,Coffee,Flat white,2,3.40,Card,Odile / 2025-03-04,07:55,R-5102,Pastry,Almond croissant,1,2.95,Cash,Odile / 2025-03-04,08:10,R-5103,Coffee,Americano,3,3.10,Card,Bram / 2025-03-04,08:31,R-5104,Food,Bacon roll,1,4.25,Card,Bram / 2025-03-04,08:47,R-5105,Tea,Earl Grey,2,2.60,Cash,Odile', 28.5),
    ('utf-8-sig', 'Name,Email,Financial Status,Currency,Subtotal,Shipping,Taxes,Total,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku / #2210,tova@example.com,paid,USD,57.50,6.00,4.60,68.10,2025-02-11 09:14:02 -0500,2,Cedar candle - Large,24.00,CC-L / #2210,tova@example.com,,,,,,,2025-02-11 09:14:02 -0500,1,Wick trimmer,9.50,WT-1 / #2211,emeric@example.com,paid,USD,38.00,6.00,3.04,47.04,2025-02-11 13:40:51 -0500,1,Reed diffuser,38.00,RD-2 / #2212,junia@example.com,paid,USD,42.00,0.00,3.36,45.36,2025-02-12 08:03:19 -0500,3,Wax melts,6.00,WM-6 / #2212,junia@example.com,,,,,,,2025-02-12 08:03:19 -0500,1,Fig candle - Large,24.00,FC-L', 137.5),
    ('xlsx', 'Harrowmere Garden Supply / Sales by Product/Service Detail / April 1-30 2025 /  / Date,Transaction Type,Num,Customer,Product/Service,Qty,Sales Price,Amount,Balance / 04/02/2025,Invoice,1041,Pellam Landscapes,Bark mulch,12,8.75,105.00,105.00 / 04/07/2025,Sales Receipt,1042,Ivo Tarrant,Glazed planter,4,32.00,128.00,233.00 / 04/15/2025,Invoice,1043,Quillon School,Herb plug,30,1.45,43.50,276.50 / 04/21/2025,Invoice,1044,Pellam Landscapes,Wheelbarrow,2,119.00,238.00,514.50 / 04/28/2025,Sales Receipt,1045,Nessa Orrick,Lawn seed,6,14.20,85.20,599.70 / TOTAL,,,,,54,,599.70,', 599.7),
    ('cp1252', 'Date;Article no.;Product;Quantity;Unit price;Line total / 03.05.2025;40012;Crème de marrons;3;6,90;20,70 / 03.05.2025;40377;Comté 250 g;2;11,50;23,00 / 04.05.2025;40101;Baguette;10;1,85;18,50 / 05.05.2025;40950;Rosé magnum;1;24,90;24,90 / 05.05.2025;40218;Pâté de campagne;4;4,35;17,40', 104.5),
    ('utf-16', 'SKU\tItem Name\tDepartment\tUnits Sold\tPrice Each\tOn Hand / BK-110\tInner tube 700c\tParts\t14\t$7.99\t61 / BK-214\tCommuter helmet\tSafety\t3\t$42.50\t8 / BK-305\tChain lube\tCare\t9\t$5.25\t22 / BK-412\tFloor pump\tTools\t2\t$64.00\t5 / BK-518\tBrake pads\tParts\t7\t$12.00\t34', 498.61),
    ('xlsx', 'Saturday market - 14 June,,, / ,,, / Item,How many,Price each,Notes / Heather honey,6,7.50, / Beeswax candle,4,5.00,bring more next week / Lip balm,11,2.00,popular / Gift box,2,18.00, / Honey fudge,3,4.50,', 136.5),
    ('utf-8', 'ContactName,EmailAddress,InvoiceNumber,InvoiceDate,DueDate,Description,Quantity,UnitAmount,LineAmount,AccountCode,TaxType,TaxAmount,Currency / Wrenlow Bistro,wrenlow@example.com,INV-0311,06/01/2025,05/02/2025,Linen napkin set,20,9.4000,188.00,200,20% (VAT on Income),37.60,GBP / Wrenlow Bistro,wrenlow@example.com,INV-0311,06/01/2025,05/02/2025,Tablecloth,5,27.0000,135.00,200,20% (VAT on Income),27.00,GBP / Ashcombe Vale Inn,vale@example.com,INV-0312,09/01/2025,08/02/2025,Cork coaster,48,1.1500,55.20,200,20% (VAT on Income),11.04,GBP / Dunmarrow Tearoom,tea@example.com,INV-0313,14/01/2025,13/02/2025,Apron,8,13.7500,110.00,200,20% (VAT on Income),22.00,GBP', 488.2),
    ('utf-8', 'Receipt,Date,Type,Product,Size,Qty,Price,Amount / 8801,2025-09-01,Sale,Oxford shirt,M,2,45.00,90.00 / 8802,2025-09-01,Sale,Wool jumper,L,1,89.00,89.00 / 8803,2025-09-02,Return,Oxford shirt,M,-1,45.00,-45.00 / 8804,2025-09-02,Sale,Ribbed socks,One size,3,12.00,36.00 / 8805,2025-09-03,Sale,Chinos,32,1,59.00,59.00', 229.0),
    ('utf-8-sig', '"Order No","Order Date","Customer","Product","Quantity","Unit Price" / "SO-771","Mar 3, 2025","Varrick, Lena","Sofa, 3-seat","1","$1,249.00" / "SO-772","Mar 5, 2025","Oakhollow Dental","Chair, walnut","4","$189.50" / "SO-773","Mar 9, 2025","Brisco, Teodor","Dining table 72""","2","$1,075.00" / "SO-774","Mar 12, 2025","Oakhollow Dental","Desk lamp","6","$64.99"', 4546.94),
    ('cp1252', 'Date,Product,Qty (kg),Price per kg,Total / 12/07/2025,Minced beef,1.250,£14.80,£18.50 / 12/07/2025,Lamb chops,0.750,£22.40,£16.80 / 12/07/2025,Chicken thighs,2.500,£8.60,£21.50 / 12/07/2025,Sirloin,0.400,£31.00,£12.40 / 12/07/2025,Pork sausages,1.800,£9.50,£17.10 / ,,,Day total,£86.30', 86.3),
    ('xlsx', 'Product,Supplier,Cost Price,Selling Price,Qty Sold,Profit / Wooden train,Tinkerholt,8.20,16.99,8,70.32 / Jigsaw 500pc,Puzzlewick,4.50,9.99,5,27.45 / Plush otter,Softmere,13.00,28.00,3,45.00 / Bubble wand,Tinkerholt,1.10,3.50,12,28.80 / Marble run,Puzzlewick,19.00,35.00,2,32.00', 381.87),
    ('utf-8', 'order_id,created_at,customer_email,product_id,product_name,quantity,unit_price,currency,status / 90121,2025-05-01T10:02:11Z,arlo@example.com,311,Dot grid notebook,2,18,EUR,completed / 90122,2025-05-01T11:47:30Z,mirel@example.com,127,Fountain pen,1,42,EUR,completed / 90122,2025-05-01T11:47:30Z,mirel@example.com,140,Ink cartridges,4,7.25,EUR,completed / 90123,2025-05-02T08:15:09Z,sunniva@example.com,502,Brush pen set,3,11.9,EUR,completed / 90124,2025-05-02T19:21:44Z,corvin@example.com,311,Dot grid notebook,1,18,EUR,completed / 90124,2025-05-02T19:21:44Z,corvin@example.com,610,Washi tape,5,2.4,EUR,completed', 172.7),
    ('utf-8', 'Invoice,Description,Qty,Unit Price,Net,VAT,Gross / A-301,Masking tape,10,4.20,42.00,8.40,50.40 / A-301,Roller kit,2,15.50,31.00,6.20,37.20 / A-302,Sandpaper sheet,25,0.36,9.00,1.80,10.80 / A-303,Exterior paint 10L,1,78.00,78.00,15.60,93.60 / Totals,,38,,160.00,32.00,192.00', 160.0),
    ('xlsx', 'Category,Item,Quantity,Price,Sales / Bread,Sourdough,14,4.50,63.00 / Bread,Seeded rye,9,5.25,47.25 / Bread subtotal,,23,,110.25 / Buns,Iced bun,22,1.80,39.60 / Buns,Cardamom knot,16,2.20,35.20 / Buns subtotal,,38,,74.80 / Grand total,,61,,185.05', 185.05),
    ('utf-8', 'order-id\tpurchase-date\tsku\tproduct-name\tquantity-purchased\tcurrency\tunit-price\titem-tax\tshipping-price\tship-state / 551-20931\t2025-08-03\tPT-01\tRope dog toy\t1\tUSD\t13.99\t0.98\t4.99\tOH / 551-20977\t2025-08-03\tPT-08\tSlow feeder bowl\t2\tUSD\t21.50\t3.01\t0.00\tTX / 551-21040\t2025-08-04\tPT-15\tCatnip mouse\t3\tUSD\t6.49\t1.36\t4.99\tGA / 551-21112\t2025-08-06\tPT-22\tPadded harness\t1\tUSD\t34.00\t2.38\t0.00\tNC', 110.46),
    ('cp1252', 'STORE 014 - KELDWICK CORNER MART / ITEM SALES REPORT / PRINTED 10/18/2025 21:05 /  / PLU,DESCRIPTION,QTY,PRICE,EXT PRICE / 000412,MILK 2% HALF GAL,6,2.49,14.94 / 000977,GROUND COFFEE,2,8.99,17.98 / 001203,CHEWING GUM,12,.89,10.68 / 001540,EGGS DOZEN,3,4.79,14.37 / 002218,LAUNDRY SOAP,1,15.49,15.49 /  / *** END OF REPORT ***', 73.46),
    ('xlsx', 'Date,Customer,Item,Qty,Unit price,Paid by / 3 Feb,Mrs Aldercott,Hand-tied bouquet,2,35,card / ,,Greeting card,5,4,card / 4 Feb,Fennick Hotel,Lobby arrangement,1,60,transfer / ,,Table posy,3,22,transfer / 6 Feb,Walk-in,Orchid,1,28,cash / ,,Tulip bunch,2,15,cash', 274.0),
    ('utf-8-sig', 'Invoice Date,Invoice#,Customer Name,Item Name,Usage unit,Qty,Rate,Discount,Item Total / 2025-06-02,INV-00081,Marlpit Garage,Brake disc,pcs,3.00,55.00,0.00,165.00 / 2025-06-04,INV-00082,Tolliver Cabs,Shock absorber,pcs,2.00,48.50,0.00,97.00 / 2025-06-04,INV-00082,Tolliver Cabs,Spark plug,pcs,8.00,6.75,0.00,54.00 / 2025-06-09,INV-00083,Renn Haulage,Battery 70Ah,pcs,1.00,129.00,0.00,129.00', 445.0),
    ('utf-8', 'ISBN,Title,Author,Copies,Unit Price / 9780000001018,The Salt Orchard,Ilse Marrowby,3,14.99 / 9780000001025,Return to Gullhaven,Piers Andwell,1,26.00 / 9780000001032,"Bread, Slowly",Noor Kestrel,2,9.50 / 9780000001049,Moth and Lantern,Edda Vint,5,7.99 / 9780000001056,A Year of Tides,Cormac Thale,2,18.00', 165.92),
    ('utf-8', 'sep=; / Order;Date;Item;Quantity;Unit Price (EUR);Country / W-61;2025-10-01;Espresso machine;2;1.190,00;NL / W-62;2025-10-02;Burr grinder;3;249,90;BE / W-63;2025-10-02;Descaler;10;12,50;NL / W-64;2025-10-06;Dual boiler machine;1;1.845,50;DE', 5100.2),
    ('cp949', '판매일자,영수증번호,상품명,수량,단가,금액,결제수단 / 2025-04-01,0001,아메리카노,3,4100,12300,카드 / 2025-04-01,0002,카페라떼,2,4800,9600,카드 / 2025-04-01,0003,치즈케이크,1,6500,6500,현금 / 2025-04-01,0004,소금빵,4,3500,14000,간편결제 / 2025-04-01,0005,자몽에이드,2,5500,11000,카드', 53400.0),
    ('xlsx', '판매현황 / 회사명 : (주)누리별문구 ,기간 : 2025-05-01 ~ 2025-05-31 / 일자-No.,거래처명,품목명(규격),수량,단가,공급가액,부가세,합계 / 2025/05/02-1,솔마루학원,복사용지 [A4],20,4500,90000,9000,99000 / 2025/05/09-1,가람뜰상사,보드마카 [12입],10,12000,120000,12000,132000 / 2025/05/16-2,솔마루학원,클리어파일,50,800,40000,4000,44000 / 2025/05/27-1,도담빛디자인,재단기,5,23000,115000,11500,126500 / 총합계,,,85,,365000,36500,401500', 365000.0),
    ('utf-8-sig', '상품주문번호,주문일시,주문상태,구매자명,상품명,옵션정보,수량,상품가격,배송비 / 2025061011201,2025-06-10 09:12,구매확정,한도윤,린넨 쿠션커버,색상: 베이지,2,"19,800","3,000" / 2025061011202,2025-06-10 11:40,구매확정,서가을,극세사 담요,색상: 회색,1,"34,000","3,000" / 2025061111203,2025-06-11 15:05,구매확정,문시온,주방 수건,3매입,3,"8,900","3,000" / 2025061211204,2025-06-12 20:31,구매확정,배로운,린넨 쿠션커버,색상: 카키,1,"19,800","3,000" / 2025061311205,2025-06-13 08:55,구매확정,탁예솔,발매트,소형,2,"12,500","3,000"', 145100.0),
    ('cp949', '품명,판매수량,판매단가,비고 / 멸치볶음,12,"5,000원", / 배추김치 1kg,7,"8,000원",단골 주문 / 콩나물무침,15,"4,000원", / 소불고기,4,"12,000원",오전 완판 / 계란말이,9,"3,500원",', 255500.0),
    ('utf-16', '바코드\t분류\t제품명\t매입가\t판매가\t수량\t현재고 / 8800000010011\t기초\t수분 토너\t8200\t15000\t5\t21 / 8800000010028\t기초\t진정 크림\t15500\t28000\t2\t9 / 8800000010035\t팩\t시트 마스크\t1100\t3000\t8\t140 / 8800000010042\t선케어\t선크림\t12000\t22000\t3\t17', 221000.0),
    ('xlsx', '달래울분식 7월 첫째 주 매출,,,, / ,,,, / 순번,메뉴명,단가(원),판매수량,매출액(원) / 1,김밥,4000,42,168000 / 2,떡볶이,4500,31,139500 / 3,순대,5000,18,90000 / 4,모둠튀김,3500,25,87500 / 5,음료,2000,12,24000 / 합 계,,,128,509000', 509000.0),
    ('cp949', '일자,구분,거래처,품목,단위,수량,단가,금액 / 25.09.01,매출,새벽들마트,사과 5kg,상자,10,"32,000","320,000" / 25.09.02,매출,온새미식당,감자 10kg,상자,6,"18,500","111,000" / 25.09.03,반품,새벽들마트,사과 5kg,상자,-2,"32,000","-64,000" / 25.09.04,매출,하늬카페,토마토 5kg,상자,4,"27,000","108,000" / 25.09.05,매출,새벽들마트,배 7.5kg,상자,3,"41,000","123,000"', 598000.0),
    ('utf-8', '날짜,상품,개수,개당 가격,메모 / 10월 4일,뜨개 파우치,4개,₩12000,플리마켓 / 10월 4일,머리끈,9개,₩3000, / 10월 5일,뜨개 가방,2개,₩25000,계좌이체 / 10월 5일,컵받침 세트,6개,₩7000,', 167000.0),
    ('utf-8-sig', '주문번호,주문일,쇼핑몰,상품코드,주문상품명,주문수량,판매단가,주문자 이메일,배송상태 / 20251103-001,2025.11.03,자사몰,P0021,강화유리 필름,2,15900.00,haram@example.com,배송완료 / 20251103-002,2025.11.03,자사몰,P0108,무선 충전기,1,42000.00,isol@example.com,배송완료 / 20251104-001,2025.11.04,제휴몰,P0044,케이블 타이,5,2900.00,dagyeom@example.com,배송완료 / 20251104-002,2025.11.04,자사몰,P0067,젤리 케이스,3,9900.00,raon@example.com,배송완료 / 20251105-001,2025.11.05,제휴몰,P0090,차량 거치대,1,26500.00,seol@example.com,배송완료', 144500.0),
    ('xlsx', '거래명세서,,,,,,, / 공급자,모루내철물,,,,,, / 월,일,품 목,규 격,수 량,단 가,공급가액,세 액 / 8,4,육각볼트,M8,200,150,30000,3000 / 8,4,실리콘,투명,12,6800,81600,8160 / 8,11,수성페인트,4L,3,24000,72000,7200 / 8,18,목장갑,반코팅,40,950,38000,3800 / 8,25,사다리,3단,2,57000,114000,11400 / 계,,,,,,335600,33560', 335600.0),
    ('utf-8', 'Sale Date,Item Name,Buyer,Quantity,Price,Coupon Code,Discount Amount,Order Shipping,Order Sales Tax,Item Total,Currency,Transaction ID / 01/06/25,Leather card holder,Isaude Penhale,2,26.00,,0.00,4.50,0,52.00,USD,4410029311 / 01/08/25,Hand-stitched belt,Rufus Okonde,1,48.00,,0.00,6.00,0,48.00,USD,4410031877 / 01/11/25,Key fob,Maelis Thorne,3,8.50,,0.00,3.50,0,25.50,USD,4410036402 / 01/15/25,Passport cover,Wilder Ansty,1,32.00,,0.00,4.50,0,32.00,USD,4410040158 / 01/19/25,Cord keeper,Greer Halloway,4,5.00,,0.00,3.50,0,20.00,USD,4410044723', 177.5),
    ('xlsx', ',Cobbleford Farm Shop,,, / ,Week ending 18 May,,, / ,,,, / ,Product,Unit price (£),No. sold,Takings (£) / ,Eggs (dozen),3.2,24,76.8 / ,Rhubarb bunch,2.4,15,36 / ,Apple juice,5.5,8,44 / ,Lettuce,1.1,31,34.1 / ,Pork pie,9,5,45 / ,Total for week,,83,235.9', 235.9),
    ('cp1252', 'Invoice No,Date,A/C Ref,Stock Code,Description,Quantity,Unit Price,Net Amount,Tax Code,Tax Amount / 20451,03/02/2025,HOLM01,EL-220,LED batten 4ft,4.00,17.50,70.00,T1,14.00 / 20451,03/02/2025,HOLM01,EL-031,Back box,12.00,2.95,35.40,T1,7.08 / 20452,05/02/2025,VESP02,EL-540,Consumer unit,2.00,64.00,128.00,T1,25.60 / 20453,06/02/2025,CRAY01,EL-118,Dimmer switch,6.00,8.20,49.20,T1,9.84', 282.6),
    ('utf-8-sig', 'Order Number,Order Status,Order Date,Billing Email,Payment Method,SKU,Item Name,Quantity,Item Price,Order Shipping Amount / 1880,Completed,2025-04-14 10:22,linnet@example.com,Credit card,PL-MON,Monstera 12cm,2,15,7.5 / 1880,Completed,2025-04-14 10:22,linnet@example.com,Credit card,PT-TER,Terracotta planter,1,34,7.5 / 1881,Completed,2025-04-15 16:09,hob@example.com,Wallet,PL-POT,Golden pothos,3,12,7.5 / 1882,Completed,2025-04-17 08:47,carys@example.com,Credit card,AC-MIS,Brass mister,1,22,4 / 1883,Completed,2025-04-18 21:30,emlyn@example.com,Bank transfer,PL-MON,Monstera 12cm,1,15,7.5', 137.0),
    ('utf-16', 'Posting Date\tDocument No.\tItem No.\tDescription\tQuantity\tUnit of Measure\tUnit Price\tLine Amount / 02.06.2025\tPS-1031\t7001\tGuitar strings\t5\tPCS\t12,90\t64,50 / 02.06.2025\tPS-1031\t7044\tClip tuner\t2\tPCS\t39,00\t78,00 / 03.06.2025\tPS-1032\t7102\tPlectrum\t18\tPCS\t1,50\t27,00 / 05.06.2025\tPS-1033\t7210\tCapo\t3\tPCS\t24,50\t73,50 / 06.06.2025\tPS-1034\t7500\tConcert ukulele\t1\tPCS\t349,00\t349,00', 592.0),
    ('utf-8', 'date,item,qty,price / 7/4,single scoop,3,4.5 / 7/4,double scoop,2,6 / 7/4,milkshake,1,5.25 / 7/5,ice lolly,4,3 / 7/5,single scoop,2,4.5 / 7/5,sundae,1,7 / 7/6,waffle cone,3,1 / 7/6,double scoop,2,6', 73.75),
    ('xlsx', 'Customer,PO Ref,Product Description,Units,Unit Price,Extended Price,Rep / Gannet Bay Foods,PO-5512,Kraft box small,"1,200",$0.42,$504.00,TK / Mossgiel Roasters,PO-0931,Paper cup 8oz,"2,500",$0.18,$450.00,TK / Gannet Bay Foods,PO-5530,Insulated liner,300,$1.65,$495.00,AV / Ferrow Deli,,Round label,"1,000",$0.09,$90.00,AV', 1539.0),
    ('utf-8', 'Report: Daily Item Sales / Location: Thistlegate Pharmacy / Generated by: manager@example.com /  / Item Code|Item|Qty|Unit Price|Cashier / 30018|Vitamin D 90s|2|8.49|03 / 30442|Sun lotion SPF50|1|12.99|03 / 30761|Fabric plasters|3|3.79|01 / 30905|Throat spray|2|6.25|01 /  / Records: 4', 53.84),
    ('cp1252', 'Table;Server;Menu Item;Qty;Price;Covers / 4;Zoë;Draught cider;4;€ 5,80;4 / 4;Zoë;Soup of the day;2;€ 7,50;4 / 7;André;Café crème;6;€ 3,20;6 / 2;André;Croque monsieur;3;€ 9,00;3 / 9;Zoë;Crêpe au sucre;2;€ 4,40;2', 93.2),
    ('xlsx', 'Date,Ref,Item,Quantity,Unit Price,Line Total / 2025-08-01 00:00:00,S-210,Trekking poles,2,54,108 / 2025-08-01 00:00:00,S-211,Sleeping bag,1,129,129 / 2025-08-02 00:00:00,S-212,Gas canister,4,11.5,46 / 2025-08-04 00:00:00,R-018,Trekking poles,-1,54,-54 / 2025-08-05 00:00:00,S-213,Dry bag,3,19,57 / ,,Net sales,,,286', 286.0),
    ('utf-8', 'Item,Qty,Unit Price,Amount / Cotton yarn cone,3,18.00,54.00 / Bamboo needles,2,7.25,14.50 / Blocking mat set,1,44.00,44.00 / Stitch markers,6,2.75,16.50 / ,,Subtotal,129.00 / ,,Tax (8%),10.32 / ,,Shipping,9.00 / ,,Total,148.32', 129.0),
    ('utf-8-sig', 'Sl No,Bill Date,Product Name,HSN,Sold Quantity,Unit Selling Price,Taxable Value,GST % / 1,02-Jul-2025,Cotton stole,6214,12,₹450.00,"₹5,400.00",5 / 2,03-Jul-2025,Block print kurta,6211,3,"₹1,250.00","₹3,750.00",12 / 3,05-Jul-2025,Jute pouch,4202,20,₹85.00,"₹1,700.00",12 / 4,08-Jul-2025,Quilted bedspread,6304,2,"₹2,400.00","₹4,800.00",12', 15650.0),
    ('xlsx', 'Merch,Opening stock,Sold,Closing stock,Price / Tour T-shirt,40,9,31,20 / CD,50,14,36,12 / Vinyl LP,20,6,14,25 / Badge,100,30,70,2 / Hoodie,10,4,6,40', 718.0),
    ('utf-8', 'Order Reference,Customer,Order Lines/Product,Order Lines/Quantity,Order Lines/Unit Price,Salesperson / S00141,Alderquay Clinic,[KB-10] Keyboard,5.0,34.0,Petra Solvang / ,,[WC-02] Webcam,2.0,79.0, / S00142,Norhaven Tutors,[MP-01] Mouse pad,10.0,6.5,Idris Vale / ,,[MN-24] Monitor 24in,1.0,215.0, / S00143,Bexcombe Legal,[KB-10] Keyboard,3.0,34.0,Petra Solvang', 710.0),
    ('cp1252', 'Trans No,Pump,Product,Quantity,UOM,Unit Price,Sale Value,Tender / 66201,2,Unleaded,32.50,L,1.480,48.10,CARD / 66202,,Screenwash,2,EA,6.500,13.00,CASH / 66203,5,Diesel,48.00,L,1.560,74.88,CARD / 66204,,Ice scraper,1,EA,4.990,4.99,CARD / 66205,1,Unleaded,20.00,L,1.480,29.60,CASH', 170.57),
    ('utf-8', 'Date,Client,Product,Qty,Unit Price,Stylist,Notes / 11 Mar 2025,Anneke Dorrin,Argan shampoo,2, $17.00 ,Jules, / 11 Mar 2025,Tamsin Roe,Total Repair mask,1, $28.00 ,Kit,first visit / 12 Mar 2025,Walk-in,Claw clip,3, $6.00 ,Jules, / 13 Mar 2025,Halden Marsh,Matte clay,2, $21.00 ,Kit,"regular, prefers unscented" / 13 Mar 2025,Walk-in,Paddle brush,1, $14.00 ,Jules, / ,,,,,, / ,,,,,,', 136.0),
    ('xlsx', 'Branch,Product,Quantity Sold,Price per Unit,Revenue,% of Total / Quayside,Ring doughnut,40,2.50,100.00,22.3% / Quayside,Jam doughnut,25,3.00,75.00,16.7% / Quayside,Filled special,18,4.00,72.00,16.1% / Old Town,Ring doughnut,35,2.50,87.50,19.5% / Old Town,Jam doughnut,22,3.00,66.00,14.7% / Old Town,Filled special,12,4.00,48.00,10.7%', 448.5),
    ('utf-8-sig', 'Sales Record Number,Buyer Username,Item Number,Item Title,Quantity,Sold For,Postage And Packaging,Total Price,Sale Date / 411,lensfinch22,305500112201,50mm manual lens,1,£42.50,£3.95,£46.45,02-Sep-25 / 412,grainandglow,305500112377,Colour film 36 exp,2,£14.00,£2.50,£30.50,04-Sep-25 / 413,oldshutter_k,305500112460,Rangefinder camera body,1,£118.00,£6.50,£124.50,07-Sep-25 / 414,tripodtam,305500112598,Lens cap 52mm,3,£6.99,£0.00,£20.97,09-Sep-25', 209.47),
    ('utf-8', 'Brinewell Aquatics - sales listing - page 1 / Date,Item,Qty,Unit Price / 2025-10-01,Neon tetra,6,3.25 / 2025-10-01,Sponge filter,2,27.00 / 2025-10-02,Cherry shrimp,10,1.80 /  / Brinewell Aquatics - sales listing - page 2 / Date,Item,Qty,Unit Price / 2025-10-03,Java fern,4,9.50 / 2025-10-04,Nano tank,1,62.00', 191.5),
    ('xlsx', 'Ironbark Flat Rural Supplies,,,,,, / Item Sales [Detail],,,,,, / Date,ID No.,Item,Qty,Unit Price (ex GST),GST,Total (inc GST) / 1/07/2025,00003101,Layer pellets 20kg,4,38.00,15.20,167.20 / 2/07/2025,00003102,Star picket,12,7.50,9.00,99.00 / 4/07/2025,00003103,Fence wire roll,2,145.00,29.00,319.00 / 7/07/2025,00003104,Salt lick,3,21.00,6.30,69.30', 595.0),
    ('cp949', '영업일,POS번호,주문시각,메뉴코드,메뉴명,단가,수량,할인액,실매출액,주문유형 / 20250312,01,11:32:05,1001,바지락칼국수,9000,2,0,18000,매장 / 20250312,01,11:48:41,1002,들깨수제비,10000,3,0,30000,매장 / 20250312,02,12:03:17,2001,왕만두,6000,1,0,6000,포장 / 20250312,01,12:20:55,1001,바지락칼국수,9000,4,0,36000,매장 / 20250312,02,12:44:09,2002,감자전,7000,2,0,14000,매장', 104000.0),
    ('xlsx', '꽃여울 5월 판매장부,,,,, / 작성자: 윤소담,,,,, / ,,,,, / 날짜,고객,품목,수량,단가,합계 / 5/6,남궁솔,카네이션 바구니,3,"45,000","135,000" / 5/7,현장,장미 한 송이,10,"3,500","35,000" / 5/12,별하치과,개업 화분,2,"70,000","140,000" / 5/15,현장,미니 꽃다발,5,"12,000","60,000" / ,,총 매출,,,"370,000"', 370000.0),
    ('utf-8-sig', '번호,묶음배송번호,주문일,등록상품명,등록옵션명,구매수(수량),판매단가,결제액,배송비구분,구매자 / 1,771200341,2025-07-21,캠핑 랜턴,블랙,2,13900,27800,무료,진*우 / 2,771200398,2025-07-21,접이식 의자,카키,1,27500,27500,무료,표*린 / 3,771200455,2025-07-22,텐트 팩,20cm,4,5400,21600,무료,석*호 / 4,771200512,2025-07-23,방수포,2x3m,3,16800,50400,무료,길*아', 127300.0),
    ('utf-16', '도서명\t출판사\t판매부수\t단가\t판매금액 / 느린 골목의 기록\t물푸레숲\t7\t15,000\t105,000 / 바다를 굽는 법\t이음돌\t3\t22,000\t66,000 / 아기 수달의 하루\t도토리배\t12\t9,800\t117,600 / 옛 지도 산책\t이음돌\t2\t32,000\t64,000 / 겨울 편지\t물푸레숲\t5\t13,500\t67,500', 420100.0),
    ('cp949', '거래일,품명,원산지,단위,수량,단가,금액 / 2025.01.10,광어,국내산,kg,2.5,28000,70000 / 2025.01.10,방어,국내산,kg,1.2,35000,42000 / 2025.01.11,바지락,국내산,kg,4,9000,36000 / 2025.01.11,전복,국내산,kg,0.8,45000,36000', 184000.0),
    ('xlsx', '분류,상품명,수량,판매단가,매출금액 / 소모품,셔틀콕 3입,4,8000,32000 / 소모품,스트링,2,25000,50000 / 소계,,6,,82000 / 의류,스포츠 양말,6,6000,36000 / 의류,헤어밴드,3,15000,45000 / 소계,,9,,81000 / 합계,,15,,163000', 163000.0),
    ('utf-8', '일자(Date),상품명(Item),수량(Qty),단가(Unit Price),담당(Staff) / 2025-09-15,하우스 블렌드 200g,10,14000,여진 / 2025-09-15,디카페인 200g,6,16500,여진 / 2025-09-16,드립백,20,1500,태오 / 2025-09-17,선물 세트,2,38000,태오', 345000.0),
    ('cp949', '[매출 내역 조회] / 조회기간: 2025-10-01 ~ 2025-10-15 / 단위: 원 /  / 전표번호,거래처,사업자번호,품목코드,품목명,수량,단가,공급가액,세액 / S-1001,미리내세탁,000-00-00011,C01,액체세제 3L,30,"7,200","216,000","21,600" / S-1002,늘봄숙소,000-00-00022,C07,섬유유연제 4L,15,"11,000","165,000","16,500" / S-1003,미리내세탁,000-00-00011,H02,옷걸이,100,650,"65,000","6,500" / S-1004,풀잎요가,000-00-00033,T05,수건 10매,8,"19,500","156,000","15,600"', 602000.0),
    ('xlsx', '제품,가격,판매량,남은 재고 / 엽서,2500,14,86 / 마스킹테이프,6000,9,31 / 에코백,18000,5,12 / 스티커,1500,21,179 / 탁상 달력,24000,3,7', 282500.0),
    ('utf-8-sig', 'No,판매일시,고객명,브랜드,상품명,수량,단가,카드,현금,적립포인트 / 1,2025-12-01 오전 11:05,채은호,루미온,티타늄 안경테,2,"120,000","240,000",0,2400 / 2,2025-12-01 오후 2:17,비회원,솔라빈,선글라스,1,"85,000",0,"85,000",0 / 3,2025-12-02 오후 1:40,마주희,맑은눈빛,렌즈 세정액,4,"15,000","60,000",0,600 / 4,2025-12-02 오후 5:22,비회원,루미온,안경 케이스,3,"5,000",0,"15,000",0 / 5,2025-12-03 오후 6:48,편도하,맑은눈빛,원데이 렌즈,2,"60,000","120,000",0,1200', 520000.0),
]  # fmt: skip

DOUBTFUL: Files = [
    ('utf-8', 'Check,Item,Qty,Price,Voided / 301,Margherita,2,11.50,No / 301,Diavola,1,14.00,No / 302,Calzone,2,15.00,Yes / 303,Lemonade,3,3.50,No / 303,Tiramisu,1,6.00,No', 53.5),
    ('utf-8-sig', 'Date,Transaction,Product,Quantity,Unit Price / 2025-03-01,Sale,Canvas trainer,1,79.00 / 2025-03-01,Sale,Chelsea boot,2,110.00 / 2025-03-03,Refund,Canvas trainer,1,79.00 / 2025-03-04,Sale,Shoe polish,3,8.00 / 2025-03-06,Refund,Chelsea boot,1,110.00', 134.0),
    ('xlsx', 'Item,Qty,Unit Price,Disc % / Yoga block pair,4,25.00,10 / Cork mat,2,60.00,0 / Resistance band,10,6.00,25 / Kettlebell set,1,140.00,20', 367.0),
    ('utf-8', 'Order,SKU,Item,Quantity,Price / 4410,TEA-12,Smoked oolong,2,16.00 / 4410,,Standard shipping,1,5.95 / 4411,POT-03,Glass teapot,1,28.00 / 4411,TEA-04,Mint tisane,3,9.00 / 4411,,Express shipping,1,12.50', 87.0),
    ('cp1252', 'Product,Qty,Unit price inc VAT,VAT rate / Stoneware mug,3,£12.00,20% / Serving bowl,2,£30.00,20% / Egg cup,5,£4.80,20% / Tall vase,1,£54.00,20%', 145.0),
    ('utf-8', 'Order,Product,Quantity,Unit Price,Currency / 7001,Harbour print A3,2,35.00,USD / 7002,Fox print A4,1,22.00,GBP / 7003,Harbour print A3,1,32.00,EUR / 7004,Postcard set,4,9.00,USD', None),
    ('xlsx', 'Part,Qty,Price,Price per / Wood screw 4x40,500,6.40,100 / Washer M6,2000,1.90,100 / Coach bolt M10,300,12.00,100 / Gate hinge,4,8.50,1', 140.0),
    ('utf-8', 'Line ID,Order,Time,Product,Qty,Unit Price / L-88101,5520,2025-07-01 10:04:31,Beard oil,2,19.00 / L-88102,5521,2025-07-01 11:17:08,Safety razor,1,45.00 / L-88103,5522,2025-07-01 12:45:56,Blade pack,3,7.50 / L-88102,5521,2025-07-01 11:17:08,Safety razor,1,45.00 / L-88103,5522,2025-07-01 12:45:56,Blade pack,3,7.50 / L-88104,5523,2025-07-01 15:20:12,Shaving brush,1,32.00', 137.5),
    ('utf-16', 'Product\tQty Sold\tQty Returned\tUnit Price / Phone case\t12\t2\t18.00 / Power bank\t7\t0\t34.00 / USB cable\t20\t5\t6.50 / Earbuds\t3\t1\t85.00', 685.5),
    ('xlsx', 'Date,Item,Qty,Price,Comment / 2 May,Lemon drizzle cake,2,32, / 3 May,Brownie tray,3,14, / 5 May,Two-tier birthday cake,1,95,she called it off - never made or charged / 8 May,Carrot cake,2,26,collected Friday', 158.0),
    ('utf-8', 'Doc Type,Doc No,Customer,Item,Quantity,Unit Price / Invoice,1201,Brackwater Cafe,Bar stool,6,85.00 / Quote,Q-340,Lindenmoor Hall,Folding chair,80,29.00 / Invoice,1202,Ostrey Studio,Trestle table,2,240.00 / Invoice,1203,Brackwater Cafe,Seat pad,10,12.00 / Quote,Q-341,Ostrey Studio,Shelving bay,5,130.00', 1110.0),
    ('utf-8', 'id,product,quantity,unit_price_cents,currency / li_501,Hot sauce trio,2,1450,usd / li_502,Fermenting kit,1,3200,usd / li_503,Chilli seeds,4,375,usd / li_504,Smoked salt,3,899,usd', 102.97),
    ('xlsx', 'SALES,, / Item,Qty,Unit Price / Silver studs,5,22 / Pendant,3,48 / Anklet,2,15 / ,, / RETURNS,, / Item,Qty,Unit Price / Pendant,1,48 / Silver studs,1,22', 214.0),
    ('cp1252', 'Product;Cases;Bottles per case;Price per bottle / Côte Brumeuse rouge;2;6;11,50 / Valdoré blanc;1;12;8,90 / Crémant Lisère;3;6;14,00 / Pale lager;4;24;1,60', 650.4),
    ('utf-8-sig', 'Time,Type,Description,Qty,Price / 09:00,Float,Opening float,1,150.00 / 09:24,Sale,Orange juice,3,4.20 / 10:11,Sale,Berry smoothie,2,6.80 / 11:30,Paid out,Window cleaner,1,20.00 / 12:05,Sale,Ginger shot,5,3.00', 41.2),
    ('utf-8', 'Order,Line type,Product,Quantity,Unit Price / 610,Bundle,Starter sketch kit,1,65.00 / 610,Component (included in bundle price),Sketchbook,1,18.00 / 610,Component (included in bundle price),Pencil tin,1,24.00 / 610,Component (included in bundle price),Table easel,1,33.00 / 611,Item,Charcoal set,2,14.00 / 612,Item,Fixative,2,9.00', 111.0),
    ('xlsx', 'Trade order - Pennywhistle Gifts,, / Product,Qty,Unit Price / Soap gift set,10,14.00 / Bath salts jar,6,22.00 / Towel wrap,4,35.00 / Guest soap,20,2.50 / ,, / 15% trade discount was given on the whole order; prices above are before discount,,', 392.7),
    ('utf-8', 'Contract,Item,Qty,Days,Daily Rate / H-91,Dehumidifier,2,3,18.00 / H-92,Cement mixer,1,5,42.00 / H-93,Acrow prop,4,2,7.50 / H-94,Floor sander,1,1,65.00', 443.0),
    ('utf-8', 'Ticket,Item,Qty,Price / 77,Fish tacos,2,13.50 / 77,Steak burrito,1,17.00 / 77,Horchata,3,4.00 / 77,Sales tax,1,4.48 / 77,Tip,1,10.00', 56.0),
    ('utf-8-sig', 'Order,Product,Quantity,Unit Price,Payment Status,Email / 3301,Merino beanie,2,29.00,Paid,ysolde@example.com / 3302,Lambswool scarf,1,54.00,Declined,fenn@example.com / 3303,Lambswool scarf,1,54.00,Paid,fenn@example.com / 3304,Cashmere wrap,1,160.00,Expired,orla@example.com / 3305,Wrist warmers,3,12.00,Paid,dace@example.com', 148.0),
    ('cp949', '주문번호,상품명,수량,단가,주문상태 / A1001,면 티셔츠,2,29000,배송완료 / A1002,데님 바지,1,59000,취소완료 / A1003,니트 조끼,1,45000,배송완료 / A1004,양말 세트,3,12000,구매확정 / A1005,바람막이,1,89000,미입금취소', 139000.0),
    ('xlsx', '다온결가구 3월 매출,, / (단위: 천원),, / 품목,수량,단가 / 원목 책상,3,450 / 가죽 소파,2,1200 / 식탁 의자,10,85 / 서랍장,4,230', 5520000.0),
    ('utf-8-sig', '상품명,수량,단가,할인금액,실매출액 / 강아지 샴푸,2,18000,3000,33000 / 고양이 사료 2kg,1,32000,0,32000 / 육포 간식,4,6500,2000,24000 / 배변 패드,3,11000,5000,28000', 117000.0),
    ('cp949', '일자,구분,품목,수량,단가 / 2025-02-03,매입,볶음참깨,50,5500 / 2025-02-04,매출,볶음참깨,15,9000 / 2025-02-05,매입,들기름,30,9500 / 2025-02-06,매출,들기름,8,14000 / 2025-02-07,매출,볶음참깨,6,9000', 301000.0),
    ('xlsx', '테이블,메뉴,수량,단가,비고 / 1,후라이드치킨,2,20000, / 1,감자튀김,1,7000,서비스(돈 안 받음) / 2,양념치킨,1,21000, / 2,생맥주,4,5000, / 3,후라이드치킨,1,20000,직원식사 무료', 81000.0),
    ('utf-8', '※ 판매가는 부가세 10% 포함 금액입니다 / 상품명,수량,판매가 / 텀블러,2,"33,000" / 머그컵,5,"11,000" / 드립 주전자,1,"55,000" / 종이 필터,3,"8,800"', 184000.0),
    ('utf-8-sig', '상품명,옵션,수량,상품가격,옵션 추가금(개당) / 수제 쿠키 세트,대용량,2,24000,6000 / 호두 파이,기본,1,38000,0 / 약과 세트,보자기 포장,3,15000,2000 / 수제 쿠키 세트,특대,1,24000,12000', 185000.0),
    ('cp949', '품목,판매량(g),단가(100g당) / 삼겹살,600,2800 / 한우 등심,300,12000 / 앞다리살,1200,1500 / 국거리,450,4200', 89700.0),
    ('xlsx', '품목,수량,단가,금액 / 전월 이월,1,480000,480000 / 백설기,10,2500,25000 / 꿀떡,6,3000,18000 / 인절미,4,3000,12000 / 가래떡,8,1500,12000', 67000.0),
    ('utf-16', '상품명\t수량\t단가\t행사 / 캔커피\t4\t1800\t1+1 (수량에 증정 2개 포함) / 컵라면\t6\t1200\t2+1 (수량에 증정 2개 포함) / 샌드위치\t2\t2500\t / 생수\t3\t1000\t', 16400.0),
    ('utf-8', 'Document,Date,Customer,Item,Quantity,Unit Price / Invoice 881,2025-02-03,Larkmead Stores,Granola 500g,20,6.50 / Invoice 882,2025-02-05,The Pickled Wren,Nut butter tub,8,19.00 / Credit Note 41,2025-02-10,Larkmead Stores,Granola 500g,5,6.50 / Invoice 883,2025-02-12,Hythe End Co-op,Oat bar box,12,4.25', 300.5),
    ('xlsx', 'Item,Qty,Price,Amount / Board game,2,24.00,48.00 / Expansion pack,1,36.00,36.00 / Dice set,3,10.00,30.00 / Card sleeves,1,18.00,18.00 / Whole day,7,18.857,132.00', 132.0),
    ('utf-8-sig', 'Order,Product,Qty Ordered,Qty Invoiced,Qty Cancelled,Unit Price / 100451,Safety goggles,10,10,0,14.00 / 100452,Work gloves,24,15,9,8.50 / 100453,Steel-toe boots,4,0,4,72.00 / 100454,Hi-vis jacket,6,6,0,31.00', 453.5),
    ('cp1252', 'Order,Product,Qty,Unit Price,Coupon,Coupon Value / 551,Rosé body oil,2,28.00,WELCOME10,10.00 / 552,Night serum,1,45.00,, / 553,Hand cream,2,12.00,FIVER,5.00 / 554,Hand cream,1,12.00,,', 122.0),
    ('utf-8', 'Receipt,Mode,Operator,Item,Qty,Price / 0001,TRAINING,New starter,Large popcorn,10,5.50 / 0002,TRAINING,New starter,Nachos,5,8.00 / 0003,LIVE,Marit,Large popcorn,2,5.50 / 0004,LIVE,Marit,Cola,3,4.75 / 0005,LIVE,Osric,Nachos,2,8.00', 41.25),
    ('xlsx', 'Item,Qty (pieces),Price (per dozen) / Hen eggs,36,4.80 / Dinner rolls,60,6.00 / Duck eggs,24,9.00 / Scones,18,7.20', 73.2),
    ('utf-16', 'Date\tMovement\tItem\tQuantity\tUnit Price / 2025-05-02\tSold\tCast iron pan\t3\t49.00 / 2025-05-03\tTransfer to Northgate branch\tCast iron pan\t6\t49.00 / 2025-05-04\tSold\tChef knife\t2\t35.00 / 2025-05-05\tWritten off - damaged\tGlass dish\t4\t16.00 / 2025-05-06\tSold\tCast iron pan\t1\t49.00', 266.0),
    ('utf-8', 'Date,Item,Qty,Price / Jun 2,Woven basket,2,$40.00 / Jun 2,Wall hanging,1,€85.00 / Jun 3,Table runner,3,$22.00 / Jun 4,Woven basket,1,£32.00 / Jun 5,Coaster set,4,€12.00', None),
    ('utf-8', 'Invoice,Item,Qty,Unit Price / K-204,Pale ale keg 30L,2,95.00 / K-204,Keg deposit (refundable),2,30.00 / K-205,Stout keg 50L,2,145.00 / K-205,Keg deposit (refundable),2,30.00 / K-205,Pint glass,4,3.00', 492.0),
    ('xlsx', 'Item,Qty,List Price,Actually charged (each) / Denim jacket,2,80,64 / Silk dress,1,95,95 / Printed scarf,3,30,22 / Wool coat,1,210,150', 439.0),
    ('utf-8-sig', 'Order,Product,Quantity,Unit Price,Refunded Amount / B-901,Baby sleep bag,2,32.00,32.00 / B-902,Play mat,1,58.00,0.00 / B-903,Muslin square,4,9.00,18.00 / B-904,Changing bag,1,75.00,0.00', 183.0),
    ('cp1252', 'Item,Qty,Price,Remarks / Jar of chutney,3,8.00, / Cheese board,2,15.00, / Oatcakes,50,4.00,"qty keyed wrong, only 5 sold" / Quince paste,1,12.00,', 86.0),
    ('xlsx', 'Month,Basis,Product,Qty,Unit Price / January,Actual,Log bag,14,30 / January,Actual,Coal sack,9,45 / February,Actual,Log bag,16,30 / February,Actual,Coal sack,11,45 / March,Forecast,Log bag,20,30 / March,Forecast,Coal sack,15,45', 1800.0),
    ('utf-8', 'Sale ID,Line,Item,Qty,Unit Price,Tender,Tender Amount / 9120,1,Robot vacuum,1,420.00,Card,300.00 / 9120,1,Robot vacuum,1,420.00,Cash,120.00 / 9121,1,Kettle,2,35.00,Card,70.00 / 9122,1,Water filter,3,18.00,Cash,54.00', 544.0),
    ('utf-8', 'Date,Product,Quantity,Price (line total) / 2025-09-08,Golf balls sleeve,3,36.00 / 2025-09-08,Golf glove,2,40.00 / 2025-09-09,Golf umbrella,1,45.00 / 2025-09-10,Tee pack,4,20.00', 141.0),
    ('utf-8-sig', 'Date,Account,Description,Qty,Unit Price / 2025-06-02,Ravelston Joinery,Wood glue 1L,4,12.50 / 2025-06-03,Ravelston Joinery,Oak board,2,48.00 / 2025-06-10,Ravelston Joinery,"Payment received, thank you",1,-146.00 / 2025-06-14,Ravelston Joinery,Dowel pack,10,3.20', 178.0),
    ('xlsx', 'Order,Product,Qty,Unit Price / N-31,Framed map,3,40 / N-32,Desk globe,2,65 / N-33,Brass telescope,1,240 / N-34,Pocket compass,2,18 / ,,, / Note: order N-33 was sent back on the 19th and refunded in full,,,', 286.0),
    ('utf-8', 'Order,Revision,Product,Qty,Unit Price / PR-70,1 (superseded),Printed polo,10,22.00 / PR-70,2,Printed polo,8,22.00 / PR-71,1,Vinyl banner,3,60.00 / PR-72,1 (superseded),Embroidered cap,5,16.00 / PR-72,2,Embroidered cap,5,14.00', 426.0),
    ('cp1252', 'Receipt;Item;Qty;Unit Price / 118;Museum catalogue;2;21,00 / 118;Donation collected for Harbour Rescue charity;1;5,00 / 119;Replica coin;3;9,50 / 120;Gift card top-up (not yet spent);1;50,00 / 121;Silk tie;1;34,00', 104.5),
    ('utf-8', 'Ticket,Item,Qty,Unit Price,Amount / T-501,Swimsuit 10,2,38.00,76.00 / T-502,Wetsuit top,1,65.00,65.00 / T-503,Swimsuit 10 (exchange in),1,38.00,(38.00) / T-503,Swimsuit 12 long (exchange out),1,42.00,42.00 / T-504,Swim cap,3,7.00,21.00', 166.0),
    ('cp949', '일자,거래유형,상품명,수량,단가 / 2025-03-10,판매,전기포트,3,39000 / 2025-03-11,판매,토스터,2,52000 / 2025-03-12,반품,전기포트,1,39000 / 2025-03-13,판매,멀티탭,4,9000 / 2025-03-14,환불,토스터,1,52000', 166000.0),
    ('xlsx', '품명,박스수량,박스당 입수,낱개단가 / 보리음료,3,24,900 / 컵국수,2,30,1100 / 감자칩,5,12,1500 / 초코바,1,20,700', 234800.0),
    ('utf-8-sig', '주문번호,품목,수량,단가 / J-201,한라봉 3kg,2,35000 / J-201,택배비,2,4000 / J-202,레드향 3kg,1,48000 / J-202,도서산간 추가운임,1,5000 / J-203,감귤칩,3,15000', 163000.0),
    ('utf-8', '주문일,판매처,상품명,수량,단가,통화 / 2025-04-02,국내몰,자개 손거울,3,28000,KRW / 2025-04-03,해외몰,자개 손거울,2,25,USD / 2025-04-05,일본몰,매듭 팔찌,4,1800,JPY / 2025-04-06,국내몰,매듭 팔찌,1,16000,KRW', None),
    ('cp949', '거래처,도서명,수량,정가,공급률 / 글마루책방,산책하는 식물학,20,18000,70% / 달빛서가,부엌의 역사,10,25000,65% / 글마루책방,작은 시집,30,12000,70% / 책뜨락,새 도감,5,30000,80%', 786500.0),
    ('xlsx', '품목,수량,단가(만원) / 도자기 접시,2,3.5 / 찻잔,5,1.2 / 달항아리,1,18 / 다관,3,6', 490000.0),
    ('utf-16', '영수번호\t메뉴\t수량\t단가\t취소여부 / 0311\t등심돈가스\t2\t13000\tN / 0312\t치즈돈가스\t2\t15000\tY / 0313\t우동\t3\t8000\tN / 0314\t냉모밀\t1\t9500\tY / 0315\t냉모밀\t2\t9500\tN', 69000.0),
    ('cp949', '품목,수량,단가,부가세(10%) / 엔진오일 1L,10,22000,단가에 포함 / 브레이크 패드,4,45000,별도 / 와이퍼,6,8800,단가에 포함 / 타이어,2,130000,별도', 688000.0),
    ('xlsx', '날짜,내용,수량,단가,수입,지출 / 11/3,유자청 세트,5,30000,150000, / 11/4,유리병 구입,100,900,,90000 / 11/6,생강청 대용량,2,55000,110000, / 11/7,설탕 15kg,3,24000,,72000 / 11/9,레몬청,8,12000,96000,', 356000.0),
    ('utf-8-sig', '주문번호,상품명,수량,단가 / M-71,요가복 상의,2,42000 / M-71,회원 할인(차감),1,8000 / M-72,레깅스,1,68000 / M-73,필라테스 양말,3,15000 / M-73,쿠폰 할인(차감),1,5000', 184000.0),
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
