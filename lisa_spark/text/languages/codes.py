"""What `lang=` takes, besides `eng`. Codes are those of ISO 639-3."""

LANGUAGES = ("spa", "fra", "deu", "ita", "por")
AUTO = "auto"
