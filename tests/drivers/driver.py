import json
import math
import sys
from pathlib import Path

import model

NAMES = [predictor.name for predictor in model.PREDICTORS]


def assert_adds_up(result, priors, steps):
    logs = [
        (math.log(priors[outcome]) if priors[outcome] else -math.inf) + sum(step.log_likelihoods[outcome] for step in steps)
        for outcome in model.OUTCOMES
    ]
    weights = [math.exp(log - max(logs)) for log in logs]
    for outcome, weight in zip(model.OUTCOMES, weights):
        assert abs(result.probabilities[outcome] - weight / sum(weights)) < 1e-3


def verdict(case):
    before = dict(case)
    try:
        result = model.classify(case)
    except model.ClassifyError as error:
        return error.code
    explanation = model.explain(case)
    assert explanation.prediction == result == model.classify_many([case])[0] and case == before
    assert_adds_up(result, explanation.priors, explanation.steps)
    others = {outcome: index + 1 for index, outcome in enumerate(model.OUTCOMES)}
    assert_adds_up(model.classify(case, priors=others), others, explanation.steps)
    lists = [
        [model.OUTCOMES.index(result.outcome)],
        [result.probabilities[outcome] for outcome in model.OUTCOMES],
        map(NAMES.index, result.unknown),
        map(NAMES.index, result.unseen),
        [getattr(result, "action", None) or ""],
    ]
    for step in explanation.steps:
        lists += [[" with ".join(step.predictors)], step.log_likelihoods.values()]
    return "\x1f".join(" ".join(map(str, items)) for items in lists)


for record in Path("cases.txt").read_bytes().decode().split("\x1e")[:-1]:
    fields = record.split("\x1f")[:-1]
    values = [json.loads(field[1:]) if field.startswith("\x1d") else field for field in fields[1::2]]
    sys.stdout.buffer.write(f"{verdict(dict(zip(fields[::2], values)))}\x1e".encode())
