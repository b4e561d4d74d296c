"""Stands in for a ClickHouse server. Each line of input is a statement as a JSON string, and gets one line back."""

import json
import sys

from chdb.session import Session


def answer(session: Session, statement: str) -> dict[str, object]:
    try:
        lines = session.query(statement, "JSONCompactEachRow").bytes().splitlines()
    except RuntimeError as error:
        return {"error": str(error)}
    return {"rows": [json.loads(line) for line in lines]}


def main(folder: str) -> None:
    session = Session(folder)
    try:
        for line in sys.stdin:
            print(json.dumps(answer(session, json.loads(line))), flush=True)
    finally:
        session.close()


if __name__ == "__main__":
    main(sys.argv[1])
