"""Writes tables as other tools save them.

It needs pandas, pyarrow, openpyxl, XlsxWriter, xlwt, odfpy and msoffcrypto-tool.
"""

import datetime
from decimal import Decimal
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter
import xlwt
from msoffcrypto.format.ooxml import OOXMLFile
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow

# Every file in the first folder holds the same table. Each in the second has a test of its own.
FOLDER = Path(__file__).parent.parent / "tests" / "fixtures" / "containers"
KINDS = FOLDER.parent / "container-kinds"
FOLDER.mkdir(exist_ok=True)
KINDS.mkdir(exist_ok=True)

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

for codec in ("lz4", "brotli"):
    frame.to_parquet(FOLDER / f"{codec}.parquet", compression=codec, write_page_checksum=True)

# Only the score may become a model.
table = pa.Table.from_pandas(
    frame.assign(
        month=pd.period_range("2026-01", periods=5, freq="M"),
        tokens=[[101, 7, 102], [101, 9, 102], [101, 4, 102], [101, 3, 102], [101, 8, 102]],
        mask=[[1, 1, 1]] * 5,
        losses=[[0.5], [0.5, 0.25], [0.5, 0.25, 0.1], [0.5, 0.25], [0.5]],
    ).rename_axis("customer")
)
table = table.append_column("waited", pa.array([5, 3, 8, 1, 9], pa.duration("s")))
table = table.append_column("at", pa.array([5, 3, 8, 1, 9], pa.time32("s")))
pq.write_table(table, FOLDER / "no-scores-but-one.parquet")

LABELS, SCORES = [1, 0, 1, 0], [0.9, 0.7, 0.6, 0.1]
IDS = [2**60 + at for at in range(4)]
types = {
    "id": IDS,
    "label": LABELS,
    "single": pa.array(SCORES, pa.float32()),
    "half": pa.array(np.array(SCORES, np.float16)),
    "exact": pa.array([Decimal(str(score)) for score in SCORES], pa.decimal128(38, 30)),
    "inner": [{"forest": score, "deep": {"net": score}} for score in SCORES],
    "list": pa.array([[1 - score, score] for score in SCORES], pa.list_(pa.float32())),
    "votes": [[1, 9], [3, 7], [4, 6], [9, 1]],
}
pq.write_table(pa.table(types), KINDS / "types.parquet", row_group_size=3)


def write_xlsx(path: Path, rows: list[list], merges: list[tuple]) -> None:
    book = xlsxwriter.Workbook(path)
    sheet = book.add_worksheet()
    for merge in merges:
        sheet.merge_range(*merge, None)
    clock = book.add_format({"num_format": "[h]:mm"})
    for (row, column), value in cells_of(rows):
        sheet.write(row, column, value, clock if isinstance(value, datetime.time) else None)
    book.close()


def write_xls(path: Path, rows: list[list], merges: list[tuple]) -> None:
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1", cell_overwrite_ok=True)
    for top, left, bottom, right in merges:
        sheet.merge(top, bottom, left, right)
    for (row, column), value in cells_of(rows):
        style = xlwt.easyxf(num_format_str="h:mm" if isinstance(value, datetime.time) else "General")
        sheet.write(row, column, xlwt.Formula(value[1:]) if is_formula(value) else value, style)
    book.save(path)


def write_ods(path: Path, rows: list[list], merges: list[tuple]) -> None:
    book, sheet = OpenDocumentSpreadsheet(), Table(name="Sheet1")
    spans = {(top, left): (bottom - top + 1, right - left + 1) for top, left, bottom, right in merges}
    for row, values in enumerate(rows):
        sheet.addElement(line := TableRow())
        for column, value in enumerate(values):
            down, across = spans.get((row, column), (1, 1))
            if is_formula(value):
                content = {"formula": f"of:{value}"}
            elif isinstance(value, str):
                content = {"valuetype": "string", "stringvalue": value}
            elif isinstance(value, datetime.time):
                content = {"valuetype": "time", "timevalue": value.strftime("PT%HH%MM")}
            else:
                content = {} if value is None else {"valuetype": "float", "value": value}
            line.addElement(TableCell(numberrowsspanned=down, numbercolumnsspanned=across, **content))
    book.spreadsheet.addElement(sheet)
    book.save(path)


def cells_of(rows: list[list]) -> list[tuple]:
    cells = (((row, column), value) for row, values in enumerate(rows) for column, value in enumerate(values))
    return [(place, value) for place, value in cells if value is not None]


def is_formula(value: object) -> bool:
    return isinstance(value, str) and value.startswith("=")


MERGED = [
    ["A title"],
    ["label", "seen", "forest", None, "linear", None],
    [None, None, "old", "new", "risk", "new"],
    ["yes", datetime.time(9), 0.9, 0.9, 0.9, 0.1],
    [None, datetime.time(7), 0.6, 0.8, 0.6, 0.2],
    ["no", datetime.time(8), 0.7, 0.2, 0.7, 0.8],
    [None, datetime.time(6), 0.1, 0.1, 0.1, 0.9],
    [None, None, "=SUM(C4:C7)"],
    ["A note"],
]
MERGES = [(0, 0, 0, 5), (1, 0, 2, 0), (1, 2, 1, 3), (1, 4, 1, 5), (3, 0, 4, 0), (5, 0, 6, 0), (8, 0, 8, 5)]
FORMULAS = [
    ["=1+1"],
    ["label", "score"],
    *([label, f"={score}+0"] for label, score in zip(LABELS, SCORES, strict=True)),
]
for suffix, write in {"xlsx": write_xlsx, "xls": write_xls, "ods": write_ods}.items():
    write(KINDS / f"merged.{suffix}", MERGED, MERGES)
    write(KINDS / f"formulas.{suffix}", FORMULAS, [])

forest = {("forest", 0): [1 - score for score in SCORES], ("forest", 1): SCORES}
with pd.ExcelWriter(KINDS / "summary-first.xlsx") as writer:
    pd.DataFrame({"metric": ["AUC", "accuracy"], "value": [0.8, 0.7]}).to_excel(writer, sheet_name="Summary")
    pd.concat([pd.DataFrame({("label", ""): LABELS, **forest})] * 3).to_excel(writer, sheet_name="Cases")

with open(KINDS / "merged.xlsx", "rb") as plain, open(KINDS / "password.xlsx", "wb") as locked:
    OOXMLFile(plain).encrypt("secret", locked)
