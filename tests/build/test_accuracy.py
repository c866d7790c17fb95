"""Floors under the default lexicon's agreement with people, on the tuning set."""

from lisa_spark.evaluation.ours import Ours
from lisa_spark.evaluation.ratings import read_ratings
from lisa_spark.evaluation.report import evaluate


def test_glasgow(lexicon, shared_data):
    report = evaluate(read_ratings(shared_data / "tune" / "glasgow.tsv"), Ours(lexicon))
    assert report.dimensions["valence"].pcc > 0.86
    assert report.unseeded["valence"].pcc > 0.66  # of 159 words, mostly plain ones
    assert report.dimensions["arousal"].pcc_partial > 0.65
    assert report.dimensions["dominance"].pcc > 0.7
    assert report.dimensions["dominance"].pcc_partial > 0.35
    assert report.neutral.share > 0.8
