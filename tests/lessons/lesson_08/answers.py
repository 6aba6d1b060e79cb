PRELUDE = "from langchain_core.tools import tool"


def nearest(k="k", test="True"):
    return f"""
def nearest(index, documents, vectors, k):
    scores, positions = index.search(vectors, {k})
    return [documents[p] for s, p in zip(scores[0], positions[0]) if {test}]
"""


def keep_relevant(ranked):
    return f"""
def keep_relevant(results, threshold):
    good = [pair for pair in results if not pair[0] < threshold]
    return [pair[1] for pair in {ranked}]
"""


def make_search_tool(
    line='"[%s] %s" % (d.metadata["heading"], d.page_content)', empty="Nothing found."
):
    return f'''
def make_search_tool(retriever, name, description):
    def find(query: str) -> str:
        """Search."""
        lines = [{line} for d in retriever.invoke(query)]
        return chr(10).join(lines) if lines else "{empty}"
    return tool(name, description=description)(find)
'''


def table_rows(cells='line[1:-1].split("|")', data="lines[2:]", keep="c"):
    return f"""
import re
def table_rows(table):
    def cells(line):
        return [cell.strip() for cell in {cells}]
    lines = table.strip().split(chr(10))
    pairs = [zip(cells(lines[0]), cells(line)) for line in {data}]
    return [", ".join(n + ": " + c for n, c in row if {keep}) for row in pairs]
"""


def fuse_ranks(points="1 / (k + 1 + r.index(h))"):
    return f"""
from fractions import Fraction
def fuse_ranks(rankings, k):
    headings = {{h for r in rankings for h in r}}
    return sorted(headings, key=lambda h: -sum({points} for r in rankings if h in r))
"""


ANSWERS = {
    "08.1": {
        "right": [nearest(k="min(k, index.ntotal)"), nearest(test="p != -1")],
        "wrong": [
            (nearest(test="p > 0"), "0 included"),
            (nearest(test="s > 0"), "its score"),
            (nearest(test="p is not None"), "with -1"),
            (
                """
def nearest(index, documents, vectors, k):
    scores, positions = index.search(vectors, k)
    return [documents[p] for p in dict.fromkeys(positions[0])]
""",
                "Leave out every such place",
            ),
            (nearest(k="min(k, 3)"), "k=4"),
            (
                nearest(test="p >= 0").replace(
                    "documents[p]", "type(documents[p])(documents[p].page_content)"
                ),
                "metadata",
            ),
        ],
    },
    "08.2": {
        "right": keep_relevant("sorted(good, key=lambda pair: -pair[0])[:3]"),
        "wrong": [
            (keep_relevant("good[:3]"), "highest score first"),
            (keep_relevant("sorted(good[:3], key=lambda pair: -pair[0])"), "Sort before"),
            (keep_relevant("sorted(good, key=lambda pair: -pair[0])"), "best three"),
            (keep_relevant("sorted(good, reverse=True)[:3]"), "equal scores"),
            (
                keep_relevant("sorted(good, key=lambda pair: -pair[0])[:3]").replace(
                    "not pair[0] <", "not abs(pair[0]) <"
                ),
                "as it is",
            ),
            (
                keep_relevant("results.clear() or sorted(good, key=lambda pair: -pair[0])[:3]"),
                "the caller's",
            ),
            (
                """
def keep_relevant(results, threshold):
    best = sorted(dict(results).items(), key=lambda r: -r[0])
    return [d for s, d in best if s >= threshold][:3]
""",
                "Keep both",
            ),
        ],
    },
    "08.3": {
        "right": make_search_tool(),
        "wrong": [
            (make_search_tool(line="d.page_content"), "cite the heading"),
            (make_search_tool().replace("tool(name,", 'tool("house_rules",'), "Pass both on"),
            (make_search_tool().replace(", description=description", ""), "Pass both on"),
            (make_search_tool(empty=""), "Say so in words"),
            (make_search_tool().replace("(query)]", "(query)[:3]]"), "each document a line"),
            (make_search_tool().replace("query: str", "query: str, k: int = 9"), "only query"),
            (
                make_search_tool()
                .replace("lines = ", "try: lines = ")
                .replace("(query)]", "(query)]\n        except Exception: lines = []"),
                "ConnectionError",
            ),
            (
                make_search_tool()
                .replace("    def find", "    global chosen\n    chosen = retriever\n    def find")
                .replace("retriever.invoke", "chosen.invoke"),
                "its own retriever",
            ),
        ],
    },
    "08.4": {
        "right": [table_rows(), table_rows(cells='re.findall(r"([^|]*)[|]", line[1:])')],
        "wrong": [
            (table_rows(data="lines[1:]"), "not data"),
            (table_rows(data="lines[2:3]"), "every row"),
            (table_rows(data='[x for x in lines[1:] if "-" not in x]'), "line two"),
            (table_rows(data='[x for x in lines[1:] if "-" not in x.split("|")[1]]'), "a dash"),
            (table_rows(data='[x for x in lines[1:] if "--" not in x]'), "a dash"),
            (table_rows(keep="True"), "empty cell"),
            (table_rows(cells='line.strip("|").split("|")'), "only one |"),
            (table_rows(cells='filter(str.strip, line.split("|"))'), "its own column"),
            (
                """
def table_rows(table):
    rows = [
        [c.strip() for c in line.strip()[1:-1].split("|")]
        for line in table.strip().splitlines()
    ]
    return [
        ", ".join(f"{n}: {c}" for n, c in zip(rows[0], row) if c)
        for i, row in enumerate(rows)
        if i > 1 and row not in rows[:i]
    ]
""",
                "earlier line is the same",
            ),
            (table_rows().replace("in row if", "in dict(row).items() if"), "the same name"),
        ],
    },
    "08.5": {
        "right": [fuse_ranks(), fuse_ranks(points="Fraction(1, k + r.index(h) + 1)")],
        "wrong": [
            (fuse_ranks(points="1 / (k + r.index(h))"), "Count ranks from 1"),
            (fuse_ranks(points="1 / (61 + r.index(h))"), "k passed in"),
            (fuse_ranks().rstrip() + "[:k]", "not how many"),
            (fuse_ranks().replace("for h in r}", "for h in r[:k]}"), "not how many"),
            (fuse_ranks().replace("-sum", "sum"), "most points"),
            (fuse_ranks().replace("-sum", "-max"), "Add up"),
            (fuse_ranks().replace("in rankings for", "in rankings[:1] for"), "only one does"),
            (
                fuse_ranks()
                .replace("in rankings if", "in set(map(tuple, rankings)) if")
                .replace("key=lambda h: -sum(", "key=lambda h: (-sum(")
                .replace("if h in r))", "if h in r), h))"),
                "two are the same",
            ),
            (
                fuse_ranks().replace(
                    "    headings =", "    if not all(rankings): return []\n    headings ="
                ),
                "an empty one",
            ),
        ],
    },
}

EQUIVALENT = {
    "08.1": {"0 -> -1": "There is one question, so the first row of positions is the last."},
    "08.3": {"query: str -> query": "The tool still has its one argument."},
    "08.4": {"strict=True": "The exercise gives no table with a row of another length."},
    "08.5": {
        "0 -> ": "Every heading starts with the same points, so the order is the same.",
        "1 -> 2 | points[heading]": "Every heading gets twice the points, in the same order.",
    },
}
