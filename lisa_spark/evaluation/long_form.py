"""Tables with a row for each item and emotion, as NRC's lexicons have, made into wide ones."""

from collections import Counter

from lisa_spark.evaluation.layout import RATING_NAMES
from lisa_spark.scores import ALL_EMOTIONS, SCORES
from lisa_spark.storage.tabular.numbers import is_number
from lisa_spark.storage.tabular.sheets import Row, Sheet, header_key


def widened(sheet: Sheet) -> Sheet:
    """A column for each score, if the rows are `happy, joy, 0.9`. Any other sheet is unchanged.

    Where a pair is rated again, as by another rater, its item gets another row.
    """
    rows = [row for row in sheet.rows if len(row.cells) == 3]
    ours = [row for row in rows if is_number(row[2]) and row[1].casefold() in SCORES[1:]]
    names = list(dict.fromkeys(row[1].casefold() for row in ours))
    if 2 * len(ours) <= len(sheet.rows) or set(names).isdisjoint(ALL_EMOTIONS):
        return sheet
    header = rows[0]
    if any(header_key(header[2]) in known for known in RATING_NAMES.values()):
        return sheet  # `word, emotion, valence`
    wide: dict[tuple[str, int], Row] = {}
    times: Counter[tuple[str, int]] = Counter()
    for row in ours:
        column = 1 + names.index(row[1].casefold())
        times[row[0], column] += 1
        empty = Row(row.line, [row[0], *[""] * len(names)])
        wide.setdefault((row[0], times[row[0], column]), empty).cells[column] = row[2]
    item = "item" if is_number(header[2]) else header[0]
    return sheet._replace(rows=[Row(header.line, [item, *names]), *wide.values()])
