"""Turn links between the repository's files into links between the site's pages."""

import posixpath
import re
from collections.abc import Mapping
from urllib.parse import unquote

from myst_parser.slugs import github_slugify

from utils.settings import ROOT

_CODE_OR_LINK = re.compile(
    r"(?P<ticks>`+)(?s:.+?)(?P=ticks)"
    r"|(?<!!)\[(?P<text>(?:`[^`]*`|[^][`])*)\]\((?!\w+:)(?P<path>[^)#\s]*)(?:#(?P<anchor>[^)\s]*))?\)"
)
_ANCHOR = re.compile(r'(?m)^(#+ )?<a id="([^"]+)"></a>\s*')


def relinked(prose: str, source: str, addresses: Mapping[str, str]) -> str:
    """`source` is the file that `prose` is from, and `addresses` has each file's page."""

    def relink(found: re.Match[str]) -> str:
        if found["ticks"]:
            return found[0]
        beside = posixpath.join(posixpath.dirname(source), unquote(found["path"]))
        target = posixpath.normpath(beside) if found["path"] else source
        if target not in addresses:  # a folder or source file has no page, and is only named
            return found["text"] if (ROOT / target).exists() else found[0]
        address = posixpath.relpath(f"/{addresses[target]}", f"/{addresses[source]}/..")
        anchor = f"#{_slug(unquote(found['anchor']))}" if found["anchor"] else ""
        return f"[{found['text']}]({address if found['path'] else ''}{anchor})"

    return _ANCHOR.sub(_as_target, _CODE_OR_LINK.sub(relink, prose))


def _as_target(found: re.Match[str]) -> str:
    """Left inside a heading, an anchor would be repeated in the table of contents."""
    return f"\n({_slug(found[2])})=\n{found[1] or ''}"


def _slug(anchor: str) -> str:
    return github_slugify(anchor.removeprefix("cell-id="))  # JupyterLab's way to name a cell
