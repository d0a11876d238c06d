"""Writes one table as other tools save it. It needs pandas, pyarrow and openpyxl."""

import datetime
from pathlib import Path

import openpyxl
import pandas as pd

FOLDER = Path(__file__).parent.parent / "tests" / "fixtures" / "containers"
FOLDER.mkdir(exist_ok=True)

# Three of its four pairs are in order, and one row has no score.
frame = pd.DataFrame(
    {
        "note": ['a "b",\n\tc', "# d", None, "é😀", ""],
        "seen": [datetime.datetime(2026, 1, day) for day in (5, 4, 3, 2, 1)],
        "label": [True, False, True, False, True],
        "score": [1.875, 1.75, 1.625, 0.125, None],
    },
    index=[7, 3, 9, 1, 4],
)
for codec in ("snappy", "gzip", "zstd"):
    frame.to_parquet(FOLDER / f"{codec}.parquet", compression=codec, row_group_size=2)
vectors = [[0.1, 0.9], [0.3, 0.7], [0.4, 0.6], [0.9, 0.1], None]
frame.assign(score=vectors).to_parquet(FOLDER / "vectors.parquet")

book = openpyxl.Workbook()
book.active.title = "About"
book.active.append(["A study"])
book.active.append(["Exported", datetime.date(2026, 1, 9)])
sheet = book.create_sheet("Scores & labels")
sheet["B2"] = "Validation run"
for column, name in enumerate(frame.columns, start=2):
    for row, value in enumerate(
        [name, *frame[name].astype(object).where(frame[name].notna(), None)], start=4
    ):
        sheet.cell(row, column, value)
sheet["E9"] = "#N/A"
other = book.create_sheet("Pilot")
for row in [["y", "s"], [1, 0.9], [0, 0.2]]:
    other.append(row)
book.save(FOLDER / "sheets.xlsx")
