"""Small ways to make sheets, and to see what was read from them."""

import shutil
import subprocess
import warnings
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from casino_math.api.tables import open_tables

PAYS = {"straight flush": 40, "three of a kind": 30, "straight": 6, "flush": 4, "pair": 1}
CSV = "Hand,A\nStraight flush,40\nThree of a kind,30\nStraight,6\nFlush,4\nPair,1\n"
FLAGS = ("--game", "three-card-poker", "--bet", "pair_plus")
needs_office = pytest.mark.skipif(
    not shutil.which("soffice"), reason="LibreOffice is not installed"
)


def saved(content, name="pays.csv"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def read(path, options=None, game="three-card-poker", column=None, bet="pair_plus"):
    """The net pays of each table, by its name."""
    return {
        paytable.name: {line.name: line.net for _, line in paytable.lines_of(bet)}
        for paytable in open_tables(path, options, game, column, bet)
    }


def read_with_warnings(*arguments, **options):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        return read(*arguments, **options), "\n".join(str(warning.message) for warning in said)


def workbook(sheets, name="pays.xlsx", finish=None):
    """From rows by worksheet. A cell may be a value and its number format."""
    with Workbook(name) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    value, shown = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.write(row, column, value, book.add_format({"num_format": shown}))
        if finish:
            finish(book)
    return name


def converted(paths, suffix):
    """As LibreOffice saves them, in a folder of that name."""
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", suffix]
    subprocess.run([*command, *paths], check=True, capture_output=True, timeout=300)
    return [f"{suffix}/{Path(path).stem}.{suffix}" for path in paths]
