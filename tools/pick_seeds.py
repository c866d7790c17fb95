"""The rules that choose what gets labelled. Each prints senses with their glosses, as TSV.

    python tools/pick_seeds.py common          the first seeds
    python tools/pick_seeds.py unsure LEXICON  further seeds, from a lexicon built with those
    python tools/pick_seeds.py bare LEXICON    yet more, for familiar words that rest on no seed
    python tools/pick_seeds.py names           candidates for neutral_names.tsv
    python tools/pick_seeds.py split LEXICON   the words of main_senses.tsv
    python tools/pick_seeds.py proof LEXICON   words with their scores, to be read for faults

No ratings and no other lexicon take part. Needs `pip install wordfreq`.
"""

import sys
from functools import cache

import pandas as pd
from wordfreq import word_frequency

from lisa_spark import Lexicon
from lisa_spark.graph.export import export
from lisa_spark.scores import SCORES

COMMONEST = 5500
SUBTREE = 30
SATELLITES = 4
UNSURE = 7000
BARE = 12000
SPLIT = 8000
RAREST = 1e-7  # of the words that are proofread
MOST_SENSES = 14  # words with more are common enough for the tagged corpus to have counted them
FAMILY = ("derivation", "pertainym", "has_pertainym")
GROUPS = """african.n.01 amerindian.n.01 bisexual.n.01 black.n.05 continent.n.01 country.n.02
    disbeliever.n.01 ethnic_group.n.01 foreigner.n.01 heterosexual.n.01 homosexual.n.01
    homosexuality.n.01 inhabitant.n.01 jew.n.01 nation.n.02 national.n.01 native.n.01
    natural_language.n.01 person_of_color.n.01 race.n.03 religion.n.01 religion.n.02
    religious_person.n.01 sex.n.04 slav.n.01 state.n.04 transsexual.n.01 white.n.01"""

graph = export()
synsets = graph.read("vertices").to_pandas().set_index("id").query("kind == 'synset'")
edges = graph.read("edges").to_pandas()
lemmas = graph.read("lemmas").to_pandas()
named = pd.Series(synsets.index, synsets["name"])
hyponyms = edges.query("relation == 'hyponym'").groupby("src")["dst"].agg(list).to_dict()

# A word's corpus frequency is shared out among its senses. Names and abbreviations have none.
weight = lemmas["count"] + lemmas["rank"] ** -2.0
lemmas["share"] = weight / weight.groupby(lemmas["word"]).transform("sum")
lemmas["frequency"] = [
    word_frequency(word, "en") * (word in written and word.isalpha() and len(word) > 2)
    for word, written in zip(lemmas["word"], synsets["lemmas"][lemmas["synset"]], strict=True)
]


@cache
def subtree(synset: str) -> frozenset[str]:
    children = hyponyms.get(synset, []) if synset.endswith("n") else []
    return frozenset([synset]).union(*map(subtree, children))


def neighbours(ids: set[str], *relations: str) -> set[str]:
    return set(edges[edges["src"].isin(ids) & edges["relation"].isin(relations)]["dst"])


def familiarity() -> pd.Series:
    """Rises slowly with a word's frequency, to 1 at ten occurrences in a million."""
    return (lemmas["frequency"] / 1e-5).clip(upper=1) ** 0.4


def common() -> pd.DataFrame:
    """The commonest senses, the roots of large subtrees and adjective clusters, and feelings."""
    frequency = (lemmas["frequency"] * lemmas["share"]).groupby(lemmas["synset"]).sum()
    heads = edges.query("relation == 'similar_to' and fanout >= @SATELLITES")["src"]
    roots = [
        synset
        for synset, children in hyponyms.items()
        if max(len(subtree(synset)), 3 * len(children)) >= SUBTREE
    ]
    feelings = subtree(named["feeling.n.01"])
    return described({*frequency.nlargest(COMMONEST).index, *roots, *heads, *feelings})


