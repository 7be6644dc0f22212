"""Time whole processes against a yardstick measured in the same run. Prints markdown.

Needs the `benchmark` extra, and Linux or macOS. Nothing is kept between runs but compiled code.
"""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tabulate import tabulate

HERE = Path(__file__).resolve().parent
PAYTABLE = str(Path(sys.executable).with_name("paytable"))
GAMES = ("bonus-six", "boston-5", "let-it-ride", "mississippi-stud", "three-card-poker")
TARGETS = {
    **{f"analyze {game}": 0.5 for game in (*GAMES, "crazy-4-poker")},
    "analyze caribbean-stud": 1,
    "analyze bank-draw": 5,
    "analyze bank-draw-free": 5,
    "--help": 0.15,
    "list": 0.15,
}
COMPARED = (*GAMES, "crazy-4-poker", "caribbean-stud", "bank-draw", "bank-draw-free")
SEVEN_CARDS = """\
game: side-bet
options: {cards: 7}
pays:
  main: {straight flush: 8, quads: 7, full house: 6, flush: 5, straight: 4, trips: 3,
         two pair: 2, pair: 1}
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    def cells(self) -> list[str]:
        return [f"{self.seconds:.2f}", f"{self.megabytes:.0f}"]


def once(*command: str, **environment: str) -> Run:
    start = time.perf_counter()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | environment, text=True, **pipes) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Run(time.perf_counter() - start, usage.ru_maxrss / unit, output)


def ten_tables(name: str) -> list[str]:
    """A shipped table with ten different pays on the flush, in every table that has one."""
    (path,) = (p for p in HERE.parent.glob(f"paytables/*/{name}.yaml") if p.parent.name != "rules")
    for n in range(10):
        text = re.sub(r"(?m)^( +flush: )([0-9]+)", rf"\g<1>\2.{n}", path.read_text())
        Path(f"{name}-{n}.yaml").write_text(text)
    return [f"{name}-{n}.yaml" for n in range(10)]


def commands() -> dict[str, list[str]]:
    Path("seven.yaml").write_text(SEVEN_CARDS)
    sweep = [PAYTABLE, "sweep", "bonus-six", "--vary", "flush=5..14", "--vary", "straight=1..10"]
    return {
        "yardstick": [sys.executable, str(HERE / "yardstick.py")],
        **{work: [PAYTABLE, *work.split()] for work in TARGETS},
        **{f"compare {name}": [PAYTABLE, "compare", *ten_tables(name)] for name in COMPARED},
        "paytable": [PAYTABLE, "analyze", "seven.yaml", "--json"],
        "icepool": [sys.executable, str(HERE / "icepool_seven.py")],
        **{f"sweep {n}00": [*sweep, "--vary", f"full house=15..{14 + n}"] for n in (1, 3, 10)},
    }


def measure(runs: int) -> dict[str, Run]:
    """Commands take turns, so that a slow spell of the machine falls on all of them."""
    work = commands()
    results: dict[str, list[Run]] = {name: [] for name in work}
    for turn in range(runs):
        for name, command in work.items():
            print(f"run {turn + 1} of {runs}: {name}", file=sys.stderr)
            results[name].append(once(*command))
    return {
        name: Run(median(r.seconds for r in done), max(r.megabytes for r in done), done[0].output)
        for name, done in results.items()
    }


def first_runs() -> dict[str, Run]:
    """Each table with nothing compiled; this also leaves the compiled code for the other runs."""
    first = {}
    for name in ("bank-draw", "bank-draw-free"):
        first[name] = once(PAYTABLE, "analyze", name, NUMBA_CACHE_DIR=os.path.abspath(name))
        once(PAYTABLE, "analyze", name)
    return first


def table(title: str, headers: list[str], rows: list[list[str]]) -> None:
    sides = ["left", *["right"] * (len(headers) - 1)]
    print(f"\n### {title}\n")
    print(tabulate(rows, headers, "pipe", disable_numparse=True, colalign=sides))


def against(ratio: float, target: float) -> list[str]:
    return [f"{ratio:.2f}", f"{target:g}", "met" if ratio <= target else "MISSED"]


def report(done: dict[str, Run], first: dict[str, Run], runs: int) -> None:
    bet = json.loads(done["paytable"].output)["bets"]["main"]
    ways = {o["label"]: Fraction(o["probability"]["exact"]) * bet["deals"] for o in bet["outcomes"]}
    if ways != json.loads(done["icepool"].output):
        sys.exit("icepool and paytable count seven cards differently")
    yardstick, common = done["yardstick"].seconds, ["Seconds", "Peak MB"]
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, "
        f"median of {runs} runs. The yardstick took {yardstick:.2f} s."
    )
    rows = [
        [f"`{work}`", *done[work].cells(), *against(done[work].seconds / yardstick, target)]
        for work, target in TARGETS.items()
    ]
    table("Commands", ["Command", *common, "Yardsticks", "Target", "Result"], rows)
    rows = [
        [name, *ten.cells(), *against(ten.seconds / done[f"analyze {name}"].seconds, 2)]
        for name in COMPARED
        for ten in [done[f"compare {name}"]]
    ]
    table("Ten tables compared", ["Table", *common, "Times one analyze", "Target", "Result"], rows)
    rows = [[name, *done[name].cells()] for name in ("paytable", "icepool")]
    table("The best five of seven cards, with equal counts", ["Program", *common], rows)
    rows = [
        [f"{size:,}", *run.cells(), f"{1000 * run.seconds / size:.1f}"]
        for size in (100, 300, 1000)
        for run in [done[f"sweep {size}"]]
    ]
    table("A sweep of Bonus Six", ["Tables", *common, "ms a table"], rows)
    rows = [
        [name, *run.cells(), f"{run.seconds - done[f'analyze {name}'].seconds:.1f}"]
        for name, run in first.items()
    ]
    table("The first run, measured once", ["Table", *common, "Seconds compiling"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="runs of each command (default 5)")
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        first = first_runs()
        report(measure(runs), first, runs)
