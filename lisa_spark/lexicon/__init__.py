"""What reads a lexicon: its format, its words and its senses. No Spark."""
