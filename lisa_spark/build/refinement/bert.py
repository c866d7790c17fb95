"""BERT's forward pass in NumPy, so that its makers' own weights run without PyTorch."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import erf, softmax

Floats = NDArray[np.float32]

# What config.json must say for the code below to be that model.
ARCHITECTURE = {"model_type": "bert", "hidden_act": "gelu", "position_embedding_type": "absolute"}


class Bert:
    def __init__(self, weights: Path, config: Path) -> None:
        from safetensors.numpy import load_file

        stored = load_file(weights).items()
        self._weights = {name.removeprefix("bert."): w.astype(np.float32) for name, w in stored}
        self._config = json.loads(config.read_bytes())

    def __call__(self, ids: NDArray[np.int64]) -> Floats:
        """A vector for each token of some texts of one length."""
        words, positions, types = (
            self._weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        x = self._norm(words[ids] + positions[: ids.shape[1]] + types[0], "embeddings")
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attended = self._attend(x, f"{layer}.attention.self")
            x = x + self._dense(attended, f"{layer}.attention.output.dense")
            x = self._norm(x, f"{layer}.attention.output")
            wide = self._dense(x, f"{layer}.intermediate.dense")
            wide *= (1 + erf(wide * 0.5**0.5)) / 2  # GELU
            x = self._norm(x + self._dense(wide, f"{layer}.output.dense"), f"{layer}.output")
        return x

    def _attend(self, x: Floats, name: str) -> Floats:
        by_head = (*x.shape[:2], self._config["num_attention_heads"], -1)
        query, key, value = (
            self._dense(x, f"{name}.{part}").reshape(by_head).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        attention = softmax(query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5, axis=-1)
        return (attention @ value).swapaxes(1, 2).reshape(x.shape)

    def _dense(self, x: Floats, name: str) -> Floats:
        rows = x.reshape(-1, x.shape[-1]) @ self._weights[f"{name}.weight"].T
        return (rows + self._weights[f"{name}.bias"]).reshape(*x.shape[:2], -1)

    def _norm(self, x: Floats, name: str) -> Floats:
        spread = np.sqrt(x.var(axis=-1, keepdims=True) + self._config["layer_norm_eps"])
        gain, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return (x - x.mean(axis=-1, keepdims=True)) / spread * gain + bias
