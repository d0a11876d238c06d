"""Writes the long Parquet files in tests/fixtures/container-kinds. Most repeat their rows, to stay small.

tests/command/parquet.test.js makes the same rows as CSV. Needs numpy and pyarrow.
"""

from hashlib import sha256
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

FOLDER = Path(__file__).parent.parent / "tests/fixtures/container-kinds"


def table(rows: int, features: int) -> pa.Table:
    row = np.arange(rows) % 600
    label = (row % 3 == 0).astype(int)
    columns = {
        "label": pa.array(label, mask=row == 5),
        "score": pa.array((row * 7 % 600 + 300 * label + 0.5) / 1024, mask=row == 7),
        "site": pa.array(np.char.add("s", (row % 4).astype(str)), mask=row == 11),
        "note": pa.array(np.char.add("note ", row.astype(str)), mask=row == 13),
    }
    return pa.table(columns | {f"x{at}": (row * (at + 11) % 601) + 0.5 for at in range(features)})


for version in ("1.0", "2.0"):
    pq.write_table(
        table(30_000, 3),
        FOLDER / f"pages-{version[0]}.parquet",
        compression="zstd",
        data_page_version=version,
        row_group_size=18_000,
        max_rows_per_page=1_500,
    )
pq.write_table(table(1_020_000, 40), FOLDER / "wide.parquet", compression="zstd", max_rows_per_page=1 << 19)

# These pages are longer than a block of zstd, which holds the first 2,000 scores but not those notes.
hashes = [sha256(str(row).encode()).hexdigest() for row in range(21_000)]
score = [int(digits[:13], 16) / 16**13 for digits in hashes]
label = [int(own > int(digits[13], 16) / 16) for own, digits in zip(score, hashes, strict=True)]
notes = ["".join(hashes[3 * row : 3 * row + 3]) if row < 2_000 else "none" for row in range(21_000)]
columns = {"label": label, "score": score, "note": notes, "a": ["x"] * 21_000, "b": ["y"] * 21_000}
pq.write_table(pa.table(columns), FOLDER / "long-pages.parquet", compression="zstd", use_dictionary=False)
