"""What the benchmarks share: made-up tables, and timing of whole processes."""

import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "bench"
BAYESC = ROOT / "target" / "release" / "bayesc"
SYLLABLES = ["ka", "lo", "mi", "ren", "tu", "sha", "vo", "pe", "dan", "ix", "or", "bel"]

Command = Sequence[str | Path]


def make_table(rows: int, categorical: int, numeric: int = 0, outcomes: int = 3, empty: float = 0.02) -> pl.DataFrame:
    """Predictors of 2 to 12 word-like levels, then normal numbers, then `outcome`. The seed is fixed."""
    random = np.random.default_rng(1)
    outcome = random.choice(outcomes, rows, p=random.dirichlet([8] * outcomes))
    columns = []
    for index in range(categorical):
        count = 2 + index % 11
        words = ["".join(random.choice(SYLLABLES, random.integers(1, 3))) + SYLLABLES[level] for level in range(count)]
        edges = random.dirichlet([6] * count, outcomes).cumsum(axis=1)[:, :-1]
        columns.append(pl.Series(f"c{index}", words).gather((random.random(rows)[:, None] > edges[outcome]).sum(axis=1)))
    for index in range(numeric):
        values = random.normal(size=outcomes)[outcome] * 5 + random.normal(50, 10, rows)
        columns.append(pl.Series(f"n{index}", values.round(2)))
    columns = [column.set(pl.Series(random.random(rows) < empty), None) for column in columns]
    return pl.DataFrame([*columns, pl.Series("outcome", [f"class{k}" for k in range(outcomes)]).gather(outcome)])


@dataclass
class Timing:
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.mebibytes:.0f} MiB"


def run(command: Command) -> str:
    WORK.mkdir(parents=True, exist_ok=True)
    done = subprocess.run(command, cwd=WORK, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def time_once(command: Command) -> Timing:
    start = time.perf_counter()
    run(["/usr/bin/time", "-f", "%M", "-o", "peak.txt", *command])
    return Timing(time.perf_counter() - start, int((WORK / "peak.txt").read_text()) / 1024)


def race(commands: dict[str, Command], rounds: int = 5, outputs: Sequence[str] = ()) -> dict[str, Timing]:
    """Run the commands in turn, several times, and keep each one's best. `outputs` are removed before each round."""
    timings: dict[str, list[Timing]] = {name: [] for name in commands}
    for _ in range(rounds):
        for output in outputs:
            (WORK / output).unlink(missing_ok=True)
        for name, command in commands.items():
            timings[name].append(time_once(command))
    return {name: min(runs, key=lambda timing: timing.seconds) for name, runs in timings.items()}


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells: str) -> None:
    print_row(*cells)
    print("|" + "---|" * len(cells))
