"""Runs queries on the engine that the argument names. See README.md for the format."""

import json
import sys

import engines


def main():
    results = []
    with getattr(engines, sys.argv[1])() as (load, run):
        for job in json.load(sys.stdin):
            load(job["table"], job["columns"], job["rows"])
            results.append([[None if cell is None else str(cell) for cell in row] for row in run(job["query"])])
    json.dump(results, sys.stdout)


main()
