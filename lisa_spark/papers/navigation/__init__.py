"""LISA 1.0: scoring words by their paths through the graph, with no lexicon."""
