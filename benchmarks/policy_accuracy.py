"""How often policy search finds the right passage, and what each of its parts adds.

    python benchmarks/policy_accuracy.py [--misses] [tuning | held_out | FOLDER]

Uses the embedding model that COURSE_MODEL chooses. NAME.csv holds questions on NAME.md or NAME.txt,
and shop.csv on the course's own policy. A row gives words of the right passage, or nothing if the
document does not answer it. The documents and questions are model-written and model-labelled, and
every choice in the search was made on `tuning` alone.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

from utils import DATA_DIR
from utils.tools import policy

QUESTIONS = Path(__file__).with_name("policy_questions")
SHOP = DATA_DIR / "shop_policy.md"
Search = Callable[[str], list[str]]
Marks = dict[str, list[bool]]


def document_of(questions: Path) -> Path:
    beside = (questions.with_suffix(suffix) for suffix in (".md", ".txt"))
    return SHOP if questions.stem == "shop" else next(filter(Path.exists, beside))


def searches(document: Path) -> dict[str, Search]:
    """Each half of the search, two ways to join them, and the tool with its threshold."""
    parts = policy.Search(document)
    meaning, words = cache(parts.by_meaning), parts.by_words

    def ranks_fused(question: str) -> list[float]:
        def points(scores: list[float]) -> list[float]:
            return [(s != 0) / (61 + sum(other > s for other in scores)) for s in scores]

        pairs = zip(points(meaning(question)), points(words(question)), strict=True)
        return [a + b for a, b in pairs]

    def scores_added(question: str) -> list[float]:
        return list(parts.hybrid(question).values())

    def search(scores: Callable[[str], list[float]], min_score: float = -1) -> Search:
        return lambda q: policy.best(dict(zip(parts.passages, scores(q), strict=True)), min_score)

    return {
        "words (BM25)": search(words),
        "meaning": search(meaning),
        "ranks fused": search(ranks_fused),
        "scores added": search(scores_added),
        "the tool": search(scores_added, policy.MIN_SCORE),
    }


def ready_made(question: str) -> list[str]:
    return policy.search_policy.invoke(question).replace(policy.NOTHING_FOUND, "").splitlines()


def score(search: Search, questions: Path, marks: Marks) -> list[str]:
    """Add to `marks` whether each question met each goal. Returns those that missed one."""
    misses = []
    with questions.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            found, words = search(row["question"]), row["right_clause_contains"]
            right = bool(found) and words in found[0] if words else not found
            marks["first" if words else "unrelated find nothing"].append(right)
            if words:
                marks["in 600 characters"].append(words in "\n".join(found)[:600])
            if not right:
                misses.append(f"{row['question']} -> {found[0][:60] if found else 'nothing'}")
    return misses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", default="tuning")
    parser.add_argument("--misses", action="store_true", help="list what the tool gets wrong")
    args = parser.parse_args()
    folder = QUESTIONS / args.folder if args.folder in ("tuning", "held_out") else Path(args.folder)
    table: dict[tuple[str, str], Marks] = defaultdict(lambda: defaultdict(list))
    for questions in sorted(folder.glob("*.csv")):
        document = document_of(questions)
        if document == SHOP:
            misses = score(ready_made, questions, table["the shop", "search_policy"])
        else:
            language = "Korean" if policy.korean(document.read_text("utf-8")) else "English"
            for name, search in searches(document).items():
                misses = score(search, questions, table["documents", name])
            score(search, questions, table["documents", f"the tool, in {language}"])
        if args.misses:
            print(questions.name, *misses, sep="\n    ")
    for (group, name), marks in sorted(table.items(), key=lambda row: row[0][0]):
        figures = (f"{k} {sum(v)}/{len(v)} ({sum(v) / len(v):.0%})" for k, v in marks.items())
        print(f"{group:11}{name:22}{', '.join(figures)}")


if __name__ == "__main__":
    main()
