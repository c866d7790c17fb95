import csv

import pyarrow.parquet as pq
import pytest


def test_the_list_has_inflections_and_no_function_words(lisa, lexicon, lexicon_dir, tmp_path):
    lisa("words", "--lexicon", lexicon_dir, "--out", tmp_path / "words.parquet")
    table = pq.read_table(tmp_path / "words.parquet")
    lemmas = dict(zip(table["word"].to_pylist(), table["lemma"].to_pylist(), strict=True))
    assert len(lemmas) == len(table) > 100_000  # one row a word, or a join would repeat tokens
    assert [lemmas[word] for word in ("happiest", "wept", "murders")] == ["happy", "weep", "murder"]
    assert not {"it", "an", "as", "was", "in", "us", "a", "not", "heart attack"} & set(lemmas)
    sample = table.take(list(range(0, len(table), 997)))
    looked_up = lexicon.score_words(sample["word"])
    assert sample["valence"].to_pylist() == pytest.approx(
        looked_up["valence"].to_pylist(), abs=1e-4
    )


def test_the_top_of_a_score_in_one_part_of_speech(lisa, lexicon_dir):
    options = ("--pos", "adjective", "--top", 40, "--by", "fear", "--no-inflections")
    rows = list(
        csv.DictReader(lisa("words", "--lexicon", lexicon_dir, *options).stdout.split("\n"))
    )
    fears, words = [float(row["fear"]) for row in rows], {row["word"] for row in rows}
    assert len(rows) == 40
    assert fears == sorted(fears, reverse=True)
    assert "terrified" in words
    assert "terror" not in words


@pytest.mark.parametrize("sentence", [["It is not very good, \x1b[2J[b]"], ["not", "very", "good"]])
def test_explain_shows_a_sentences_terms_and_their_rules(lisa, lexicon_dir, sentence):
    shown = lisa("explain", "--lexicon", lexicon_dir, *sentence).stdout
    [row] = [line for line in shown.splitlines() if line.startswith(" good ")]
    assert row.split()[1].startswith("-")
    assert "negation" in row
    assert "\x1b" not in shown


def test_own_words_show_as_the_users(lisa, lexicon_dir, tmp_path):
    (words := tmp_path / "words.csv").write_text("word,valence\nrug pull,-0.8\n")
    given = ("--lexicon", lexicon_dir, "--words", words)
    assert "your word" in lisa("explain", *given, "two rug pulls").stdout
    for command in ("explain", "lookup"):
        shown = lisa(command, *given, "rug pulls").stdout
        assert "valence -0.80" in shown
        assert "your own scores" in shown.lower()
