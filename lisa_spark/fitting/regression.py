"""A ridge regression of ratings on words and pairs, with the lexicon's valence as its prior."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsqr

from lisa_spark.fitting.design import Design, design
from lisa_spark.lexicon.forms import UNKNOWN
from lisa_spark.text.passage import PLAIN
from lisa_spark.text.shifts import CONSTANT, slope_names
from lisa_spark.text.terms import Terms

FOLDS, FEWEST_TEXTS, MOST_SHIFTS = 5, 50, 50_000
PENALTIES = (100.0, 30.0, 10.0, 4.0, 2.0, 1.0)
# How far each kind of coefficient is expected to move, beside a plain word's
_CALIBRATION, _OTHER_SCORE, _FEELING_WORD, _PAIR = 3.0, 0.7, 1.7, 0.7
_VALIDATED_CELLS = 1_000_000  # the penalty is chosen on a sample of about this size
_DECIMALS, _LISTED = 3, 15


@dataclass(frozen=True)
class FitReport:
    """Figures are on texts that the model did not see: each is predicted from the other folds."""

    texts: int
    validated: int  # how many of them the figures rest on
    r_before: float
    r_after: float
    error_before: float  # the mean absolute error, from -1 to 1
    error_after: float
    raised: list[tuple[str, float]]  # the words and pairs that moved most, with their shifts
    lowered: list[tuple[str, float]]


def fit(terms: Terms, texts: list[str], ratings: np.ndarray) -> tuple[dict[str, float], FitReport]:
    """The shifts, of which there are none unless they clearly beat the lexicon."""
    found = design(terms, texts)
    spreads = _spreads(found)
    columns = [np.ones((len(texts), 1)), found.scores, found.matrix]
    matrix = (sparse.hstack(columns, "csr", float) @ sparse.diags_array(spreads)).tocsr()
    prior = found.scores[:, 0]
    size = len(texts) * _VALIDATED_CELLS // max(matrix.nnz, 1)
    sample = np.random.default_rng(0).permutation(len(texts))[:size]
    sampled = matrix[sample]
    sampled = sampled[:, np.unique(sampled.indices)]
    folds = np.unique([texts[row] for row in sample], return_inverse=True)[1] % FOLDS  # copies too
    penalty, predicted = _best_penalty(sampled, prior[sample], ratings[sample], folds)

    shifts: dict[str, float] = {}
    if penalty is not None:
        shifts = _entries(found, _ridge(matrix, ratings - prior, penalty) * spreads)
    moved = [(entry, shift) for entry, shift in shifts.items() if not entry.startswith("(")]
    guesses, truth = (prior[sample], predicted), ratings[sample]
    r_before, r_after = (float((_z(guess) * _z(truth)).mean()) for guess in guesses)
    error_before, error_after = (float(abs(guess - truth).mean()) for guess in guesses)
    raised = [each for each in moved if each[1] > 0][:_LISTED]
    lowered = [each for each in moved if each[1] < 0][:_LISTED]
    return shifts, FitReport(
        len(texts), len(sample), r_before, r_after, error_before, error_after, raised, lowered
    )


def _spreads(found: Design) -> np.ndarray:
    """The prior's standard deviation for each coefficient. A rare word may say more."""
    rarity = (1 + np.log(len(found.scores) / found.texts)) / 4
    of_word = np.where(found.terms.rows[found.lasts] == PLAIN, 1, _FEELING_WORD)
    others = np.full(found.scores.shape[1] - 1, _OTHER_SCORE)
    own = rarity * np.where(found.firsts == UNKNOWN, of_word, _PAIR)
    return np.concatenate([[_CALIBRATION] * 2, others, own])


def _ridge(matrix: sparse.csr_array, targets: np.ndarray, penalty: float) -> np.ndarray:
    return lsqr(matrix, targets, damp=penalty**0.5, atol=1e-4, btol=1e-4)[0]


def _best_penalty(
    matrix: sparse.csr_array, prior: np.ndarray, ratings: np.ndarray, folds: np.ndarray
) -> tuple[float | None, np.ndarray]:
    """The one whose gain in r, less its standard error, is greatest; and its predictions.

    With few texts the error is large, so a strong penalty wins, or else the lexicon as it is.
    """
    best: tuple[float, float | None, np.ndarray] = 0.0, None, prior
    for penalty in PENALTIES if len(ratings) >= FEWEST_TEXTS else ():
        predicted = prior.copy()
        for held in (folds == fold for fold in range(FOLDS)):
            weights = _ridge(matrix[~held], (ratings - prior)[~held], penalty)
            predicted[held] = (prior[held] + matrix[held] @ weights).clip(-1, 1)
        # r is 1 less half the mean squared difference of standard scores.
        gains = ((_z(prior) - _z(ratings)) ** 2 - (_z(predicted) - _z(ratings)) ** 2) / 2
        sure = gains.mean() - gains.std() / len(gains) ** 0.5
        if sure > best[0]:
            best = sure, penalty, predicted
    return best[1:]


def _entries(found: Design, coefficients: np.ndarray) -> dict[str, float]:
    """The names in brackets, and then words and pairs by how much they move the texts."""
    names = [CONSTANT, *slope_names(found.terms.vocabulary.columns)]
    coefficients[names.index("(valence)")] += 1
    general, own = np.split(coefficients.round(_DECIMALS) + 0.0, [len(names)])
    order = np.argsort(-abs(own) * found.texts**0.5, kind="stable")[:MOST_SHIFTS]
    words = {found.entry(at): own[at].item() for at in order if own[at]}
    return dict(zip(names, general.tolist(), strict=True)) | words


def _z(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() or 1)
