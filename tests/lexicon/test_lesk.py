from lisa_spark.lexicon.lesk import content_words, overlaps, signature, simplified_lesk

BANKS = [
    signature("sloping land beside a river", ["they pulled the canoe up"], ["bank"]),
    signature("an institution that lends money", ["he cashed a check"], ["bank", "depository"]),
]


def test_gloss_examples_and_lemmas_all_count():
    context = content_words(["Money for a check at the depository by the river"])
    assert overlaps(BANKS, context) == [1, 3]
    assert simplified_lesk(BANKS, context) == 1


def test_stop_words_decide_nothing_and_a_tie_goes_to_the_first_sense():
    assert simplified_lesk(BANKS, content_words(["that he"])) == 0


def test_inflections_meet_at_their_base():
    bases = {"lends": ["lend"], "lent": ["lend"]}
    words = signature("lends money", [], [], lambda word: bases.get(word, []))
    assert words == {"lend", "money"}
