"""Classifier-based Polarity Propagation (Kocoń, Janz and Piasecki, 2018), and its rivals."""
