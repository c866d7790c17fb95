import math

import numpy as np
import pyarrow as pa
from chispa import assert_approx_df_equality

from lisa_spark.build.refinement import learned
from lisa_spark.build.refinement.gloss_model import GlossModel
from lisa_spark.settings import load_settings

GRADES = "struct<valence: double, joy: double>"


def glosses(*texts):
    rows = [{"lemmas": None, "gloss": text, "examples": None, "lexname": None} for text in texts]
    return pa.Table.from_pylist(rows)


def test_the_gloss_model_learns_words_and_their_negation():
    seeds = glosses("causing pain", "full of pain", "free from pain", "a flat object")
    model = GlossModel(seeds, np.array([[-0.8], [-0.9], [0.6], [0.0]]), ridge=0.1)
    hurts, soothes, unknown = model.predict(glosses("sharp pain", "without pain", "qwzx"))[:, 0]
    assert hurts < 0 < soothes
    assert math.isnan(unknown)


def test_smoothing_and_calibration(spark):
    settings = load_settings(refinement={"smoothing_rounds": 1, "anchor": 1, "gain": 2}).refinement
    stages = spark.createDataFrame(
        [
            (0, True, (0.8, 0.6)),
            (1, False, (0.2, 0.0)),
            (2, False, (0.0, 0.2)),
            (3, False, (0.1, -0.1)),
            (4, False, None),
        ],
        f"id int, seed boolean, blended {GRADES}",
    )
    edges = spark.createDataFrame(
        [(0, 1, 0.5, False), (1, 0, 1.0, False), (0, 2, 1.0, True), (4, 3, 1.0, False)],
        "src int, dst int, weight double, flip boolean",
    )
    scores = learned.calibrate(["valence", "joy"], settings)
    found = learned.smooth(stages, edges, settings).select(
        "id", *(scores[name].alias(name) for name in ("valence", "negative", "joy"))
    )
    expected = spark.createDataFrame(
        [
            (0, 0.8, 0.0, 0.6),  # a seed is left alone
            (1, math.tanh(2 * 0.6 / 1.5), 0.0, math.tanh(2 * 0.3 / 1.5)),
            (2, -math.tanh(0.8), math.tanh(0.8), math.tanh(0.2)),  # the seed's antonym
            (3, math.tanh(0.2), 0.0, 0.0),  # its only neighbour has no score
            (4, None, None, None),
        ],
        "id int, valence double, negative double, joy double",
    )
    assert_approx_df_equality(found.orderBy("id"), expected, 1e-12, ignore_nullable=True)
