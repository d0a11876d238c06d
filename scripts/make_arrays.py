"""Writes the NumPy and SPSS files in tests/fixtures/arrays. It needs pandas and pyreadstat."""

import bz2
import datetime
import lzma
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat

FOLDER = Path(__file__).parent.parent / "tests" / "fixtures" / "arrays"
FOLDER.mkdir(exist_ok=True)

# Of the 16 pairs, 13 are in order. At the threshold 0.7, there are two true positives and one false positive.
y = np.array([1, 0, 1, 0, 1, 0, 1, 0])
p = np.array([0.9, 0.7, 0.8, 0.1, 0.6, 0.2, 0.3, 0.4])
both = np.column_stack([1 - p, p])
words = np.where(y == 1, "yes", "no")
random = np.random.default_rng(1)
features = random.normal(size=(8, 5))

records = np.zeros(8, np.dtype([("label", "?"), ("day", "M8[D]"), ("proba", "f4", (2,))], align=True))
records["label"], records["day"], records["proba"] = y, "2026-01-05", both

ARRAYS = {
    "y_int": y,
    "y_big_endian": (2 * y - 1).astype(">i2"),
    "y_bool": y.astype(bool),
    "y_text": words,
    "y_bytes": words.astype("S"),
    "y_column": y.astype(np.uint8).reshape(-1, 1),
    "p_half": p.astype(np.float16),
    "p_single": p.astype(np.float32),
    "p_big_endian": p.astype(">f8"),
    "p_row": p.reshape(1, -1),
    "p_both": both,
    "p_fortran": np.asfortranarray(both),
    "stacked": np.column_stack([y, p]),
    "two-rows": np.array([y, p]),
    "records": records,
    "pickled": words.astype(object),
    "cube": np.zeros((8, 2, 2), np.uint8),
}
for name, array in ARRAYS.items():
    np.save(FOLDER / f"{name}.npy", array)

np.savez(FOLDER / "unnamed.npz", features, y, p)
np.savez_compressed(
    FOLDER / "extras.npz",
    X_test=features[:, :2],
    images=np.zeros((8, 28, 28), np.uint8),
    y_true=y,
    y_score=p,
    threshold=0.5,
    settings={"seed": 1},
)
classes = np.array([0, 1, 2, 0, 1, 2, 0, 1, 2])
np.savez(FOLDER / "classes.npz", y_true=classes, proba=0.1 + 0.7 * np.eye(3)[classes], names=["a", "b", "c"])
np.savez(FOLDER / "two-lists.npz", positives=p[y == 1], negatives=[*p[y == 0], 0.05])
np.savez(FOLDER / "splits.npz", y_test=y, p_test=p, y_train=np.tile(y, 2), p_train=np.tile(y / 2 + p / 4, 2))
np.savez(FOLDER / "unequal.npz", y_true=y, y_score=p[:-1])
np.savez(FOLDER / "pickled.npz", y_true=words.astype(object), y_score=p)

text = pd.DataFrame({"label": y, "score": p}).to_csv(index=False).encode()
(FOLDER / "text.csv.bz2").write_bytes(bz2.compress(text))
(FOLDER / "text.csv.xz").write_bytes(lzma.compress(text))

# The last three rows have a missing code: in the label, in a range of the score, and beside that range.
study = pd.DataFrame(
    {
        "outcome": [*(2 - y), 9, 1, 2],
        "score": [*(10 * p), 5, 98, -1],
        "site": ["Z"] * 4 + ["G"] * 4 + ["?"] * 3,
        "seen": [datetime.date(2026, 1, 5)] * 11,
    }
)
for name, options in {
    "plain.sav": {},
    "compressed.sav": {"row_compress": True},
    "zlib.zsav": {"compress": True},
}.items():
    pyreadstat.write_sav(
        study,
        str(FOLDER / name),
        variable_value_labels={
            "outcome": {1: "yes", 2: "no", 9: "refused"},
            "score": {1: "lowest", 9: "highest"},
            "site": {"Z": "Zürich", "G": "Genève"},
        },
        missing_ranges={"outcome": [9], "score": [{"lo": 90, "hi": 99}, -1], "site": ["?"]},
        **options,
    )
pyreadstat.write_sav(
    pd.DataFrame({"label": y, "grade": [40, 30, 40, 10, 30, 10, 20, 20]}),
    str(FOLDER / "ordered.sav"),
    variable_value_labels={"grade": {40: "ash", 10: "pine", 30: "elm", 20: "oak"}},
)
pyreadstat.write_sav(
    pd.DataFrame({"label": [1, 1, 0, 0], "score": [0.8, 0.2, 0.8, 0.2], "patients": [30, 10, 5, 55]}),
    str(FOLDER / "weighted.sav"),
)
# pyreadstat cannot set WEIGHT BY, which the header gives as the number of a variable.
with open(FOLDER / "weighted.sav", "r+b") as weighted:
    weighted.seek(76)
    weighted.write((3).to_bytes(4, "little"))
