"""Locations, downloads, users' tables, and publishing a folder."""