def unsure(lexicon: str) -> pd.DataFrame:
    """Familiar senses on which the graph and the gloss model disagree, or which no seed is near.

    Also every synset that the hierarchy links and that has no grade yet.
    """
    stages = pd.read_parquet(f"{lexicon}/stages").query("not seed").set_index("id")
    stages.index = pd.Series(synsets.index, synsets["index"])[stages.index].to_numpy()

    def field(stage: str, name: str) -> pd.Series:
        return stages[stage].str.get(name).fillna(0).astype(float)

    doubt = (field("propagated", "valence") - field("gloss", "valence")).abs()
    doubt += 0.3 * (1 - field("propagated", "reach")) + 0.1
    use = (familiarity() * lemmas["share"]).groupby(lemmas["synset"]).sum()
    seeds = pd.read_parquet(f"{lexicon}/seeds")
    ungraded = seeds[seeds["origin"].str.startswith("hierarchy")]["synset"]
    return described({*(doubt * use).nlargest(UNSURE).index, *ungraded})


def bare(lexicon: str) -> pd.DataFrame:
    """The unseeded senses that carry most of familiar words' scores, the neediest first.

    A sense needs a seed less if its scores are faint, or if a word of its family has one. The
    labelling passes over technical and obscure senses, which are inferred well.
    """
    words = pd.read_parquet(f"{lexicon}/words").explode(["synsets", "sense_shares"])
    words = words.rename(columns={"synsets": "synset"}).merge(lemmas, on=["word", "synset"])
    known = (words["frequency_y"] / 1e-6).clip(upper=1) ** 0.5
    known *= 1 - 0.6 * words["word"].str.contains("(?:ing|ed|ly|[^su]s)$")  # counted with its base
    share = (words["share_x"] * words["sense_shares"]).astype(float)
    senses = pd.read_parquet(f"{lexicon}/senses").set_index("synset")
    strength = senses.filter(SCORES).abs()
    need = (known * share**1.5).groupby(words["synset"]).sum() * (0.35 + strength.max(axis=1))
    family = edges.query("relation in @FAMILY").groupby("src")["dst"].agg(set).to_dict()
    taken = set(senses.index[senses["seed"]])
    need = need.drop(taken, errors="ignore").dropna().sort_values(ascending=False)
    for synset in need.index[: 3 * BARE]:
        if family.get(synset, set()) & taken:
            need[synset] /= 2
        taken.add(synset)
    chosen = need.nlargest(BARE).index
    return described(set(chosen)).loc[chosen]


def names() -> pd.DataFrame:
    """Peoples, countries, languages, religions, sexes and orientations, and their adjectives."""
    nouns = set().union(*(subtree(named[name]) for name in GROUPS.split()))
    nouns |= neighbours(nouns, "instance_hyponym") - set(
        synsets.query("lexname == 'noun.person'").index
    )
    return described(nouns | neighbours(nouns, "has_pertainym"))


def split(lexicon: str) -> pd.DataFrame:
    """Every sense of the familiar words whose score depends most on the choice of sense."""
    valence = pd.read_parquet(f"{lexicon}/senses").set_index("synset")["valence"]
    senses = lemmas.assign(valence=valence[lemmas["synset"]].to_numpy(), familiar=familiarity())
    by_word = senses.groupby("word")
    doubt = by_word["valence"].std(ddof=0) * by_word["familiar"].max() ** 0.5
    words = doubt.nlargest(SPLIT).index.intersection(doubt.index[by_word.size() <= MOST_SENSES])
    chosen = senses[senses["word"].isin(words)]
    chosen = chosen.sort_values(["word", "pos", "rank"]).rename(columns={"key": "sense"})
    return chosen[["sense", "pos", "word"]].assign(gloss=synsets["gloss"][chosen["synset"]].array)


def proof(lexicon: str) -> pd.DataFrame:
    """Every familiar word. Where a score is plainly wrong, the senses behind it get labelled."""
    words = sorted(set(lemmas.query("frequency >= @RAREST")["word"]))
    return Lexicon.open(lexicon).score_words(words).to_pandas().round(1)


def described(chosen: set[str]) -> pd.DataFrame:
    keys = lemmas.sort_values(["count", "key"], ascending=[False, True]).groupby("synset")["key"]
    table = synsets.loc[sorted(chosen)].assign(sense=keys.first())
    return table.assign(lemmas=table["lemmas"].map(", ".join))[["sense", "pos", "lemmas", "gloss"]]


if __name__ == "__main__":
    rules = {rule.__name__: rule for rule in (common, unsure, bare, names, split, proof)}
    rules[sys.argv[1]](*sys.argv[2:]).to_csv(sys.stdout, sep="\t", index=False)
