PRELUDE = """
import re
from pathlib import PurePosixPath
from langchain.tools import ToolRuntime
from langchain_core.tools import tool

def fingerprint(passage):
    return repr((passage.metadata, passage.page_content))
"""

SYNC = """
def sync_file(store, file, passages):
    keys = [fingerprint(passage) for passage in passages]
    for key, entry in list(store.store.items()):
        if {gone}:
            store.delete([key])
    for key, passage in zip(keys, passages):
        if key not in store.store:
            store.add_documents([passage]{ids})
"""
MINE, IDS = "entry['metadata']['file'] == file", ", ids=[key]"
RIGHT_SYNC = SYNC.format(gone=f"{MINE} and key not in keys", ids=IDS)
ONE_A_PAGE = "    passages = {p.metadata['place']: p for p in passages}.values()\n    keys ="

ALLOWED = """
def allowed(groups, file, rules):
    for folder in {folders}:
        if {has_rule}:
            return {decision}
    return {default}
"""


def allowed(**changes):
    parts = {"folders": "map(str, PurePosixPath(file).parents)", "has_rule": "folder in rules"}
    parts |= {"decision": "not groups.isdisjoint(rules[folder])", "default": False}
    return ALLOWED.format(**parts | changes)


PAGE = """
def make_page_tool(passages, may_read):
    @tool
    def page_text(file: str, page: int, runtime: ToolRuntime[object]{extra}) -> str:
        "Read a page."
        if not {permitted}:
            return {refusal!r}
        texts = [p.page_content for p in passages if p.metadata["file"] == file and {on_page}]
        return " ".join({texts}) if texts else "Not found."
    return page_text
"""


def page(**changes):
    parts = {"extra": "", "permitted": "may_read(runtime.context, file)", "refusal": "Not found."}
    parts |= {"on_page": "p.metadata['place'].split()[1] == str(page)", "texts": "texts"}
    return PAGE.format(**parts | changes)


NUMBERS = """
def unbacked_numbers(answer, quotes):
    def numbers(text):
        return re.findall(r"{pattern}", text.replace(",", "{comma}"))
    return {{n for n in numbers(answer) if not any(n in {backing} for quote in {quotes})}}
"""


def numbers(**changes):
    parts = {"pattern": r"\d+(?:\.\d+)?", "comma": "", "backing": "numbers(quote)"}
    return NUMBERS.format(**parts | {"quotes": "quotes"} | changes)


ANSWERS = {
    "26.1": {
        "right": RIGHT_SYNC,
        "wrong": [
            (SYNC.format(gone="key not in keys", ids=IDS), "only what this file no longer has"),
            (SYNC.format(gone="False", ids=IDS), "was edited"),
            (SYNC.format(gone=MINE, ids=IDS), "Skip the ids"),
            (SYNC.format(gone=f"{MINE} and keys and key not in keys", ids=IDS), "was deleted"),
            (SYNC.format(gone=f"{MINE} and key not in keys", ids=""), "Pass ids="),
            (RIGHT_SYNC.replace(" == file", ".startswith(file)"), "a.pdf.md"),
            (RIGHT_SYNC.replace("    keys =", ONE_A_PAGE), "b.pdf was added"),
        ],
    },
    "26.2": {
        "right": allowed(),
        "wrong": [
            (allowed(default=True), "so deny it"),
            (allowed(folders="rules", has_rule="file.startswith(folder + '/')"), "nearest"),
            (
                allowed(folders="sorted(rules, reverse=True)", has_rule="file.startswith(folder)"),
                "whole name",
            ),
            (allowed(has_rule="rules.get(folder)"), "lets nobody in"),
            (allowed(decision="groups >= rules[folder]"), "one is enough"),
        ],
    },
    "26.3": {
        "right": page(),
        "wrong": [
            (page(permitted="True"), "may_read refuses"),
            (page(refusal="You may not read that."), "Return exactly"),
            (page(texts="texts[:1]"), "Close at six."),
            (page(on_page="str(page) in p.metadata['place']"), "no other passage"),
            (page(extra=", group: str = ''"), "can fill in file, page, group"),
            (
                """
def make_page_tool(passages, may_read):
    @tool
    def read_page(file: str, page: int, runtime: ToolRuntime) -> str:
        '''Read one page of a file.'''
        found = [
            p.page_content
            for p in passages
            if file in p.metadata["file"] and p.metadata["place"] == f"page {page}"
        ]
        return "\\n".join(found) if found and may_read(runtime.context, file) else "Not found."
    return read_page
""",
                "no other passage",
            ),
            (page(texts="sorted(texts)"), "in the order that they were given"),
            (page(on_page="p.metadata['place'].startswith(f'page {page}')"), "Compare the whole"),
            (page(texts="texts[:3]"), "Join all"),
        ],
    },
    "26.4": {
        "right": numbers(),
        "wrong": [
            (numbers(backing="quote"), "in full"),
            (numbers(pattern=r"\d+"), "in full"),
            (numbers(comma=" "), "commas"),
            (numbers(quotes="quotes[:1]"), "any one of the quotations"),
            (numbers(quotes="[''.join(quotes)]"), "Keep the quotations apart"),
            (numbers().replace("    return {", "    return numbers(answer) and {"), "not set()"),
        ],
    },
}

EQUIVALENT = {
    "26.1": {"new -> True": "Adding no documents embeds nothing."},
    "26.2": {"without key=len": "Each folder's name begins the next, so the longest sorts last."},
    "26.3": {
        "file: str -> file": "The exercise does not ask for this type hint.",
        "-> 'other' | return \"\\n\".join": "Any separator will do.",
    },
}
