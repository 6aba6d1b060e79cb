from utils import DATA_DIR


def test_every_data_file_is_credited():
    credits = (DATA_DIR / "SOURCES.md").read_text(encoding="utf-8")
    files = [path.relative_to(DATA_DIR) for path in DATA_DIR.rglob("[!.]*") if path.is_file()]
    names = {"recordings/" if path.parts[0] == "recordings" else path.as_posix() for path in files}
    assert "products.csv" in names
    assert {name for name in names - {"SOURCES.md"} if f"`{name}`" not in credits} == set()
