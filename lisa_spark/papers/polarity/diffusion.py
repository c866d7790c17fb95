"""A `cpp-plus` feature: the seeds' polarity, spread over relations and shared words."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack
from sklearn.preprocessing import normalize

from lisa_spark.papers.polarity.blocks import Blocks
from lisa_spark.papers.polarity.classes import NEUTRAL
from lisa_spark.papers.polarity.descriptions import Words
from lisa_spark.papers.polarity.network import Links, Network
from lisa_spark.papers.polarity.rules import Voters
from lisa_spark.papers.polarity.spreading import Run, among

STEPS, DECAY, PARTS = 4, 0.6, 10
_LITTLE_EVIDENCE = 1e-3
_SIGN = 1  # What spreads is, for each run and part: the seeds' presence, sign and polarness.


class _Channels(NamedTuple):
    """How values reach one block's synsets."""

    own: np.ndarray
    scale: np.ndarray  # 1 / the root of each one's degree, by which both ends of a link multiply
    signed: csr_array
    unsigned: csr_array
    # From synsets to words and back, in two ways: to the synsets that use the same words, and to
    # those whose glosses use a synset's lemmas.
    to_words: csr_array
    from_words: csr_array


class _Heard(NamedTuple):
    part: np.ndarray  # [synset, run]
    values: np.ndarray  # [synset, kind, run, part], after the last step
    total: np.ndarray  # [synset, kind, run], over all steps, in the synset's own part


class Diffusion:
    """Reaches further than two levels, which is what sparse labels need."""

    def __init__(self, network: Network, words: Blocks) -> None:
        totals = words.map(lambda each: _to_words(each).sum(axis=1)).total(np.add)
        self._near = network.near
        self._channels = network.links.map(partial(_channels, totals=totals), words).kept()

    def features(self, runs: Sequence[Run]) -> Blocks:
        """[synset, run, feature]: the nearby seeds' mean sign, its size, and how polar they are.

        A seed must not hear its own label come back. So the seeds are dealt into PARTS, and each
        synset reads the spread that leaves one part out: for a seed, its own.
        """
        heard = self._channels.map(lambda channels: _start(channels.own, runs))
        for _ in range(STEPS):
            heard = self._step(heard.kept())
        return heard.map(_features)

    def _step(self, heard: Blocks) -> Blocks:
        def flat(each: _Heard) -> np.ndarray:
            return each.values.reshape(len(each.values), -1)

        channels = self._channels
        words = channels.map(lambda its, each: its.to_words @ flat(each), heard).total(np.add)
        sent = channels.map(lambda its, each: its.scale * flat(each), heard)
        return channels.map(partial(_hear, words=words), heard, sent.fetched(self._near))


def _to_words(words: Words) -> csr_array:
    return csr_array(hstack([words.both, words.lemmas.power(2)]).T)


def _channels(links: Links, words: Words, totals: np.ndarray) -> _Channels:
    _, _, keeping, flipping = Voters.of(links)
    scale = np.maximum((keeping + flipping).sum(axis=1), 1) ** -0.5
    signed, unsigned = (diags_array(scale) @ (keeping + sign * flipping) for sign in (-1, 1))
    to_words = diags_array(1 / np.where(totals > 0, totals, 1)) @ _to_words(words)
    back = hstack([normalize(each.power(2), "l1") for each in (words.both, words.gloss)], "csr")
    return _Channels(links.own, scale[:, None], signed, unsigned, to_words, back / 2)


def _start(own: np.ndarray, runs: Sequence[Run]) -> _Heard:
    part = np.tile(own[:, None] % PARTS, len(runs))
    values = np.zeros((len(own), 3, len(runs), PARTS), np.float32)
    for number, run in enumerate(runs):
        inside, places = among(own, run.rows)
        part[places, number] = np.flatnonzero(inside) % PARTS
        sign = run.classes.astype(np.float32) - NEUTRAL
        kinds = np.column_stack([np.ones_like(sign), sign, abs(sign) - abs(sign).mean()])
        others = part[places, number, None] != np.arange(PARTS)
        values[places, :, number] = kinds[inside, :, None] * others[:, None]
    return _Heard(part, values, np.zeros(values.shape[:3], np.float32))


def _hear(channels: _Channels, before: _Heard, near: np.ndarray, words: np.ndarray) -> _Heard:
    kinds = enumerate(np.split(near, 3, axis=1))
    by_links = [(channels.signed if at == _SIGN else channels.unsigned) @ x for at, x in kinds]
    values = DECAY * (np.hstack(by_links) + channels.from_words @ words) / 2
    values = values.astype(np.float32).reshape(before.values.shape)
    own_part = np.take_along_axis(values, before.part[:, None, :, None], axis=3)[..., 0]
    return _Heard(before.part, values, before.total + own_part)


def _features(heard: _Heard) -> np.ndarray:
    presence, sign, polarness = heard.total.swapaxes(0, 1)
    evidence = presence + _LITTLE_EVIDENCE
    return np.stack([sign / evidence, abs(sign / evidence), polarness / evidence], axis=2)
