"""Times every command on inputs of other shapes, to find where time or memory is out of line."""

import gzip
import shutil
import sys
from collections.abc import Iterator

import numpy as np
import polars as pl
from harness import BAYESC, WORK, make_table, print_header, print_row, race


def tables(rows: int) -> Iterator[tuple[str, str]]:
    """Write each table in turn, and give what it is and its file."""

    def written(table: pl.DataFrame) -> str:
        table.write_csv(WORK / "shape.csv")
        return "shape.csv"

    mixed, random = make_table(rows, categorical=12, numeric=8), np.random.default_rng(2)
    words = pl.col("^c.*$")
    yield "mixed, a tenth of the rows", written(mixed.head(rows // 10))
    yield "mixed", written(mixed)
    with open(WORK / "shape.csv", "rb") as plain, gzip.open(WORK / "shape.csv.gz", "wb", 1) as packed:
        shutil.copyfileobj(plain, packed)
    yield "gzip", "shape.csv.gz"
    yield "a pipe", "-"
    mixed.write_csv(WORK / "shape.csv", quote_style="always", line_terminator="\r\n")
    yield "all quoted, CRLF", "shape.csv"
    mixed.write_csv(WORK / "shape.csv", separator=";", decimal_comma=True)
    yield "semicolons, decimal commas", "shape.csv"
    (WORK / "shape.csv").write_text(mixed.write_csv(), encoding="utf-16")
    yield "UTF-16", "shape.csv"
    yield "long labels", written(mixed.with_columns(words + "_as_the_questionnaire_has_it"))
    yield "Cyrillic labels", written(mixed.with_columns(("да" + words).name.keep()))
    yield "17-digit numbers", written(mixed.with_columns(pl.col("^n.*$") * pl.Series(random.random(rows) + 1)))
    yield "an ID column", written(mixed.with_columns(id=pl.format("P{}", pl.int_range(rows))))
    code = pl.Series(random.integers(100_000, size=rows))
    yield "100,000 levels", written(mixed.with_columns(code=pl.format("z{}", code)))
    yield "500 outcomes", written(make_table(rows, categorical=12, numeric=8, outcomes=500))
    yield "2,000 columns", written(make_table(rows // 100, categorical=1500, numeric=500))
    mixed.head(rows // 50).to_pandas().to_excel(WORK / "shape.xlsx", index=False)
    yield "xlsx, a fiftieth of the rows", "shape.xlsx"


def timed(command: str) -> str:
    return str(race({"": ["sh", "-c", command.replace("bayesc", f'"{BAYESC}"')]}, rounds=2, outputs=["scored.csv"])[""])


def main(rows: int) -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    print_header("input", "MB", "fit", "predict", "build from the model")
    for title, file in tables(rows):
        pipe = "cat shape.csv | " if file == "-" else ""
        size = (WORK / ("shape.csv" if pipe else file)).stat().st_size / 1e6
        commands = [f"{pipe}bayesc fit {file} --kind naive -o shape.yaml", f"{pipe}bayesc predict shape.yaml {file} -o /dev/null"]
        print_row(title, f"{size:.0f}", *map(timed, [*commands, "bayesc build shape.yaml -o built"]))

    print()
    print_header("job, on the mixed table", "time")
    make_table(rows, categorical=12, numeric=8).write_csv(WORK / "shape.csv")
    others = ",".join([f"c{index}" for index in range(6, 12)] + [f"n{index}" for index in range(8)])
    for command in [
        f"fit shape.csv --kind basic --ignore {others} -o basic.yaml",
        "predict basic.yaml shape.csv -o /dev/null",
        "fit shape.csv --kind auto -o auto.yaml",
        "predict auto.yaml shape.csv -o /dev/null",
        "diff basic.yaml auto.yaml shape.csv",
        "evaluate auto.yaml shape.csv",
        "evaluate shape.csv",
        "show basic.yaml --all",
    ]:
        print_row(f"`{command.split(' --ignore')[0].split(' -o ')[0]}`", timed(f"bayesc {command}"))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
