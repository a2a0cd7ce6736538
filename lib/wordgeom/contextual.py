"""Word vectors that depend on their sentence, from a small transformer run by ONNX Runtime."""

import json
import sys
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from wordgeom.files import PathLike
from wordgeom.text.embedding import Embedding
from wordgeom.text.tokens import tokenize

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # of MODEL, so that results stay the same
WINDOW = 254  # word pieces read at once: with [CLS] and [SEP], the model's advertised limit


class ContextualSpace:
    """A word's vector is the sum of the encoder's outputs for its word pieces.

    A text longer than the model reads is encoded a window at a time, so no word is dropped.
    """

    contextual = True  # a word's vector depends on its sentence

    def __init__(self, model: str) -> None:
        try:
            import onnxruntime

            self._tokenizer, self._unknown = _wordpiece(model)
            network = _find(model, "onnx/model.onnx")
        except ImportError as error:
            raise ImportError(
                f"contextual_space needs {error.name}. Run: "
                f'"{sys.executable}" -m pip install huggingface_hub onnxruntime tokenizers'
            ) from error
        self.model = model
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        except Exception as error:  # the library has no narrower class
            raise ValueError(f"The network of {model} is damaged: {error}") from error
        self._ends = self._tokenizer.encode("").ids
        self._encoded = lru_cache(maxsize=512)(self._encode)
        self.dims: int = self._encode(()).shape[1]

    def embed(self, text: str) -> Embedding:
        """The words of `text`, their vectors in this context, and those it cannot spell."""
        words = tokenize(text)
        spelt = [self._spell(word) for word in words]
        ids = [piece for pieces in spelt for piece in pieces]
        owners = np.repeat(np.arange(len(words)), [len(pieces) for pieces in spelt])
        vectors = np.zeros((len(words), self.dims))
        for i in range(0, len(ids), WINDOW):
            np.add.at(vectors, owners[i : i + WINDOW], self._encoded(tuple(ids[i : i + WINDOW])))
        known = np.count_nonzero(vectors, axis=1) > 0
        known[owners[np.array(ids) == self._unknown]] = False
        unknown = dict.fromkeys(words[i] for i in np.flatnonzero(~known))
        return Embedding(
            tuple(words[i] for i in np.flatnonzero(known)), vectors[known], tuple(unknown)
        )

    def _spell(self, word: str) -> list[int]:
        return list(self._tokenizer.encode(word, add_special_tokens=False).ids)

    def _encode(self, pieces: tuple[int, ...]) -> np.ndarray:
        ids = np.array([[self._ends[0], *pieces, self._ends[1]]], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": 1 + 0 * ids, "token_type_ids": 0 * ids}
        wanted = {entry.name: inputs[entry.name] for entry in self._session.get_inputs()}
        return self._session.run(None, wanted)[0][0, 1:-1]

    def __repr__(self) -> str:
        return f"<ContextualSpace: {Path(self.model).name} in {self.dims} dimensions>"

    def __deepcopy__(self, memo: object) -> "ContextualSpace":
        return self

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return _load, (self.model,)


def contextual_space(model: PathLike = MODEL) -> ContextualSpace:
    """A transformer's space, by its Hugging Face name or from a folder.

    A folder holds tokenizer.json and model.onnx (or onnx/model.onnx). The model must be of the
    uncased BERT kind, as MiniLM, MPNet, E5 and BGE are.
    """
    folder = Path(model).expanduser()
    if folder.is_dir():
        return _load(str(folder.resolve()))
    if not isinstance(model, str) or model.count("/") != 1 or model[0] in "./~":
        raise ValueError(f"{model} is neither a folder nor a model's name, such as {MODEL}.")
    return _load(model)


@cache
def _load(model: str) -> ContextualSpace:
    return ContextualSpace(model)


def _wordpiece(model: str) -> tuple[Any, int]:
    """The model's tokeniser and its unknown piece, if it can take lower-case words one by one."""
    from tokenizers import Tokenizer

    path = Path(_find(model, "tokenizer.json"))
    try:
        fields = json.loads(path.read_bytes()) | {"padding": None, "truncation": None}
        tokenizer: Any = Tokenizer.from_str(json.dumps(fields))
        if hasattr(tokenizer, "compile"):  # since tokenizers 1.0
            tokenizer = tokenizer.compile()
    except Exception as error:  # the library has no narrower class
        raise ValueError(f"The tokenizer.json of {model} is damaged: {error}") from error
    whole, *words = (
        list(tokenizer.encode(text, add_special_tokens=False).ids)
        for text in ("The Zindleworths sing", "the", "zindleworths", "sing")
    )
    wordpiece = "max_input_chars_per_word" in fields["model"]  # old files do not name their type
    if not wordpiece or whole != sum(words, []) or len(tokenizer.encode("").ids) != 2:
        raise ValueError(
            f"{model} reads capitals or spaces, and wordgeom gives a model lower-case words. "
            f"Use one with an uncased WordPiece vocabulary, such as {MODEL}."
        )
    return tokenizer, tokenizer.token_to_id(fields["model"]["unk_token"])


def _find(model: str, name: str) -> str:
    if Path(model).is_dir():
        for path in (Path(model, name), Path(model, Path(name).name)):
            if path.is_file():
                return str(path)
        raise ValueError(f"The folder {model} holds no {Path(name).name}.")
    from huggingface_hub import hf_hub_download

    revision = REVISION if model == MODEL else None
    with suppress(OSError):  # once downloaded, the model needs no network
        return hf_hub_download(model, name, revision=revision, local_files_only=True)
    return hf_hub_download(model, name, revision=revision)
