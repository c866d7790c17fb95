"""Methods of the two papers that the lexicon itself does not need."""
