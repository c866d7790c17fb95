"""The optional neural stage: gloss vectors from a Hugging Face model, and a regression on them."""

import hashlib
import json
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lisa_spark.errors import SetupError, missing_extra
from lisa_spark.graph.cache import checksum

Vectors = NDArray[np.float32]

_MAX_TOKENS = 64
_BATCH = 32
_LANDMARKS = 3000
_PENALTY = 0.2
_RECIPE = "lemmas: gloss; mean pooling; 1"  # change this with `embed`, to retire cached vectors


class Encoder(NamedTuple):
    """A sentence encoder's two files."""

    network: Path
    tokenizer: Path

    def checksum(self) -> str:
        parts = json.dumps([checksum(self.network), checksum(self.tokenizer), _RECIPE])
        return hashlib.sha256(parts.encode()).hexdigest()


def fetch_encoder(model: str, file: str) -> Encoder:
    """`model` is a Hugging Face repository or a local folder, and `file` its ONNX network."""
    if not all(map(find_spec, ("huggingface_hub", "onnxruntime", "tokenizers"))):
        raise missing_extra("An embedding model", "embeddings")
    from huggingface_hub import hf_hub_download

    def get(name: str) -> Path:
        path = Path(model, name) if Path(model).is_dir() else hf_hub_download(model, name)
        return Path(path).resolve(strict=True)  # Spark ships a link under its target's name

    try:
        return Encoder(get(file), get("tokenizer.json"))
    except Exception as error:  # the hub's client raises those of whichever HTTP library it uses
        raise SetupError(
            f"Could not get {file} and tokenizer.json of the model {model!r}: {error}\n"
            "Set refinement.embedding_model to a repository or a folder that has both."
        ) from error


def embed(batches: Iterator[pa.RecordBatch], encoder: Encoder) -> Iterator[pa.RecordBatch]:
    """Rows of `synset`, `lemmas` and `gloss` become rows of `synset` and a unit `vector`."""
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(encoder.tokenizer))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MAX_TOKENS)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Spark runs a task on every core
    session = onnxruntime.InferenceSession(str(encoder.network), options)
    wanted = {entry.name for entry in session.get_inputs()}

    def run(ids: NDArray[np.int64]) -> Vectors:
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return session.run(None, {name: inputs[name] for name in wanted})[0].mean(axis=1)

    for batch in batches:
        rows = zip(batch["lemmas"].to_pylist(), batch["gloss"].to_pylist(), strict=True)
        texts = [f"{', '.join((lemmas or [])[:3])}: {gloss or ''}" for lemmas, gloss in rows]
        tokens = [tokenizer.encode(text).ids for text in texts]
        lengths = np.array([len(ids) for ids in tokens])
        # Texts of one length go together, so nothing is spent on padding.
        for length in np.unique(lengths):
            same = np.flatnonzero(lengths == length)
            parts = np.array_split(same, 1 + len(same) // _BATCH)
            vectors = np.concatenate([run(np.array([tokens[i] for i in part])) for part in parts])
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
            offsets = np.arange(len(same) + 1, dtype=np.int32) * vectors.shape[1]
            column = pa.ListArray.from_arrays(offsets, vectors.ravel())
            yield pa.record_batch([batch["synset"].take(same), column], ["synset", "vector"])


def as_matrix(vectors: pa.Array) -> Vectors:
    return vectors.flatten().to_numpy().reshape(len(vectors), -1)


class VectorModel:
    """Kernel ridge regression from the seeds' vectors to their grades."""

    columns: tuple[str, ...] = ("vector",)

    def __init__(self, vectors: Vectors, targets: NDArray[np.float64]) -> None:
        from sklearn.kernel_approximation import Nystroem
        from sklearn.linear_model import Ridge

        kernel = Nystroem(gamma=1.0, n_components=min(_LANDMARKS, len(vectors)), random_state=0)
        ridge = Ridge(_PENALTY).fit(kernel.fit_transform(vectors), targets)
        # Nystroem's square matrix is folded into the weights, so executors need not apply it.
        self._landmarks = kernel.components_
        self._weights = kernel.normalization_.T @ ridge.coef_.reshape(-1, len(self._landmarks)).T
        self._intercept = ridge.intercept_

    def predict(self, synsets: pa.RecordBatch) -> NDArray[np.float64]:
        from sklearn.metrics.pairwise import rbf_kernel

        nearness = rbf_kernel(as_matrix(synsets["vector"]), self._landmarks, gamma=1.0)
        return (nearness @ self._weights + self._intercept).astype(float)
