"""What builds a lexicon. Start at pipeline.py."""
