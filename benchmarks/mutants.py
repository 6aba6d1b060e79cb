"""Make small faulty variants of an exercise's solution, one slip in each."""

import ast
import copy
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from utils.blanking import BEGIN, END

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Div],
    ast.Pow: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
NAMES = {"min": "max", "max": "min", "any": "all", "all": "any", "round": "int", "int": "float"}
REMOVABLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Raise, ast.Return)


@dataclass(frozen=True)
class Mutant:
    change: str
    tree: ast.Module


def mutants_of(cell: str, notebook_names: Collection[str]) -> Iterator[Mutant]:
    """Each change reads `old -> new | the line that it is on`."""
    tree, lines = ast.parse(cell), cell.split("\n")
    answer = _answer_lines(lines)
    seen = {ast.dump(tree)}
    for node in _nodes_that_matter(tree):
        variants = list(_slips(node)) if getattr(node, "lineno", 0) in answer else []
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            variants += _globals_for_parameters(node, notebook_names)
        for change, variant in variants:
            # deepcopy takes the variant to be the copy of the node that it has already made.
            mutated = copy.deepcopy(tree, {id(node): copy.deepcopy(variant)})
            if (dump := ast.dump(mutated)) not in seen:
                seen.add(dump)
                line = lines[node.lineno - 1].strip()
                yield Mutant(f"{change} | {line}", ast.fix_missing_locations(mutated))


def _nodes_that_matter(node: ast.AST) -> Iterator[ast.AST]:
    """All but the words between an f-string's fields, and type hints that no schema is made of."""
    yield node
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.JoinedStr):
        children = [field.value for field in children if isinstance(field, ast.FormattedValue)]
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        is_tool = any("tool" in ast.unparse(each) for each in node.decorator_list)
        children = [*node.decorator_list, *([node.args] if is_tool else []), *node.body]
    for child in children:
        yield from _nodes_that_matter(child)


def _answer_lines(lines: list[str]) -> set[int]:
    marks = [number for number, line in enumerate(lines, 1) if line.strip() in (BEGIN, END)]
    return {
        n for begin, end in zip(marks[::2], marks[1::2], strict=True) for n in range(begin, end)
    }


def _slips(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    if isinstance(node, REMOVABLE):
        yield f"without {_short(node)}", ast.Pass()
    for variant in _replacements(node):
        yield f"{_short(node)} -> {_short(variant)}", variant
    for field in ("keywords", "elts", "values", "decorator_list"):
        parts = [] if isinstance(node, ast.Dict) else getattr(node, field, [])
        for part in parts:
            rest = [other for other in parts if other is not part]
            if isinstance(node, ast.BoolOp) and len(rest) == 1:
                yield f"without {_short(part)}", rest[0]
            elif not (isinstance(node, ast.JoinedStr) and isinstance(part, ast.Constant)):
                yield f"without {_short(part)}", _with(node, **{field: rest})
    if isinstance(node, ast.Dict):
        for at, (key, value) in enumerate(zip(node.keys, node.values, strict=True)):
            keys, values = (each[:at] + each[at + 1 :] for each in (node.keys, node.values))
            yield f"without {_short(key or value)}", ast.Dict(keys, values)
    if isinstance(node, ast.If | ast.IfExp):
        for always in (True, False):
            yield f"{_short(node.test)} -> {always}", _with(node, test=ast.Constant(always))
    if isinstance(node, ast.For):
        yield from _shorter_loops(node)
    for loop in getattr(node, "generators", []):
        unfiltered = [(f"without if {_short(test)}", _with(loop, ifs=[])) for test in loop.ifs]
        for change, other in [*_shorter_loops(loop), *unfiltered]:
            loops = [other if each is loop else each for each in node.generators]
            yield change, _with(node, generators=loops)
    if isinstance(node, ast.ExceptHandler) and node.type:
        yield f"{_short(node.type)} -> Exception", _with(node, type=_expression("Exception"))
    if isinstance(node, ast.arg) and node.annotation:
        yield f"{_short(node)} -> {node.arg}", _with(node, annotation=None)


def _replacements(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.Constant(value=bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(value=int(value) | float(value)):
            return [ast.Constant(value + 1), ast.Constant(value - 1)]
        case ast.Constant(value=str(value)):
            # Any wording may be right for a sentence, but no wording at all is not.
            return [ast.Constant("" if " " in value else "other")]
        case ast.JoinedStr():
            return [ast.Constant("")]
        case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
            return [_expression(NAMES[name])]
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            swapped = [_with(node, op=other()) for other in OPERATORS.get(type(node.op), [])]
            return swapped + ([node.left, node.right] if isinstance(node, ast.BinOp) else [])
        case ast.Compare(ops=[first, *rest]):
            return [_with(node, ops=[other(), *rest]) for other in OPERATORS[type(first)]]
        case ast.UnaryOp(operand=inner) | ast.Await(value=inner):
            return [inner]
        case ast.Subscript(value=whole, slice=ast.Slice()):
            return [whole]
        case ast.Call(func=ast.Attribute(value=inner), args=[]):
            return [inner]
        case ast.Call(func=ast.Name(), args=[_, *_] as arguments):
            return arguments[:1]
    return []


def _shorter_loops(loop: ast.For | ast.comprehension) -> Iterator[tuple[str, ast.AST]]:
    for words, part in [("first", ":1"), ("last", "-1:")]:
        items = _expression(f"[*({ast.unparse(loop.iter)})][{part}]")
        yield f"only the {words} of {_short(loop.iter)}", _with(loop, iter=items)


def _globals_for_parameters(
    function: ast.FunctionDef | ast.AsyncFunctionDef, notebook_names: Collection[str]
) -> Iterator[tuple[str, ast.AST]]:
    for parameter in function.args.args:
        if parameter.arg in notebook_names:
            swap = ast.parse(f"{parameter.arg} = globals()[{parameter.arg!r}]").body
            at = 1 if ast.get_docstring(function) else 0
            body = function.body[:at] + swap + function.body[at:]
            yield f"the notebook's {parameter.arg} for the parameter", _with(function, body=body)


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def _short(node: ast.AST) -> str:
    text = ast.unparse(node).split("\n")[0]
    return text if len(text) <= 50 else f"{text[:47]}..."
