"""Each figure that stands for one of the papers', measured from what is drawn."""

import itertools

import numpy as np
import pytest
from matplotlib.colors import same_color
from matplotlib.patches import Circle, FancyArrowPatch, Polygon
from scipy.integrate import quad
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

import wordgeom as wg
from wordgeom import entailment, venn
from wordgeom.plots import basis, colors, detection, projection, simulation, venn_steps
from wordgeom.plots import venn as draw

SIX = 0.3, 0.25, 0.2, 0.06, 0.05, 0.03  # notebook 05's example
TABLE_1, TABLE_2 = entailment.Confusion(95, 40, 73, 51), entailment.Confusion(106, 42, 97, 63)


def circles(ax):
    return [p for p in ax.patches if isinstance(p, Circle) and not p.get_fill()]


def polygons(ax):
    return [p.get_xy() for p in ax.patches if isinstance(p, Polygon)]


def arrows(ax, color):
    """The arrows of one colour, each as its tail and its tip."""
    drawn = (p for p in ax.patches if isinstance(p, FancyArrowPatch))
    return np.array([p._posA_posB for p in drawn if same_color(p.get_edgecolor(), color)])


def texts(ax):
    return [text.get_text() for text in ax.texts]


def area(outline):
    x, y = outline.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def shared(*discs):
    """The area inside all of these drawn circles, by quadrature."""
    x0, y0, r = np.array([(*disc.center, disc.radius) for disc in discs]).T

    def height(x):
        half = np.sqrt((r**2 - (x - x0) ** 2).clip(0))
        return max((y0 + half).min() - (y0 - half).max(), 0)

    return quad(height, (x0 - r).max(), (x0 + r).min(), epsabs=1e-8, limit=200)[0]


def six_areas(ax):
    discs = circles(ax)
    return [shared(*some) for n in (1, 2) for some in itertools.combinations(discs, n)]


def angle(first, corner, second):
    return abs(np.angle(((first - corner) @ [1, 1j]) / ((second - corner) @ [1, 1j])))


def inside_by(ax, point):
    """How far inside each circle a point is, least first."""
    return sorted(c.radius - np.hypot(*(point - c.center)) for c in circles(ax))


def test_olney_figure_1_splits_the_utterance_into_its_shadow_and_the_rest():
    said = np.array([[1, 0, 0], [0.6, 0.8, 0], [0.48, 0.36, 0.8]])  # 0.48, 0.36 is 0.6 long
    ax = basis.new_utterance(said, ["one", "two", "three"])
    first, second = arrows(ax, colors.BLUE)[:, 1]
    [(_, shadow)], [(_, new)] = arrows(ax, colors.PARALLEL), arrows(ax, colors.HYPOTHESIS)
    assert shadow == pytest.approx(0.21 * first + 0.45 * second)  # as it is in three dimensions
    assert arrows(ax, colors.PERPENDICULAR)[0] == pytest.approx(np.array([shadow, new]))
    assert new[0] == pytest.approx(shadow[0]) and new[1] > shadow[1]
    assert {"relevance 0.60", "new information 0.80"} < set(texts(ax))


def test_olney_figure_2_is_the_roc_curve_with_table_1_on_it(space):
    pairs = wg.rte("rte1_dev")
    pairs = pairs[entailment.split(pairs["entails"], true=135, false=124, seed=0)]
    y = pairs["entails"].to_numpy()
    p = wg.EntailmentClassifier(space, features="paper").fit(pairs, y).predict_proba(pairs)[:, 1]
    ours = entailment.Confusion.of(y, p > 0.5)
    ax = detection.roc({"basis": entailment.roc_curve(y, p)}, "", ours, TABLE_1)
    chance, curve, _, our_point, published = (line.get_xydata() for line in ax.lines)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("false-alarm rate", "hit rate")
    assert chance.tolist() == [[0, 0], [1, 1]]
    assert abs(np.trapezoid(curve[:, 1], curve[:, 0])) == pytest.approx(roc_auc_score(y, p))
    assert 0.53 < roc_auc_score(y, p) < 0.65  # a little above chance, as the title says
    assert np.isclose(curve, our_point).all(axis=1).any()
    assert published[0] == pytest.approx([73 / 124, 95 / 135])


