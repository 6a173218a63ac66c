"""Logs and reports as CI systems serve them are read, anything else is named, and no file is replaced by mistake."""

import bz2
import gzip
import http.server
import io
import json
import lzma
import random
import subprocess
import tarfile
import threading
import zipfile

import pytest
from harness import ids, run
from sample_reports import doctor, outcome, sample  # noqa: F401
from shipped import RELEASE
from wine import windows  # noqa: F401

LOG = b"make: Entering directory\n" * 9000 + b"nvcc fatal   : Unsupported gpu architecture 'compute_30'\n"
OTHER_FAILURE = b"nvcc fatal   : Cannot find compiler 'cl.exe' in PATH\n"
REPORT = json.dumps(sample()).encode()
NOISE = random.Random(1).randbytes(20000)
SIGN_IN = b"\n<!DOCTYPE html>\n<html><head><title>Sign in</title></head><body><form></form></body></html>\n"


def zipped(files):
    class Pipe(io.BytesIO):
        """As in GitHub's archives, the sizes then follow the data."""

        def seek(self, *_):
            raise OSError

    with zipfile.ZipFile(out := Pipe(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(content):
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w:gz") as archive:
        (member := tarfile.TarInfo("job/file")).size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return out.getvalue()


PACKERS = {
    "gzip": gzip.compress,
    "gzip_in_two_parts": lambda content: gzip.compress(content[:999]) + gzip.compress(content[999:]),
    "xz": lzma.compress,
    "bzip2": bz2.compress,
    "zstd": lambda content: subprocess.run(["zstd"], input=content, capture_output=True, check=True).stdout,
    "zip": lambda content: zipped({"job/": b"", "a.png": b"\x89PNG" + NOISE, "b.txt": b"ok\n", "Gr\xfc\xdfe": content}),
    "tar_in_zip": lambda content: zipped({"artifact.tar.gz": tarred(content)}),
    "utf16_in_gzip": lambda content: gzip.compress(content.decode().replace("\n", "\r\n").encode("utf-16")),
}


@pytest.fixture
def serve():
    """Gives the URL at which a server on this machine answers with those bytes."""
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", str(len(server.content) + server.missing))
            self.end_headers()
            self.wfile.write(server.content)

    def url_of(content, missing=0):
        server.content, server.missing = content, missing
        return f"http://127.0.0.1:{server.server_port}/file"

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield url_of
        server.shutdown()


def assert_refused(result, *reasons):
    assert (result.code, result.stdout) == (2, ""), result
    assert [reason for reason in reasons if reason not in result.stderr] == [], result


@pytest.mark.parametrize("packer", PACKERS)
def test_a_packed_log_or_report_is_read(doctor, serve, tmp_path, packer):  # noqa: F811
    packed = PACKERS[packer](LOG)
    (tmp_path / "saved").write_bytes(packed)
    plain = doctor("explain", "--json", stdin=LOG).json()["findings"]
    assert plain[0]["evidence"][0].startswith("line 9001: ")
    for source in ("saved", "-", serve(packed)):
        assert doctor("explain", "--json", source, stdin=packed).json()["findings"] == plain
    assert run([RELEASE, "explain", "--json"], stdin=packed).json()["findings"] == plain
    assert outcome(doctor("check", "--json", "--from", serve(PACKERS[packer](REPORT))).json()) == outcome(sample())


def test_the_windows_program_has_every_decompressor(windows):  # noqa: F811
    files = {f"{packer}.bin": pack(LOG) for packer, pack in PACKERS.items()}
    windows.write(windows.folder + r"\logs.zip", zipped(files))
    result = windows.doctor("explain", "logs.zip")
    assert result.status == 1 and result.stderr.count("(arch-unsupported)") == len(PACKERS) - 1, result


@pytest.mark.parametrize("packer", ["gzip", "xz", "bzip2", "zstd", "zip", "tar_in_zip"])
def test_an_archive_that_is_cut_short_is_refused(doctor, packer):  # noqa: F811
    packed = PACKERS[packer](NOISE.hex().encode() * 3 + LOG)
    assert_refused(doctor("explain", stdin=packed[:len(packed) * 2 // 3]), "cut short")


def test_a_download_that_breaks_off_is_refused(doctor, serve):  # noqa: F811
    for content in (LOG, gzip.compress(LOG)[:-100]):
        assert_refused(doctor("explain", serve(content, missing=100)), "cannot read http://127.0.0.1", "100 bytes")


def test_each_log_of_an_archive_is_read_by_itself(doctor):  # noqa: F811
    logs = {"1_lint.txt": b"all is well\n", "2_linux.txt": LOG, "3_windows.txt": OTHER_FAILURE}
    result = doctor("explain", "--json", stdin=zipped(logs))
    assert ids(result.json()) == ["arch-unsupported"]
    assert result.json()["facts"]["log"]["name"] == "standard input: 2_linux.txt"
    assert "3_windows.txt (cl-not-found)" in result.stderr
    assert doctor("explain", stdin=zipped({"a.txt": b"all is well\n", "b.bin": NOISE})).code == 0


@pytest.mark.parametrize("content, seems", [
    (b"%PDF-1.7\n" + NOISE, "a PDF"),
    (b"\x89PNG\r\n\x1a\n" + NOISE, "a PNG image"),
    (b"\x7fELF\x02\x01" + OTHER_FAILURE, "a program"),
    (b"7z\xbc\xaf\x27\x1c" + NOISE, "unpack it first"),
    (NOISE, "binary data"),
    (bytes(5000), "binary data"),
    (SIGN_IN, "sign-in page"),
    (SIGN_IN.decode().encode("utf-16"), "sign-in page"),
    (b'<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>', "a server's error"),
    (b'{"message": "Not Found"}', "a server's error"),
    (b'[{"message": "Not Found"}]', "a JSON document"),
    (b'{"jobs": [' + b'{"name": "build"},' * 400 + b'{}]}', "a JSON document"),
    (gzip.compress(b"\x12\0\0\0\x12\0\0\0" + OTHER_FAILURE), "msbuild FILE.binlog"),
    (zipped({"[Content_Types].xml": b"<Types/>"}), "an Office document"),
    (zipped({"scan.pdf": b"%PDF-1.7\n"}), "scan.pdf"),
    (zipped({}), "empty"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_is_neither_log_nor_report_is_named(doctor, serve, content, seems):  # noqa: F811
    assert_refused(doctor("explain", serve(content)), seems)
    assert_refused(doctor("check", "--from", "-", stdin=content), "standard input")


def test_a_report_is_no_log_and_a_page_is_no_report(doctor):  # noqa: F811
    assert_refused(doctor("explain", stdin=REPORT), "check --from")
    assert_refused(doctor("check", "--from", "-", stdin=SIGN_IN), "sign-in page")


@pytest.mark.parametrize("content", [b"<html><pre>" + OTHER_FAILURE, NOISE + b"\n" + OTHER_FAILURE,
                                     bytes(5000) + OTHER_FAILURE], ids=["page", "noise", "truncated"])
def test_a_failure_inside_something_else_is_still_explained(doctor, content):  # noqa: F811
    assert ids(doctor("explain", "--json", stdin=content).json()) == ["cl-not-found"]


def test_an_archive_must_hold_one_report(doctor):  # noqa: F811
    two, damaged = zipped({"a.json": REPORT, "b.json": REPORT}), zipped({"a.txt": LOG, "b.json": REPORT[:-9]})
    assert_refused(doctor("check", "--from", "-", stdin=two), "a.json", "b.json")
    assert_refused(doctor("check", "--from", "-", stdin=damaged), "b.json is damaged")


def test_archives_have_limits():
    def explain(content):
        return run(["/usr/bin/prlimit", "--data=100000000", RELEASE, "explain"], stdin=content)

    assert_refused(explain(PACKERS["zstd"](b"%PDF-") + PACKERS["zstd"](bytes(1 << 24)) * 65), "more than 1 GB")
    assert_refused(explain(zipped({str(number): b"" for number in range(10001)})), "10,000 files")
    nested = LOG
    for _ in range(5):
        nested = zipped({"inner.zip": nested})
    assert_refused(explain(nested), "nested")
    assert_refused(run([RELEASE, "check", "--from", "-"], stdin=gzip.compress(REPORT + b" " * (16 << 20))), "16 MB")


@pytest.mark.parametrize("content", [LOG, b'{"name": "package"}', REPORT[:-9], zipped({"r.json": REPORT})],
                         ids=["log", "json", "damaged", "zip"])
def test_a_file_that_is_not_a_report_is_never_replaced(doctor, tmp_path, content):  # noqa: F811
    (tmp_path / "precious").write_bytes(content)
    (tmp_path / "link").symlink_to("precious")
    assert_refused(doctor("explain", "--report", "precious", stdin=LOG), "precious, which is not a report")
    result = doctor("check", "--from", sample(), "--report", "link")
    assert result.code == 2 and "error[" in result.stdout and (tmp_path / "precious").read_bytes() == content


@pytest.mark.parametrize("content", [b"", REPORT, REPORT.decode().encode("utf-16")], ids=["empty", "report", "utf16"])
def test_an_earlier_report_is_replaced(doctor, tmp_path, content):  # noqa: F811
    (tmp_path / "r.json").write_bytes(content)
    assert doctor("explain", "--report", "r.json", stdin=OTHER_FAILURE).code == 1
    assert ids(json.loads((tmp_path / "r.json").read_text())) == ["cl-not-found"]
