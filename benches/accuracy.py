"""Cross-validates the default model and its rivals on each CSV file in a folder, all on the same five folds.

The outcome is the column named class or, failing that, the last. `?` is missing. Add `--alone` to leave out the rivals,
which take minutes on small tables and hours on large ones.
"""

import io
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from harness import BAYESC, WORK, print_header, print_row, run, time_once
from numpy.typing import NDArray
from rivals import RIVALS, held_out

FOLDS = 5
SURE = 0.99


@dataclass
class Measured:
    # The error in percent, the seconds for one fit of all cases, and then log losses.
    figures: list[float]
    sure: int
    sure_but_wrong: int


def stratified_folds(truth: NDArray[np.intp]) -> NDArray[np.intp]:
    order = np.random.default_rng(1).permutation(len(truth))
    order = order[np.argsort(truth[order], kind="stable")]
    folds = np.empty(len(truth), dtype=np.intp)
    folds[order] = np.arange(len(truth)) % FOLDS
    return folds


def log_loss(posteriors: NDArray[np.float64], truth: NDArray[np.intp]) -> float:
    return float(-np.log(posteriors[np.arange(len(truth)), truth].clip(1e-15)).mean())


def predict(cases: pd.DataFrame, outcomes: int) -> NDArray[np.float64]:
    cases.to_csv(WORK / "held.csv", index=False)
    results = pd.read_csv(io.StringIO(run([BAYESC, "predict", "fold.yaml", "held.csv"])))
    names = [f"p_class{outcome}" for outcome in range(outcomes)]
    return np.asarray(results.reindex(columns=names, fill_value=0), dtype=np.float64)


def measure(path: Path, rivals: list[str]) -> Measured:
    table = pd.read_csv(path, na_values="?")
    outcome = next((name for name in table if name.lower() == "class"), table.columns[-1])
    truth = pd.factorize(table.pop(outcome), sort=True)[0]
    folds, outcomes = stratified_folds(truth), truth.max() + 1

    # bayesc reads the cells as they were written.
    cells = pd.read_csv(path, dtype=str, keep_default_na=False).drop(columns=outcome)
    labelled = cells.assign(**{outcome: [f"class{label}" for label in truth]})
    gapped = cells.mask(np.random.default_rng(2).random(cells.shape) < 0.5, "")
    whole, half = np.zeros((2, len(truth), outcomes))
    WORK.mkdir(parents=True, exist_ok=True)
    for fold in range(FOLDS):
        is_held = folds == fold
        labelled[~is_held].to_csv(WORK / "fold.csv", index=False)
        (WORK / "fold.yaml").unlink(missing_ok=True)
        run([BAYESC, "fit", "fold.csv", "--outcome", outcome, "-o", "fold.yaml"])
        whole[is_held], half[is_held] = predict(cells[is_held], outcomes), predict(gapped[is_held], outcomes)

    guesses = np.tile(np.bincount(truth) / len(truth), (len(truth), 1))
    others = [held_out(rival, path, table, truth, folds) for rival in rivals]
    is_wrong, is_sure = whole.argmax(axis=1) != truth, whole.max(axis=1) >= SURE
    seconds = time_once([BAYESC, "fit", path, "--outcome", outcome]).seconds
    losses = [log_loss(posteriors, truth) for posteriors in (whole, half, guesses, *others)]
    return Measured([100 * is_wrong.mean(), seconds, *losses], is_sure.sum(), (is_sure & is_wrong).sum())


def print_figures(name: str, figures: list[float]) -> None:
    error, seconds, *losses = figures
    print_row(name, f"{error:.1f}%", *(f"{loss:.3f}" for loss in losses), f"{seconds:.2f} s")


def main(folder: Path, rivals: list[str]) -> None:
    print_header("set", "error", "log loss", "half hidden", "guessing", *rivals, "fit")
    results = []
    for path in sorted(folder.glob("*.csv")):
        results.append(measure(path, rivals))
        print_figures(path.stem, results[-1].figures)
    print_figures("mean", list(np.mean([result.figures for result in results], axis=0)))
    sure, wrong = sum(result.sure for result in results), sum(result.sure_but_wrong for result in results)
    print(f"\nOf {sure:,} cases stated at {SURE:.0%} or more, {wrong:,} were wrong.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), [] if "--alone" in sys.argv[2:] else list(RIVALS))