def test_olney_table_2_is_two_bells_whose_tails_are_its_rates():
    ax = detection.bells(TABLE_2)
    false, true = sorted(x @ y / y.sum() for x, y in (b.get_xydata().T for b in ax.lines[:2]))
    assert true - false == pytest.approx(norm.ppf(106 / 148) - norm.ppf(97 / 160), abs=0.01)
    assert sorted(map(area, polygons(ax))) == pytest.approx([97 / 160, 106 / 148], abs=0.01)


def test_olney_worked_examples_are_right_triangles_to_scale(axes_space):
    hypotheses = {"purple": (0.6, 0.8), "red purple": (0.5**0.5, 0.5**0.5)}
    examples = {h: wg.project(axes_space, "red green", h) for h in hypotheses}
    for ax, (x, y) in zip(
        projection.triangles(examples, "").axes, hypotheses.values(), strict=True
    ):
        assert ax.get_aspect() == 1
        assert arrows(ax, colors.HYPOTHESIS).ravel() == pytest.approx([0, 0, x, y])
        assert arrows(ax, colors.PERPENDICULAR).ravel() == pytest.approx([x, 0, x, y])
        assert "new\n4.00" in texts(ax)


def test_chen_figure_1_joins_the_words_that_meet_and_rings_the_sentence():
    words, table = list("abcd"), np.where(np.eye(4), 0.1, 0.01)
    table[0, 1], table[1, 3], table[2, 3] = 0.09, 0.04, 0.029  # 9, 4 and 2.9 times chance
    ax = draw.word_network(words, np.maximum(table, table.T), active=2)
    word_at = {tuple(text.xy): text.get_text() for text in ax.texts}
    edges = {"".join(word_at[tuple(end)] for end in e.get_xydata()): e.get_lw() for e in ax.lines}
    assert list(edges) == ["ab", "bd"] and edges["ab"] > edges["bd"]
    [ring] = ax.patches
    ringed = [w for xy, w in word_at.items() if ring.contains_point(ax.transData.transform(xy))]
    assert ringed == ["a", "b"]


def test_chen_figure_2_has_the_same_six_numbers_on_both_sides():
    network, sets = draw.network_and_sets(SIX).axes
    dots = {t.get_text()[0]: t for t in network.texts if "\n" in t.get_text()}
    assert [dots[name].get_text()[2:] for name in "ABC"] == ["0.30", "0.25", "0.20"]
    written = {t.get_position(): t.get_text() for t in network.texts}
    for pair, p in zip(("AB", "AC", "BC"), SIX[3:], strict=True):
        assert float(written[tuple(np.mean([dots[n].get_position() for n in pair], axis=0))]) == p
    assert six_areas(sets) == pytest.approx(SIX, abs=1e-6)


def test_chen_figure_3_is_to_scale_and_shades_the_centre():
    ax = draw.diagram(SIX, center="S")
    [center] = polygons(ax)
    assert ax.get_aspect() == 1 and six_areas(ax) == pytest.approx(SIX, abs=1e-6)
    assert area(center) == pytest.approx(shared(*circles(ax)), rel=1e-3)
    assert inside_by(ax, next(t for t in ax.texts if t.get_text() == "S").xy - np.zeros(2))[0] > 0


