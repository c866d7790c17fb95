import json
import shutil

import numpy as np
import pyarrow as pa
import pytest

from lisa_spark.build.refinement.encoders import embed, fetch_encoder
from lisa_spark.errors import InputError, SetupError
from lisa_spark.settings import load_settings

GLOSSES = ["a great joy", "a deep fear", "a flat board", "feeling that nothing is worth doing"]


def vectors(encoder, glosses):
    rows = [{"synset": gloss, "lemmas": ["word"], "gloss": gloss} for gloss in glosses]
    found = pa.Table.from_batches(embed([pa.RecordBatch.from_pylist(rows)], encoder))
    by_gloss = dict(zip(*found.to_pydict().values(), strict=True))
    return np.array([by_gloss[gloss] for gloss in glosses])


def model_folder(folder, pooling, more=(), model_type="bert"):
    modules = [
        {"type": f"models.{name}", "path": name} for name in ("Transformer", "Pooling", *more)
    ]
    (folder / "Pooling").mkdir()
    (folder / "modules.json").write_text(json.dumps(modules))
    (folder / "Pooling/config.json").write_text(json.dumps({f"pooling_mode_{pooling}": True}))
    (folder / "config.json").write_text(json.dumps({"model_type": model_type}))
    for name in ("model.safetensors", "tokenizer.json"):
        (folder / name).touch()
    return str(folder)


def test_pooling_is_what_the_model_declares(tmp_path):
    assert fetch_encoder(model_folder(tmp_path, "cls_token"), "model.safetensors").pooling == "cls"
    (tmp_path / "modules.json").unlink()
    with pytest.raises(SetupError, match="how the model pools"):
        fetch_encoder(str(tmp_path), "model.safetensors")


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (["lasttoken"], "by lasttoken"),
        (["mean_tokens", ["Dense"]], "by Pooling and Dense"),
        (["mean_tokens", [], "mpnet"], "its ONNX network"),
    ],
)
def test_a_model_that_we_would_run_wrongly_is_refused(tmp_path, model, cause):
    with pytest.raises(InputError, match=cause):
        fetch_encoder(model_folder(tmp_path, *model), "model.safetensors")


@pytest.mark.slow
def test_vectors_equal_onnx_runtimes_whatever_the_batch(tmp_path):
    """The reference is another party's conversion of the same weights."""
    from huggingface_hub import hf_hub_download

    settings = load_settings("embeddings").refinement
    ours = fetch_encoder(settings.embedding_model, settings.embedding_file)
    model = model_folder(tmp_path, "mean_tokens")
    shutil.copy(ours.files[1], tmp_path / "tokenizer.json")
    quantised = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")
    shutil.copy(quantised, tmp_path / "model.onnx")
    theirs = fetch_encoder(model, "model.onnx")
    assert (vectors(ours, GLOSSES) * vectors(theirs, GLOSSES)).sum(axis=1).min() > 0.97
    for encoder in (ours, theirs):
        alone = np.concatenate([vectors(encoder, [gloss]) for gloss in GLOSSES])
        np.testing.assert_allclose(vectors(encoder, GLOSSES), alone, atol=1e-6)
