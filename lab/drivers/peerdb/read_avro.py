"""Prints the schema and the rows of each Avro file that is named, as one JSON array.

Logical types are left undecoded, since Python's dates hold fewer years than Avro's. Every scalar is printed as a
string, so that no digit is lost: bytes in hexadecimal, and numbers and booleans as JSON spells them.
"""

import json
import sys

import fastavro


def string_or_bytes(text: str) -> str:
    """A writer can put bytes that are not UTF-8 in a string. They are shown as 0x…, and not replaced."""
    raw = text.encode(errors="surrogateescape")
    return text if raw.decode(errors="replace") == text else f"0x{raw.hex().upper()}"


def as_text(value: object) -> object:
    if isinstance(value, dict):
        return {name: as_text(item) for name, item in value.items()}
    if isinstance(value, list):
        return [as_text(item) for item in value]
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, str):
        return string_or_bytes(value)
    return None if value is None else json.dumps(value)


def read_file(path: str) -> dict[str, object]:
    with open(path, "rb") as file:
        reader = fastavro.reader(file, handle_unicode_errors="surrogateescape")
        return {"schema": reader.writer_schema, "rows": as_text(list(reader))}


if __name__ == "__main__":
    fastavro.read.LOGICAL_READERS.clear()
    json.dump([read_file(path) for path in sys.argv[1:]], sys.stdout)
