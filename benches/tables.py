"""Times fit and predict, as whole processes, beside polars, DuckDB and scikit-learn."""

import json
import sys
from typing import Any

import numpy as np
import polars as pl
from harness import BAYESC, ROOT, WORK, Command, Timing, make_table, print_header, print_row, race, run

FITS = ["polars-streaming", "polars-in-memory", "duckdb", "sklearn"]


def peer(job: str, table: str, result: str) -> Command:
    return [sys.executable, ROOT / "benches" / "peers.py", job, table, result]


def plan_of(model: str) -> Any:
    (WORK / "plan.json").write_text(run([BAYESC, "templates", "data", model]))
    return json.loads((WORK / "plan.json").read_text())


def check_fits_agree(plan: Any, theirs: Any) -> None:
    outcomes = plan["outcomes"]
    for input in plan["inputs"]:
        if input["counts"]:
            counts = theirs["counts"][input["name"]]
            assert input["counts"] == [[counts[level].get(outcome, 0) for outcome in outcomes] for level in input["levels"]]
    for outcome, moments in theirs.get("moments", {}).items():
        curves = [input["curves"][outcomes.index(outcome)] for input in plan["inputs"] if input["curves"]]
        assert np.allclose([figure for curve in curves for figure in (curve["mean"], curve["sd"] ** 2)], moments, 1e-9)


def report(job: str, timings: dict[str, Timing]) -> None:
    ours = timings.pop("bayesc")
    peers = "; ".join(f"{name} {timing}" for name, timing in timings.items())
    print_row(job, ours, peers, f"{min(timing.seconds for timing in timings.values()) / ours.seconds:.1f}×")


def fit(table: str, *options: str) -> Command:
    return [BAYESC, "fit", table, "-o", "model.yaml", *options]


def race_fits(job: str, table: str) -> None:
    peers = {name: peer(f"fit-{name}", table, f"{name}.json") for name in FITS}
    timings = race({"bayesc": fit(table, "--numeric-model", "gaussian"), **peers})
    plan = plan_of("model.yaml")
    for name in FITS:
        check_fits_agree(plan, json.loads((WORK / f"{name}.json").read_text()))
    report(job, timings)


def main(rows: int) -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    make_table(rows, categorical=20).write_csv(WORK / "levels.csv")
    make_table(rows, categorical=12, numeric=8).write_csv(WORK / "mixed.csv")
    print(f"{rows:,} rows, {(WORK / 'levels.csv').stat().st_size / 1e6:.0f} MB\n")
    print_header("job", "bayesc", "peers", "against the fastest")

    race_fits("fit, categorical", "levels.csv")
    ours: Command = [BAYESC, "predict", "model.yaml", "levels.csv", "-o", "ours.csv"]
    commands = {"bayesc": ours, "polars": peer("predict-polars", "levels.csv", "theirs.csv")}
    timings = race(commands, outputs=["ours.csv", "theirs.csv"])
    results = [pl.read_csv(WORK / name) for name in ("ours.csv", "theirs.csv")]
    assert results[0].select(pl.exclude(pl.Float64)).equals(results[1].select(pl.exclude(pl.Float64)))
    our_figures, their_figures = (result.select(pl.col(pl.Float64)).to_numpy() for result in results)
    assert np.allclose(our_figures, their_figures, 0, 1e-12)
    report("predict, file to file", timings)

    race_fits("fit, mixed, Gaussian", "mixed.csv")
    gaussian = {"our Gaussian fit": fit("mixed.csv", "--numeric-model", "gaussian")}
    report("fit, mixed, naive with bins", race({"bayesc": fit("mixed.csv", "--kind", "naive"), **gaussian}))
    counting = {"DuckDB, only counting": peer("fit-duckdb", "mixed.csv", "duckdb.json")}
    report("fit, mixed, the default model", race({"bayesc": fit("mixed.csv"), **counting}))

    example = str(ROOT / "examples" / "ethnicity.csv")
    ours = [BAYESC, "build", example, "--outcome", "Ethnicity", "--kind", "naive", "-o", "built"]
    built = [f"built/ethnicity.{extension}" for extension in ("js", "d.ts", "rs", "py", "html")]
    commands = {"bayesc": ours, "sklearn, fit alone": peer("fit-sklearn", example, "small.json")}
    report("build, 30 rows", race(commands, outputs=built))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2_000_000)
