"""Replace the bundled lexicon with the compact form of a default build: `make bundle`."""

import shutil
import sys
import tempfile
from pathlib import Path

from lisa_spark.build.compaction import write_compact
from lisa_spark.lexicon.store import BUNDLED, LexiconStore

if __name__ == "__main__":
    built = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as draft:
        write_compact(LexiconStore.open(built, also=("vertices", "seeds", "stages")), Path(draft))
        for notice in built.glob("NOTICE*"):
            shutil.copy(notice, draft)
        shutil.rmtree(BUNDLED, ignore_errors=True)
        shutil.copytree(draft, BUNDLED)
