"""cudadoctor.exe verifies its server, against the system's store or a named file. All servers are on loopback."""

import hashlib
import ssl
import struct

import pytest
from github_server import GitHub, Proxy, make_certificate
from wine import windows  # noqa: F401

ROOTS = r"HKEY_LOCAL_MACHINE\Software\Microsoft\SystemCertificates\Root\Certificates"
# A reserved name, which only the loopback proxy is ever asked for.
ENTERPRISE = "git.example.invalid"


@pytest.fixture
def certificate(tmp_path):
    return make_certificate(tmp_path, "server", f"DNS:localhost,DNS:{ENTERPRISE}")


@pytest.fixture
def github(certificate, windows):  # noqa: F811
    windows.doctor("check", "--quick", "--no-redact", "--report", "r.json")
    with GitHub(certificate) as server:
        windows.env |= server.env
        yield server


@pytest.fixture
def installed(certificate, windows):  # noqa: F811
    """Puts the certificate among the system's roots, as the registry keeps one: its SHA-1, then itself."""
    der = ssl.PEM_cert_to_DER_cert(certificate[0].read_text())
    digest = hashlib.sha1(der).digest()
    blob = b"".join(struct.pack("<III", kind, 1, len(data)) + data for kind, data in ((3, digest), (32, der)))
    windows.set_registry(f"{ROOTS}\\{digest.hex().upper()}", "Blob", blob)


def attach(windows, host):  # noqa: F811
    windows.env["GH_HOST"] = host
    return windows.doctor("attach", "r.json", f"https://{host}/octo/demo/issues/1")


def assert_refused(result, server):
    assert result.status == 2 and "could not be verified" in result.stderr and not server.requests, result


def test_an_unknown_certificate_is_refused_by_default(windows, github):  # noqa: F811
    host = f"localhost:{github.server_port}"
    result = attach(windows, host)
    assert_refused(result, github)
    assert "Nothing was posted" in result.stderr
    assert_refused(windows.doctor("check", "--from", f"https://{host}/r.json"), github)
    with Proxy(github) as proxy:
        windows.env["https_proxy"] = proxy.origin
        assert_refused(attach(windows, ENTERPRISE), github)
        assert proxy.requests


def test_the_system_s_roots_are_trusted_for_their_own_names(windows, github, installed):  # noqa: F811
    assert_refused(attach(windows, github.authority), github)
    with Proxy(github) as proxy:
        windows.env["https_proxy"] = proxy.origin
        assert_refused(attach(windows, "other.example.invalid"), github)
        for host in (f"localhost:{github.server_port}", ENTERPRISE):
            result = attach(windows, host)
            assert result.status == 0, result
    assert len(github.comments) == 2


def test_a_named_file_replaces_the_system_s_roots(windows, github, certificate, tmp_path):  # noqa: F811
    host = f"localhost:{github.server_port}"
    stranger = make_certificate(tmp_path, "stranger", "DNS:localhost")[0]
    windows.env["SSL_CERT_FILE"] = windows.place(stranger, r"C:\stranger.pem")
    assert_refused(attach(windows, host), github)
    windows.env["SSL_CERT_FILE"] = windows.place(certificate[0], r"C:\trusted.pem")
    result = attach(windows, host)
    assert (result.status, result.stdout.strip()) == (0, github.ticket + "#issuecomment-1"), result
    assert "nvcc-not-found" in github.comments[0] and "robin" not in github.comments[0]
