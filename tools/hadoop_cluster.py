"""HDFS and YARN on loopback, from Hadoop's mini cluster. It runs until Ctrl-C.

    python tools/hadoop_cluster.py [DIR] &
    export HADOOP_CONF_DIR=DIR/conf SPARK_CONF_DIR=DIR/conf
    ./spark-submit.sh --master yarn build --out hdfs:///lexicon

DIR (out/hadoop) holds the settings, the logs and the data, which last for one run.
"""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from py4j.java_gateway import GatewayParameters, JavaGateway, launch_gateway

from lisa_spark.runtime.jars import fetch_jar, spark_home

SETTINGS = {
    "dfs.replication": "1",
    "yarn.minicluster.yarn.nodemanager.resource.memory-mb": "16384",
    "yarn.nodemanager.disk-health-checker.enable": "false",
    "yarn.nodemanager.pmem-check-enabled": "false",
    "yarn.nodemanager.vmem-check-enabled": "false",
    "yarn.resourcemanager.am.max-attempts": "1",
    "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms": "100",
    "yarn.scheduler.capacity.maximum-am-resource-percent": "1",
    "yarn.scheduler.capacity.root.default.capacity": "100",
    "yarn.scheduler.capacity.root.queues": "default",
}
# What clients need to find the daemons, whose ports the system chooses.
ADDRESSES = ("yarn.resourcemanager.address", "yarn.resourcemanager.scheduler.address")
# What the mini cluster uses and does not declare.
LIBRARIES = (
    "org.bouncycastle:bcpkix-jdk18on:1.78.1",
    "org.bouncycastle:bcprov-jdk18on:1.78.1",
    "org.bouncycastle:bcutil-jdk18on:1.78.1",
    "org.junit.jupiter:junit-jupiter-api:5.10.2",
    "org.opentest4j:opentest4j:1.3.0",
)
QUICK_JVM = "-XX:TieredStopAtLevel=1"


def start(folder: Path) -> dict[str, str]:
    """The daemons run in one JVM, which ends when this process does."""
    jars = spark_home() / "jars"
    version = next(jars.glob("hadoop-client-api-*.jar")).stem.rpartition("-")[2]
    wanted = [f"org.apache.hadoop:hadoop-client-minicluster:{version}", *LIBRARIES]
    fetched = [fetch_jar(each, "It needs Maven Central.") for each in wanted]
    log = (folder / "hadoop.log").open("w")
    port, token = launch_gateway(
        jarpath=str(next(jars.glob("py4j-*.jar"))),
        classpath=os.pathsep.join(map(str, [*fetched, jars / "*"])),
        javaopts=[QUICK_JVM, "--add-opens=java.base/java.lang=ALL-UNNAMED"],
        die_on_exit=True,
        enable_auth=True,
        redirect_stdout=log,
        redirect_stderr=log,
        cwd=str(folder),
    )
    java = JavaGateway(gateway_parameters=GatewayParameters(port=port, auth_token=token)).jvm
    hadoop = java.org.apache.hadoop
    conf = hadoop.yarn.conf.YarnConfiguration()
    for key, value in SETTINGS.items():
        conf.set(key, value)
    hdfs = hadoop.hdfs.MiniDFSCluster.Builder(conf, java.java.io.File(str(folder / "hdfs"))).build()
    hdfs.waitActive()
    yarn = hadoop.yarn.server.MiniYARNCluster("yarn", 1, 1, 1)
    yarn.init(conf)
    yarn.start()
    yarn.waitForNodeManagersToConnect(60_000)
    return {
        "fs.defaultFS": hdfs.getURI().toString(),
        "dfs.namenode.http-address": f"localhost:{hdfs.getNameNode().getHttpAddress().getPort()}",
        **{key: yarn.getConfig().get(key) for key in ADDRESSES},
    }


def write_settings(folder: Path, addresses: dict[str, str]) -> None:
    root = ElementTree.Element("configuration")
    for name, value in {"dfs.replication": "1", **addresses}.items():
        entry = ElementTree.SubElement(root, "property")
        ElementTree.SubElement(entry, "name").text = name
        ElementTree.SubElement(entry, "value").text = value
    for site in ("core", "hdfs", "yarn"):
        ElementTree.ElementTree(root).write(folder / f"{site}-site.xml")
    spark = {
        "spark.yarn.jars": f"local:{spark_home()}/jars/*",
        "spark.pyspark.python": sys.executable,
        "spark.executor.instances": 1,
        "spark.ui.enabled": "false",
        **{
            f"spark.{part}.extraJavaOptions": QUICK_JVM
            for part in ("driver", "executor", "yarn.am")
        },
        **{
            f"spark.{env}.SPARK_LOCAL_IP": "127.0.0.1"
            for env in ("executorEnv", "yarn.appMasterEnv")
        },
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.host": "127.0.0.1",
    }
    (folder / "spark-defaults.conf").write_text("".join(f"{k} {v}\n" for k, v in spark.items()))


if __name__ == "__main__":
    home = Path(sys.argv[1] if sys.argv[1:] else "out/hadoop").resolve()
    (home / "conf").mkdir(parents=True, exist_ok=True)
    os.environ.pop("PYTHONPATH", None)  # like other machines, containers get nothing from it
    with suppress(KeyboardInterrupt):
        write_settings(home / "conf", start(home))
        print(f"Ready: export HADOOP_CONF_DIR={home}/conf SPARK_CONF_DIR={home}/conf", flush=True)
        signal.pause()
