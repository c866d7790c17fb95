"""Adding the table of forms to a lexicon that is being built, so that it scores texts at once."""

from dataclasses import replace

import pyarrow as pa

from lisa_spark.lexicon.form_table import FORMS, english_forms, write_forms
from lisa_spark.lexicon.manifest import Manifest
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.storage.folders import Folder

MOST_LEMMAS = 500_000  # the table is made on the driver; a larger lexicon makes it on first use
_NEEDED = ("words/", "exceptions/")
_QUICK_COMPRESSION = 3


def with_forms(folder: Folder, manifest: Manifest) -> Manifest:
    """Write the table from the files that `manifest` lists, and list it too."""
    if manifest.counts["lemmas"] > MOST_LEMMAS:
        return manifest
    paths = [path for path in manifest.files if path.startswith(_NEEDED)]
    files = {path: pa.BufferReader(folder.read_bytes(path)) for path in paths}
    forms = english_forms(LexiconStore(str(folder), manifest, files))
    write_forms(forms, stream := pa.BufferOutputStream(), _QUICK_COMPRESSION)
    path, content = f"{FORMS}/part-0.parquet", stream.getvalue().to_pybytes()
    folder.write_bytes(path, content)
    return replace(manifest, files=dict(sorted({**manifest.files, path: len(content)}.items())))
