import subprocess

import pytest

from toolcourse.site.repository import colab_address, find_repository, public_address


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("git@github.com:kim/course.git\n", "https://github.com/kim/course"),
        ("ssh://git@example.org:2222/kim/course", "https://example.org/kim/course"),
        ("https://kim:secret@example.org:8443/a/b.git/", "https://example.org:8443/a/b"),
        ('https://example.org/a")<b>', "https://example.org/a%22%29%3Cb%3E"),
        ("/home/kim/course", None),
        (r"C:\Users\kim\course", None),
        ("file:///srv/course", None),
        ("", None),
    ],
)
def test_a_remote_becomes_an_address_with_no_secret_or_local_path(remote, address):
    assert public_address(remote) == address


def test_the_address_is_the_option_or_else_the_clones_origin(tmp_path, monkeypatch):
    monkeypatch.setattr("toolcourse.site.repository.ROOT", tmp_path)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    assert find_repository(None) is None
    remote = ["git", "remote", "add", "origin", "git@example.org:kim/course.git"]
    subprocess.run(remote, cwd=tmp_path, check=True)
    assert find_repository(None) == "https://example.org/kim/course"
    assert find_repository("https://example.org/lee/fork") == "https://example.org/lee/fork"


def test_only_github_gets_a_colab_link():
    assert colab_address("https://example.org/kim/course", "00_start_here") is None
