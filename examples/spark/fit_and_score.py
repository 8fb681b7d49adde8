"""Fits a model to Parquet files and scores them, on Spark. Only a sample and the counts reach the driver.

Options that are not listed here, such as --outcome, go to `bayesc fit`.
"""

import argparse
import csv
import subprocess
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession

parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
parser.add_argument("cases", help="a Parquet file or folder")
parser.add_argument("folder", type=Path, help="a new local folder, for the models and the queries")
parser.add_argument("--scored", help="where Spark writes the scored cases [default: FOLDER/scored]")
parser.add_argument("--sample", type=int, default=100_000, help="about how many rows choose the types and bins")
parser.add_argument("--bayesc", default="bayesc", help="the program to run")
options, fit_options = parser.parse_known_args()
options.folder.mkdir(parents=True)


def bayesc(*arguments: str) -> None:
    subprocess.run([options.bayesc, *arguments], cwd=options.folder, check=True)


def save(frame: DataFrame, name: str) -> None:
    # Spark's own CSV writer would trim the cells, and write a folder of parts.
    with open(options.folder / name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([frame.columns, *frame.collect()])


def query(name: str) -> DataFrame:
    return spark.sql((options.folder / name).read_bytes().decode())


spark = SparkSession.builder.appName("bayesc").getOrCreate()
cases = spark.read.parquet(options.cases)
cases.createOrReplaceTempView("cases")

# 1. A sample settles the columns, their types and their bins.
sample = cases.sample(fraction=min(1.0, options.sample / max(cases.count(), 1)), seed=1)
save(sample.select([sample[index].cast("string") for index in range(len(sample.columns))]), "sample.csv")
bayesc("fit", "sample.csv", "--name", "model", *fit_options, "-o", "sample.yaml")

# 2. Spark counts every row, and bayesc makes the model from the counts.
bayesc("fit", "sample.yaml", "--query", "--dialect", "spark", "-o", "count.sql")
save(query("count.sql"), "counts.csv")
bayesc("fit", "counts.csv", "--like", "sample.yaml", "-o", "model.yaml")

# 3. Spark scores every row.
bayesc("build", "model.yaml", "-t", "sql", "--dialect", "spark")
query("model.sql").write.parquet(options.scored or str(options.folder.resolve() / "scored"))
spark.stop()
