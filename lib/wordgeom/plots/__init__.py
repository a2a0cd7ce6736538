"""Drawings of results, a module to a subject. None of them touches pyplot's global state."""

import lazy_loader

# Lazy, because a page imports some of these modules where there is no matplotlib.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
