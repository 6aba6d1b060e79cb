"""How often policy search finds the right clause, and what each of its parts adds.

    python benchmarks/policy_accuracy.py [--misses] [QUESTIONS.csv ...]

Uses the embedding model that COURSE_MODEL chooses. A question's row gives words of the right
clause, or nothing if the policy does not answer it. The questions are model-written and
model-labelled. The weights and the policy's keywords were tuned on tuning.csv alone.
"""

import argparse
import csv
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from utils import get_embeddings
from utils.tools import policy
from utils.tools.clauses import Clause, split_clauses
from utils.tools.vector_index import VectorIndex

QUESTIONS = Path(__file__).with_name("policy_questions")
Search = Callable[[str], list[str]]


def searches() -> dict[str, Search]:
    """From plain embeddings to the finished tool, one part added at a time."""
    embeddings = get_embeddings()
    clauses = split_clauses(policy.POLICY_FILE.read_text(encoding="utf-8"))
    bare = VectorIndex.build([clause.sentence for clause in clauses], embeddings)
    headed = VectorIndex.build([clause.text for clause in clauses], embeddings)
    unlisted = [replace(clause, keywords=()) for clause in clauses]
    low = policy.MIN_SCORE_WITHOUT_KEYWORDS

    def by_meaning(index: VectorIndex, question: str) -> list[str]:
        scores = index.similarities(question, embeddings)
        best = sorted(policy.in_language_of(question, clauses), key=lambda n: -scores[n])
        return [clauses[n].text for n in best[: policy.MAX_RESULTS] if scores[n] >= low]

    def with_words(question: str) -> list[str]:
        scores = headed.similarities(question, embeddings)
        found: list[Clause] = policy.rank(question, unlisted, scores, low)
        return [clause.text for clause in found]

    return {
        "sentences alone": partial(by_meaning, bare),
        "+ headings": partial(by_meaning, headed),
        "+ shared words": with_words,
        "+ keyword lines (the tool)": ask_the_tool,
    }


def ask_the_tool(question: str) -> list[str]:
    result = policy.search_policy.invoke({"query": question})
    return [] if result == policy.NOTHING_FOUND else result.splitlines()


def score(search: Search, path: Path) -> tuple[dict[str, list[bool]], list[str]]:
    """Whether each question met each goal, and the questions that missed one."""
    marks: dict[str, list[bool]] = {"first": [], "present": [], "unrelated find nothing": []}
    misses = []
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            found, words = search(row["question"]), row["right_clause_contains"]
            if words:
                right = bool(found) and words in found[0]
                marks["first"].append(right)
                marks["present"].append(any(words in text for text in found))
            else:
                right = not found
                marks["unrelated find nothing"].append(right)
            if not right:
                misses.append(f"{row['question']} -> {[text.split(':')[0] for text in found]}")
    return marks, misses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, default=sorted(QUESTIONS.glob("*.csv")))
    parser.add_argument("--misses", action="store_true", help="list what the tool gets wrong")
    args = parser.parse_args()
    ways = searches()
    for path in args.files:
        print(path.name)
        for name, search in ways.items():
            marks, misses = score(search, path)
            figures = (
                f"{goal} {sum(met)}/{len(met)} ({sum(met) / len(met):.0%})"
                for goal, met in marks.items()
                if met
            )
            print(f"  {name:28}{', '.join(figures)}")
        if args.misses:
            print(*(f"    {miss}" for miss in misses), sep="\n")


if __name__ == "__main__":
    main()