def test_chen_figure_4_names_the_distances_and_puts_the_guesses_on_the_curve():
    left, right = venn_steps.distances(SIX, [0.3, 0.45]).axes
    a, b, c = circles(left)
    assert six_areas(left) == pytest.approx(SIX, abs=1e-6)
    written = {text.get_text(): text.get_position() for text in left.texts}
    for name, (one, other) in zip("rst", ((a, b), (a, c), (b, c)), strict=True):
        assert written[name] == pytest.approx(np.add(one.center, other.center) / 2)
    curve, level, guesses = (line.get_xydata() for line in right.lines)
    r = np.hypot(*np.subtract(a.center, b.center))
    assert level[0, 1] == SIX[3] == pytest.approx(np.interp(r, *curve.T), abs=1e-5)
    overlaps = [shared(Circle((0, 0), a.radius), Circle((d, 0), b.radius)) for d in (0.3, 0.45)]
    assert guesses[:, 1] == pytest.approx(overlaps, abs=1e-6)


def test_chen_figure_5_marks_each_circles_angle_between_two_corners():
    panels = venn_steps.angles(SIX).axes
    for i, (ax, theta) in enumerate(zip(panels, venn.five_steps(*SIX).angles, strict=True)):
        [(first, middle, second)] = [x.get_xydata() for x in ax.lines if len(x.get_xdata()) == 3]
        assert middle == pytest.approx(circles(ax)[i].center)
        for corner in (first, second):  # on two rims, and inside the third circle
            assert inside_by(ax, corner)[:2] == pytest.approx([0, 0], abs=1e-9)
        [wedge] = polygons(ax)
        assert angle(first, middle, second) == pytest.approx(theta)
        assert angle(wedge[1], wedge[0], wedge[-2]) == pytest.approx(theta)


def test_chen_figure_6_adds_up():
    wedges = [polygons(ax)[-1] for ax in venn_steps.angle_sum(SIX).axes]
    caq, baq, bac, theta = (angle(w[1], w[0], w[-2]) for w in wedges)
    assert caq + baq - bac == pytest.approx(theta) == venn.five_steps(*SIX).angles[0]
    swept = [2 * area(w) / np.sum((w[1] - w[0]) ** 2) for w in wedges]  # not the long way round
    assert swept == pytest.approx([caq, baq, bac, theta], rel=1e-3)


def test_chen_figure_7_cuts_the_centre_into_four_pieces():
    ax = venn_steps.segments(SIX)
    triangle, *segments = polygons(ax)
    assert sum(map(area, [triangle, *segments])) == pytest.approx(shared(*circles(ax)), rel=1e-3)
    for segment, circle in zip(segments, circles(ax), strict=True):  # S₁ is on A's rim, and so on
        assert np.hypot(*(segment - circle.center).T) == pytest.approx(circle.radius)


@pytest.mark.parametrize("trials", [10**4, 10**6, 10**8], ids=["8", "9", "10"])
def test_chen_figures_8_to_10_pair_each_s_with_its_p_in_a_band_that_narrows(trials):
    runs = venn.simulate(trials, copies=2000, model="fair")
    [ax] = simulation.bands({"fair coins": runs}, "").axes
    s, p = (line.get_ydata() for line in ax.lines)
    assert sorted(zip(p, s, strict=True)) == sorted(zip(runs["abc"], runs["area"], strict=True))
    assert (np.diff(p) >= 0).all() and np.corrcoef(s, p)[0, 1] > 0.85
    assert p.std() == pytest.approx(np.sqrt(1 / 8 * 7 / 8 / trials), rel=0.05)  # the binomial's
    assert s.mean() == pytest.approx(0.17, abs=5e-4) and 0.5 < s.std() / p.std() < 2
    assert s.max() < ax.get_ylim()[1]


def test_chen_figure_13_lays_the_estimate_over_the_truth():
    runs = venn.simulate(10**8, copies=2000, model="independent", highest=0.5)
    above, below = simulation.fits({"independent": runs}, 0.63, "").axes
    s, estimate, p = (np.asarray(line.get_ydata()) for line in above.lines)
    assert p.tolist() == sorted(runs["abc"])
    assert estimate == pytest.approx(0.63 * s + 0.63 * s**2, nan_ok=True)
    assert below.lines[0].get_ydata() == pytest.approx(estimate - p, nan_ok=True)
    assert np.nanmean((estimate - p) ** 2) ** 0.5 < 0.05 * p.mean()  # "almost coincides"
