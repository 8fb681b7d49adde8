"""Other learners' held-out probabilities for a table. They are slow, so each result is kept under target/."""

import hashlib
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from catboost import CatBoostClassifier
from harness import WORK
from interpret.glassbox import ExplainableBoostingClassifier
from numpy.typing import NDArray
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegressionCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

CACHE = WORK / "rivals"


def logistic_regression(_: pd.DataFrame) -> Any:
    numbers = make_pipeline(SimpleImputer(add_indicator=True), StandardScaler())
    encode = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")), remainder=OneHotEncoder(handle_unknown="ignore")
    )
    return make_pipeline(encode, LogisticRegressionCV(Cs=np.logspace(-3, 2, 11), scoring="neg_log_loss", max_iter=300))


def explainable_boosting(table: pd.DataFrame) -> Any:
    """The defaults, but for 4 bags in place of 14, and at most 20 pairs. Seeking pairs in a wide table takes hours."""
    pairs = min(20, 3 * table.shape[1]) if table.shape[1] <= 100 else 0
    return ExplainableBoostingClassifier(outer_bags=4, interactions=pairs, n_jobs=1)


def catboost(table: pd.DataFrame) -> Any:
    """The defaults, but for 500 trees in place of 1,000, and 32 borders in place of 254."""
    words = list(table.select_dtypes(exclude="number"))
    return CatBoostClassifier(
        iterations=500, border_count=32, cat_features=words, thread_count=1, verbose=False, allow_writing_files=False
    )


RIVALS: dict[str, Callable[[pd.DataFrame], Any]] = {
    "logistic regression": logistic_regression,
    "EBM": explainable_boosting,
    "CatBoost": catboost,
}


def held_out(
    rival: str, source: Path, table: pd.DataFrame, truth: NDArray[np.intp], folds: NDArray[np.intp]
) -> NDArray[np.float64]:
    """A row of probabilities for each case, from a model fitted to the other folds."""
    key = hashlib.sha256(source.read_bytes() + folds.tobytes()).hexdigest()[:12]
    kept = CACHE / f"{source.stem}-{rival.replace(' ', '-')}-{key}.npy"
    if not kept.exists():
        warnings.simplefilter("ignore")
        table = table.fillna(dict.fromkeys(table.select_dtypes(exclude="number"), "?"))
        posteriors = np.zeros((len(truth), truth.max() + 1))
        for fold in np.unique(folds):
            is_held = folds == fold
            model = RIVALS[rival](table).fit(table[~is_held], truth[~is_held])
            posteriors[np.ix_(is_held, np.unique(truth[~is_held]))] = model.predict_proba(table[is_held])
        CACHE.mkdir(parents=True, exist_ok=True)
        np.save(kept, posteriors)
    return np.asarray(np.load(kept), dtype=np.float64)
