"""A hatchling hook that puts the lessons, data, manual and starter in a wheel's utils/course/."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# By pattern, so that an author's stray files are not shipped.
CARRIED = (
    *("notebooks/*.ipynb", "solutions/*.ipynb", "solutions/*.toml", "data/**/[!.]*"),
    *(".env.example", "README*.md", "CHANGELOG.md", "LICENSE", "docs/**/[!.]*"),
    *("starter/README.md", "starter/pyproject.toml", "starter/.env.example", "starter/.gitignore"),
    *("starter/.github/workflows/*.yml", "starter/helpdesk/*.py", "starter/helpdesk/*.sql"),
    *("starter/helpdesk/page/[!.]*", "starter/tests/*.py", "starter/evals/*.jsonl"),
    *("starter/Dockerfile", "starter/.dockerignore", "starter/compose.yaml"),
    *("translations/**/*.md", "translations/**/*.po", "checks/*.py"),
)


class WheelContents(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # it reads the checkout's own, and a copy would shadow `utils`
            return
        root = Path(self.root)
        for pattern in CARRIED:
            for path in filter(Path.is_file, root.glob(pattern)):
                inside = f"utils/course/{path.relative_to(root).as_posix()}"
                build_data["force_include"][str(path)] = inside
