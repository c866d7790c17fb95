import pytest

from lisa_spark.text.rules import RULES, change, clauses, degree, names, negation, wishes

CASES = {
    names.title: [("Miss Patel came", {"Miss": "muted", "Patel": "muted"}), ("i miss Patel", {})],
    names.given_name: [
        ("Joy came", {"Joy": "muted"}),
        ("we find Joy", {"Joy": "muted"}),
        ("Joy !", {}),
        ("we find joy", {}),
    ],
    names.proper_name: [
        ("we came at Pleasant Hill", {"Pleasant": "muted", "Hill": "muted"}),
        ("we came at LAX", {"LAX": "muted"}),
        ("the room is very Good", {}),
        ("A Good Room", {}),
    ],
    names.speech_tag: [('" good , " cried the porter', {"cried": "muted"}), ("we cried", {})],
    clauses.likeness: [("it is like salt", {"like": "muted"}), ("i does not like it", {})],
    clauses.opener: [("well , we came", {"well": "muted"}), ("it does print well", {})],
    clauses.exclamation: [("bad . good !", {"good": "stronger"})],
    clauses.excitement: [("bad . we came at it !", {"!": "glad"}), ("it is a bad room !", {})],
    clauses.question: [("bad . good ?", {"good": "weaker"})],
    clauses.contrast: [("fun . good but bad . clean", {"good": "lighter", "bad": "heavier"})],
    clauses.concession: [("although good , bad", {"good": "lighter"})],
    clauses.condition: [("if you enjoy it we avoid it", {"enjoy": "lighter"})],
    clauses.comparison: [("more bad than good", {"good": "lighter"})],
    clauses.courtesy: [
        ("it is bad . thanks", {"thanks": "weaker"}),
        ("the bed is big . thanks", {"thanks": "weaker"}),
        ("thanks , it is good", {}),
        ("bad edge thanks", {}),
    ],
    degree.word_as_intensifier: [("terribly good", {"terribly": "muted"}), ("came terribly", {})],
    degree.praise_as_intensifier: [("a great waste", {"great": "muted"}), ("great pain room", {})],
    degree.blame_as_intensifier: [("stupid good", {"stupid": "muted"}), ("stupid room", {})],
    degree.hyperbole: [
        ("it is hyperbole , i enjoy it", {"hyperbole": "muted"}),
        ("good but hyperbole", {}),
        ("good . hyperbole", {}),
    ],
    degree.excess: [
        ("too warm", {"too": "blame"}),
        ("too clean", {"too": "blame", "clean": "muted"}),
        ("not too warm", {}),
        ("good too .", {}),
    ],
    degree.shortfall: [("not big enough", {"enough": "negated praise"}), ("big enough", {})],
    degree.maximizer: [("i enjoy it extremely", {"enjoy": "stronger"})],
    degree.intensifier: [("very good and clean", {"good": "stronger"})],
    degree.moderator: [("fairly good", {"fairly": "muted", "good": "weaker"}), ("fairly room", {})],
    degree.downtoner: [("slightly of a pain", {"pain": "weaker"})],
    degree.emphasis: [("GOOD and Clean", {"GOOD": "stronger"})],
    negation.negation: [
        ("it is not a very good room", {"good": "negated"}),
        ("not good , clean or pleasant", dict.fromkeys(["good", "clean", "pleasant"], "negated")),
        ("no issues with this good bed", {"issues": "negated"}),
        ("not bad , good", {"bad": "negated"}),
        ("no room # bad", {}),
        ("not edge good", {}),
    ],
    negation.negated_comparative: [
        ("it could not have been easier", {"easier": "stronger"}),
        ("i could not enjoy it more", {"enjoy": "stronger"}),
        ("it is not easier", {}),
    ],
    negation.negation_after_verb: [("i enjoy it late_not", {"enjoy": "negated"})],
    negation.nothing_happens: [("it does not print", {"not": "blame"}), ("not find it good", {})],
    negation.absence: [("without pain , good", {"pain": "negated"})],
    negation.free_of: [("pain free", {"pain": "negated"}), ("good free bed", {})],
    negation.difficulty: [
        ("hard to enjoy", {"hard": "muted", "enjoy": "negated"}),
        ("hard to print", {}),
    ],
    change.turnaround: [
        ("sales baseline costs of", {"baseline": "praise", "costs": "muted"}),
        ("costs baseline sales of", {"baseline": "blame", "sales": "muted"}),
        ("sales baseline sales of", {}),
    ],
    change.rise: [
        ("sales rose", {"rose": "praise"}),
        ("my costs at the hill rose", {"rose": "blame"}),
        ("sales . the porter rose", {}),
    ],
    change.fall: [
        ("sales fell", {"sales": "muted", "fell": "blame"}),
        ("fell the pain", {"fell": "praise", "pain": "muted"}),
    ],
    change.cure: [("we fixed the pain", {"fixed": "praise", "pain": "negated"}), ("fixed it", {})],
    change.loss: [("it ruined my fun", {"fun": "negated"})],
    change.ending: [
        ("the pain is gone", {"gone": "praise", "pain": "negated"}),
        ("the magic is gone", {"magic": "negated"}),
    ],
    wishes.warning: [("i recommend you avoid it", {"recommend": "blame"}), ("recommend it", {})],
    wishes.wish: [("if-only it was clean , good", {"clean": "negated"})],
    wishes.wished_for: [("fun would-help", {"fun": "negated", "would-help": "blame"})],
    wishes.need: [
        ("need a clean bed", {"clean": "negated"}),
        ("need more salt", {"need": "blame"}),
    ],
    wishes.room_for_better: [("it should-be easier", {"easier": "negated"}), ("should-be fun", {})],
    wishes.counterfactual: [("we would have enjoy it", {"enjoy": "negated"})],
    wishes.expectation: [("i-expected fun but it was bad", {"fun": "weaker"})],
    wishes.taken_back: [
        ("good , but it was not", {"good": "negated"}),
        ("clean . is it good ? no .", {"good": "negated"}),
        ("good but not big", {}),
    ],
}


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [pytest.param(rule, *case, id=case[0]) for rule, cases in CASES.items() for case in cases],
)
def test_a_rule_changes_what_it_should_and_no_more(changes, rule, text, expected):
    assert changes(rule, text) == expected


def test_every_rule_runs_and_has_cases_and_an_example():
    assert {rule for _, rule in RULES} == set(CASES)
    assert all(rule.__doc__ for _, rule in RULES)
