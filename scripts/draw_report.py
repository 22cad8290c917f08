"""Draws a report into the folder named, for `puzzlelab report`.

The program has read and checked the runs, and sends them as JSON on standard
input. A failure prints its cause and exits with the program's status for it.
"""
import json
import sys
from pathlib import Path
from typing import Any

from report.document import Document
from report.history import history, history_title, load_series
from report.loading import load
from report.model import BadInput, printable
from report.outline import outline
from report.output import check_destination, publish


def compose(data: dict[str, Any]) -> Document:
    document = outline(load(data)) if data["runs"] else Document("", "", [])
    if series := list(map(load_series, data["history"])):
        document.sections.insert(0, history(series))
        document.title = history_title(series)
    document.title = printable(data["title"]) or document.title
    return document


def main(folder: Path) -> int:
    try:
        check_destination(folder)
        publish(compose(json.load(sys.stdin.buffer)), folder)
    except BadInput as error:
        print(error)
        return 2
    except OSError as error:
        print(f"{error.filename or folder}: {error.strerror}")
        return 3
    return 0


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")  # type: ignore[attr-defined]
    sys.exit(main(Path(sys.argv[1])))
