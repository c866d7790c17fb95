"""The paper's Figs. 10 and 11 on a written-out graph, and its sentence on real WordNet."""

import json

import pyarrow as pa
import pytest
from pytest import approx

from lisa_spark.graph import model
from lisa_spark.graph.export import write_graph
from lisa_spark.papers.navigation.disambiguation import GraphWords
from lisa_spark.papers.navigation.navigator import Navigator
from lisa_spark.settings import load_settings

SENTENCE = "The man's words were full of dryness that they gave us all the creeps"
IDS = {
    "feeling": "00000010-n",
    "liking": "00000020-n",
    "commiseration": "00000030-n",
    "sympathy": "00000040-n",
    "compassion": "00000050-n",
    "fondness": "00000060-n",
    "compassionate": "00000001-v",
    "care": "00000002-v",
    "condole": "00000003-v",
    "rock": "00000070-n",
}
HYPONYMS = {
    "sympathy": ["compassion", "commiseration"],
    "compassionate": ["care", "condole"],
    "feeling": ["liking", "sympathy"],
}
PARENTS = {"positive-emotion": None, "negative-emotion": None, "liking": "positive-emotion"}
PARENTS |= dict.fromkeys(["fondness", "approval", "sympathy"], "liking")


def figure_10(folder, with_feeling=True):
    pairs = [
        (parent, child, "hyponym", "hypernym")
        for parent, children in HYPONYMS.items()
        for child in children
        if with_feeling or parent != "feeling"
    ]
    relations = []
    for a, b, forth, back in [*pairs, ("compassion", "compassionate", "derivation", "derivation")]:
        relations += [
            {"src": IDS[a], "dst": IDS[b], "relation": forth},
            {"src": IDS[b], "dst": IDS[a], "relation": back},
        ]
    synsets = [
        {"id": id, "pos": id[-1], "name": f"{word}.{id[-1]}.01", "gloss": word, "lemmas": [word]}
        for word, id in IDS.items()
    ]
    lemmas = [{"word": word, "pos": id[-1], "synset": id, "rank": 1} for word, id in IDS.items()]
    wordnet = model.Wordnet(
        "test",
        pa.Table.from_pylist(synsets, model.SYNSETS),
        pa.Table.from_pylist(relations, model.RELATIONS),
        pa.Table.from_pylist(lemmas, model.LEMMAS),
        model.EXCEPTIONS.empty_table(),
    )
    links = [(name, IDS[name]) for name in ("liking", "sympathy", "fondness")]
    return write_graph(wordnet, model.Hierarchy(PARENTS, links), folder / "graph", {})


def navigate(graph, words, strategy="exact", paths=False):
    settings = load_settings("paper", targets=["sympathy", "liking"], propagation={"hop": 1})
    navigator = Navigator(graph, settings, strategy)
    return navigator.navigate(navigator.vocabulary.choose(words), paths)


def vectors(results):
    return [approx((result.raw["sympathy"], result.raw["liking"])) for result in results]


def test_the_papers_result_1_goes_through_feeling(tmp_path):
    results = navigate(figure_10(tmp_path), ["compassion", "care"], paths=True)
    assert vectors(results) == [(1 / 2, 1 / 4), (1 / 4, 1 / 8)]
    assert results[0].paths["liking"] == [
        *(f"{word}.n.01" for word in ("compassion", "sympathy", "feeling", "liking")),
        "affect:liking",
    ]
    assert results[0].paths["negative"] == []
    assert results[0].scores["sympathy"] == approx(2 / 3)  # Formula 8


def test_the_papers_result_2_goes_through_the_hierarchy(tmp_path):
    results = navigate(figure_10(tmp_path, with_feeling=False), ["compassion", "care"])
    assert vectors(results) == [(1 / 2, 1 / 6), (1 / 4, 1 / 12)]


def test_searching_from_the_targets_gives_the_same_weights(tmp_path):
    graph = figure_10(tmp_path)
    for together in navigate(graph, list(IDS)):
        assert together.raw == approx(navigate(graph, [together.word])[0].raw)


def test_no_evidence_is_null(tmp_path):
    unknown, unreached = navigate(figure_10(tmp_path), ["zzxq", "rock"])
    assert (unknown.synset, unknown.raw["liking"], unknown.scores["valence"]) == (None, None, None)
    assert (unreached.raw["liking"], unreached.scores["valence"]) == (0, None)


def test_id_processing_in_each_of_its_three_cases(tmp_path):
    # liking is a concept. compassion lies between sympathy and fondness. care lies outside the
    # range, where the boundary concepts are fondness and liking, so it misses sympathy.
    results = navigate(figure_10(tmp_path), ["liking", "compassion", "care"], "id")
    assert vectors(results) == [(1 / 3, 1), (1 / 2, 1 / 2), (1 / 24, 1 / 8)]


@pytest.fixture(scope="module")
def vocabulary(graph):
    return GraphWords(graph)


def chosen(vocabulary, text, **options):
    choices = vocabulary.choose(vocabulary.split([text])[0], **options)
    return {choice.word: (choice.sense["name"], choice.rule) for choice in choices}


def test_in_the_papers_sentence_creeps_is_the_feeling(vocabulary):
    senses = chosen(vocabulary, SENTENCE)
    assert list(senses) == ["man", "words", "full", "dryness", "gave", "creeps"]
    assert senses["creeps"] == ("creeps.n.02", "feeling")
    assert senses["gave"][0].startswith("give.v.")


def test_lesk_follows_inflected_context_and_can_be_turned_off(vocabulary):
    assert chosen(vocabulary, "dryness: no drug")["dryness"] == ("sobriety.n.02", "lesk")
    first = chosen(vocabulary, "dryness: no drug", use_lesk=False)
    assert first["dryness"] == ("dryness.n.01", "first sense")


def test_phrases_and_synsets_stay_whole_and_a_lone_stop_word_is_kept(vocabulary):
    words = ["Heart attacks", "ice-cream", "happy.a.01", "01148283-s"]
    assert vocabulary.split([*words, "the"]) == (words, ["the"])
    names = [choice.sense["name"] for choice in vocabulary.choose(words)]
    assert names == ["heart_attack.n.01", "ice_cream.n.01", "happy.a.01", "happy.a.01"]
    assert vocabulary.split(["will"]) == (["will"], [])


def test_the_command_prints_json_and_text(lisa, graph):
    result = lisa("navigate", "terrified", "zzxq", "--targets", "fear,joy", "--json")
    terrified, unknown = json.loads(result.stdout)["words"]
    assert terrified["scores"]["fear"] > terrified["scores"]["joy"]
    assert terrified["scores"]["valence"] < 0
    assert unknown["synset"] is None
    text = lisa("navigate", "terrified", "--graph", graph.location, "--paths").stdout
    assert "> affect:negative-fear" in text


def test_an_unknown_target_is_named(lisa, graph):
    result = lisa("navigate", "happy", "--targets", "joi", "--graph", graph.location)
    assert result.exit_code == 1
    assert "Did you mean 'joy'?" in result.output
