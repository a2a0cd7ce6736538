"""Redrawing fast enough to follow a slider: the axes are drawn once, the rest each time."""

import io
from collections.abc import Callable

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from wordgeom.plots.style import styled


class Stage:
    """Keeps what is on `figure` now as a backdrop, for frames to be drawn over.

    Ticks, titles and visible axes belong to the backdrop, so their limits must stay as they
    are; make a new stage when they change. Axes that are switched off can be rescaled freely.
    """

    @styled
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self._canvas = FigureCanvasAgg(figure)
        self._canvas.draw()
        figure.set_layout_engine("none")
        for ax in figure.axes:
            ax.set_autoscale_on(False)
        self._backdrop = self._canvas.copy_from_bbox(figure.bbox)
        self._scenery = set(self._artists())

    @styled
    def frame(self, draw: Callable[[], object]) -> bytes:
        """The PNG of the backdrop and whatever `draw` adds, which is then taken away again."""
        try:
            draw()
            self._canvas.restore_region(self._backdrop)
            for ax in self.figure.axes:
                ax.apply_aspect()
            for artist in sorted(self._added(), key=Artist.get_zorder):
                self.figure.draw_artist(artist)
        finally:
            for artist in self._added():
                artist.remove()
            for ax in self.figure.axes:
                ax.containers.clear()
        pixels = Image.frombuffer("RGBA", self._canvas.get_width_height(), self._rgba())
        buffer = io.BytesIO()
        pixels.convert("RGB").save(buffer, "png", compress_level=1)
        return buffer.getvalue()

    def _rgba(self) -> bytes:
        return bytes(self._canvas.buffer_rgba())

    def _artists(self) -> list[Artist]:
        parents = [self.figure, *self.figure.axes]
        return [child for parent in parents for child in parent.get_children()]

    def _added(self) -> list[Artist]:
        return [artist for artist in self._artists() if artist not in self._scenery]
