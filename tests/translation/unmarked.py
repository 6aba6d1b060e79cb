"""Find feedback that does not go through `tr`, by following each message back to its literals."""

import ast
import re
from collections.abc import Iterator

from toolcourse.author.catalogues import SAYERS

EXEMPT = "# not translated"  # for data that a message quotes, such as a question put to an agent
_SAYERS = SAYERS | {"Verdict": 1}
_PROSE = re.compile(r"(?<![\w.])[A-Za-z]+[,.:]? [A-Za-z]+(?![\w(=])")
_WORD = re.compile(r"(?:^| )[A-Za-z]{2,}(?:[ .,:]|$)")


def unmarked(source: str, tree: ast.Module | None = None) -> list[ast.expr]:
    tree = tree or ast.parse(source)
    flow, lines = _Flow(tree), source.splitlines()
    found = {
        literal
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and (at := _SAYERS.get(ast.unparse(call.func))) is not None
        for message in _untranslated(call, at)
        for literal in flow.literals(message, frozenset())
        if not any(EXEMPT in line for line in lines[literal.lineno - 1 : literal.end_lineno])
    }
    return sorted(found, key=lambda node: (node.lineno, node.col_offset))


def _untranslated(call: ast.Call, at: int) -> list[ast.expr]:
    """A literal is translated by whoever says it, but the values put into it are not."""
    match call.args[at:]:
        case [ast.Constant(str(text)), *_] if ast.unparse(call.func) in SAYERS:
            return [each.value for each in call.keywords if f"{{{each.arg}}}" in text]
    return call.args[at : at + 1]


class _Flow:
    def __init__(self, tree: ast.Module) -> None:
        self.tree = tree
        self.parent = {c: node for node in ast.walk(tree) for c in ast.iter_child_nodes(node)}
        self.functions = {n.name: n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)}

    def literals(self, node: ast.expr, seen: frozenset) -> Iterator[ast.expr]:
        """The English that can end up in this expression's text. What !r quotes is data."""
        for value in self.values(node, seen) if node not in seen else ():
            parts = []
            match value:
                case ast.Constant(str(text)) if _PROSE.search(text):
                    yield value
                case ast.Constant(str(text)) if isinstance(self.parent[value], ast.IfExp):
                    yield from [value] if text.isalpha() else []
                case ast.Constant(str(text)) if isinstance(self.parent[value], ast.BinOp):
                    yield from [value] if _WORD.search(text) else []
                case ast.JoinedStr(pieces):
                    text = "0".join(p.value for p in pieces if isinstance(p, ast.Constant))
                    if _WORD.search(text):
                        yield value
                    parts = [p.value for p in pieces if getattr(p, "conversion", 0) == -1]
                case ast.BinOp(left, ast.Add(), right):
                    parts = [left, right]
                case ast.Call(ast.Name("tr"), [ast.Constant(text)], keywords):
                    parts = [each.value for each in keywords if f"{{{each.arg}}}" in text]
                case ast.Call(ast.Attribute(ast.Constant() as glue, "join"), [items]):
                    parts = [glue, *self.items(items, seen)]
            for part in parts:
                yield from self.literals(part, seen | {node})

    def values(self, node: ast.expr, seen: frozenset) -> Iterator[ast.expr]:
        """The expressions that this one may stand for."""
        if node in seen:
            return
        seen |= {node}
        match node:
            case ast.Name(name):
                sources = list(self.bound_to(name, node, seen))
            case ast.IfExp(_, one, other):
                sources = [one, other]
            case ast.BoolOp(_, sources):
                pass
            case ast.Subscript(whole, ast.Slice()):
                sources = [whole]
            case ast.Subscript(table) | ast.Call(ast.Attribute(table, "get")):
                tables = [t for t in self.values(table, seen) if isinstance(t, ast.Dict)]
                sources = [value for each in tables for value in each.values]
            case ast.Call(ast.Name(name)) if name in self.functions:
                returns = (n for n in ast.walk(self.functions[name]) if isinstance(n, ast.Return))
                sources = [each.value for each in returns if each.value]
            case _:
                yield node
                return
        for source in sources:
            yield from self.values(source, seen)

    def items(self, node: ast.expr, seen: frozenset) -> Iterator[ast.expr]:
        for value in self.values(node, seen):
            match value:
                case ast.List(items) | ast.Tuple(items):
                    for item in items:
                        is_spread = isinstance(item, ast.Starred)
                        yield from self.items(item.value, seen) if is_spread else [item]
                case ast.ListComp(item) | ast.GeneratorExp(item):
                    yield item
                case ast.Call(ast.Name("enumerate"), [inner, *_]):
                    yield from (ast.Tuple([value, item]) for item in self.items(inner, seen))
                case ast.Dict(keys):
                    yield from filter(None, keys)
                case ast.Call(ast.Attribute(table, "items")):
                    for each in self.values(table, seen):
                        if isinstance(each, ast.Dict):
                            pairs = zip(each.keys, each.values, strict=True)
                            yield from (ast.Tuple(list(pair)) for pair in pairs)

    def bound_to(self, name: str, scope: ast.AST, seen: frozenset) -> Iterator[ast.expr]:
        while scope := self.parent.get(scope):
            if not isinstance(scope, ast.FunctionDef | ast.Module):
                continue
            found = list(self.passed_as(name, scope)) if scope is not self.tree else []
            for node in scope.body if scope is self.tree else ast.walk(scope):
                match node:
                    case ast.Assign([to], value) | ast.AnnAssign(to, _, value) if value:
                        found += self.unpacked(name, to, value, seen)
                    case ast.AugAssign(to, _, value) | ast.NamedExpr(to, value):
                        found += self.unpacked(name, to, value, seen)
                    case ast.For(to, rows) | ast.comprehension(to, rows) if _binds(to, name):
                        for row in self.items(rows, seen):
                            found += self.unpacked(name, to, row, seen)
            if found:
                yield from found
                return

    def unpacked(self, name: str, to: ast.expr, value: ast.expr, seen: frozenset) -> list[ast.expr]:
        if not _binds(to, name):
            return []
        if not isinstance(to, ast.Tuple):
            return [value] if isinstance(to, ast.Name) else []
        return [
            found
            for row in self.values(value, seen)
            for pair in zip(to.elts, getattr(row, "elts", []), strict=False)
            for found in self.unpacked(name, *pair, seen)
        ]

    def passed_as(self, name: str, function: ast.FunctionDef) -> Iterator[ast.expr]:
        names = [each.arg for each in function.args.args]
        for call in ast.walk(self.tree) if name in names else ():
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == function.name:
                yield from call.args[names.index(name) :][:1]
                yield from (each.value for each in call.keywords if each.arg == name)


def _binds(target: ast.expr, name: str) -> bool:
    return any(getattr(node, "id", "") == name for node in ast.walk(target))
