import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import wordgeom as wg
from wordgeom.contextual import MODEL, REVISION, WINDOW

onnxruntime = pytest.importorskip("onnxruntime")
from huggingface_hub import hf_hub_download  # noqa: E402


def download(name):
    return Path(hf_hub_download(MODEL, name, revision=REVISION))


@pytest.fixture(scope="module")
def modern():
    return wg.contextual_space()


def test_words_are_sums_of_the_models_outputs(modern):
    vocabulary = json.loads(download("tokenizer.json").read_bytes())["model"]["vocab"]
    pieces = ["[CLS]", "the", "z", "##ind", "##les", "sing", "[SEP]"]
    ids = np.array([[vocabulary[piece] for piece in pieces]], dtype=np.int64)
    session = onnxruntime.InferenceSession(download("onnx/model.onnx"))
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
    outputs = session.run(None, inputs)[0][0]
    tokens, vectors, unknown = modern.embed("The Zindles sing.")
    assert (tokens, unknown) == (("the", "zindles", "sing"), ())
    np.testing.assert_allclose(vectors, [outputs[1], outputs[2:-2].sum(0), outputs[-2]], atol=1e-4)


def test_a_long_text_is_not_cut(modern):
    embedded = modern.embed("dog " * 3 * WINDOW + "telescope")
    assert len(embedded.tokens) == 3 * WINDOW + 1
    np.testing.assert_allclose(embedded.vectors[-1], modern.embed("telescope").vectors[0])


def test_no_answer_without_words(modern):
    assert "empty" in wg.project(modern, "", "Dogs bark.").reason
    assert wg.project(modern, "Dogs bark.", "ᚠᚢᚦ").reason.endswith("known: ᚠᚢᚦ.")


def test_the_classifier_takes_both_spaces(modern, space):
    pairs = wg.rte("rte3_dev").sample(150, random_state=0)
    model = wg.EntailmentClassifier([space, modern], "residual").fit(pairs, pairs["entails"])
    assert {"residual_share_1", "whole_residual_2"} < set(model.summary().index)
    probe = pd.DataFrame({"text": "A dog barked.", "hypothesis": ["A dog barked.", "Oil rose 5%."]})
    same, other = model.predict_proba(probe)[:, 1]
    assert same > other
    assert pickle.loads(pickle.dumps(modern)) is modern


@pytest.mark.parametrize("kind", ["cased", "byte pairs"])
def test_a_model_that_reads_capitals_or_spaces_is_refused(tmp_path, kind):
    fields = json.loads(download("tokenizer.json").read_bytes())
    if kind == "cased":
        fields["normalizer"]["lowercase"] = False
    else:
        fields["model"] = {"type": "BPE", "vocab": fields["model"]["vocab"], "merges": []}
    (tmp_path / "tokenizer.json").write_text(json.dumps(fields))
    with pytest.raises(ValueError, match="reads capitals or spaces"):
        wg.contextual_space(tmp_path)


def test_the_unknown_piece_may_have_any_name(tmp_path):
    text = download("tokenizer.json").read_bytes().replace(b"[UNK]", b"<unk>")
    (tmp_path / "tokenizer.json").write_bytes(text)
    shutil.copy(download("onnx/model.onnx"), tmp_path)
    assert wg.contextual_space(tmp_path).embed("dog ᚠᚢᚦ").unknown == ("ᚠᚢᚦ",)


def test_from_a_folder(modern, tmp_path):
    with pytest.raises(ValueError, match="holds no tokenizer.json"):
        wg.contextual_space(tmp_path)
    with pytest.raises(ValueError, match="neither a folder"):
        wg.contextual_space(tmp_path / "missing")
    for name in ("tokenizer.json", "onnx/model.onnx"):
        shutil.copy(download(name), tmp_path)
    np.testing.assert_array_equal(
        wg.contextual_space(tmp_path).embed("hi").vectors, modern.embed("hi").vectors
    )
