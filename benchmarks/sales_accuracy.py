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
    ("utf-8", 'Date,Product,Quantity,Unit Price / 2024-03-04,Sourdough loaf,12,6.50 / 2024-03-04,Rye loaf,5,7.25 / 2024-03-05,Cinnamon bun,24,3.20 / 2024-03-05,Baguette,9,3.75', 224.80),
    ("utf-8-sig", 'Order ID,Order Date,Customer,Email,Product,Qty,Unit Price,Line Total / 1041,05/02/2024,Mara Quill,mara@example.com,Soy candle,2,$18.00,$36.00 / 1042,05/02/2024,Theo Brandle,theo@example.com,Reed diffuser,1,$24.50,$24.50 / 1043,05/03/2024,Ines Farrowby,ines@example.com,Wax melts,6,$4.75,$28.50 / 1044,05/06/2024,Owen Tarn,owen@example.com,Gift box,1,$42.00,$42.00', 131.00),
    ("xlsx", 'Fernhollow Pottery,,, / Sales for June 2024,,, / ,,, / Item,Qty,Price,Amount / Mug,14,22,308 / Serving bowl,3,58,174 / Bud vase,7,19.5,136.5 / Dinner plate,8,31,248 / Total,32,,866.5', 866.50),
    ("cp1252", 'Date;Product;Quantity;Unit price / 03.04.2024;Café crème;18;3,40 € / 03.04.2024;Éclair;11;4,20 € / 04.04.2024;Crêpe;7;5,50 € / 04.04.2024;Thé vert;6;2,90 €', 163.30),
    ("utf-16", 'Invoice No\tDate\tSKU\tItem Name\tQuantity\tUnit Price\tSales Rep / INV-2201\t2024-01-08\tDK-140\tOak desk\t2\t1,249.00\tLena / INV-2202\t2024-01-09\tCH-220\tTask chair\t6\t289.00\tRafi / INV-2203\t2024-01-12\tLP-015\tDesk lamp\t4\t64.95\tLena', 4491.80),
    ("utf-8", 'Name,Email,Financial Status,Fulfillment Status,Currency,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku / #1101,juno@example.com,paid,fulfilled,USD,2024-07-01 09:14:22 -0400,2,Canvas tote - Navy,26.00,TOT-NV / #1102,pell@example.com,paid,fulfilled,USD,2024-07-01 13:40:05 -0400,1,Logo tee - M,29.00,TEE-M / #1103,cora@example.com,paid,fulfilled,USD,2024-07-02 08:02:51 -0400,3,Enamel pin,8.50,PIN-01 / #1104,wick@example.com,paid,fulfilled,USD,2024-07-03 19:27:10 -0400,1,Wool beanie,32.00,BEA-GR', 138.50),
    ("xlsx", 'Date,Item,Qty Sold,Price Each,Paid By,Notes / 7 Sep,Honey 12oz,9,11,Cash, / 7 Sep,Beeswax bar,4,5,Card,busy morning / 14 Sep,Honey 12oz,13,11,Card, / 14 Sep,Honeycomb,2,18,Venmo,regular customer / 21 Sep,Lip balm,10,3.5,Cash,new labels', 333.00),
    ("cp1252", 'Date,Customer,Description,Qty,Unit Price,Net,VAT,Gross / 02/10/2024,Harlbeck Joinery,Business cards (box),3,£24.00,£72.00,£14.40,£86.40 / 04/10/2024,Café Lumière,A3 poster,20,£2.75,£55.00,£11.00,£66.00 / 09/10/2024,Tindle & Moss,Roller banner,2,£79.50,£159.00,£31.80,£190.80', 286.00),
    ("utf-8", 'Date,Time,Category,Item,Qty,Price,Discount,Payment Method,Location / 2024-08-10,08:03,Coffee,Flat white,2,4.60,0.00,Card,Main Street / 2024-08-10,08:11,Food,Bagel,1,5.25,0.00,Cash,Main Street / 2024-08-10,08:26,Coffee,Flat white,2,4.60,0.00,Card,Main Street / 2024-08-10,09:02,Retail,House beans 250g,1,14.00,0.00,Card,Main Street / 2024-08-10,09:15,Coffee,Cold brew,3,5.00,0.00,Card,Main Street', 52.65),
    ("xlsx", 'SKU,Product Name,Units Sold,Unit Cost,Selling Price,Profit / B-101,Inner tube,26,2.8,7.99,134.94 / B-214,Brake pads,11,6.1,15.5,103.4 / B-330,Chain lube,8,4,9.25,42 / B-412,Bottle cage,5,3.5,12,42.5', 512.24),
    ("utf-8-sig", 'Sales by Item / Brindlewood Pet Supply / "November 1-30, 2024" /  / Item,SKU,Quantity,Unit Price,Total / "Dog food, 15 lb",DF15,21,38.99,818.79 / "Cat litter, 20 lb",CL20,17,14.49,246.33 / Rope toy,RT01,9,7.95,71.55 / TOTAL,,47,,"1,136.67" /  / Generated 12/01/2024 08:15 AM', 1136.67),
    ("utf-8", 'order_id,created_at,product_name,quantity,unit_price,currency,status / 88120,2024-02-11T10:22:04Z,USB-C cable 2m,4,9.99,EUR,completed / 88121,2024-02-11T11:48:37Z,Wall charger 65W,1,34.90,EUR,completed / 88122,2024-02-12T07:05:19Z,Phone stand,2,12.50,EUR,completed / 88123,2024-02-12T16:31:55Z,Screen protector,5,6.40,EUR,completed', 131.86),
    ("cp1252", 'Date,Customer,Product,Quantity,Price,Total,, / 4/1/24,Dunmarrow Landscaping,Paver 12x12,"1,200", $ 1.85 ," $ 2,220.00 ",, / 4/3/24,Renée Voskin,Mulch bag,45, $ 4.25 , $ 191.25 ,, / 4/8/24,Ketterly Homes,Boxwood,30, $ 27.00 , $ 810.00 ,, / ,,,,,,, / ,,,,,,,', 3221.25),
    ("xlsx", ',,,,, / ,Weekly sales,,,, / ,Day,Product,Qty,Unit Price ($),Total ($) / ,Mon,Rose bouquet,4,45,180 / ,,Tulip bunch,6,16,96 / ,Tue,Orchid pot,2,38,76 / ,,Greeting card,9,4.5,40.5 / ,Wed,Rose bouquet,3,45,135 / ,,,,Grand Total,527.5', 527.50),
    ("utf-8", 'Order #,Buyer,Item,Quantity,Item Price,Shipping,Sales Tax,Order Total,Ship State / 5501,Nadia Plume,Silver hoops,1,48.00,5.50,3.36,56.86,IN / 5502,Cal Wrenford,Bead bracelet,2,21.00,5.50,2.52,50.02,MI / 5503,Bea Ostrand,Opal pendant,1,95.00,0.00,0.00,95.00,OR / 5504,Tom Ashgill,Stacking ring,3,17.50,5.50,3.15,61.15,PA', 237.50),
    ("utf-16", 'Date,Product,Size,Colour,Qty,Price,Channel / 12-Mar-24,Linen shirt,M,White,2,69.00,Shop / 12-Mar-24,Chinos,32,Stone,1,79.00,Online / 13-Mar-24,Merino socks,L,Grey,6,12.50,Shop / 14-Mar-24,Leather belt,34,Tan,1,45.00,Shop / 15-Mar-24,Linen shirt,L,Blue,3,69.00,Online / 15-Mar-24,Cap,One size,Navy,2,24.00,Market', 592.00),
    ("xlsx", 'Invoice Date,Invoice #,Client,Product/Service,Memo,Qty,Rate,Amount / 2024-09-03,3107,Larkmoor Dental,Toner cartridge,PO 7741,4,86,344 / 2024-09-05,3108,Pennick Law,Copy paper case,Leave at reception,10,42.5,425 / 2024-09-11,3109,Orrin Realty,Shipping labels,,6,13.75,82.5 / 2024-09-18,3110,Larkmoor Dental,Tax form envelopes,PO 7790,3,19,57', 908.50),
    ("utf-8", 'PRODUCT , QTY , PRICE , STOCK LEFT / Strawberry jam, 14, 6, 22 / Apple butter, 8, 6.5, 10 /  / Dill pickles, 11, 7, 4 / Hot sauce, 5, 8.25, 19', 254.25),
    ("utf-8-sig", 'Receipt,Date,ISBN,Product,Quantity,Price (USD),Cashier / 000412,"Oct 5, 2024",9780000000019,The Return of the Heron,2,16.99,Pia / 000413,"Oct 5, 2024",9780000000026,"Salt, Smoke and ""Supper""",1,32.00,Pia / 000414,"Oct 6, 2024",9780000000033,Total Beginner Knitting,3,21.50,Gus / 000415,"Oct 6, 2024",9780000000040,A Field of Lanterns,1,9.99,Gus', 140.47),
    ("xlsx", 'No.,Item Description,Unit,Quantity,Unit Price,Amount,Running Total / 1,Free-range eggs,dozen,30,5.5,165,165 / 2,Goat cheese,each,12,8.75,105,270 / 3,Salad mix,bag,25,4,100,370 / 4,Heirloom tomatoes,box,6,22,132,502 / ,,,,,, / ,Prepared by: Wren Aldous,,,,,', 502.00),
    ("cp949", '판매일자,상품명,수량,단가,금액 / 2024-03-02,아메리카노,42,"4,000","168,000" / 2024-03-02,카페라떼,27,"4,500","121,500" / 2024-03-03,치즈케이크,8,"6,500","52,000" / 2024-03-03,유자차,5,"5,000","25,000" / 합계,,82,,"366,500"', 366500),
    ("xlsx", '2024년 5월 매출 현황,,,,, / (단위: 원),,,,, / 번호,품명,규격,수량,단가,비고 / 1,참기름,350ml,12,18000, / 2,들기름,350ml,7,21000,단골 / 3,볶음참깨,200g,15,7500, / 4,고춧가루,500g,4,24000,전화 주문', 571500),
    ("utf-8-sig", '주문번호,주문일시,구매자명,상품명,옵션,수량,판매가,주문상태 / 2024061100101,2024-06-11 10:21,김가온,면 티셔츠,화이트/M,2,19800,구매확정 / 2024061100102,2024-06-11 14:05,이누리,린넨 바지,베이지/L,1,42000,구매확정 / 2024061200103,2024-06-12 09:47,박다온,양말 세트,혼합,3,9900,배송완료 / 2024061300104,2024-06-13 21:30,최라온,버킷햇,블랙,1,23000,배송완료', 134300),
    ("cp949", '일자,거래처,품목,수량,단가,공급가액,부가세,합계금액 / 2024.07.01,새솔상사,복사용지 A4,20,23000,460000,46000,506000 / 2024.07.04,늘봄기획,토너,3,78000,234000,23400,257400 / 2024.07.09,한들학원,보드마카,50,900,45000,4500,49500', 739000),
    ("utf-8", '날짜,메뉴,판매수량,가격,결제수단 / 8월 5일,참치김밥,23,"4,500원",카드 / 8월 5일,떡볶이,14,"5,000원",현금 / 8월 6일,라면,11,"4,000원",카드 / 8월 6일,순대,9,"5,500원",계좌이체 / 8월 7일,참치김밥,19,"4,500원",카드', 352500),
    ("utf-16", '상품코드\t상품명\t분류\t판매수량\t판매단가\t매출액\t담당자 / C001\t수분 크림\t기초\t6\t₩28,000\t₩168,000\t정하람 / C014\t선크림\t기초\t11\t₩17,500\t₩192,500\t정하람 / M203\t립 틴트\t색조\t9\t₩12,000\t₩108,000\t오세온', 468500),
    ("xlsx", '솔뫼농원 판매장부,,,,, / ,,,,, / 날짜,고객명,제품명,수량(개),단가(원),금액(원) / 9/2,한도담,사과 5kg,4,38000,152000 / 9/3,윤새별,배 7.5kg,2,52000,104000 / 9/5,서이든,사과즙 50포,5,29000,145000 / 9/6,문해솔,사과 10kg,1,69000,69000 / 총 계,,,12,,470000', 470000),
    ("cp949", '주문일,주문자,이메일,상품명,수량,단가,배송비,배송메모 / 20241014,강여울,yeoul@example.com,수제 비누,4,6500,3000,문 앞에 놓아주세요 / 20241015,임초롱,chorong@example.com,샴푸바,2,13000,3000, / 20241015,배나래,narae@example.com,선물 세트,2,35000,0,부재 시 경비실', 122000),
    ("xlsx", '품목명,매입단가,판매단가,판매수량,재고수량 / 스프링 노트,1200,2500,34,66 / 젤펜 0.5,600,1500,58,142 / 수정테이프,900,2000,13,37 / 파일 홀더,300,800,40,210 / 색연필 12색,3500,7000,6,14', 272000),
    ("utf-8-sig", '기간별 판매내역 / 조회기간: 2024-11-01 ~ 2024-11-03 /  / 영수증번호,판매일,매장,상품명,수량,단가,할인액,실판매액 / 0001,2024-11-01,본점,소금빵,6,3200,0,19200 / 0002,2024-11-01,본점,우유식빵,2,5500,0,11000 / 0003,2024-11-02,역전점,단팥빵,10,2300,0,23000 / 0004,2024-11-03,본점,생크림 케이크,1,32000,0,32000', 85200),
]  # fmt: skip

