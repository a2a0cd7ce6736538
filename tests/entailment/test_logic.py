"""No unsupported word ever helps a hypothesis, wherever it is put."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import wordgeom as wg
from wordgeom.english.grammar import FUNCTION_WORDS
from wordgeom.entailment.rte import rte_pairs

STRANGERS = "zoo zzz Velmara 73 drunk time house cold fell eats quickly person planned".split()  # noqa: SIM905
WORDS = "the a dog cat animal John Mary chased likes was by not no hot cold to from and may".split()  # noqa: SIM905
SALAD = st.lists(st.sampled_from(WORDS), min_size=2, max_size=8).map(" ".join)


@pytest.fixture(scope="module", params=["residual", "wordnet"])
def model(request, space):
    return wg.rte_model(space, request.param)


@pytest.fixture(scope="module")
def pairs():
    dev = rte_pairs("dev")
    real = list(zip(dev["text"], dev["hypothesis"], strict=True))
    articles = [(" ".join(dev["text"][i : i + 6]), real[i + 2][1]) for i in range(0, 1700, 10)]
    return [real, [(h, h) for _, h in real], articles]


def spoil(model, text, hypothesis, data):
    words, stranger = hypothesis.split(), data.draw(st.sampled_from(STRANGERS))
    before, i = model.judge(text, hypothesis), data.draw(st.integers(0, len(words) - 1))
    tokens = wg.tokenize(words[i], lower=False)
    supported = len(tokens) == 1 and tokens[0] not in before.unsupported_words
    content = supported and tokens[0].lower() not in FUNCTION_WORDS
    if content and data.draw(st.booleans()):
        words[i] = words[i].replace(tokens[0], stranger)
    else:
        words.insert(i + data.draw(st.booleans()), stranger)
    after = model.judge(text, " ".join(words))
    assume(not before.reason and stranger in model.judge(text, stranger).unsupported_words)
    assume(stranger in after.unsupported_words)
    assert after.probability <= before.probability + 1e-12


@settings(max_examples=300)
@given(st.data())
def test_on_real_pairs_copies_and_articles(model, pairs, data):
    kind = pairs[data.draw(st.integers(0, 2))]
    spoil(model, *kind[data.draw(st.integers(0, len(kind) - 1))], data)


@settings(max_examples=400)
@given(SALAD, SALAD, st.data())
def test_on_heaps_of_negations_and_roles(model, text, hypothesis, data):
    spoil(model, text, hypothesis, data)


def test_nothing_outranks_the_copy(model, pairs):
    real = pairs[0][::6]
    copies = model.judge_all([(text, text) for text, _ in real])
    top = model.regression.probability([[0] * len(model.regression.names)])[0]
    assert [copy.probability for copy in copies] == pytest.approx([top] * len(real))
    assert max(found.probability for found in model.judge_all(real)) <= top + 1e-12


def test_labels_cannot_teach_that_a_missing_word_helps(space):
    dev = wg.rte("rte1_dev")
    flipped = wg.EntailmentClassifier(space, "residual").fit(dev, ~dev["entails"].astype(bool))
    assert (flipped.coef_ <= 0).all()
