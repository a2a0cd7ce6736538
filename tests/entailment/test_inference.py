"""The sentences that a reader would type first."""

import pandas as pd
import pytest

import wordgeom as wg

FOLLOWS = [
    ("Dogs bark.", "Dogs bark."),
    ("enqueue and dequeue", "enqueue and dequeue"),
    ("Mice ate the cheese.", "A mouse ate food."),
    ("The doctor bought a sofa.", "The physician purchased a couch."),
    ("Oil rose, then fell.", "Oil fell."),
    ("Two soldiers left.", "Two people left."),
    ("A giraffe is eating.", "An animal is eating."),
    ("He plays the violin.", "He plays a musical instrument."),
    ("Yahoo took over Overture.", "Yahoo bought Overture."),
    ("She visited Paris.", "She visited France."),
    ("The U.S. signed it.", "The United States signed it."),
    ("The storm wrecked 40 barns.", "The storm wrecked forty barns."),
    ("John likes Mary.", "Mary is liked by John."),
    ("The letter was written by the mayor.", "The mayor wrote the letter."),
    ("The dog chased the cat.", "The cat was chased."),
    ("The dog did not chase the cat.", "The cat was not chased by the dog."),
    ("John married Mary.", "Mary married John."),
    ("John and Mary left.", "Mary and John left."),
    ("Prices rose by 5%.", "Prices increased 5%."),
    ("The door is closed.", "The door is not open."),
    ("No animal was hurt.", "No dog was hurt."),
    ("A man with no hat is walking.", "A man is walking."),
    ("Tom did not sing, but he danced.", "Tom danced."),
    ("John is not here.", "John is not here."),
    ("I thanked you.", "You were thanked by me."),
    ("She may win.", "She may win."),
    ("In May prices rose.", "Prices rose."),
]
DOES_NOT = [
    ("The town built a hospital.", "The town built a zoo.", {"zoo"}),
    ("The town built a hospital.", "The drunk town built a hospital.", {"drunk"}),
    ("The town built a hospital.", "The town didn't build a hospital.", {"build", "hospital"}),
    ("John is here.", "John is not here.", {"not"}),
    ("The price rose. The crew drop the anchor.", "The price fell.", {"fell"}),
    ("I like tea.", "You like tea.", {"You"}),
    ("I love you.", "You love me.", {"You", "love", "me"}),
    ("John did not do it.", "John did it.", {"John"}),
    ("Sam never swims.", "Sam swims.", {"swims"}),
    ("Nobody came.", "Somebody came.", {"Somebody", "came"}),
    ("No dog was hurt.", "No animal was hurt.", {"animal"}),
    ("An animal is eating.", "A giraffe is eating.", {"giraffe"}),
    ("The soup is hot.", "The soup is cold.", {"cold"}),
    ("Prices rose in the storms.", "Prices fell.", {"fell"}),
    ("The light is off.", "The light is on.", {"on"}),
    ("She won.", "He won.", {"He"}),
    ("A cat sleeps.", "A man sleeps.", {"man"}),
    ("A boy runs.", "A man runs.", {"man"}),
    ("She saw Niger.", "She saw Nigeria.", {"Nigeria"}),
    ("It cost 40 pounds.", "It cost 70 pounds.", {"70"}),
    ("John likes Mary.", "Mary likes John.", {"Mary", "likes", "John"}),
    ("John likes Mary.", "John is liked by Mary.", {"Mary", "liked", "John"}),
    ("The dog chased the cat.", "The dog was chased.", {"dog", "chased"}),
    ("Tom is taller than Sam.", "Sam is taller than Tom.", {"Sam", "Tom"}),
    ("We flew from Paris to Rome.", "We flew from Rome to Paris.", {"Rome", "Paris"}),
    ("Ann failed to win.", "Ann won.", {"won"}),
    ("Ann might win.", "Ann won.", {"won"}),
    ("Die Katze trinkt.", "Die Regierung tagt.", {"Regierung", "tagt"}),
]


@pytest.fixture(scope="module")
def model(space):
    return wg.rte_model(space)


@pytest.mark.parametrize(("text", "hypothesis"), FOLLOWS)
def test_accepted(model, text, hypothesis):
    found = model.judge(text, hypothesis)
    assert found.probability > 0.5
    assert found[1:] == (text, (), "")


@pytest.mark.parametrize(("text", "hypothesis", "words"), DOES_NOT)
def test_refused(model, text, hypothesis, words):
    found = model.judge(text, hypothesis)
    assert found.probability < 0.5
    assert set(found.unsupported_words) == words


@pytest.mark.parametrize("features", ["wordnet", "residual", "paper", "overlap"])
@pytest.mark.parametrize("dims", [100, 300])
def test_an_article_is_judged_by_its_evidence(space, dims, features):
    texts, fact = wg.rte("rte2_dev")["text"], "The keeper fed a giraffe at the zoo."
    articles = [
        " ".join([*texts[i : i + 5], fact, *texts[i + 5 : i + 9]]) for i in range(0, 200, 10)
    ]
    model = wg.rte_model(space.truncate(dims), features)
    true, unrelated = (
        model.explain(pd.DataFrame({"text": articles, "hypothesis": claim}))
        for claim in ("The keeper fed a giraffe.", "A violinist played the sonata badly.")
    )
    assert (true["probability"] > 0.5).all()
    # The paper's model hovers about one half whatever it is shown.
    assert unrelated["probability"].max() < (0.6 if features == "paper" else 0.5)
    assert true["evidence"].str.endswith(fact).all() and (true["evidence"] == fact).mean() > 0.8


def test_a_tiny_space_does_not_entail_everything(axes_space):
    model, text = wg.rte_model(axes_space), "Red and green, blue and black. " * 30
    assert model.judge(text, "Purple and yellow.").probability < 0.2
    assert model.judge(text, "Red and green.").probability > 0.5


def test_a_text_with_no_full_stop(model):
    text = " ".join(wg.tokenize(" ".join(wg.rte("rte2_dev")["text"][:40])))
    claim = " ".join(text.split()[545:557])
    found = model.judge(text, claim)
    assert found.probability > 0.5 and claim in found.evidence and len(found.evidence) < 800


def test_what_cannot_be_judged_says_why(model):
    assert "Split it" in model.judge("Dogs bark.", "bark " * 501).reason
    assert "text is empty" in model.judge(" ... ", "Dogs bark.").reason
    with pytest.raises(ValueError, match="must be a str"):
        model.judge(None, "Dogs bark.")
