"""Write lesson 26's sample PDFs: python -m tests.lessons.lesson_26.make_pdfs"""

from io import BytesIO

from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from pypdf import PdfWriter

from utils.settings import DATA_DIR

REPAIRS = """Repair guide (made-up sample)
Give the customer a receipt for every item that is
left with us.

Repair times
A laptop repair takes 5 business days. The customer
may borrow another laptop meanwhile.

Prices
A new laptop battery costs 80,000 won, fitted."""
TRAVEL = """출장 규정 (가상의 샘플)
출장은 떠나기 3일 전까지 점장에게 신청합니다.
기차는 일반실을 이용하고, 영수증을 보관합니다.

출장비
출장 숙박비는 하루 90,000원까지 지급합니다.
출장 식비는 하루 30,000원까지 지급합니다."""


def page_of(text):
    page = Figure(figsize=(5.8, 4.1))
    page.text(0.1, 0.9, text, va="top", font=DATA_DIR / "fonts/NanumBarunGothic.ttf", size=12)
    return page


def scan_of(page):
    canvas = FigureCanvasAgg(page)
    canvas.draw()
    scan = Figure(figsize=page.get_size_inches())
    scan.figimage(canvas.buffer_rgba())
    return scan


def pdf_of(*pages):
    content = BytesIO()
    with (
        rc_context({"pdf.fonttype": 42}),
        PdfPages(content, metadata={"CreationDate": None}) as pdf,
    ):
        for page in pages:
            pdf.savefig(page)
    return content.getvalue()


def locked(content, password):
    writer, result = PdfWriter(clone_from=BytesIO(content)), BytesIO()
    writer.encrypt(password, "sample-owner", algorithm="AES-256")
    writer.write(result)
    return result.getvalue()


if __name__ == "__main__":
    *typed, prices = map(page_of, REPAIRS.split("\n\n"))
    repairs = pdf_of(*typed, scan_of(prices))
    lease = pdf_of(page_of("Lease (made-up sample)\nThe rent is 2,000,000 won a month."))
    for name, content in {
        "everyone/repairs.pdf": repairs,
        "everyone/travel_ko.pdf": pdf_of(*map(page_of, TRAVEL.split("\n\n"))),
        "everyone/old_prices.pdf": repairs[:600],  # a download that broke off
        "managers/lease.pdf": locked(lease, "sample"),
    }.items():
        (DATA_DIR / "documents" / name).write_bytes(content)
