import os
from importlib.util import find_spec

from toolcourse.site.command import MODULES

if not all(map(find_spec, MODULES)) and not os.environ.get("COURSE_REQUIRE_BROWSER"):
    collect_ignore = ["test_built.py", "test_markdown.py"]  # they need the group `site`
