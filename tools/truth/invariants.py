"""Checks of the invariants that can be read from the code."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator

from check_truth import FUNCTIONS
from exported import Exported, Json, within

FILES = {"open", "read_text", "read_bytes", "write_text", "write_bytes", "sqlite3", "shutil", "tempfile"}
OTHER_IO = {"print", "input", "stdin", "stdout", "stderr", "logging", "warnings", "argparse", "socket", "subprocess"}
UNREPEATABLE = {"time", "now", "utcnow", "today", "random", "secrets", "uuid", "urandom"}
FORMATS = {"json", "csv", "xml", "pickle", "tomllib"}
CACHES = {"lru_cache", "cache"}
MUTATORS = {
    *("add", "append", "appendleft", "clear", "discard", "extend", "insert", "move_to_end"),
    *("pop", "popitem", "popleft", "remove", "reverse", "setdefault", "sort", "update"),
}


def changed_by(node: ast.AST) -> ast.expr | None:
    """The object that a node stores into or mutates, if it does."""
    if isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
        return node.value
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in MUTATORS:
        return node.func.value
    return None


def changes_what_outlives(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    """Whether a function changes self or anything else that is not its own variable."""
    nodes = list(ast.walk(function))
    own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    if function.name != "__init__":
        own -= {"self", "cls"}
    for node in nodes:
        owner = changed_by(node)
        while isinstance(owner, (ast.Attribute, ast.Subscript)):
            owner = owner.value
        if isinstance(node, (ast.Global, ast.Nonlocal)) or isinstance(owner, ast.Name) and owner.id not in own:
            return True
    return False


def stateless(code: Exported, path: str) -> bool:
    functions = [node for node in code.nodes[path] if isinstance(node, FUNCTIONS)]
    return not code.names(path) & CACHES and not any(map(changes_what_outlives, functions))


def classes(code: Exported, path: str) -> list[ast.ClassDef]:
    return [node for node in code.nodes[path] if isinstance(node, ast.ClassDef)]


def frozen_types(code: Exported, path: str) -> bool:
    decorators = [" ".join(map(ast.unparse, each.decorator_list)) for each in classes(code, path)]
    return bool(decorators) and all("dataclass(" in text and "frozen=True" in text for text in decorators)


def confines(code: Exported, path: str, names: set[str]) -> bool:
    """Whether a module uses one of the names, has importers, and none of them does."""
    users = code.importers(path)
    return bool(code.names(path) & names and users) and not any(code.names(user) & names for user in users)


def breaks_import_cycle(code: Exported, path: str) -> bool:
    """Whether one user imports another, so that holding this code itself would close a loop."""
    users = code.importers(path)
    return not code.imports(path) & users and any(code.imports(user) & users for user in users)


def keeps_old_callers(code: Exported, path: str) -> bool:
    forwards = any(source == path and kind == "CALLS_API" for source, _, kind in code.written)
    return forwards and "DeprecationWarning" in code.names(path) and not code.importers(path)


def caches_results(code: Exported, path: str) -> bool:
    functions = [node for node in code.trees[path].body if isinstance(node, FUNCTIONS)]
    decorators = [{ast.unparse(d).partition("(")[0] for d in each.decorator_list} for each in functions]
    return bool(functions and code.importers(path)) and all(names & CACHES for names in decorators)


def centralizes_errors(code: Exported, path: str) -> bool:
    homes = {
        home
        for home in code.trees
        for each in classes(code, home)
        if any(ast.unparse(base).endswith(("Error", "Exception")) for base in each.bases)
    }
    return homes == {path} and bool(code.importers(path))


PATTERNS: dict[tuple[str, str], Callable[[Exported, str], bool]] = {
    ("INVARIANT", "stateless"): stateless,
    ("INVARIANT", "frozen_types"): frozen_types,
    ("INVARIANT", "no_io"): lambda code, path: not code.names(path) & (FILES | OTHER_IO),
    ("INVARIANT", "deterministic"): lambda code, path: not code.names(path) & UNREPEATABLE,
    ("INVARIANT", "never_raises"): lambda code, path: not any(isinstance(n, ast.Raise) for n in code.nodes[path]),
    ("INVARIANT", "leaf_module"): lambda code, path: not code.imports(path),
    ("PURPOSE", "break_import_cycle"): breaks_import_cycle,
    ("PURPOSE", "isolate_io"): lambda code, path: confines(code, path, FILES),
    ("PURPOSE", "keep_old_callers"): keeps_old_callers,
    ("PURPOSE", "cache_results"): caches_results,
    ("PURPOSE", "hide_external_format"): lambda code, path: confines(code, path, FORMATS),
    ("PURPOSE", "centralize_errors"): centralizes_errors,
}


def holds(code: Exported, rule: Json) -> bool:
    if not all(code.components(rule[field]) for field in ("src", "dst", "via") if field in rule):
        return False
    if rule["type"] == "FORBIDDEN_EDGE":
        imported = {target for path in code.components(rule["src"]) for target in code.imports(path)}
        return not any(within(target, rule["dst"]) for target in imported)
    if rule["type"] == "INTERFACE_ONLY":
        outside = {a for a, b, _ in code.edges if within(b, rule["dst"]) and not within(a, rule["dst"])}
        return bool(outside) and all(within(source, rule["via"]) for source in outside)
    if rule["type"] == "VALIDATION_CHAIN":
        return True  # chains.py runs the code to find out
    check = PATTERNS[rule["type"], rule["pattern"]]
    return all(check(code, path) for path in code.components(rule["src"]))


def broken_invariants(code: Exported) -> Iterator[str]:
    for rule in code.constraints():
        if not holds(code, rule):
            places = " ".join(rule[field] for field in ("src", "dst", "via") if field in rule)
            yield f"broken {rule.get('pattern', rule['type'])} {places}"
