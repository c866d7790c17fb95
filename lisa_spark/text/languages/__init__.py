"""Telling which language a text is in, and reading those other than English."""
