"""Runs the SQL on standard input in the ClickHouse whose folder is the argument, and prints the result as CSV."""

import sys

from chdb.session import Session


def main(folder: str) -> None:
    session = Session(folder)
    try:
        session.query("SET max_query_size = 0, max_ast_elements = 0")
        sys.stdout.buffer.write(session.query(sys.stdin.read(), "CSVWithNames").bytes())
    finally:
        session.close()


if __name__ == "__main__":
    main(sys.argv[1])
