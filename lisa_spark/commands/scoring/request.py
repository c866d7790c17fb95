"""What the user asked `lisa score` for, and the file formats that follow from it."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from lisa_spark.errors import InputError

STANDARD_STREAM = "-"
INPUT_FORMATS = ("csv", "tsv", "jsonl", "parquet", "lines")
OUTPUT_FORMATS = INPUT_FORMATS[:-1]
DECIMALS = 4  # of the scores in CSV and JSON

_COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd"}
_FORMATS = {f".{name}": name for name in OUTPUT_FORMATS}
_FORMATS |= {".tab": "tsv", ".ndjson": "jsonl", ".json": "jsonl", ".pq": "parquet"}
_OTHER_COMPRESSIONS = (".zip", ".xz", ".7z", ".tar", ".tgz", ".lz4")
_WORKBOOKS = (".xlsx", ".xls", ".ods")


@dataclass(frozen=True)
class Request:
    source: str = STANDARD_STREAM
    out: str = STANDARD_STREAM
    text: str | None = None
    input_format: str | None = None
    output_format: str | None = None
    delimiter: str | None = None
    quotes: bool | None = None
    encoding: str = "utf-8"
    prefix: str = ""
    terms: bool = False
    senses: str = "average"

    @property
    def name(self) -> str:
        """The input, for messages."""
        return "standard input" if self.source == STANDARD_STREAM else self.source

    def named_input_format(self) -> str | None:
        return self.input_format or _format_of(self.source)

    def guess_input_format(self, start: str) -> str:
        """For text whose name says nothing. To name a column is to say that it has columns."""
        if self.text is None and self.delimiter is None:
            return "lines"
        return "jsonl" if start.lstrip().startswith("{") else "csv"

    def written_format(self, read: str) -> str:
        return self.output_format or _format_of(self.out) or ("csv" if read == "lines" else read)

    def written_delimiter(self, read: str, delimiter: str | None) -> str:
        """The input's own, unless another format was asked for."""
        written = self.written_format(read)
        if written == "tsv" or not delimiter:
            return "\t" if written == "tsv" else ","
        asked = self.output_format or _format_of(self.out)
        return "," if asked and delimiter == "\t" else delimiter


def compression_of(location: str) -> str | None:
    return _COMPRESSIONS.get(PurePosixPath(location).suffix.lower())


def _format_of(location: str) -> str | None:
    path = PurePosixPath(location.lower())
    suffix = (path.with_suffix("") if compression_of(location) else path).suffix
    if suffix in _WORKBOOKS:
        raise InputError(f"{location} names a workbook. Use CSV, which spreadsheets open and save.")
    if suffix in _OTHER_COMPRESSIONS:
        raise InputError(f"{location} names a {suffix} file. Use plain text, .gz, .bz2 or .zst.")
    return _FORMATS.get(suffix)