DOUBTFUL: Files = [
    ("utf-8", 'Order ID,Date,Product,Quantity,Unit Price,Status / 2001,2024-03-01,Yoga mat,2,35.00,Completed / 2002,2024-03-01,Cork block,4,12.00,Cancelled / 2003,2024-03-02,Cotton strap,3,9.50,Completed / 2004,2024-03-04,Bolster,1,54.00,Completed', 152.50),
    ("utf-8-sig", 'Date,Type,Item,Qty,Price / 04/08/2024,Sale,Rain jacket,3,$89.00 / 04/08/2024,Sale,Trail socks,5,$14.00 / 04/10/2024,Return,Rain jacket,1,$89.00 / 04/11/2024,Sale,Head torch,2,$27.50', 303.00),
    ("xlsx", 'Date,Product,Qty,Unit Price,Discount % / 2024-05-06,Shampoo,4,18,0 / 2024-05-06,Conditioner,3,20,10 / 2024-05-07,Hair oil,2,32,25 / 2024-05-09,Brush,1,15,0', 189.00),
    ("utf-8", 'Order,Item,Quantity,Price / 310,Art print A3,2,28.00 / 310,Shipping,1,6.95 / 311,Postcard set,3,9.00 / 311,Oak frame,1,36.00 / 311,Shipping,1,8.95', 119.00),
    ("cp1252", 'Description,Qty,Unit Price,Amount / Wall tiles (box),12,£21.50,£258.00 / Grout 5kg,3,£11.00,£33.00 / Tile adhesive,4,£16.25,£65.00 / VAT @ 20%,1,£71.20,£71.20', 356.00),
    ("xlsx", 'Date,Customer,Item,Qty,Price,Notes / 3 Jun,Hattie Lorne,Lemon cake,1,38, / 4 Jun,Piet Marlin,Cupcakes (dozen),2,30,called to cancel - never made / 6 Jun,Suki Derran,Brownie tray,2,24,pickup 3pm / 8 Jun,Abel Norwick,Birthday cake,1,65,', 151.00),
    ("utf-8", 'Name,Email,Financial Status,Lineitem quantity,Lineitem name,Lineitem price / #1201,ada@example.com,paid,2,Oolong 100g,15.00 / #1202,bram@example.com,refunded,1,Glass teapot,39.00 / ,,,2,Tea cup,11.00 / #1203,cleo@example.com,paid,1,Matcha tin,27.00 / #1204,dov@example.com,paid,3,Chai blend,10.50', 88.50),
    ("utf-8-sig", 'Invoice,Customer,Product,Quantity,Unit Price,Currency / 701,Velmont Studio,Font licence,2,120.00,USD / 702,Atelier Norrel,Icon pack,3,45.00,EUR / 703,Quarry Lane Ltd,Font licence,1,95.00,GBP / 704,Bixwell Media,Icon pack,1,49.00,USD', None),
    ("utf-16", 'Transaction ID\tTimestamp\tProduct\tQty\tUnit Price / T-90011\t2024-02-03 10:14:09\tPotting soil\t3\t8.99 / T-90012\t2024-02-03 10:41:52\tMonstera\t1\t42.00 / T-90013\t2024-02-03 11:07:30\tClay pot\t4\t6.50 / T-90012\t2024-02-03 10:41:52\tMonstera\t1\t42.00 / T-90013\t2024-02-03 11:07:30\tClay pot\t4\t6.50 / T-90014\t2024-02-03 12:20:18\tWatering can\t1\t19.00', 113.97),
    ("xlsx", 'Product,Qty Sold,Qty Returned,Unit Price / Running shoes,14,2,95 / Insoles,20,0,18 / Sandals,9,1,49 / Laces,15,0,4', 1952.00),
    ("utf-8", 'Date,Item,Qty,Unit Price,Discount,Net Sales / 2024-09-14,Board game,2,44.00,8.00,80.00 / 2024-09-14,Dice set,3,12.00,0.00,36.00 / 2024-09-15,Jigsaw 1000pc,1,22.00,5.50,16.50 / 2024-09-15,Card sleeves,6,4.50,0.00,27.00', 159.50),
    ("xlsx", 'Item,Quantity,Price,Total / Cutting board,3,40,120 / Salad servers,5,20,100 / Coaster set,4,15,60 / TOTAL,12,75,280', 280.00),
    ("cp1252", 'Doc No,Doc Type,Customer,Product,Qty,Unit Price / INV-0451,Invoice,Bistro Émeraude,Rosé 75cl,24,9.80 / INV-0452,Invoice,The Copper Wren,Crémant 75cl,12,14.50 / CN-0037,Credit Note,Bistro Émeraude,Rosé 75cl,6,9.80 / INV-0453,Invoice,Hotel Varrow,Merlot 75cl,18,8.25', 498.90),
    ("utf-8", 'Receipt,Time,Item,Qty,Price,Voided / 5561,12:02,Burger,2,13.50,N / 5562,12:09,Fish tacos,11,12.00,Y / 5563,12:10,Fish tacos,1,12.00,N / 5564,12:24,Lemonade,4,3.75,N / 5565,12:31,Fries,3,4.50,N', 67.50),
    ("xlsx", 'October sales,,, / Date,Product,Qty,Price / 2024-10-02,Table lamp,4,62 / 2024-10-09,Cushion,10,24 / 2024-10-17,Wool throw,3,85 / ,,, / Returns,,, / 2024-10-21,Cushion,2,24 / 2024-10-25,Table lamp,1,62', 633.00),
    ("utf-8-sig", 'Date,Product,Quantity,Unit Price,Total,Comment / 11/04/2024,Face serum,3,34.00,102.00, / 11/05/2024,Clay mask,5,19.00,0.00,giveaway for bloggers - no charge / 11/07/2024,Toner,2,22.00,44.00, / 11/08/2024,Clay mask,4,19.00,76.00,', 222.00),
    ("utf-8", 'Date,Item,Qty,Price / 6/1,Folding chair,4,25.00 / 6/2,Picnic table,1,140.00 / 6/4,Parasol,2,55.00 / 6/5,REFUND - Folding chair,1,25.00', 325.00),
    ("xlsx", 'Ref,Customer,Product,Qty,Unit Price,Stage / 118,Tolliver Cafe,Printed apron,10,17,Invoiced / 119,Marsh End Rowing,Club hoodie,40,29,Quote only / 120,Gannet Plumbing,Work polo,15,14.5,Invoiced / 121,Ashby Vale Choir,T-shirt,25,9,Invoiced', 612.50),
    ("cp1252", 'Date,Product,Qty,Price inc VAT,VAT Rate / 01/07/2024,Dog lead,3,£18.00,20% / 02/07/2024,Dog bed,1,£54.00,20% / 02/07/2024,Collar,4,£12.00,20% / 05/07/2024,Steel bowl,2,£9.60,20%', 146.00),
    ("utf-8", 'Date,Customer,Product,Quantity,Unit Price / 2024-12-02,Lio Pemberly,Guitar strings,4,8.50 / 2024-12-03,Nessa Krill,Ukulele,1,TBC / 2024-12-03,Arlo Vantry,Capo,2,16.00 / 2024-12-05,Dee Holloran,Clip tuner,3,13.00', None),
    ("cp949", '주문번호,주문일,상품명,수량,판매가,주문상태 / 24040101,2024-04-01,텀블러,2,18000,배송완료 / 24040102,2024-04-01,머그컵,4,9500,취소완료 / 24040203,2024-04-02,보온병,1,32000,배송완료 / 24040304,2024-04-03,도시락통,3,14000,구매확정 / 24040305,2024-04-03,텀블러,1,18000,입금전취소', 110000),
    ("xlsx", '일자,구분,거래처,품목,수량,단가 / 2024-05-02,매출,가람마트,쌀과자,100,1800 / 2024-05-07,매출,도담슈퍼,약과,60,2500 / 2024-05-10,반품,가람마트,쌀과자,15,1800 / 2024-05-14,매출,별하상회,유과,30,6000', 483000),
    ("utf-8-sig", '주문일자,상품명,수량,단가,금액 / 2024-06-03,제주 감귤 5kg,2,"25,000","50,000" / 2024-06-03,택배비,2,"4,000","8,000" / 2024-06-04,한라봉 3kg,3,"33,000","99,000" / 2024-06-05,감귤칩,5,"4,500","22,500" / 2024-06-05,도서산간 추가운임,1,"3,000","3,000"', 171500),
    ("cp949", '판매일,상품명,수량,단가,할인금액,실매출액 / 2024.07.12,원피스,2,59000,11800,106200 / 2024.07.12,블라우스,1,38000,0,38000 / 2024.07.13,청바지,3,45000,15000,120000 / 2024.07.14,스카프,2,16000,0,32000', 296200),
    ("xlsx", '날짜,품명,수량,단가,비고 / 8/1,배추김치 3kg,3,27000, / 8/1,멸치볶음,4,6000, / 8/2,장조림,2,9000,상해서 전액 환불해 드림 / 8/3,깍두기 1kg,5,8000,예약 손님', 145000),
    ("utf-8", '날짜,구분,품목,수량,단가 / 2024-09-02,매입,원두 1kg,20,17000 / 2024-09-03,판매,원두 1kg,6,32000 / 2024-09-05,판매,드립백 10입,12,13000 / 2024-09-06,매입,종이필터,30,2500 / 2024-09-09,판매,종이필터,7,5000', 383000),
    ("utf-16", '상품명\t판매수량\t반품수량\t판매단가 / 무선 마우스\t18\t2\t24,000 / 키보드\t9\t0\t49,000 / 마우스패드\t25\t1\t7,000 / USB 허브\t7\t0\t19,500', 1129500),
    ("xlsx", '10월 판매일지,,,, / 일자,메뉴,수량,단가,금액 / 10/7,후라이드 치킨,6,19000,114000 / 10/7,양념 치킨,4,21000,84000 / 10/7,치즈볼 (서비스),3,5000,0 / 10/8,간장 치킨,5,21000,105000 / 10/8,치즈볼,2,5000,10000', 313000),
    ("cp949", '승인일시,상품명,수량,단가,승인구분,승인번호 / 2024-11-09 11:02,꽃다발,1,45000,승인,30014521 / 2024-11-09 13:18,동양란,2,70000,승인,30014588 / 2024-11-09 13:25,동양란,2,70000,승인취소,30014588 / 2024-11-09 15:40,다육이,6,4000,승인,30014702 / 2024-11-10 10:11,꽃바구니,1,80000,승인,30015033', 149000),
    ("utf-8-sig", '일자,고객,상품명,수량,단가 / 2024-12-02,송가을,자개 보석함,2,"68,000원" / 2024-12-04,Milo Hartwen,자개 명함집,3,$25.00 / 2024-12-06,노이슬,자개 손거울,4,"15,000원" / 2024-12-09,Elsa Dunwick,자개 보석함,1,$55.00', None),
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
