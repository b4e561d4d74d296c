"""Copies each table with a dlt pipeline of its own, and prints the errors by table as JSON."""

import json
import sys
from pathlib import Path
from typing import Any, TypedDict

import dlt
from dlt.common.destination import Destination
from dlt.pipeline.exceptions import PipelineStepFailed
from dlt.sources.sql_database import sql_table
from sqlalchemy import Engine, create_engine


class Job(TypedDict):
    source: str
    to: str
    target: str
    schema: str
    tables: list[str]
    settings: dict[str, Any]


def destination_of(job: Job) -> Destination[Any, Any]:
    if job["to"] == "duckdb":
        return dlt.destinations.duckdb(job["target"])
    if job["to"] == "postgres":
        return dlt.destinations.postgres(job["target"])
    return dlt.destinations.filesystem(Path(job["target"]).as_uri())


def copy_table(job: Job, source: Engine, number: int, table: str) -> None:
    pipeline = dlt.pipeline(f"table_{number}", destination=destination_of(job), dataset_name=job["schema"])
    resource = sql_table(source, table, job["schema"], **job["settings"])
    if job["to"] == "parquet":
        pipeline.run(resource, loader_file_format="parquet")
    else:
        pipeline.run(resource)


def root_cause(error: BaseException) -> str:
    """The innermost error's first line. The outer ones add only the names of this run's files."""
    while cause := error.__cause__ or (None if error.__suppress_context__ else error.__context__):
        error = cause
    message = str(getattr(error, "failed_message", error)).strip()
    return f"{type(error).__name__}: {message.partition(chr(10))[0]}"


def main() -> None:
    job: Job = json.load(sys.stdin)
    source = create_engine(job["source"])
    stops: dict[str, str] = {}
    for number, table in enumerate(job["tables"]):
        try:
            copy_table(job, source, number, table)
        except PipelineStepFailed as error:
            stops[table] = root_cause(error)
    json.dump(stops, sys.stdout)


if __name__ == "__main__":
    main()
