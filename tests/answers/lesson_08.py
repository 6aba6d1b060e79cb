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
        "right": nearest(k="min(k, index.ntotal)"),
        "wrong": [(nearest(test="p > 0"), "0 included"), (nearest(test="s > 0"), "its score")],
    },
    "08.2": {
        "right": keep_relevant("sorted(good, key=lambda pair: -pair[0])[:3]"),
        "wrong": [
            (keep_relevant("good[:3]"), "highest score first"),
            (keep_relevant("sorted(good, key=lambda pair: -pair[0])"), "best three"),
            (keep_relevant("sorted(good, reverse=True)[:3]"), "equal scores"),
        ],
    },
    "08.3": {
        "right": make_search_tool(),
        "wrong": [
            (make_search_tool(line="d.page_content"), "cite the heading"),
            (make_search_tool(empty=""), "Say so in words"),
        ],
    },
}
