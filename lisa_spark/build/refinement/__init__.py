"""From propagated scores to final ones."""
