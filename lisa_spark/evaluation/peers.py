"""Other people's lexicons, for comparison. They come with the `benchmark` extra."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from lisa_spark.errors import SetupError, missing_extra
from lisa_spark.evaluation.systems import ByItem, Entry, System
from lisa_spark.graph.spelling import words_in
from lisa_spark.scores import ALL_EMOTIONS, POLARITIES


class Vader(ByItem):
    name = "VADER"

    def __init__(self) -> None:
        from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

        self._analyser = SentimentIntensityAnalyzer()

    def word(self, word: str) -> Entry:
        lexicon = self._analyser.lexicon  # from -4 to 4
        return {"valence": lexicon[word] / 4} if word in lexicon else {}

    def text(self, text: str) -> Entry:
        scores = self._analyser.polarity_scores(text)
        return {"valence": scores["compound"]} if scores["pos"] or scores["neg"] else {}


class TextBlob(ByItem):
    name = "TextBlob"

    def __init__(self) -> None:
        from textblob.sentiments import PatternAnalyzer

        self._analyser = PatternAnalyzer()

    def word(self, word: str) -> Entry:
        return self.text(word)

    def text(self, text: str) -> Entry:
        result = self._analyser.analyze(text, keep_assessments=True)
        return {"valence": result.polarity} if result.assessments else {}


class NrcLex(ByItem):
    """A word has each tag or lacks it. A text gets each tag's share of its words' tags."""

    name = "NRCLex"
    _TAGS = (*POLARITIES, *(name for name in ALL_EMOTIONS if name != "love"))
    dimensions = ("valence", *_TAGS)

    def __init__(self) -> None:
        from nrclex import NRCLex

        self._analyser = NRCLex()

    def word(self, word: str) -> Entry:
        self._analyser.load_token_list([word])
        return self._entry(self._analyser.raw_emotion_scores)

    def text(self, text: str) -> Entry:
        self._analyser.load_token_list(words_in(text))
        return self._entry(self._analyser.affect_frequencies)

    def _entry(self, found: dict[str, float]) -> Entry:
        if not self._analyser.affect_list:
            return {}
        scores = {tag: found.get(tag, 0) for tag in self._TAGS}
        return {"valence": scores["positive"] - scores["negative"], **scores}


class SentiWordNet(ByItem):
    """A word gets the mean over its senses, each weighted by 1 / its rank."""

    name = "SentiWordNet"
    dimensions = ("valence", "positive", "negative")

    def __init__(self) -> None:
        from nltk.corpus import sentiwordnet, wordnet

        try:
            wordnet.ensure_loaded()
            sentiwordnet.ensure_loaded()
        except LookupError:
            raise SetupError(
                "SentiWordNet's data is not on NLTK's data path. Run `python -m nltk.downloader "
                "sentiwordnet wordnet omw-1.4`, or set NLTK_DATA to a folder that holds them."
            ) from None
        self._wordnet, self._scores = wordnet, sentiwordnet
        self.word = cache(self.word)  # type: ignore[method-assign]

    def word(self, word: str) -> Entry:
        lemma = word.replace(" ", "_")
        senses = [(rank, sense) for pos in "nvar" for rank, sense in self._senses(lemma, pos)]
        if not senses:
            return {}
        ranks, found = zip(*senses, strict=True)
        return self._mean(found, 1 / np.array(ranks))

    def synset(self, synset: str) -> Entry:
        from nltk.corpus.reader.wordnet import WordNetError

        try:
            if synset[:8].isdigit():
                found = self._wordnet.synset_from_pos_and_offset(synset[-1], int(synset[:8]))
            else:
                found = self._wordnet.synset(synset)
        except (WordNetError, ValueError, KeyError):
            return {}
        sense = found and self._scores.senti_synset(found.name())
        return self._mean([sense], np.ones(1)) if sense else {}

    def _senses(self, lemma: str, pos: str) -> Iterable[tuple[int, Any]]:
        return enumerate(self._scores.senti_synsets(lemma, pos), 1)

    @staticmethod
    def _mean(senses: Sequence[Any], weights: np.ndarray) -> Entry:
        pairs = [(sense.pos_score(), sense.neg_score()) for sense in senses]
        positive, negative = np.average(pairs, axis=0, weights=weights)
        return {"valence": positive - negative, "positive": positive, "negative": negative}


PEERS: dict[str, type[System]] = {
    peer.name.lower(): peer for peer in (SentiWordNet, Vader, NrcLex, TextBlob)
}


def open_peer(name: str) -> System:
    try:
        return PEERS[name.lower()]()
    except ImportError as error:
        raise missing_extra(name, "benchmark") from error
