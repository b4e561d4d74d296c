"""Copies each table with a dlt pipeline of its own, and prints the errors by table as JSON."""

import gzip
import json
import sys
from pathlib import Path
from typing import Any, TypedDict
from urllib.parse import urlsplit

import dlt
from dlt.common.destination import Destination
from dlt.pipeline.exceptions import PipelineStepFailed
from dlt.sources.sql_database import sql_table
from over_http import send_statements_to
from sqlalchemy import Engine, create_engine


class Job(TypedDict):
    source: str
    to: str
    target: str
    schema: str
    tables: list[str]
    settings: dict[str, Any]


class StagedTable(TypedDict):
    name: str
    columns: dict[str, str]
    lines: list[str]


WAREHOUSES = ("snowflake", "bigquery")


def destination_of(job: Job) -> Destination[Any, Any]:
    if job["to"] == "duckdb":
        return dlt.destinations.duckdb(job["target"])
    if job["to"] == "postgres":
        return dlt.destinations.postgres(job["target"])
    if job["to"] == "clickhouse":
        port = urlsplit(job["target"]).port
        return dlt.destinations.clickhouse(
            {"host": "127.0.0.1", "http_port": port, "secure": 0, "database": job["schema"], "password": ""}
        )
    if job["to"] == "snowflake":
        return dlt.destinations.snowflake()
    if job["to"] == "bigquery":
        return dlt.destinations.bigquery()
    return dlt.destinations.filesystem(Path(job["target"]).as_uri())


def staged_tables(pipeline: dlt.Pipeline) -> list[StagedTable]:
    """The JSON Lines files that wait to be loaded, and the column types that dlt would create for them."""
    capabilities = pipeline.destination.capabilities()
    mapper = capabilities.get_type_mapper()
    name_of = capabilities.casefold_identifier
    staged: list[StagedTable] = []
    for load_id in pipeline.list_normalized_load_packages():
        for job in pipeline.get_load_package_info(load_id).jobs["new_jobs"]:
            table: Any = pipeline.default_schema.get_table(job.job_file_info.table_name)
            columns = pipeline.default_schema.get_table_columns(table["name"]).items()
            types = {name_of(name): mapper.to_destination_type(column, table) for name, column in columns}
            with gzip.open(job.file_path, "rt", encoding="utf-8") as lines:
                staged.append({"name": name_of(table["name"]), "columns": types, "lines": list(lines)})
    return staged


def copy_table(job: Job, source: Engine, number: int, table: str) -> list[StagedTable]:
    pipeline = dlt.pipeline(f"table_{number}", destination=destination_of(job), dataset_name=job["schema"])
    resource = sql_table(source, table, job["schema"], **job["settings"])
    if job["to"] in WAREHOUSES:
        pipeline.extract(resource)
        pipeline.normalize()
        return staged_tables(pipeline)
    if job["to"] == "parquet":
        pipeline.run(resource, loader_file_format="parquet")
    else:
        pipeline.run(resource)
    return []


def root_cause(error: BaseException) -> str:
    """The innermost error's first line. The outer ones add only the names of this run's files."""
    while cause := error.__cause__ or (None if error.__suppress_context__ else error.__context__):
        error = cause
    texts = [getattr(error, name, None) for name in ("failed_message", "message", "strerror")]
    message = str(next(filter(None, texts), error)).strip()
    # ClickHouse quotes the rest of the row, which has the id of this run.
    first_line = message.partition("\n")[0].partition(',"_dlt_load_id"')[0]
    return f"{type(error).__name__}: {first_line}"


def main() -> None:
    job: Job = json.load(sys.stdin)
    source = create_engine(job["source"])
    if job["to"] == "clickhouse":
        send_statements_to(job["target"])
    stops: dict[str, str] = {}
    staged: list[StagedTable] = []
    for number, table in enumerate(job["tables"]):
        try:
            staged += copy_table(job, source, number, table)
        except PipelineStepFailed as error:
            stops[table] = root_cause(error)
    if job["to"] in WAREHOUSES:
        Path(job["target"]).write_text(json.dumps(staged), encoding="utf-8")
    json.dump(stops, sys.stdout)


if __name__ == "__main__":
    main()
