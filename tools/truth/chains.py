"""Checks of VALIDATION_CHAIN invariants, by running the program.

A chain holds if the program calls src before dst, and dst fails when it is
given the data as it was before src.
"""

from __future__ import annotations

import copy
import io
import json
import runpy
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the child process starts faster without it
    from exported import Exported

Call = tuple[Callable[[object], object], object]


def first_calls(package: str, files: set[str]) -> dict[str, Call]:
    """Run the program. Return each file's first public method call with a copy of its data, in order."""
    calls: dict[str, Call] = {}

    def note(frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if event != "call" or code.co_filename not in files or code.co_filename in calls:
            return
        if code.co_argcount == 2 and code.co_varnames[0] == "self" and not code.co_name.startswith("_"):
            method = getattr(frame.f_locals["self"], code.co_name)
            calls[code.co_filename] = (method, copy.deepcopy(frame.f_locals[code.co_varnames[1]]))

    sys.path[0], sys.argv = str(Path.cwd()), [package]
    sys.setprofile(note)
    with redirect_stdout(io.StringIO()), suppress(SystemExit):
        runpy.run_module(package, run_name="__main__")
    sys.setprofile(None)
    return calls


def fault(calls: dict[str, Call], src: str, dst: str) -> str | None:
    order = list(calls)
    if src not in calls or dst not in calls or order.index(src) > order.index(dst):
        return "the program does not call them in that order"
    try:
        calls[dst][0](calls[src][1])
    except Exception as error:
        raised_in = traceback.extract_tb(error.__traceback__)[-1].filename
        return None if raised_in == dst else f"the failure comes from {raised_in}"
    return "dst accepts data that has not passed src"


def report(chains: list[list[str]]) -> None:
    """Print a line for each chain that does not hold in the current directory."""
    absolute = {path: str(Path.cwd() / path) for chain in chains for path in chain}
    calls = first_calls(chains[0][0].partition("/")[0], set(absolute.values()))
    for src, dst in chains:
        if reason := fault(calls, absolute[src], absolute[dst]):
            print(f"broken VALIDATION_CHAIN {src} {dst}: {reason}")


def broken_chains(code: Exported) -> Iterator[str]:
    chains = [[rule["src"], rule["dst"]] for rule in code.constraints() if rule["type"] == "VALIDATION_CHAIN"]
    if not chains:
        return
    command = [sys.executable, "-BS", str(Path(__file__).resolve()), json.dumps(chains)]
    done = subprocess.run(command, cwd=code.root, input="", capture_output=True, text=True, timeout=30)
    if done.returncode:
        yield f"the program failed: {done.stderr.strip()[-400:]}"
    yield from done.stdout.splitlines()


if __name__ == "__main__":
    report(json.loads(sys.argv[1]))
