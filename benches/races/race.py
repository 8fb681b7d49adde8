import json
import math
import time
from pathlib import Path
from typing import Any

import peer

import model


def ours(cases: list[Any]) -> float:
    return sum(model.classify(row).probabilities["class0"] for row in cases)


def softmax(scores: list[float]) -> list[float]:
    """m2cgen stops at the linear scores, so the same last step is added to its side."""
    greatest = max(scores)
    weights = [math.exp(score - greatest) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]


def theirs(cases: list[Any]) -> float:
    return sum(softmax(peer.scores(row))[0] for row in cases)


text = (Path(__file__).parent / "cases.json").read_text()
results: dict[str, list[tuple[float, float]]] = {"": [], "peer": []}
for _ in range(40):
    for name, side in ("", ours), ("peer", theirs):
        cases = json.loads(text)
        start = time.perf_counter_ns()
        total = side(cases)
        results[name].append(((time.perf_counter_ns() - start) / len(cases), total / len(cases)))
for name, runs in results.items():
    print(name, *min(runs), sep="\t")
