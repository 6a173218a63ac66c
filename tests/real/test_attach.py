"""`attach`, and reports and logs from URLs, against servers on loopback."""

import json
import socket

import pytest
from github_server import LONGEST_COMMENT, TOKEN, GitHub, Proxy, make_certificate
from sample_reports import doctor, hostile_report, outcome, report_in, sample, variable  # noqa: F401

# A reserved name, which only the loopback proxy is ever asked for.
ENTERPRISE = "git.example.invalid"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"), "server", f"IP:127.0.0.1,DNS:{ENTERPRISE}")


@pytest.fixture
def github():
    with GitHub() as server:
        yield server


@pytest.fixture
def secure(certificate):
    with GitHub(certificate) as server:
        server.env["SSL_CERT_FILE"] = str(certificate[0])
        yield server


@pytest.fixture
def attach(doctor):  # noqa: F811
    def post(server, *options, report=None, ticket=None, **env):
        result = doctor("attach", *options, report or sample(), ticket or server.ticket, env={**server.env, **env})
        assert TOKEN not in result.output
        return result

    return post


@pytest.mark.parametrize("kind", ["github", "secure"])
def test_the_comment_holds_a_summary_and_a_report_that_replays(request, attach, doctor, kind):  # noqa: F811
    server = request.getfixturevalue(kind)
    result = attach(server, ticket=f"{server.origin}/octo/demo/pull/2/files#top")
    assert (result.code, result.output) == (0, f"{server.origin}/octo/demo/issues/2#issuecomment-1\n")
    (comment,) = server.comments
    assert sample()["findings"][0]["id"] in comment.split("<details>")[0]
    assert report_in(comment) == sample()
    assert outcome(doctor("check", "--json", "--from", "-", stdin=comment).json()) == outcome(sample())
    assert server.requests[0].headers["accept"] == "application/vnd.github+json"


def test_a_dry_run_shows_what_a_post_sends(attach, github):
    shown = attach(github, "--dry-run", report=hostile_report())
    assert shown.code == 0 and not github.requests
    assert not set(shown.stdout) & set("\x1b\x01\x7f\x9b\r")
    assert attach(github, report=hostile_report()).code == 0
    assert shown.stdout.startswith(f"POST {github.origin}{github.requests[0].path}\n")
    assert shown.stdout.endswith("\n\n" + github.comments[0])
    assert report_in(github.comments[0])["facts"]["places"] == hostile_report()["facts"]["places"]


@pytest.mark.parametrize("env, used", [
    ({"GH_TOKEN": TOKEN, "GITHUB_TOKEN": TOKEN}, "the token in GH_TOKEN"),
    ({"GH_TOKEN": "", "GITHUB_TOKEN": TOKEN}, "the token in GITHUB_TOKEN"),
    ({"GH_HOST": "github.com", "GH_ENTERPRISE_TOKEN": TOKEN}, "no token"),
])
def test_the_public_service_takes_only_its_own_tokens(doctor, env, used):  # noqa: F811
    result = doctor("attach", "--dry-run", sample(), "https://github.com/octo/demo/issues/1", env=env)
    assert result.code == 0 and TOKEN not in result.output
    assert result.stdout.startswith("POST https://api.github.com/repos/octo/demo/issues/1/comments\n")
    assert f"Authorization: Bearer ({used})\n" in result.stdout


@pytest.mark.parametrize("env, advice", [
    ({"GH_ENTERPRISE_TOKEN": "", "GH_TOKEN": TOKEN, "GITHUB_TOKEN": TOKEN}, "go only to github.com"),
    ({"GH_HOST": "127.0.0.1"}, "set GH_HOST=127.0.0.1:"),
    ({"GH_HOST": ""}, "set GH_HOST=127.0.0.1:"),
    ({"GH_ENTERPRISE_TOKEN": TOKEN + "\r\nX-Extra: 1"}, "characters that no token has"),
])
def test_nothing_is_sent_without_the_right_token(attach, github, env, advice):
    result = attach(github, **env)
    assert result.code == 2 and advice in result.stderr and not github.requests


