"""The lexical affective graph: its tables, the names of its synsets, and paths through it."""
