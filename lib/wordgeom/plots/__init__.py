"""Drawings of results, a module to a subject. None of them touches pyplot's global state."""

from wordgeom.plots.picture import show

__all__ = ["show"]
