"""What pip calls to build the package, as PEP 517 describes.

It only runs CMake and packs the result, so that building downloads nothing.
"""

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path
from typing import Optional


def _version() -> str:
    return Path("CMakeLists.txt").read_text("utf-8").split("swingmap VERSION ")[1].split()[0]


def _metadata() -> str:
    project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
    needs = "".join(f"Requires-Dist: {name}\n" for name in project["dependencies"])
    return (
        f"Metadata-Version: 2.2\nName: {project['name']}\nVersion: {_version()}\n"
        f"Summary: {project['description']}\nRequires-Python: {project['requires-python']}\n{needs}"
        f"Description-Content-Type: text/markdown\n\n{Path(project['readme']).read_text('utf-8')}"
    )


def _install_into(prefix: Path, build: Path) -> None:
    options = ["-DSWINGMAP_WINDOW=OFF", "-DSWINGMAP_MODULE=ON", f"-DSWINGMAP_PYTHON={sys.executable}"]
    # pip sets this to hide the system's modules, of which the generator glad is one.
    os.environ.pop("PYTHONPATH", None)
    try:
        subprocess.run(["cmake", "-S", ".", "-B", build, "-G", "Ninja", *options], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"swingmap can't be built here yet ({error}). Run scripts/python.sh in a checkout once: "
            "it installs the compiler and the libraries. docs/python.md says more."
        )
    subprocess.run(["cmake", "--build", build, "--parallel", str(os.cpu_count())], check=True)
    subprocess.run(["cmake", "--install", build, "--prefix", prefix, "--strip"], check=True)


def _record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    info = Path(metadata_directory, f"swingmap-{_version()}.dist-info")
    info.mkdir()
    (info / "METADATA").write_text(_metadata(), "utf-8")
    return info.name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "prefix")
        _install_into(prefix, Path(scratch, "build"))
        paths = sorted(path for path in prefix.rglob("*") if path.is_file())
        files = {path.relative_to(prefix).as_posix(): path.read_bytes() for path in paths}

    python = "cp" + sysconfig.get_config_var("py_version_nodot")
    platform = re.sub(r"[-.]", "_", sysconfig.get_platform())
    tag = f"{python}-{python}{getattr(sys, 'abiflags', '')}-{platform}"
    info = f"swingmap-{_version()}.dist-info"
    files[f"{info}/METADATA"] = _metadata().encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = "".join(_record_line(*file) for file in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    name = f"swingmap-{_version()}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory, name), "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, content in files.items():
            wheel.writestr(path, content)
    return name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    stem = f"swingmap-{_version()}"
    sources = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["swingmap"]["sources"]

    def tidied(entry: tarfile.TarInfo) -> Optional[tarfile.TarInfo]:
        entry.uid = entry.gid = 0
        entry.uname = entry.gname = ""
        return None if entry.name.endswith("/__pycache__") else entry

    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "PKG-INFO").write_text(_metadata(), "utf-8")
        with tarfile.open(Path(sdist_directory, f"{stem}.tar.gz"), "w:gz") as archive:
            for path in (Path(scratch, "PKG-INFO"), *map(Path, sources)):
                archive.add(path, f"{stem}/{path.name}", filter=tidied)
    return f"{stem}.tar.gz"
