import pytest

from wordgeom import venn
from wordgeom.explore.sentences import SentenceExplorer

COUNTED = ["the cat sat", "the cat ran", "the dog sat down", "a dog ran", "猫 の 話", "Zoë's café"]
HELD_OUT = ["the cat sat down", "sat the cat", "the dog ran"]


@pytest.fixture
def explorer():
    return SentenceExplorer(venn.SentenceCounts(COUNTED), venn.SentenceCounts(HELD_OUT))


def test_opens_on_the_brown_corpus():
    explorer = SentenceExplorer()
    truth = sum({"she", "had", "her"} <= set(words) for words in explorer.held_out.sentences)
    assert f"<b>{truth}</b> hold all 3 words" in explorer.report.value


@pytest.mark.parametrize(
    ("text", "true_count"),
    [("The cat, sat!", 2), ("the cat sat down", 1), ("猫の話", 0), ("zoë café $dog^{", 0)],
)
def test_typing_changes_the_picture_and_the_count(explorer, text, true_count):
    before = explorer.picture.value
    explorer.words.value = text
    assert explorer.message.value == ""
    assert explorer.picture.value != before
    assert f"<b>{true_count}</b> hold all" in explorer.report.value


def test_smoothing_can_be_switched_off_and_on(explorer):
    before = explorer.picture.value
    explorer.smooth.value = False
    assert explorer.picture.value != before
    explorer.smooth.value = True
    assert explorer.picture.value == before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "between 3 and 8"),
        ("the the cat", "between 3 and 8"),
        ("the cat sat " * 200_000, "between 3 and 8"),
        ("<b>the cat</b> sat", "“b”"),
        ("the unicorn sat", "“unicorn”"),
    ],
    ids=["empty", "repeats", "long", "markup", "unknown"],
)
def test_awkward_text_gets_a_calm_message(explorer, text, message):
    before = explorer.picture.value
    explorer.words.value = text
    assert message in explorer.message.value
    assert explorer.picture.value == before


def test_one_corpus_is_not_enough():
    with pytest.raises(ValueError, match="both"):
        SentenceExplorer(venn.SentenceCounts(COUNTED))
