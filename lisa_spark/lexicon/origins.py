"""The values of `origin` in a lexicon's seeds."""

GRADED = "graded"
NEUTRAL_NAME = "neutral name"
USER = "user"
HIERARCHY = "hierarchy: "  # followed by the seed's categories
