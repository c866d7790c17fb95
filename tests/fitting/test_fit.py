import csv
import random

import numpy as np
import pytest

from lisa_spark import LisaError

# A field in which `sick` is praise, `zorbed` is blame, and "long wait" is bad but not its words
PARTS = {
    "the mix was sick": 0.6,
    "it zorbed": -0.6,
    "a long wait": -0.5,
    "a long track": 0,
    "we wait here": 0,
    "lovely singer": 0.4,
    "awful seats": -0.4,
    "the hall": 0,
}
FILLERS = [f"{a}{b}" for a in ("on ", "by ", "at ") for b in map(str, range(40))]


def rated(size, seed):
    generator = random.Random(seed)
    chosen = [generator.sample(list(PARTS), 2) for _ in range(size)]
    texts = [". ".join([*parts, generator.choice(FILLERS)]) for parts in chosen]
    ratings = [sum(map(PARTS.get, parts)) * 0.7 + generator.gauss(0, 0.05) for parts in chosen]
    return texts, np.clip(ratings, -1, 1)


def r(lexicon, texts, ratings):
    return np.corrcoef(lexicon.score_texts(texts)["valence"].fill_null(0), ratings)[0, 1]


@pytest.fixture(scope="module")
def fitted(lexicon):
    return lexicon.fit(*rated(400, 1))


def test_it_learns_the_fields_words_and_says_how_well(lexicon, fitted):
    unseen, report = rated(300, 2), fitted.fit_report
    assert r(lexicon, *unseen) < 0.6 < 0.9 < r(fitted, *unseen)
    assert report.r_after == pytest.approx(r(fitted, *unseen), abs=0.05)
    assert report.error_after < report.error_before
    assert "sick" in dict(report.raised)
    assert {"zorbed", "long wait"} <= set(dict(report.lowered))
    before, after = (each.score_words(["sick"])["valence"][0].as_py() for each in (lexicon, fitted))
    assert after > before


def test_a_shift_is_explained_and_obeys_negation(fitted):
    plain, denied = (
        fitted.score_text(text, terms=True)["terms"][-1] for text in ("zorbed", "not zorbed")
    )
    assert plain["rules"] == ["fitted"]
    assert plain["valence"] < 0 < denied["valence"]


def test_a_text_scores_the_same_alone_and_from_the_file(lexicon, fitted, tmp_path):
    texts, _ = rated(20, 3)
    fitted.save_words(tmp_path / "field.csv")
    loaded = lexicon.with_words(tmp_path / "field.csv")
    assert [loaded.score_text(text) for text in texts] == fitted.score_texts(texts).to_pylist()


def test_shifts_add_up_as_documented(lexicon):
    given = {"(constant)": 0.1, "(valence)": 0.5, "desk": 0.4, "red desk": -0.1}
    shifted = lexicon.with_words({word: {"shift": shift} for word, shift in given.items()})
    text = "lovely red desks"  # three tokens, and the text's end
    expected = 0.1 + 0.5 * lexicon.score_text(text)["valence"] + (0.4 - 0.1) / 4**0.5
    assert shifted.score_text(text)["valence"] == pytest.approx(expected)


def test_too_few_texts_leave_the_lexicon_as_it_is(lexicon):
    texts, ratings = rated(12, 4)
    assert lexicon.fit(texts, ratings).score_texts(texts) == lexicon.score_texts(texts)


def test_noise_does_not_move_it_far(lexicon):
    texts, ratings = rated(200, 5)
    noisy = lexicon.fit(texts, np.random.default_rng(0).permutation(ratings))
    assert noisy.fit_report.r_after >= noisy.fit_report.r_before
    assert max(map(abs, dict(noisy.fit_report.raised).values()), default=0) < 0.15


@pytest.mark.parametrize(
    ("ratings", "message"),
    [
        ([1, 5, 3], r"scale=\(1, 5\)"),
        ([0, 1, 1], "from 0 to 1"),
        ([1, -1], "3 texts and 2 ratings"),
        (["positive", "so-so", None], "Rating 2 is 'so-so'"),
        ([1, 1, None], "two different ratings"),
    ],
)
def test_bad_ratings_are_refused_by_name(lexicon, ratings, message):
    with pytest.raises(LisaError, match=message):
        lexicon.fit(["good", "bad", "fine"], ratings)


def test_the_command_reads_stars_and_writes_what_words_loads(lisa, lexicon_dir, tmp_path):
    texts, ratings = rated(300, 6)
    stars = (3 + (ratings * 3).round().clip(-2, 2)).astype(int)
    with (tmp_path / "rated.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("body", "stars"), *zip(texts, stars, strict=True), ("x", "")])
    out, given = tmp_path / "field.csv", ("--lexicon", lexicon_dir)
    result = lisa("fit", file.name, "--text", "body", "--rating", "stars", "--out", out, *given)
    for shown in (
        "from 1, the worst, to 5",
        "or a rating: 1.",
        "Pearson r",
        "Raised most",
        "sick +",
    ):
        assert shown in result.stdout
    scored = lisa("score", "--words", out, *given, input="the mix was sick\n").stdout
    assert float(next(csv.DictReader(scored.splitlines()))["valence"]) > 0.1
