import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgeom.text.tokens import STOP_WORDS, stop_list, tokenize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Oil, at $37.80, fell 1,000 points. 7 left.", "oil at 37.80 fell 1000 points 7 left"),
        ("Zoë’s “café” didn’t open—can't!", "zoë café did not open can not"),
        ("Cafe\u0301 ﬁsh co\u00adoperate", "café fish cooperate"),
        ("The U.S. and O'Brien's well-known dogs'", "the u.s and o'brien well known dogs"),
        ("Привет, МИР. हिन्दी भाषा", "привет мир हिन्दी भाषा"),
        ("我爱Python", "我 爱 python"),
        ("one,two.three\x00four\ud800five", "one two three four five"),
        ("-5, (−1,000.5) .5 -.5 3-5 5%-7% a-1 1,5", "-5 -1000.5 0.5 -0.5 3 5 5 7 a 1 1,5"),
        ("didn`t don´t don‘t shouldn't've", "did not do not do not should not"),
        ("10² 1½ Windows™ the U.S.'s", "10 2 1 1 2 windows tm the u.s"),
        ("é.ü. x〇y ٣.٥ l'été ፩a カタカナの本", "é.ü x 〇 y ٣.٥ l'été ፩a カタカナ の 本"),
        ("We CANNOT go...", "we can not go"),
        ("<b>$x^{", "b x"),
        (" ... ", ""),
    ],
)
def test_tokens(text, expected):
    assert tokenize(text) == expected.split()


@given(st.text(), st.text())
def test_texts_can_be_tokenised_apart(a, b):
    assert tokenize(f"{a}\n{b}") == tokenize(a) + tokenize(b)


def test_the_stop_list_keeps_what_decides_an_entailment():
    assert STOP_WORDS.isdisjoint(["not", "no", "never", "down", "up", "over", "one", "all"])


def test_a_readers_stop_list():
    assert stop_list(["The", "don't"]) == {"the"}
    with pytest.raises(ValueError, match="list of words"):
        stop_list("english")
