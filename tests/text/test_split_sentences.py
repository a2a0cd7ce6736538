import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgeom.text.split_sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Ferns spread, as Ito et al. (2004) saw.", "See Fig. 3 (and Eq. 4).", "It is Feb. 9."],
        ["Dr. J. A. Red paid $3.50 in the U.S. today.", "“Green!”", "Acme Inc. is blue."],
        ["Gen. Lee lives at No. 3.", "He sells fruit, e.g. pears."],
        ["I saw a man.", "Bob saw me.", "No.", "Ann fell ill.", "Snow came in May.", "So did I."],
        ["We flew to the U.S.", "It took a day.", "Bring pens, ink, etc.", "The rest is here."],
        ['She said, "Sit down.', 'Eat."', '"Why?" he asked.', "Because I don't.", "Ann does."],
        ["a stack is last in first out.", "is a queue?", "no it is not."],
        ["Mail ann@example.org or see example.org/a.html today.", "Yahoo! News did."],
        ["Bees dance.[1][2]", "Ants (the small ones do not.", "Wait... what?", "Nothing…", "Go."],
        ["Take 5 mg. a day.", "Dr. Will Roe said so . . .", "Really ! !", "Yes."],
        ["It ended in 1999.", "20 people came."],
    ],
)
@pytest.mark.parametrize("space", [" ", "  ", "\n", "\r\n"])
def test_sentences_come_apart_as_they_were_joined(sentences, space):
    assert split_sentences(space.join(sentences)) == sentences


def test_lines_lists_and_other_scripts():
    text = "A title\r\n \r\nA wrapped\nline.\n1. Mix it.\n2. Bake it."
    assert split_sentences(text) == ["A title", "A wrapped line.", "1. Mix it.", "2. Bake it."]
    assert split_sentences("下雨了。「好！」我们走") == ["下雨了。", "「好！」", "我们走"]
    assert split_sentences(" \n ") == []


@given(st.text(" \n.!?\"'([])Aa1。"))
def test_nothing_is_lost(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("piece", "count"), [("Go on. ", 30_000), ("(", 1), (".", 1), ("a@", 1), ("“a ", 1), ("J. ", 1)]
)
def test_long_and_odd_texts(piece, count):
    assert len(split_sentences(piece * 30_000)) == count
