"""The synsets that affect spreads from, and their grades."""
