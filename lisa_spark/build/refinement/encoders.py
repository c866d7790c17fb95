"""A Sentence Transformers model: fetching it, and the vectors that it gives to glosses."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lisa_spark.build.refinement.bert import ARCHITECTURE, Bert
from lisa_spark.errors import InputError, SetupError, missing_extra
from lisa_spark.graph import notices
from lisa_spark.graph.cache import checksum

_MAX_TOKENS = 64
_BATCH = 16
_RECIPE = "lemmas: gloss; 2"  # change this with `embed`, to retire cached vectors
_POOLINGS = {"mean_tokens": "mean", "cls_token": "cls", "max_tokens": "max"}


class Encoder(NamedTuple):
    files: tuple[Path, ...]  # the network, tokenizer.json and config.json
    is_onnx: bool
    pooling: str
    notice: str

    def checksum(self) -> str:
        parts = json.dumps([*map(checksum, self.files), self.pooling, _RECIPE])
        return hashlib.sha256(parts.encode()).hexdigest()


def fetch_encoder(model: str, file: str) -> Encoder:
    """`model` is a folder, or a Hugging Face repository with an optional @revision.

    `file` is its network: BERT's weights as safetensors, or any architecture as ONNX.
    """
    runtime = "onnxruntime" if file.endswith(".onnx") else "safetensors"
    if not all(map(find_spec, ("huggingface_hub", "tokenizers", runtime))):
        raise missing_extra("An embedding model", "embeddings")
    from huggingface_hub import ModelCard, hf_hub_download

    def get(name: str) -> Path:
        repository, _, revision = model.partition("@")
        try:
            if Path(model).is_dir():
                return Path(model, name).resolve(strict=True)
            # Resolved, since Spark ships a link under its target's name.
            return Path(hf_hub_download(repository, name, revision=revision or None)).resolve()
        except Exception as error:  # the hub's client raises those of its HTTP library
            raise SetupError(
                f"Could not get {name} of the model {model!r}: {error}\nSet "
                "refinement.embedding_model to a Sentence Transformers repository or folder, "
                "which says how the model pools its tokens."
            ) from error

    pooling, config = _declared_pooling(get, model), get("config.json")
    stated = json.loads(config.read_bytes())
    if runtime == "safetensors" and any(stated.get(k, v) != v for k, v in ARCHITECTURE.items()):
        raise InputError(
            f"{model} is not a plain BERT model. Set refinement.embedding_file to its ONNX network."
        )
    licence = None
    with suppress(SetupError):
        licence = ModelCard.load(get("README.md")).data.license
    terms = f"Its model card states the licence {licence}." if licence else ""
    name = Path(model).name if Path(model).is_dir() else model
    notice = notices.section(f"Scores learned through the sentence encoder {name}", terms)
    return Encoder(
        (get(file), get("tokenizer.json"), config), runtime == "onnxruntime", pooling, notice
    )


def _declared_pooling(get: Callable[[str], Path], model: str) -> str:
    modules = json.loads(get("modules.json").read_bytes())
    paths = {module["type"].rpartition(".")[2]: module["path"] for module in modules}
    steps = [name for name in paths if name not in ("Transformer", "Normalize")]
    if steps == ["Pooling"]:
        config = json.loads(get(f"{paths['Pooling']}/config.json").read_bytes())
        flags = (key for key, on in config.items() if key.startswith("pooling_mode_") and on)
        modes = [key.removeprefix("pooling_mode_") for key in flags] or [config.get("pooling_mode")]
        steps = [
            _POOLINGS.get(mode, mode) if isinstance(mode, str) else str(mode) for mode in modes
        ]
    if len(steps) != 1 or steps[0] not in _POOLINGS.values():
        raise InputError(
            f"{model} makes a text's vector by {' and '.join(steps) or 'no pooling'}. "
            "Choose a model that ends in mean, max or cls pooling."
        )
    return steps[0]


def embed(batches: Iterator[pa.RecordBatch], encoder: Encoder) -> Iterator[pa.RecordBatch]:
    """Rows of `synset`, `lemmas` and `gloss` become rows of `synset` and a unit `vector`."""
    from tokenizers import Tokenizer

    weights, vocabulary, config = encoder.files
    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MAX_TOKENS)
    network = _onnx(weights) if encoder.is_onnx else Bert(weights, config)

    def run(ids: np.ndarray) -> np.ndarray:
        tokens = network(ids)
        return tokens[:, 0] if encoder.pooling == "cls" else getattr(tokens, encoder.pooling)(1)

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


def _onnx(network: Path) -> Callable[[np.ndarray], np.ndarray]:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Spark runs a task on every core
    session = onnxruntime.InferenceSession(str(network), options)
    wanted = [entry.name for entry in session.get_inputs()]

    def one(ids: np.ndarray) -> np.ndarray:
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return session.run(None, {name: inputs[name] for name in wanted})[0]

    # A text at a time: a quantised network scales its values by the whole batch's range.
    return lambda ids: np.concatenate([one(row[None]) for row in ids])
