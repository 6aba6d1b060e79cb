import pytest

from toolcourse.site.repository import colab_address, public_address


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


def test_only_github_gets_a_colab_link():
    assert colab_address("https://example.org/kim/course", "00_start_here") is None
