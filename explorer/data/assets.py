"""Where the files that come with the app are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def asset_path(*parts: str) -> Path:
    """A file under assets/: inside the package in a wheel, beside it in a checkout."""
    packaged = _PACKAGE / "_assets"
    return (packaged if packaged.is_dir() else _PACKAGE.parent / "assets").joinpath(*parts)
