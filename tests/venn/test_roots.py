import numpy as np
import pytest

from wordgeom.venn.roots import newton


def test_bisection_rescues_guesses_from_which_newton_diverges():
    def arctan(x, root):
        return np.arctan(x - root), 1 / (1 + (x - root) ** 2), 1e-9

    roots, limit = np.array([-40.0, 0.0, 0.5, 25.0]), np.full(4, 100.0)
    assert newton(arctan, np.zeros(4), -limit, limit, roots) == pytest.approx(roots, abs=1e-12)
