import io
import subprocess
import tarfile
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from kgfood.errors import KgfoodError
from kgfood.sources.catalogue import SOURCES, Source, digest, is_published
from kgfood.sources.fetch import download, fetch

CONTENT = b"salt and sugar\n" * 10_000


def pin(content):
    return f"sha256:{sha256(content).hexdigest()}"


@pytest.fixture
def server(monkeypatch, tmp_path):
    """A local mirror that serves its dict of path -> (content, the length that it claims)."""
    served = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path not in served:
                self.send_error(404)
                return
            content, length = served[self.path]
            self.send_response(200)
            self.send_header("Content-Length", length or len(content))
            self.end_headers()
            self.wfile.write(content)

    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("KGFOOD_MIRROR", f"http://127.0.0.1:{http.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("KGFOOD_DATA", str(tmp_path / "sources"))
        yield served
        http.shutdown()


def test_a_file_is_downloaded_once(server, monkeypatch):
    monkeypatch.setitem(SOURCES, "a.txt", Source("https://origin.invalid/a.txt", pin(CONTENT)))
    server["/a.txt"] = (CONTENT, None)
    assert fetch("a.txt").read_bytes() == CONTENT
    server.clear()
    assert fetch("a.txt").read_bytes() == CONTENT


def test_a_member_comes_out_of_its_archive(server, tmp_path):
    packed, member = io.BytesIO(), tarfile.TarInfo("inner/a.txt")
    member.size = len(CONTENT)
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(CONTENT))
    server["/a.tar.gz"] = (packed.getvalue(), None)
    download(Source("/a.tar.gz", pin(CONTENT), pin(packed.getvalue()), member.name), tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (None, "404"),
        ((b"<html>Sign in</html>", None), "checksum"),
        ((CONTENT[:99], len(CONTENT)), "closed early"),
    ],
)
def test_a_failed_download_says_why_and_leaves_everything_as_it_was(
    server, store, run, tmp_path, response, cause
):
    if response:
        server["/vocab_ingrs.pkl"] = response
    before = store.path.read_bytes()
    message = run("kgfood", "load", "dataset", "recipe1msubs", fails=True).stderr
    assert cause in message
    assert "vocab_ingrs.pkl is missing" in message
    assert len(message.splitlines()) == 1
    assert not list((tmp_path / "sources").iterdir())
    assert store.path.read_bytes() == before


def test_an_unreachable_source_names_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setenv("KGFOOD_DATA", str(tmp_path))
    with pytest.raises(KgfoodError, match="set KGFOOD_DATA"):
        fetch("foodon.owl")


def test_a_blob_pin_is_the_id_that_git_gives(tmp_path):
    (tmp_path / "a.txt").write_bytes(CONTENT)
    expected = subprocess.check_output(["git", "hash-object", "a.txt"], text=True).strip()
    assert digest(tmp_path / "a.txt", "blob") == f"blob:{expected}"


def test_the_real_files_match_their_pins(data):
    present = [name for name in SOURCES if (data / name).exists()]
    assert len(present) >= 5
    assert all(is_published(data / name, name) for name in present)
