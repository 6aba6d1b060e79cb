"""Model calls and tokens for each lesson, from its recordings: python -m benchmarks.lesson_usage

Prints the table in docs/instructors.md. A request that a lesson repeats is counted once.
"""

from utils.lessons import find_lessons
from utils.models import recordings


def usage_table() -> str:
    rows: dict[str, list[int]] = {}
    for lesson in find_lessons([]):
        exchanges = recordings.load(lesson.recording) if lesson.recording.exists() else []
        replies = [each.response for each in exchanges if "messages" in each.request]
        rows[lesson.solution.stem] = [
            len(replies),
            sum(reply["prompt_tokens"] for reply in replies),
            sum(reply["completion_tokens"] for reply in replies),
            len(exchanges) - len(replies),
        ]
    rows["All"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    lines = ["| Lesson | Model calls | Input tokens | Output tokens | Texts embedded |"]
    lines.append("|---|--:|--:|--:|--:|")
    lines += [f"| {name} | {' | '.join(f'{n:,}' for n in row)} |" for name, row in rows.items()]
    return "\n".join(lines)


if __name__ == "__main__":
    print(usage_table())
