"""Learning how a field's words differ from the lexicon, from rated texts."""
