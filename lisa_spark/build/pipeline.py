"""Build a lexicon: plan, propagate, refine, write, publish."""

import uuid
from contextlib import ExitStack
from datetime import UTC, datetime
from multiprocessing.pool import ThreadPool
from typing import Any

from pyspark.sql import SparkSession

from lisa_spark.build.plan import Plan, Request, make_plan, summary
from lisa_spark.build.refinement.models import gloss_model
from lisa_spark.build.seeds.grades import read_user_seeds
from lisa_spark.build.steps import Steps
from lisa_spark.build.workspace import Workspace
from lisa_spark.lexicon.manifest import FORMAT_VERSION, KIND, MANIFEST
from lisa_spark.runtime.progress import Progress
from lisa_spark.runtime.publish import publish, write_marker
from lisa_spark.runtime.session import resolve_jars, spark_session
from lisa_spark.runtime.sql import FEW_JOBS, sql_settings

_EDGES_PER_PARTITION = 500_000
_SECONDS_TO_PLAN = 2


def build(request: Request, progress: Progress) -> dict[str, Any]:
    """Write the lexicon at `request.out`, and return its manifest."""
    user_rows = read_user_seeds(request.seeds_file) if request.seeds_file else []
    pregel, refinement = request.engine == "pregel", request.settings.refinement
    jars = resolve_jars(request.jars, pregel)
    # Unlike an executor, a ThreadPool does not keep a failed or interrupted build waiting.
    with ThreadPool(1) as background, ExitStack() as stack:
        # The export and the training run while the JVM starts. With the export in the cache, bad
        # input shows before that.
        planning = background.apply_async(make_plan, (request, user_rows))
        training = background.apply_async(lambda: gloss_model(planning.get(), refinement))
        planning.wait(_SECONDS_TO_PLAN)
        if planning.ready():
            planning.get()
        with progress.stage("Starting Spark"):
            spark = stack.enter_context(spark_session("lisa build", request.master, pregel, jars))
            staging = stack.enter_context(publish(spark, request.out, MANIFEST, KIND))
        with progress.stage("Exporting the graph and linking seeds"):
            plan = planning.get()
        for line in summary(plan):
            progress.note(line)

        stack.enter_context(sql_settings(spark, _sql_settings(spark, plan)))
        steps = stack.enter_context(Steps(Workspace(spark, staging), request, plan, progress))
        # A superstep leaves cores idle while the driver plans it; the gloss model fills them.
        reading = background.apply_async(lambda: steps.read_glosses(training.get()))
        stack.callback(reading.wait)
        with progress.stage("Propagating"):
            propagated, supersteps = steps.propagate()
        predictions = reading.get()
        if plan.encoder:
            with progress.stage("Embedding the glosses"):
                predictions["embedding"] = steps.embed_glosses(plan.encoder)
        with progress.stage("Refining"):
            steps.refine(propagated, predictions)
        with progress.stage("Writing senses and words"):
            counts = steps.write_lexicon()
        content = _manifest(request, plan, supersteps, counts) | {"seconds": progress.seconds}
        return write_marker(spark, staging, MANIFEST, KIND, content)


def _sql_settings(spark: SparkSession, plan: Plan) -> dict[str, object]:
    """Few, large partitions, and few jobs. What the user gave to spark-submit stands."""
    context = spark.sparkContext
    by_size = plan.graph.info["counts"]["edges"] // _EDGES_PER_PARTITION
    ours = {
        "spark.sql.shuffle.partitions": max(context.defaultParallelism, by_size),
        "spark.sql.execution.arrow.pyspark.enabled": True,
        **FEW_JOBS,
    }
    given = context.getConf()
    return {key: value for key, value in ours.items() if not given.contains(key)}


def _manifest(
    request: Request, plan: Plan, supersteps: int, counts: dict[str, int]
) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "build_id": uuid.uuid4().hex,
        "built_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "engine": request.engine,
        "supersteps": supersteps,
        "wordnet_version": plan.graph.version,
        "inputs": plan.inputs,
        "settings": request.settings.model_dump(mode="json"),
        "columns": plan.columns,
        "languages": plan.languages,
        "counts": {**plan.graph.info["counts"], "seeds": len(plan.seeds), **counts},
        "report": plan.report,
        "inflected": plan.inflected,
        "user_seeds": sorted(plan.user.grades),
        "user_words": sorted({word for word, _ in plan.user.senses}),
    }