def test_a_wrong_token_and_a_wrong_ticket(attach, github):
    result = attach(github, GH_ENTERPRISE_TOKEN="stale")
    assert result.code == 1 and "GH_ENTERPRISE_TOKEN is wrong, expired or revoked" in result.stderr
    result = attach(github, ticket=github.ticket + "0")
    assert result.code == 1 and "does not exist, or it is private" in result.stderr


@pytest.mark.parametrize("status, body, headers, advice", [
    (403, {"message": "Resource not accessible by integration"}, {"X-RateLimit-Remaining": 7}, "write permission"),
    (403, {"message": "API rate limit exceeded"}, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 1800000001},
     "wait until 08:01 UTC"),
    (403, {"message": "You have exceeded a secondary rate limit"}, {}, "wait a minute"),
    (429, {}, {"Retry-After": 42}, "wait 42 seconds"),
    (410, {"message": "Gone"}, {}, "choose another ticket"),
    (422, {"message": "Validation Failed", "errors": [{"message": "spam"}]}, {}, "Validation Failed: spam"),
    (401, {"message": f"\x1b[2J bad {TOKEN}"}, {}, "bad ***"),
    (502, b"<html>\xff", {}, "may have been posted"),
    (200, b"<html>Sign in", {}, "HTTP 200"),
])
def test_a_refusal_says_what_to_do(attach, secure, status, body, headers, advice):
    secure.behaviour = lambda handler, _: handler.reply(status, body, headers)
    result = attach(secure)
    assert (result.code, result.stdout, len(secure.requests)) == (1, "", 1)
    assert advice in result.stderr and "\x1b" not in result.stderr


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_post_follows_no_redirect(attach, secure, github, status):
    secure.behaviour = lambda handler, sent: handler.reply(status, headers={"Location": github.origin + sent.path})
    result = attach(secure)
    assert result.code == 1 and "use its new URL" in result.stderr
    assert len(secure.requests) == 1 and not github.requests


@pytest.mark.parametrize("behaviour", [lambda handler, _: None, lambda handler, _: handler.hang()],
                         ids=["drop", "hang"])
def test_a_post_that_may_have_arrived_is_not_repeated(attach, secure, behaviour):
    secure.behaviour = behaviour
    result = attach(secure, "--timeout", "2")
    assert result.code == 2 and f"look at {secure.ticket} before" in result.stderr
    assert len(secure.requests) == 1


def test_a_post_whose_answer_breaks_off_still_counts(attach, github):
    github.behaviour = lambda handler, _: handler.reply(201, b'{"html', {"Content-Length": 500})
    result = attach(github)
    assert (result.code, result.stdout) == (0, github.ticket + "\n")


def test_a_closed_port(doctor):  # noqa: F811
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{closed.getsockname()[1]}"
        result = doctor("attach", sample(), f"http://{host}/o/r/issues/1",
                        env={"GH_HOST": host, "GH_ENTERPRISE_TOKEN": TOKEN})
    assert result.code == 2 and "Nothing was posted" in result.stderr


def test_certificates_are_verified(attach, secure):
    result = attach(secure, SSL_CERT_FILE="")
    assert result.code == 2 and "could not be verified" in result.stderr and "Nothing was posted" in result.stderr
    other_name = f"localhost:{secure.server_port}"
    result = attach(secure, ticket=f"https://{other_name}/octo/demo/issues/1", GH_HOST=other_name)
    assert result.code == 2 and "could not be verified" in result.stderr
    assert not secure.requests


def test_a_proxy_is_used_but_never_for_loopback(attach, secure, github):
    with Proxy(secure) as proxy:
        proxies = dict.fromkeys(["https_proxy", "http_proxy", "all_proxy"], proxy.origin)
        assert attach(github, **proxies).code == 0 and attach(secure, **proxies).code == 0
        assert not proxy.requests
        behind = dict(ticket=f"https://{ENTERPRISE}/octo/demo/issues/1", GH_HOST=ENTERPRISE, **proxies)
        assert attach(secure, **behind).code == 0 and len(secure.comments) == 2
        assert [request.path for request in proxy.requests] == [f"{ENTERPRISE}:443"]
        assert TOKEN not in str(proxy.requests)
        proxy.behaviour = lambda handler, _: handler.reply(407)
        result = attach(secure, **behind)
        assert result.code == 2 and "407" in result.stderr and "Nothing was posted" in result.stderr


