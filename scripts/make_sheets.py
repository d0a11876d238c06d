"""Writes workbooks with several sheets or hidden rows, and a Parquet file with a repeated name.

It needs openpyxl, xlwt, odfpy and pyarrow.
"""

from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow

FOLDER = Path(__file__).parent.parent / "tests" / "fixtures" / "container-kinds"

# Of the 16 pairs, 13 are in order.
LABELS, SCORES = [1, 0, 1, 0, 1, 0, 1, 0], [0.9, 0.7, 0.8, 0.1, 0.6, 0.2, 0.3, 0.4]
CASES = [["label", "score"], *zip(LABELS, SCORES, strict=True)]
COVER = [["A study of two markers"], ["Exported by the registry"], ["Do not edit"]]
SUMMARY = [["metric", "value"], ["AUC", 0.81], ["accuracy", 0.75], ["recall", 0.7], ["precision", 0.72]]
MODELS = [["model", "auc", "f1"], *([name, 0.7 + at / 50, 0.6 + at / 40] for at, name in enumerate("abcde"))]
CODEBOOK = [
    ["name", "type", "meaning"],
    *([f"v{at}", ["number", "text"][at % 2], f"Item {at}"] for at in range(30)),
]


def book_of(sheets: dict[str, list]) -> openpyxl.Workbook:
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


PERFECT = [["label", "score"], *([label, label] for label in LABELS)]
SORTED = [["label", "score"], *([int(at >= 250), at / 300] for at in range(300))]
for name, sheets in {
    "rivals": {"Cover": COVER, "test": CASES, "Empty": [], "train": PERFECT},
    "one-of-many": {"Summary": SUMMARY, "Models": MODELS, "Codebook": CODEBOOK, "Cases": CASES},
    "sorted": {"Pilot": CASES, "Main": SORTED},
    "only-labels": {"Cover": COVER, "Summary": SUMMARY[:3], "Labels": [row[:1] for row in CASES]},
    "only-scores": {"Cover": COVER, "Summary": SUMMARY[:3], "Scores": [row[1:] for row in CASES]},
}.items():
    book_of(sheets).save(FOLDER / f"{name}.xlsx")

# The rows 3 and 4 of the second sheet are hidden, and so is the empty row 12.
HIDDEN = [2, 3, 11]
book = book_of({"Empty": [], "R&D": CASES})
for row in HIDDEN:
    book["R&D"].row_dimensions[row + 1].hidden = True
book.save(FOLDER / "hidden.xlsx")

book = xlwt.Workbook()
book.add_sheet("Empty")
sheet = book.add_sheet("R&D")
for row, values in enumerate(CASES):
    for column, value in enumerate(values):
        sheet.write(row, column, value)
for row in HIDDEN:
    sheet.row(row).hidden = True
book.save(FOLDER / "hidden.xls")

book, sheet = OpenDocumentSpreadsheet(), Table(name="R&D")
for row, values in enumerate([*CASES, [], [], []]):
    sheet.addElement(line := TableRow(visibility="filter" if row in HIDDEN else "visible"))
    for value in values:
        content = (
            {"valuetype": "float", "value": value} if row else {"valuetype": "string", "stringvalue": value}
        )
        line.addElement(TableCell(**content))
book.spreadsheet.addElement(sheet)
book.save(FOLDER / "hidden.ods")

columns = [LABELS, SCORES, [label / 2 + score / 4 for label, score in zip(LABELS, SCORES, strict=True)]]
pq.write_table(pa.table(columns, names=["label", "score", "score"]), FOLDER / "twice-named.parquet")
