import re
from html import unescape

import numpy as np
import pytest


class Reader:
    """Does to an explorer what picture.js would."""

    def __init__(self, explorer):
        self.explorer = explorer

    def panel(self, target):
        return next(panel for panel in self.explorer.session.view.panels if target in panel.uses)

    def drag(self, target, start, end):
        """Between two points in the panel's own units."""
        start, end = self.panel(target).pixels([start, end])
        for kind, at in (("drag", start), ("drag", (start + end) / 2), ("release", end)):
            self.explorer.send_event({"type": kind, "target": target, "from": start, "at": at})

    def point(self, target, at=(0, 0), kind="point"):
        at = self.panel(target).pixels(np.array(at)).tolist()
        self.explorer.send_event({"type": kind, "target": target, "at": at})

    def press(self, target, key):
        self.explorer.send_event({"type": "key", "target": target, "key": key})

    @property
    def texts(self):
        return [*map(unescape, re.findall(r">([^<]*)</text>", self.explorer.picture.value))]

    @property
    def tip(self):
        return [*map(unescape, re.findall(r'"tip"[^>]*>([^<]*)<', self.explorer.picture.value))]


@pytest.fixture
def reader():
    return Reader
