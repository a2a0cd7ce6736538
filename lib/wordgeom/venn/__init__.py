"""Chen's idea: the centre of a Venn diagram as the probability that three events all happen.

Throughout, a, b and c are P(A), P(B) and P(C), and ab, ac and bc are P(AB), P(AC) and P(BC).
Each may be a number or an array; arrays broadcast together.
"""

import lazy_loader

# The names are listed in __init__.pyi and imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
