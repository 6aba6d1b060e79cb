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
def make_search_tool(retriever):
    def find(query: str) -> str:
        """Search."""
        lines = [{line} for d in retriever.invoke(query)]
        return chr(10).join(lines) if lines else "{empty}"
    return tool(find)
'''


ANSWERS = {
    "08.1": {
        "right": [nearest(k="min(k, index.ntotal)"), nearest(test="p != -1")],
        "wrong": [
            (nearest(test="p > 0"), "0 included"),
            (nearest(test="s > 0"), "its score"),
            (nearest(test="p is not None"), "with -1"),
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
        ],
    },
    "08.3": {
        "right": make_search_tool(),
        "wrong": [
            (make_search_tool(line="d.page_content"), "cite the heading"),
            (make_search_tool(empty=""), "Say so in words"),
            (make_search_tool().replace("(query)]", "(query)[:3]]"), "each document a line"),
            (make_search_tool().replace("query: str", "query: str, k: int = 9"), "only query"),
            (
                make_search_tool()
                .replace("lines = ", "try: lines = ")
                .replace("(query)]", "(query)]\n        except Exception: lines = []"),
                "ConnectionError",
            ),
        ],
    },
}

EQUIVALENT = {
    "08.1": {"0 -> -1": "There is one question, so the first row of positions is the last."},
    "08.3": {"query: str -> query": "The tool still has its one argument."},
}
