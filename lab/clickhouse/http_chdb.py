"""Stands in for a ClickHouse server's HTTP interface, on a port of loopback. The arguments are a folder and the port."""

import gzip
import re
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from tempfile import NamedTemporaryFile
from urllib.parse import parse_qsl, urlsplit

from chdb.session import Session

INSERT = re.compile(rb"\s*(INSERT\s+INTO\s.*?)\s+FORMAT\s+(\w+)[ \t]*\n?", re.IGNORECASE | re.DOTALL)
"""The data follows the name of its format."""

NOT_SETTINGS = {
    "client_protocol_version",
    "database",
    "default_format",
    "query",
    "query_id",
    "session_id",
    "wait_end_of_query",
}


class Handler(BaseHTTPRequestHandler):
    session: Session
    """All requests share it, so a USE holds as it does on a native connection."""

    def body(self) -> bytes:
        if self.headers.get("Transfer-Encoding") == "chunked":
            body = b""
            while size := int(self.rfile.readline(), 16):
                body += self.rfile.read(size + 2)[:-2]
            self.rfile.readline()
        else:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        return gzip.decompress(body) if self.headers.get("Content-Encoding") in ("gz", "gzip") else body

    def run(self, request: bytes, parameters: dict[str, str]) -> bytes:
        for name in parameters.keys() - NOT_SETTINGS:
            self.session.query(f"SET {name} = '{parameters[name]}'")
        insert = INSERT.match(request)
        if not insert:
            return bytes(self.session.query(request.decode(), parameters.get("default_format", "TSV")).bytes())
        with NamedTemporaryFile() as data:
            data.write(request[insert.end() :])
            data.flush()
            self.session.query(f"{insert[1].decode()} FROM INFILE '{data.name}' FORMAT {insert[2].decode()}")
        return b""

    def do_POST(self) -> None:
        parameters = dict(parse_qsl(urlsplit(self.path).query))
        start = f"{parameters['query']}\n" if "query" in parameters else ""
        request = start.encode() + self.body()
        try:
            status, answer = 200, self.run(request or b"SELECT 'Ok.'", parameters)
        except RuntimeError as error:
            status, answer = 500, str(error).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    do_GET = do_POST


if __name__ == "__main__":
    Handler.session = Session(sys.argv[1])
    HTTPServer(("127.0.0.1", int(sys.argv[2])), Handler).serve_forever()
