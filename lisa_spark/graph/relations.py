"""Our names for relations, and what each wordnet format calls them.

Every format reads the same way round: the target is the relation of the source.
"""

# (ours, the database's pointer symbol, WN-LMF's relType)
_NAMES = [
    ("antonym", "!", "antonym"),
    ("hypernym", "@", "hypernym"),
    ("instance_hypernym", "@i", "instance_hypernym"),
    ("hyponym", "~", "hyponym"),
    ("instance_hyponym", "~i", "instance_hyponym"),
    ("member_holonym", "#m", "holo_member"),
    ("substance_holonym", "#s", "holo_substance"),
    ("part_holonym", "#p", "holo_part"),
    ("member_meronym", "%m", "mero_member"),
    ("substance_meronym", "%s", "mero_substance"),
    ("part_meronym", "%p", "mero_part"),
    ("attribute", "=", "attribute"),
    ("derivation", "+", "derivation"),
    ("topic_domain", ";c", "domain_topic"),
    ("topic_member", "-c", "has_domain_topic"),
    ("region_domain", ";r", "domain_region"),
    ("region_member", "-r", "has_domain_region"),
    ("usage_domain", ";u", "exemplifies"),
    ("usage_member", "-u", "is_exemplified_by"),
    ("entailment", "*", "entails"),
    ("entailed_by", None, "is_entailed_by"),
    ("cause", ">", "causes"),
    ("caused_by", None, "is_caused_by"),
    ("also_see", "^", "also"),
    ("verb_group", "$", "verb_group"),
    ("similar_to", "&", "similar"),
    ("participle", "<", "participle"),
    ("pertainym", "\\", "pertainym"),
]
FROM_POINTER = {symbol: name for name, symbol, _ in _NAMES if symbol}
FROM_LMF = {rel_type: name for name, _, rel_type in _NAMES}

# Relations that Princeton stores one way only, and our names for their inverses.
INVERSES = {
    "pertainym": "has_pertainym",
    "participle": "has_participle",
    "entailment": "entailed_by",
    "cause": "caused_by",
}
_PAIRS = {
    **INVERSES,
    "hypernym": "hyponym",
    "instance_hypernym": "instance_hyponym",
    **{f"{kind}_holonym": f"{kind}_meronym" for kind in ("member", "substance", "part")},
    **{f"{kind}_domain": f"{kind}_member" for kind in ("topic", "region", "usage")},
    **{name: name for name in ("antonym", "attribute", "derivation", "similar_to", "verb_group")},
}
# What each relation is called when read backwards. Affect can flow either way, and a Pregel
# message only follows an edge, so the export adds whichever direction a wordnet leaves out.
REVERSE = _PAIRS | {inverse: name for name, inverse in _PAIRS.items()}
