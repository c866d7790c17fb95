"""DistilBERT's valence for a sample of each rated set, as JSON for text_quality.py.

It needs torch and transformers, and not this package, so it can have an environment of its own.

python benchmarks/text_distilbert.py DATA_DIR out/distilbert.json
"""

import json
import sys
from pathlib import Path

from text_corpora import valence_corpora
from transformers import pipeline

MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def main(data: Path, out: Path) -> None:
    classify = pipeline("text-classification", MODEL, truncation=True)
    valences = {
        name: [
            (2 * answer["score"] - 1) * (1 if answer["label"] == "POSITIVE" else -1)
            for answer in classify(corpus.sample().texts)
        ]
        for name, corpus in valence_corpora(data).items()
    }
    out.write_text(json.dumps(valences))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
