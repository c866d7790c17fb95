"""The cache folder, and checksummed downloads into it."""

import os
from pathlib import Path

import platformdirs

from lisa_spark.errors import SetupError


def cache_dir() -> Path:
    """Where downloads and exported graphs are kept: LISA_CACHE, or the user's cache folder."""
    return Path(os.environ.get("LISA_CACHE") or platformdirs.user_cache_dir("lisa-spark"))


def fetch(url: str, checksum: str | None, name: str, cure: str) -> Path:
    """The cached copy of `url`. `cure` tells the user how to do without the download."""
    import pooch

    pooch.get_logger().setLevel("ERROR")
    try:
        return Path(pooch.retrieve(url, checksum, fname=name, path=cache_dir() / "downloads"))
    except (OSError, ValueError) as error:
        raise SetupError(f"Could not download {url}: {error}\n{cure}") from error
