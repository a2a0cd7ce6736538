import pytest
from hypothesis import settings

import wordgeom as wg

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def space():
    """The real space, on the default corpus."""
    return wg.default_space()


@pytest.fixture
def axes_space():
    """A space whose answers can be worked out by hand."""
    vectors = {"red": [1, 0, 0, 0], "green": [0, 1, 0, 0], "blue": [0, 0, 1, 0]}
    vectors |= {"yellow": [1, 1, 0, 0], "purple": [3, 0, 4, 0], "black": [0, 0, 0, 2]}
    return wg.space_from_vectors(vectors | {"cyan": [-1, 0, 0, 0]})
