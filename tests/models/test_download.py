"""Downloads, from a stand-in for the hub on loopback."""

import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from toolcourse.doctor import machine
from utils import get_model
from utils.models.embedded import download
from utils.models.embedded.catalogue import CHAT
from utils.settings import CourseError

pytest.importorskip("xllamacpp")
CONTENT = bytes(range(256)) * 40
WEIGHTS = "model.safetensors"
SUMS = {WEIGHTS: hashlib.sha256(CONTENT).hexdigest()}
TINY = replace(CHAT, weights=SUMS, download_gb=0, disk_bytes=len(CONTENT))


@pytest.fixture
def hub(no_models, monkeypatch):
    ranges = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self, start=0):
            self.send_response(404 if "missing" in self.path else 206 if start else 200)
            self.send_header("Content-Length", str(len(CONTENT) - start))
            self.send_header("ETag", '"tag"')
            self.end_headers()

        def do_GET(self):
            start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").split("-")[0])
            ranges.append(start)
            self.do_HEAD(start)
            self.wfile.write(CONTENT[start:])

        def log_message(self, *args):
            pass

    def copy(source, target, quantisation):
        target.write_bytes((source / WEIGHTS).read_bytes())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(
            download, "hf_hub_url", lambda repo, name, revision: f"{address}/{name}"
        )
        monkeypatch.setitem(download._CONVERTERS, CHAT.architecture, copy)
        yield ranges
        server.shutdown()


def interrupted_with(content):
    folder = TINY.path.with_suffix(".download")
    folder.mkdir(parents=True)
    (folder / f"{WEIGHTS}.part").write_bytes(content)
    return folder


def test_an_interrupted_download_carries_on(hub):
    folder = interrupted_with(CONTENT[:1000])
    assert not TINY.on_disk()
    assert download.ensure_on_disk(TINY).read_bytes() == CONTENT
    assert hub[-1] == 1000
    assert not folder.exists()


def test_a_damaged_download_is_refused_and_the_next_try_works(hub):
    interrupted_with(b"x" * 1000)
    with pytest.raises(CourseError, match="damaged"):
        download.ensure_on_disk(TINY)
    assert not TINY.on_disk()
    assert download.ensure_on_disk(TINY).read_bytes() == CONTENT


def test_a_truncated_model_is_named_and_mended(hub, monkeypatch, capsys):
    CHAT.path.parent.mkdir()
    CHAT.path.write_bytes(CONTENT[:-1])
    with pytest.raises(CourseError, match=r"is truncated.*download_models\(\)"):
        get_model().invoke("A new question")
    assert "is truncated" in str(machine.models())

    for name in ("CHAT", "EMBEDDING"):
        monkeypatch.setattr(download, name, TINY)
    monkeypatch.setattr(download, "_read_examples", lambda path: None)
    download.download_models()
    assert "is truncated" in capsys.readouterr().out
    assert TINY.path.read_bytes() == CONTENT


def test_a_full_disk_is_named_before_anything_is_fetched(hub):
    with pytest.raises(CourseError, match="GB free"):
        download.ensure_on_disk(replace(TINY, download_gb=1e9))
    assert hub == []


def test_a_hub_gguf_is_fetched_once(hub):
    for _ in range(2):
        assert download.find_gguf("owner/repo/model.gguf").read_bytes() == CONTENT
    assert hub == [0]
    with pytest.raises(CourseError, match="Could not download missing.gguf from owner/repo"):
        download.find_gguf("owner/repo/missing.gguf")
