"""What building the packages and checking them both need to know."""

import functools
import platform
import shutil
import subprocess
import sys
import tomllib
import venv
from collections.abc import Mapping
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
CRATE = tomllib.loads((CHECKOUT / "Cargo.toml").read_text(encoding="utf-8"))["package"]
VERSION: str = CRATE["version"]
BINARY = "frontdoor.exe" if sys.platform == "win32" else "frontdoor"
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"
# Each Rust target that is released, with Node's names for its system and its processor.
PLATFORMS = {
    "x86_64-unknown-linux-gnu": ("linux", "x64"),
    "aarch64-unknown-linux-gnu": ("linux", "arm64"),
    "x86_64-apple-darwin": ("darwin", "x64"),
    "aarch64-apple-darwin": ("darwin", "arm64"),
    "x86_64-pc-windows-msvc": ("win32", "x64"),
}


def host() -> str:
    machine = platform.machine().lower()
    cpu = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}.get(machine, machine)
    for target, names in PLATFORMS.items():
        if names == (sys.platform, cpu):
            return target
    sys.exit(f"There are no packages for {sys.platform} on {machine}. Use `cargo install --path .`")


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"`{name}` is not on the PATH. Install it first.")


def run(*words: str | Path, cwd: Path, env: Mapping[str, str] | None = None) -> None:
    subprocess.run(words, cwd=cwd, env=env, check=True)


@functools.cache
def tools() -> Path:
    """Installs requirements.txt, and gives the folder of its programs."""
    folder = CHECKOUT / "target/packaging"
    scripts = folder / SCRIPTS
    if not shutil.which("pip", path=scripts):
        venv.create(folder, clear=True, with_pip=True)
    pins = CHECKOUT / "packaging/requirements.txt"
    run(scripts / "python", "-m", "pip", "install", "--quiet", "--requirement", pins, cwd=CHECKOUT)
    return scripts
