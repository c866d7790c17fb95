"""The things that texts speak of most, as aspects to suggest."""

import numpy as np

from lisa_spark.text.classes import mask
from lisa_spark.text.reading.vocabulary import Pos
from lisa_spark.text.scorer import Scorer

SUGGESTED, _LEAST_MENTIONS = 8, 3
_FAINT = 0.3  # a stronger noun is itself the opinion: a mess
_VAGUE = frozenset(
    """bit case couple day end fact first half hour kind last lot matter minute moment month
    morning next night number one part person point reason rest second side sort thing time today
    tomorrow way week while whole year""".split()  # noqa: SIM905
)


def commonest_things(scorer: Scorer, texts: list[str]) -> list[str]:
    """Nouns that follow *the*, *my* and the like."""
    terms, vocabulary = scorer.terms, scorer.terms.vocabulary
    forms = scorer.judge(texts).tokens.form
    forms = forms[1:][mask("ARTICLE DETERMINER")[terms.kinds[forms[:-1]]]]
    is_thing = (vocabulary.pos[forms] == Pos.NOUN) & mask("CONTENT")[terms.kinds[forms]]
    is_thing &= abs(terms.table[terms.rows[forms], 0]) < _FAINT
    things, counts = np.unique(vocabulary.base[forms[is_thing]], return_counts=True)
    order = np.argsort(-counts, kind="stable")[: (counts >= _LEAST_MENTIONS).sum()]
    names = vocabulary.spellings(things[order]).to_pylist()
    return [name for name in names if len(name) > 2 and name not in _VAGUE][:SUGGESTED]
