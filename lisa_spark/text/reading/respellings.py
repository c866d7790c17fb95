"""Other ways to write words."""

from importlib import resources


def respellings() -> dict[str, list[str]]:
    """data/spellings.tsv: each spelling, and the words that it is read as."""
    table = resources.files("lisa_spark.text").joinpath("data").joinpath("spellings.tsv")
    lines = table.read_text("utf-8").splitlines()
    _header, *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {form: meant.split() for meant, forms in rows for form in forms.split(", ")}
