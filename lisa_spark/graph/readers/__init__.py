"""Readers of wordnets, affect hierarchies and translations."""
