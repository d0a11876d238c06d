"""Shows what each threshold does to a classifier, live in a notebook."""

from ._widget import Explorer, explore

__all__ = ["Explorer", "explore"]
