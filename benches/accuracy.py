"""Cross-validates bayesc and scikit-learn on each CSV file in a folder.

The outcome is the column named class or, failing that, the last. `?` is missing. Each side draws its own five
stratified folds, and scikit-learn gets just the columns that bayesc uses.
"""

import json
import sys
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from harness import BAYESC, print_header, print_row, run, time_once
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def peer_scores(table: pd.DataFrame, outcome: pd.Series) -> list[float]:
    """The error and log loss of logistic regression, then of gradient boosting."""
    encode = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore"),
    )
    table = table.astype({name: "category" for name in table.select_dtypes(exclude="number")})
    truth, scores = pd.factorize(outcome, sort=True)[0], []
    # Early stopping fails on an outcome with one case. A little regularisation stands in for it.
    boosting = HistGradientBoostingClassifier(early_stopping=False, l2_regularization=1, random_state=1)
    for model in make_pipeline(encode, LogisticRegression(max_iter=1000)), boosting:
        folds = StratifiedKFold(5, shuffle=True, random_state=1)
        posteriors = cross_val_predict(model, table, truth, cv=folds, method="predict_proba")
        given = posteriors[np.arange(len(truth)), truth]
        scores += [100 * np.mean(posteriors.argmax(axis=1) != truth), -np.log(given.clip(1e-15)).mean()]
    return scores


def measure(path: Path) -> tuple[list[float], bool]:
    table = pd.read_csv(path, na_values="?")
    outcome = next((name for name in table if name.lower() == "class"), table.columns[-1])
    source = [str(path), "--outcome", str(outcome)]
    evaluation = json.loads(run([BAYESC, "evaluate", *source, "--format", "json"]))
    models: dict[str, Any] = {model["kind"]: model for model in evaluation["models"]}
    naive, auto = models["naive"], models["auto"]
    is_worse = (
        auto["accuracy"] < naive["accuracy"] - 2 * naive["accuracy_error"]
        or auto["log_loss"] > naive["log_loss"] + 2 * naive["log_loss_error"]
    )
    used = [input["name"] for input in json.loads(run([BAYESC, "templates", "data", *source]))["inputs"]]
    ours = [figure for model in (naive, auto) for figure in (100 - 100 * model["accuracy"], model["log_loss"])]
    hidden = [naive["log_loss_half_hidden"], auto["log_loss_half_hidden"]]
    seconds = time_once([BAYESC, "fit", *source, "--kind", "auto"]).seconds
    return [*ours, *peer_scores(table[used], table[outcome]), *hidden, auto["size"], seconds], is_worse


def print_figures(name: str, figures: list[float]) -> None:
    pairs = [f"{figures[at]:.1f}%, {figures[at + 1]:.3f}" for at in range(0, 8, 2)]
    print_row(name, *pairs, f"{figures[8]:.3f}, {figures[9]:.3f}", f"{figures[10]:,.0f}", f"{figures[11]:.2f} s")


def main(folder: Path) -> None:
    warnings.simplefilter("ignore")
    print("Each pair is the error and the log loss.\n")
    peers = ["logistic regression", "gradient boosting"]
    print_header("set", "naive", "auto", *peers, "half hidden: naive, auto", "figures", "fit")
    results = {}
    for path in sorted(folder.glob("*.csv")):
        results[path.stem] = measure(path)
        print_figures(path.stem, results[path.stem][0])
    print_figures("mean", list(np.mean([figures for figures, _ in results.values()], axis=0)))
    print("\nWorse than naive by over two standard errors:", [name for name, (_, worse) in results.items() if worse])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
