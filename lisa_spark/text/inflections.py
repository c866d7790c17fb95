"""Every inflected form of a list of words: `lookup.morphology` run forwards, over whole arrays."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

SUFFIXES = (
    ("s", "", "n"),
    ("ses", "s", "n"),
    ("xes", "x", "n"),
    ("zes", "z", "n"),
    ("ches", "ch", "n"),
    ("shes", "sh", "n"),
    ("men", "man", "n"),
    ("ies", "y", "n"),
    ("s", "", "v"),
    ("ies", "y", "v"),
    ("es", "", "v"),
    ("ed", "e", "v"),
    ("ed", "", "v"),
    ("ing", "e", "v"),
    ("ing", "", "v"),
    ("er", "e", "a"),
    ("er", "", "a"),
    ("est", "e", "a"),
    ("est", "", "a"),
)

# The stems to which an ending is not simply added, as `lookup.morphology` has them.
_DOUBLES = r"^[^aeiou]*[aeiou][^aeiouwxy]$|e$"
_UNFIT = {"s": "s$", "es": "([^sxzho]|[^cs]h)$"}


def inflect(words: pa.Array, pos: pa.Array, exceptions: pa.Table) -> tuple[pa.Array, np.ndarray]:
    """Forms, and the position in `words` of each one's base.

    A verb's first word is inflected (gave up), and a noun's last (heart attacks).
    """
    found = []
    for tag in dict.fromkeys(tag for _, _, tag in SUFFIXES):
        rows = pc.indices_nonzero(pc.equal(pos, tag)).to_numpy().astype(np.intp)
        stems, tails = words.take(rows), None
        if tag == "v":
            parts = pc.extract_regex(stems, r"^(?P<stem>[^ ]*)(?P<tail>.*)")
            stems, tails = parts.flatten()
        irregular = exceptions.filter(pc.equal(exceptions["pos"], tag))
        for forms, at in (*_regular(stems, tag), _irregular(stems, irregular)):
            if tails is not None:
                forms = pc.binary_join_element_wise(forms, tails.take(at), "")
            found.append((forms, rows[at]))
    return pa.concat_arrays([f for f, _ in found]), np.concatenate([rows for _, rows in found])


def _regular(stems: pa.Array, tag: str) -> Iterator[tuple[pa.Array, np.ndarray]]:
    for ending, dropped in ((ending, dropped) for ending, dropped, pos in SUFFIXES if pos == tag):
        if dropped:
            fit = pc.ends_with(stems, dropped)
        else:
            fit = pc.invert(pc.match_substring_regex(stems, _UNFIT.get(ending, _DOUBLES)))
        if tag == "a":  # only a short adjective is compared with an ending
            fit = pc.and_(fit, pc.match_substring_regex(stems, r"^\pL{2,7}$"))
        at = pc.indices_nonzero(fit).to_numpy().astype(np.intp)
        cut = pc.utf8_slice_codeunits(stems.take(at), 0, -len(dropped) or None)
        yield pc.binary_join_element_wise(cut, ending, ""), at


def _irregular(stems: pa.Array, exceptions: pa.Table) -> tuple[pa.Array, np.ndarray]:
    listed: dict[str, list[str]] = {}
    for form, base in zip(*exceptions.select(["form", "base"]).to_pydict().values(), strict=True):
        if form != base:
            listed.setdefault(base, []).append(form)
    bases = pc.index_in(stems, pa.array(list(listed), pa.string()))
    forms = pa.array(list(listed.values()), pa.list_(pa.string())).take(bases)
    return forms.flatten(), pc.list_parent_indices(forms).to_numpy()
