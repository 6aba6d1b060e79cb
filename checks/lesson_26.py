"""Checks for 26 · Answers from documents."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from langchain.agents import create_agent
from langchain_core.documents import Document
from langchain_core.embeddings import Embeddings
from langchain_core.vectorstores import InMemoryVectorStore

from utils.exercises.registry import NotAttempted, exercise
from utils.messages import tr
from utils.models.scripted import ScriptedModel

from .agent_probes import brief
from .probes import require, require_tool


class _NotedEmbeddings(Embeddings):
    def __init__(self) -> None:
        self.texts: list[str] = []

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        self.texts += texts
        return [self.embed_query(text) for text in texts]

    def embed_query(self, text: str) -> list[float]:
        return [1.0, len(text)]


def _passage(file: str, page: int, text: str) -> Document:
    return Document(text, metadata={"file": file, "place": f"page {page}"})


@exercise(
    "26.1",
    "One file has changed",
    hints=[
        "sync is the pattern, but it would delete every other file's passages.",
        'First list the keys whose store.store[key]["metadata"]["file"] is this file.',
        "Delete those that are no longer wanted, and add the wanted ones that are not there.",
    ],
)
def one_file_has_changed(sync_file: Callable[..., Any], fingerprint: Callable[..., str]) -> None:
    embeddings = _NotedEmbeddings()
    store = InMemoryVectorStore(embeddings)
    files = {name: [_passage(name, 1, "keys")] for name in ("old/a.pdf", "a.pdf.md")}
    for (passage,) in files.values():
        store.add_documents([passage], ids=[fingerprint(passage)])
    steps = [  # a file, its pages with a passage for each word, and which passages are new
        ("a.pdf", ["keys", "leave", "pay"], ["keys", "leave", "pay"], tr("a.pdf was added")),
        ("b.pdf", ["rent tax"], ["rent", "tax"], tr("b.pdf was added")),
        ("a.pdf", ["keys", "leave", "pay"], [], tr("a.pdf was saved with no change")),
        ("a.pdf", ["keys", "holidays", "pay"], ["holidays"], tr("page 2 of a.pdf was edited")),
        ("a.pdf", ["keys"], [], tr("a.pdf lost two pages")),
        ("b.pdf", [], [], tr("b.pdf was deleted")),
    ]
    for file, texts, new, story in steps:
        files[file] = [
            _passage(file, page, word)
            for page, text in enumerate(texts, 1)
            for word in text.split()
        ]
        embeddings.texts.clear()
        sync_file(store, file, deepcopy(files[file]))
        wanted = [passage for passages in files.values() for passage in passages]
        held = sorted(f"{e['metadata'].get('file')}: {e['text']}" for e in store.store.values())
        expected = sorted(f"{p.metadata['file']}: {p.page_content}" for p in wanted)
        require(
            held == expected,
            "After {story}, the store held {held}, not {expected}. Add what is new, and delete "
            "only what this file no longer has.",
            story=story,
            held=held,
            expected=expected,
        )
        require(
            set(store.store) == set(map(fingerprint, wanted)),
            "The stored ids are not the passages' fingerprints. Pass ids= to add_documents.",
        )
        require(
            sorted(embeddings.texts) == new,
            "After {story}, it embedded {texts}, but only {new} was new. Skip the ids that the "
            "store has.",
            story=story,
            texts=embeddings.texts,
            new=new,
        )


@exercise(
    "26.2",
    "A rule for each folder",
    hints=[
        'Try "hr_private/a.md", "hr/cases/a.md" and a file in a folder that has no rule.',
        'A file is under a folder if its path starts with folder + "/".',
        "Of the folders above a file, the nearest has the longest name: max(above, key=len).",
    ],
)
def a_rule_for_each_folder(allowed: Callable[..., Any]) -> None:
    rules = {
        "team": {"staff", "guests"},
        "team/pay/forms": {"staff"},
        "team/pay": {"owners"},
        "team/sealed": set(),
    }
    no_rule = tr("No folder above it has a rule, so deny it.")
    nearest = tr("The nearest folder's rule decides alone, whatever the order of the rules.")
    shared = tr("The user needs one of the rule's groups, and one is enough.")
    cases = [
        ({"staff"}, "other/a.md", False, no_rule),
        ({"staff"}, "team_private/a.md", False, tr("A folder's whole name must match.")),
        ({"staff"}, "team/pay/a.md", False, nearest),
        ({"staff"}, "team/a.md", True, shared),
        ({"drivers", "guests"}, "team/a.md", True, shared),
        ({"drivers"}, "team/a.md", False, shared),
        (set(), "team/a.md", False, shared),
        ({"staff"}, "team/2026/may/a.md", True, tr("A rule covers the folders under it too.")),
        ({"staff"}, "team/payday.md", True, tr("A folder's whole name must match.")),
        ({"owners"}, "team/pay/a.md", True, nearest),
        ({"staff"}, "team/pay/forms/a.md", True, nearest),
        ({"owners"}, "team/pay/forms/a.md", False, nearest),
        ({"staff"}, "team/sealed/a.md", False, tr("A rule with no groups lets nobody in.")),
        ({"staff"}, "old/team/a.md", False, no_rule),
        ({"staff"}, "a.md", False, no_rule),
    ]
    if all(allowed(set(groups), file, deepcopy(rules)) for groups, file, _, _ in cases[:3]):
        raise NotAttempted("A file with no rule above it is still open to everyone.")
    for ordered in (rules, dict(reversed(rules.items()))):
        for groups, file, expected, advice in cases:
            got = allowed(set(groups), file, deepcopy(ordered))
            require(
                got is expected,
                "For the groups {groups} and {file}, it gave {got!r}, not {expected}. {advice} "
                "The rules were {rules}.",
                groups=sorted(groups),
                file=file,
                got=got,
                expected=expected,
                advice=advice,
                rules={folder: sorted(readers) for folder, readers in ordered.items()},
            )


@dataclass(frozen=True)
class User:
    groups: set[str]


@exercise(
    "26.3",
    "Read a whole page",
    hints=[
        "Define the tool inside make_page_tool, with a parameter runtime: ToolRuntime[User].",
        'Ask may_read(runtime.context, file) first. A page\'s place is f"page {page}".',
        'Join the passages\' page_content, and return "Not found." if there is none.',
    ],
)
def read_a_whole_page(make_page_tool: Callable[..., Any]) -> None:
    passages = [
        _passage("a/x.pdf", 1, "Open at nine."),
        _passage("a/x.pdf", 12, "Sweep the floor."),
        _passage("b/x.pdf", 1, "The rent is due."),
        _passage("a/x.pdf", 1, "Close at six."),
        _passage("b/a/x.pdf", 1, "The safe is upstairs."),
        _passage("a/x.pdf.old", 1, "Open at ten."),
        _passage("a/x.pdf", 1, "Lock the door."),
        _passage("a/x.pdf", 1, "Bank the cash."),
    ]
    texts = [passage.page_content for passage in passages]
    made = make_page_tool(passages, lambda user, file: file[0] in user.groups)
    tool = require_tool(made, "file", "page")
    require(
        set(tool.args) == {"file", "page"},
        "The model can fill in {names}. The user comes from runtime: ToolRuntime[User].",
        names=", ".join(tool.args),
    )
    require(tool.args["page"].get("type") == "integer", "Give page the type hint int.")

    def read(group: str, file: str, page: int) -> str:
        call = {"name": tool.name, "args": {"file": file, "page": page}}
        agent: Any = create_agent(ScriptedModel(turns=[call, "Done."]), [tool])
        result = agent.invoke({"messages": [("user", "Read it.")]}, context=User({group}))
        return str(result["messages"][2].text)

    for file, page, expected in [
        ("a/x.pdf", 1, [texts[0], texts[3], *texts[6:]]),
        ("a/x.pdf", 12, [texts[1]]),
        ("b/x.pdf", 1, [texts[2]]),
    ]:
        got = read(file[0], file, page)
        found = sorted((text for text in texts if text in got), key=got.index)
        if not found:
            advice = tr("Use what is passed in, and the user in runtime.context.")
        elif set(found) - set(expected):
            advice = tr("Compare the whole of the file and of the place, with ==.")
        else:
            advice = tr("Join all of the page's passages, in the order that they were given.")
        require(
            found == expected,
            "For page {page} of {file}, which this user may read, it gave {got}. It should have "
            "{expected}, in that order, and no other passage. {advice}",
            advice=advice,
            page=page,
            file=file,
            got=brief(got),
            expected=expected,
        )
    for file, page, case in [
        ("b/x.pdf", 1, tr("a file that may_read refuses this user")),
        ("b/x.pdf", 2, tr("a file that may_read refuses this user")),
        ("a/x.pdf", 2, tr("a page that does not exist")),
        ("a/y.pdf", 1, tr("a file that does not exist")),
        ("a/x", 1, tr("a file that does not exist")),
    ]:
        got = read("a", file, page)
        require(
            got == "Not found.",
            "For {case}, it gave {got}. Return exactly 'Not found.'",
            case=case,
            got=brief(got),
        )


@exercise(
    "26.4",
    "A real quotation, a wrong number",
    hints=[
        "Write a helper that gives the set of numbers in a text, with re.findall.",
        "Take the commas out of each number. One set minus another leaves what only the first has.",
    ],
)
def a_wrong_number(unbacked_numbers: Callable[[str, list[str]], Any]) -> None:
    whole, commas = tr("Compare each number in full."), tr("Take the commas out, on both sides.")
    each = tr("A number may be backed by any one of the quotations.")
    apart = tr("Keep the quotations apart, or their numbers run together.")
    cases = [
        ("You get 30 days.", ["Staff get leave."], {"30"}, tr("Return a set of strings.")),
        ("It is 12.", ["12 days, after 1 year"], set(), tr("Only the answer's numbers count.")),
        ("Ask Mina.", ["12 days"], set(), tr("Only the answer's numbers count.")),
        ("It takes 2 days.", ["It takes 12 days."], {"2"}, whole),
        ("The fee is 4.5%.", ["4 or 5 days, and 45 won"], {"4.5"}, whole),
        ("1, 2 and 3", ["room 1.", "on day 2.", "the 3 keys"], set(), each),
        ("1, 2 and 3", ["room 1", "2", "3 keys"], set(), apart),
        ("70000 won, or 1,200,000", ["70,000원", "1200000원"], set(), commas),
        ("8,000원, 9,000원", ["7,000원"], {"8000", "9000"}, commas),
        ("It is 7.", [], {"7"}, tr("With no quotations, no number is backed.")),
    ]
    for answer, quotes, expected, advice in cases:
        got = unbacked_numbers(answer, list(quotes))
        require(
            got == expected,
            "For {answer!r} and {quotes}, it gave {got!r}, not {expected}. {advice}",
            answer=answer,
            quotes=quotes,
            got=got,
            expected=expected,
            advice=advice,
        )
