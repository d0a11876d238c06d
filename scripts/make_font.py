"""Writes www/font/inter.woff2, the part of the Inter typeface that the page and its figures use.

Usage: make_font.py Inter-roman.var.ttf (version 3.019, as in Debian's fonts-inter-variable).
Needs fonttools and brotli.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

TARGET = Path(__file__).parent.parent / "www/font/inter.woff2"
LATIN = [*range(0x20, 0x7F), *range(0xA0, 0x180)]
SIGNS = "αβχ–—‘’“”„†•…€←↑→↓−∞≠≤≥"


def use_tabular_digits(font: TTFont) -> None:
    """A canvas cannot turn on a font feature, so the digits of fixed width become the default ones."""
    table = font["GSUB"].table
    feature = next(
        record.Feature for record in table.FeatureList.FeatureRecord if record.FeatureTag == "tnum"
    )
    tabular = table.LookupList.Lookup[feature.LookupListIndex[0]].SubTable[0].mapping
    for characters in font["cmap"].tables:
        for digit in map(ord, "0123456789"):
            characters.cmap[digit] = tabular.get(characters.cmap[digit], characters.cmap[digit])


font = TTFont(sys.argv[1], recalcTimestamp=False)
use_tabular_digits(font)
# Only kerning stays, because ligatures would change users' text, such as "->" into an arrow.
subsetter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False, name_IDs=["*"]))
subsetter.populate(unicodes=LATIN, text=SIGNS)
subsetter.subset(font)
font = instantiateVariableFont(font, {"wght": (400, 700)})
font.flavor = "woff2"
font.save(TARGET)
