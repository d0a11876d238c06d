"""Writes the long Parquet files in tests/fixtures/container-kinds. Their rows repeat, which keeps them small.

tests/command/parquet.test.js makes the same rows as CSV. Needs numpy and pyarrow.
"""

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
