"""Small notebooks that answer lesson 01's exercises, as learners might hand them in."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

NAME = "01_first_tool.ipynb"
SETUP = "from langchain_core.tools import tool\nfrom utils import check, download_models"
CHECK_VAT = 'check("01.1", add_vat)'
CHECK_INSTALMENT = 'check("01.3", instalment_tool)'
INSTALMENT = '''
@tool("calculate_instalment", parse_docstring=True)
def instalment_tool(price: int, months: int = 3) -> int:
    """Work out the payment for each month.

    Args:
        price: The price in won.
        months: How many months.
    """
    return price // months
'''


def vat(body="return round(price * 1.1)"):
    return f'@tool\ndef add_vat(price: int) -> int:\n    """Add VAT."""\n    {body}'


def hand_in(path, *sources):
    """A source that starts with ### is a Markdown cell."""
    cells = [(new_markdown_cell if s.startswith("###") else new_code_cell)(s) for s in sources]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells), path)
    return path
