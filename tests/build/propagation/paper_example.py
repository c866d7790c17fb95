"""The affect hierarchy of the paper's Fig. 13."""

PARENTS = {
    "positive-emotion": None,
    "liking": "positive-emotion",
    "joy": "positive-emotion",
    "fondness": "liking",
    "approval": "liking",
    "sympathy": "liking",
    "elation": "joy",
    "kindheartedness": "sympathy",
}
