"""Lexicons off the local disk: an S3 server on loopback."""

import json
import logging
import os
import signal

import boto3
import pytest
from moto.server import ThreadedMotoServer

from lisa_spark.runtime.jars import spark_home
from tests.cluster.jobs import LISA, SUBMIT, Job, assert_one_error, assert_same_lexicon, run, word

pytestmark = pytest.mark.slow


@pytest.fixture
def s3(monkeypatch):
    """A client of a server with one bucket. Every client is tied to it, and asks nobody else."""
    logging.getLogger("werkzeug").setLevel("ERROR")
    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name, value in {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "dummy",
        "AWS_REGION": "us-east-1",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    }.items():
        monkeypatch.setenv(name, value)
    client = boto3.Session().client("s3")
    client.create_bucket(Bucket="lexicons")
    yield client
    server.stop()


@pytest.fixture
def submit_to_s3(s3, tmp_path):
    hadoop = next(spark_home().glob("jars/hadoop-client-api-*.jar")).stem.rpartition("-")[2]
    (tmp_path / "s3.properties").write_text(
        f"""
        spark.jars.packages org.apache.hadoop:hadoop-aws:{hadoop}
        spark.hadoop.fs.s3a.endpoint {s3.meta.endpoint_url}
        spark.hadoop.fs.s3a.endpoint.region us-east-1
        spark.hadoop.fs.s3a.path.style.access true
        spark.hadoop.fs.s3a.access.key dummy
        spark.hadoop.fs.s3a.secret.key dummy
        spark.hadoop.fs.s3a.aws.credentials.provider \
            org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider
        """
    )
    return [*SUBMIT, "--properties-file", tmp_path / "s3.properties"]


def test_a_lexicon_is_written_to_s3_once_and_read_back(s3, submit_to_s3, inputs, reference):
    def objects():
        listed = s3.list_objects_v2(Bucket="lexicons").get("Contents", [])
        return {each["Key"]: each["ETag"] for each in listed}

    uri = "s3a://lexicons/v1"
    command = [*submit_to_s3, "build", *inputs, "--out", uri]
    with Job(*command) as interrupted:
        interrupted.wait_for("superstep 1")
        assert objects()
        interrupted.send(signal.SIGINT)
        assert interrupted.finish() == 1
    assert not objects()

    run(*command)
    written = objects()
    assert not [key for key in written if "_scratch" in key or "_UNFINISHED" in key]
    assert_same_lexicon(uri, reference)
    for reader in ("lookup", "explain"):
        there, here = (
            run(*LISA, reader, word(11), "--json", "--lexicon", at) for at in (uri, reference)
        )
        assert rounded(there) == rounded(here)

    assert_one_error(run(*command, status=1), "cannot swap a lexicon in atomically")
    assert objects() == written

    s3.delete_object(Bucket="lexicons", Key="v1/manifest.json")  # as after a kill
    assert_one_error(run(*LISA, "lookup", word(11), "--lexicon", uri, status=1), "no lexicon")


def rounded(text):
    return json.loads(text, parse_float=lambda number: round(float(number), 6))