def test_a_large_report_is_cut_to_fit(attach, github):
    report = sample()
    report["facts"]["dry_run"] = {"passed": True, "output": "#$ cicc é\n" * 9000}
    assert attach(github, report=report).code == 0
    assert report_in(github.comments[0])["facts"]["dry_run"] == {"passed": True}
    report["findings"] = [{**report["findings"][0], "message": "é" * 3000, "evidence": ["x" * 900]}] * 200
    result = attach(github, report=report)
    assert result.code == 0 and "only the summary" in result.stderr
    assert "left out for lack of room" in github.comments[1] and "too large for a comment" in github.comments[1]
    assert LONGEST_COMMENT // 2 < len(github.comments[1].encode()) <= LONGEST_COMMENT


def test_a_damaged_report_is_not_posted(attach, github):
    result = attach(github, report={"schema_version": 1, "facts": {"toolkits": 3}})
    assert result.code == 2 and "damaged" in result.stderr and not github.requests


def test_the_token_is_taken_out_of_the_report(attach, github):
    report = sample()
    variable(report, "CUDAFLAGS")["value"] = f"-DX={TOKEN}"
    assert attach(github, report=report).code == 0
    assert TOKEN not in github.comments[0]


def test_attachments_are_read_through_redirects_without_a_token(doctor, secure, github):  # noqa: F811
    secure.files["/r.json?sig=hidden"] = json.dumps(sample()).encode("utf-16")
    secure.files["/log?sig=hidden"] = b"nvcc fatal   : Unsupported gpu architecture 'compute_35'\n"
    github.behaviour = lambda handler, request: handler.reply(302, b"moved", {"Location": secure.origin + request.path})
    env = {**secure.env, "GH_TOKEN": TOKEN}
    url = github.origin + "/r.json?sig=hidden"
    assert outcome(doctor("check", "--json", "--from", url, env=env).json()) == outcome(sample())
    assert doctor("diff", url, sample(), env=env).code == 0
    explained = doctor("explain", "--json", "--no-redact", secure.origin + "/log?sig=hidden", env=env)
    assert outcome(explained.json()) == [("arch-unsupported", "error")] and "hidden" not in explained.stdout
    assert TOKEN not in str(secure.requests + github.requests)


@pytest.mark.parametrize("behaviour, problem", [
    (None, "HTTP 404; if it needs a login"),
    (lambda handler, _: handler.reply(302, headers={"Location": "/again"}), "too many times"),
    (lambda handler, _: handler.reply(302, headers={"Location": "file:///report.json"}), "must start with https"),
    (lambda handler, _: handler.reply(200, b"<!DOCTYPE html>"), "not a JSON report"),
    (lambda handler, _: handler.reply(200, b"{", {"Content-Length": 500}), "cannot read"),
    (lambda handler, _: handler.reply(200, b" " * (17 << 20)), "at most 16 MB"),
    (lambda handler, _: handler.hang(), "time limit"),
], ids=["missing", "loop", "file", "page", "cut", "huge", "hang"])
def test_a_bad_download_is_refused(doctor, github, behaviour, problem):  # noqa: F811
    github.behaviour = behaviour
    limit = ["--timeout", "1"] if problem == "time limit" else []
    result = doctor("check", *limit, "--from", github.origin + "/r.json?sig=hidden")
    assert (result.code, result.stdout) == (2, "") and problem in result.stderr and "hidden" not in result.stderr


def test_a_remote_server_cannot_redirect_to_this_machine(doctor, secure, github):  # noqa: F811
    secure.behaviour = lambda handler, _: handler.reply(302, headers={"Location": github.origin})
    with Proxy(secure) as proxy:
        result = doctor("check", "--from", f"https://{ENTERPRISE}/r", env={**secure.env, "https_proxy": proxy.origin})
    assert result.code == 2 and "on this machine" in result.stderr and not github.requests
