"""`lisa score`: files of text in, the same files with scores out."""
