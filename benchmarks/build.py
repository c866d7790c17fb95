"""Whole builds, as multiples of starting Spark and counting one row.

python benchmarks/build.py [HOW MANY OF THE BUILDS]
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from processes import LISA, best_seconds, run

from lisa_spark.graph.export import export
from lisa_spark.runtime.jars import graphframes_jars
from lisa_spark.storage.downloads import cache_dir

BARE = "from pyspark.sql import SparkSession; SparkSession.builder.getOrCreate().range(1).count()"
BUILDS = {  # only the first has to export WordNet
    "first build": [],
    "rebuild": [],
    "--targets all": ["--targets", "all"],
    "--engine dijkstra": ["--engine", "dijkstra"],
    "--conf-file paper": ["--conf-file", "paper"],
}


def main(count):
    export(), graphframes_jars()  # downloads are not timed
    bare = best_seconds(3, sys.executable, "-c", BARE)
    print(f"{'bare Spark':18} {bare:6.1f} s")
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(cache_dir() / "downloads", Path(scratch, "downloads"))
        env = os.environ | {"LISA_CACHE": scratch}
        for name, options in list(BUILDS.items())[:count]:
            seconds, peaks, _ = run(
                *LISA, "build", "--out", f"{scratch}/lexicon", *options, env=env
            )
            driver = peaks["driver JVM"] + peaks["driver Python"]
            memory = f"{driver} MB in the driver, {peaks['all']} MB with its Python workers"
            print(f"{name:18} {seconds:6.1f} s {seconds / bare:5.1f}x  {memory}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else None)
