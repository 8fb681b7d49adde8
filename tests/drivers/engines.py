"""The four SQL engines. Each gives a function that loads a table, and one that runs a query."""

import csv
import io
import os
import pwd
import socket
import sqlite3
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


def quoted(text, mark='"'):
    return mark + text.replace(mark, mark * 2) + mark


def literal(value):
    return "NULL" if value is None else quoted(value, "'")


def creation(table, columns, rows):
    """Statements that make a table. The engine casts each cell from text to its column's type."""
    types = ", ".join(f"{quoted(name)} {kind}" for name, kind in columns)
    values = ",\n".join("(" + ", ".join(map(literal, row)) + ")" for row in rows)
    name = quoted(table)
    statements = f"DROP TABLE IF EXISTS {name}; CREATE TABLE {name} ({types});"
    return statements + (f" INSERT INTO {name} VALUES {values};" if rows else "")


def fetch(cursor):
    return [[column[0] for column in cursor.description], *cursor.fetchall()]


@contextmanager
def duckdb():
    from duckdb import connect

    with connect() as database:
        yield lambda *table: database.execute(creation(*table)), lambda query: fetch(database.execute(query))


@contextmanager
def sqlite():
    database = sqlite3.connect(":memory:")

    def load(table, columns, rows):
        # What SQLite's own drivers store for these values.
        native = {("boolean", "true"): "1", ("boolean", "false"): "0", ("float8", "NaN"): None, ("float4", "NaN"): None}
        rows = [[native.get((kind, cell), cell) for (_, kind), cell in zip(columns, row)] for row in rows]
        database.executescript(creation(table, columns, rows))

    yield load, lambda query: fetch(database.execute(query))
    database.close()


@contextmanager
def postgres():
    programs = Path(subprocess.check_output(["pg_config", "--bindir"], text=True).strip())
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        # The server refuses to run as root.
        owner = {}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        password = os.urandom(16).hex()
        Path(folder, "password").write_text(password)
        Path(folder, "password").chmod(0o644)
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        environment |= {"PGPASSWORD": password, "PGCLIENTENCODING": "UTF8"}

        def run(program, *arguments, **options):
            command = [programs / program, *arguments]
            done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, check=True, **options)
            return done.stdout.decode()

        def psql(statements):
            server = ["-h", "127.0.0.1", "-p", str(port), "-U", "bayesc", "-d", "postgres"]
            flags = ["-Xq", "--csv", "-P", r"null=\N", "-v", "ON_ERROR_STOP=1", "-c", "SET client_min_messages = error"]
            text = run("psql", *server, *flags, "-f", "-", input=statements.encode())
            return [[None if cell == r"\N" else cell for cell in row] for row in csv.reader(io.StringIO(text, ""))]

        cluster = ["-U", "bayesc", "-A", "scram-sha-256", "--pwfile=password", "-E", "UTF8", "--no-locale", "--no-sync"]
        run("initdb", "-D", "data", *cluster, **owner)
        settings = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off"
        run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", settings, **owner)
        try:
            yield lambda *table: psql(creation(*table)), psql
        finally:
            run("pg_ctl", "stop", "-D", "data", "-m", "immediate", **owner)


@contextmanager
def spark():
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    from pyspark.sql import SparkSession

    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": "3g",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "2",
    }
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    types = {"text": "string", "float8": "double", "float4": "float"}

    def load(table, columns, rows):
        # From a file, so that the query is compiled as it is for real data, and not folded into constants.
        path = Path(tempfile.mkdtemp(dir=folder), "cases.csv")
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, quoting=csv.QUOTE_ALL).writerows([r"\N" if c is None else c for c in row] for row in rows)
        schema = ", ".join(f"c{index} {types.get(kind, kind)}" for index, (_, kind) in enumerate(columns))
        frame = session.read.csv(str(path), schema, escape='"', multiLine=True, nullValue=r"\N", mode="FAILFAST")
        frame.toDF(*(name for name, _ in columns)).createOrReplaceTempView(quoted(table, "`"))

    def run(query):
        frame = session.sql(query)
        return [frame.columns, *frame.collect()]

    with tempfile.TemporaryDirectory() as folder:
        try:
            yield load, run
        finally:
            session.stop()
