"""Makes clickhouse-driver send its statements over HTTP, since the lab's ClickHouse has no native protocol.

dlt runs its DDL and bookkeeping through that driver. It loads the rows over HTTP in any case.
"""

import json
import re
from typing import Any
from urllib.error import HTTPError
from urllib.request import urlopen

from clickhouse_driver import Client
from clickhouse_driver.errors import ServerException


def send_statements_to(url: str) -> None:
    def execute(client: Client, query: str, params: object = None, **_: object) -> tuple[list[Any], list[Any]]:
        sql = query if params is None else client.substitute_params(query, params, client.connection.context)
        try:
            with urlopen(f"{url}/?default_format=JSONCompact", sql.encode()) as response:
                result = json.loads(response.read() or '{"data": [], "meta": []}')
        except HTTPError as error:
            message = error.read().decode()
            raise ServerException(message, int(re.findall(r"\d+", message)[0])) from None
        return result["data"], [(column["name"], column["type"]) for column in result["meta"]]

    Client.execute = execute
