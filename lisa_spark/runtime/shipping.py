"""This package as an archive, for executors that do not have it installed."""

import atexit
import shutil
import tempfile
import zipfile
from functools import cache
from pathlib import Path

ARCHIVE = "lisa_spark.zip"
_PACKAGE = Path(__file__).parent.parent


@cache
def zipped_package() -> Path:
    """It lasts as long as this process, since Spark serves it to each executor that joins."""
    if _PACKAGE.parent.is_file():  # it was imported from one
        return _PACKAGE.parent
    archive = Path(tempfile.mkdtemp(prefix="lisa-"), ARCHIVE)
    atexit.register(shutil.rmtree, archive.parent, ignore_errors=True)
    with zipfile.ZipFile(archive, "w", strict_timestamps=False) as zipped:
        for path in _PACKAGE.rglob("*"):
            if path.is_file() and path.parent.name != "__pycache__":
                zipped.write(path, path.relative_to(_PACKAGE.parent))
    return archive
