"""The optional neural stage: a regression from gloss vectors to grades."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

_LANDMARKS = 3000
_PENALTY = 0.2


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
