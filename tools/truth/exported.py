"""An exported codebase, parsed once for all the checks."""

from __future__ import annotations

import ast
import json
from pathlib import Path
from typing import Any

from check_truth import Edge, parse_components, written_edges

Json = dict[str, Any]


def within(path: str, place: str) -> bool:
    """Whether a component is the place or lies in that folder."""
    return path == place or path.startswith(place + "/")


class Exported:
    """The truth, the components' syntax trees and the edges between them."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.truth: Json = json.loads((root / "ground_truth.json").read_text(encoding="utf-8"))
        self.trees = parse_components(root)
        self.nodes = {path: list(ast.walk(tree)) for path, tree in self.trees.items()}
        self.by_line: dict[tuple[str, int], list[ast.AST]] = {}
        for path, nodes in self.nodes.items():
            for node in nodes:
                if isinstance(node, (ast.stmt, ast.Call)):
                    self.by_line.setdefault((path, node.lineno), []).append(node)
        # Imports are read from the code. check_truth.py vouches for the run-time edges.
        self.written = written_edges(self.trees)
        self.edges: set[Edge] = self.written | {
            (edge["source"], edge["target"], edge["type"])
            for edge in self.truth["dependency_edges"]
            if edge["type"] != "IMPORTS"
        }
        self._lines: dict[str, list[str]] = {}

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            self._lines[path] = (self.root / path).read_text(encoding="utf-8").splitlines()
        return self._lines[path]

    def components(self, place: str) -> list[str]:
        return [path for path in self.trees if within(path, place)]

    def importers(self, path: str) -> set[str]:
        return {source for source, target, kind in self.edges if target == path and kind == "IMPORTS"}

    def imports(self, path: str) -> set[str]:
        """What a component imports, by statement or by name from the config."""
        kinds = ("IMPORTS", "REGISTRY_WIRES")
        return {target for source, target, kind in self.edges if source == path and kind in kinds}

    def names(self, path: str) -> set[str]:
        """Every name, attribute and imported top-level module in a component."""
        found: set[str] = set()
        for node in self.nodes[path]:
            if isinstance(node, ast.Name):
                found.add(node.id)
            elif isinstance(node, ast.Attribute):
                found.add(node.attr)
            elif isinstance(node, ast.Import):
                found.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                found.add(node.module.partition(".")[0])
        return found

    def constraints(self) -> list[Json]:
        return [invariant["structured"] for invariant in self.truth["invariants"]]
