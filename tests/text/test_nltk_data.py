import hashlib
import io
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from wordgeom.text import nltk_data

FILES = [("a.txt", b"first"), ("more/b.txt", b"second")]


def zipped():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in [*reversed(FILES), ("README", b"not asked for")]:
            archive.writestr(f"abc/{name}", data)
    return out.getvalue()


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    """A machine with no corpora, whose downloads come from a loopback server."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            self.send_response(server.status)
            self.send_header("Content-Length", str(len(server.body)))
            self.end_headers()
            self.wfile.write(server.body)

        def log_message(self, *args):
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.status, server.body = [], 200, zipped()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setattr(nltk_data, "DOWNLOADS", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setitem(nltk_data.SHA256, "abc", hashlib.sha256(server.body).hexdigest())
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "prefix"))
    monkeypatch.setattr(nltk_data, "SYSTEM_FOLDERS", [tmp_path / "usr"])
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ["HOME", "NLTK_DATA", "WORDGEOM_CACHE"]:
        monkeypatch.setenv(name, str(tmp_path / name))
    yield server
    server.shutdown()
    server.server_close()


def read():
    return list(nltk_data.contents("abc", r".*\.txt"))


@pytest.mark.parametrize(
    "root",
    [
        "prefix/lib/nltk_data",
        "NLTK_DATA",
        "HOME/nltk_data",
        "prefix/nltk_data",
        "prefix/share/nltk_data",
        "usr/nltk_data",
    ],
)
@pytest.mark.parametrize("unzip", [False, True])
def test_an_installed_folder_or_zip_needs_no_download(tmp_path, server, root, unzip):
    folder = tmp_path / root / "corpora"
    folder.mkdir(parents=True)
    if unzip:
        zipfile.ZipFile(io.BytesIO(server.body)).extractall(folder)
    else:
        (folder / "abc.zip").write_bytes(server.body)
    assert read() == FILES
    assert server.requests == []

    before = nltk_data.stamp("abc")
    (folder / ("abc/a.txt" if unzip else "abc.zip")).write_bytes(b"changed")
    assert nltk_data.stamp("abc") != before


def test_a_missing_corpus_is_downloaded_once_with_a_progress_bar(server, capsys):
    assert read() == read() == FILES
    assert server.requests == ["/abc.zip"]
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize(("status", "message"), [(200, "checksum is wrong"), (404, "failed")])
def test_a_bad_download_is_not_kept(tmp_path, server, status, message):
    server.status, server.body = status, b"something else"
    with pytest.raises(OSError, match=message):
        read()
    assert not list(tmp_path.rglob("*.zip"))


def test_a_damaged_zip_is_named(tmp_path):
    (tmp_path / "NLTK_DATA/corpora").mkdir(parents=True)
    (tmp_path / "NLTK_DATA/corpora/abc.zip").write_bytes(zipped()[:50])
    with pytest.raises(OSError, match="abc.zip is incomplete or damaged"):
        read()
