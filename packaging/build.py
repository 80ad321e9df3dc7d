#!/usr/bin/env python3
"""Builds this machine's packages into dist/: a wheel, two npm packages, an archive, and on Linux
a container's recipe. It needs Rust, Python 3.11 and npm, and installs its other tools in target/.
"""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from workshop import BINARY, CHECKOUT, CRATE, PLATFORMS, VERSION, host, program, run, tools

DOCUMENTS = ["README.md", "CHANGELOG.md", "ARCHITECTURE.md"]
FOLDERS = ["completions", "man", "schemas", "docs", "deploy"]


def wheel(profile: str, stage: Path) -> Path:
    """The only compile. Every other package takes its binary from this wheel."""
    scripts = tools()
    env = {**os.environ, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
    flags = ["--profile", profile, "--strip", "--target", host()]
    if sys.platform == "linux":
        # zig links against glibc 2.17, and maturin refuses a binary that needs a newer one.
        flags += ["--zig", "--compatibility", "manylinux2014"]
    elif sys.platform == "win32":
        # Otherwise it needs a C runtime that Windows does not come with.
        env["RUSTFLAGS"] = f"{env.get('RUSTFLAGS', '')} -C target-feature=+crt-static"
    run(scripts / "maturin", "build", *flags, "--out", stage, cwd=CHECKOUT, env=env)
    (built,) = stage.glob("*.whl")
    return built


def binary_of(built: Path, folder: Path) -> Path:
    with zipfile.ZipFile(built) as contents:
        (name,) = (name for name in contents.namelist() if name.endswith(f"/scripts/{BINARY}"))
        (folder / BINARY).write_bytes(contents.read(name))
    (folder / BINARY).chmod(0o755)
    return folder / BINARY


def npm_package(manifest: dict[str, object], file: Path, stage: Path, out: Path) -> None:
    folder = stage / str(manifest["name"])
    folder.mkdir()
    shutil.copy(file, folder)
    shared = {"version": VERSION, "description": CRATE["description"]}
    (folder / "package.json").write_text(json.dumps({**manifest, **shared}, indent=2) + "\n")
    run(program("npm"), "pack", "--loglevel=error", "--pack-destination", out, cwd=folder)


def npm_packages(binary: Path, stage: Path, out: Path) -> None:
    names = {target: f"frontdoor-cli-{system}-{cpu}" for target, (system, cpu) in PLATFORMS.items()}
    system, cpu = PLATFORMS[host()]
    libc = {"libc": ["glibc"]} if system == "linux" else {}
    own: dict[str, object] = {"name": names[host()], "os": [system], "cpu": [cpu], **libc}
    npm_package({**own, "preferUnplugged": True}, binary, stage, out)
    launcher: dict[str, object] = {
        "name": "frontdoor-cli",
        "bin": {"frontdoor": "frontdoor.cjs"},
        "engines": {"node": ">=18"},
        "optionalDependencies": dict.fromkeys(names.values(), VERSION),
    }
    npm_package(launcher, CHECKOUT / "packaging/npm/frontdoor.cjs", stage, out)


def archive(binary: Path, stage: Path, out: Path) -> None:
    name = f"frontdoor-{VERSION}-{host()}"
    for folder in FOLDERS:
        shutil.copytree(CHECKOUT / folder, stage / name / folder)
    for file in [binary, *(CHECKOUT / document for document in DOCUMENTS)]:
        shutil.copy(file, stage / name)
    kind = "zip" if sys.platform == "win32" else "gztar"
    made = Path(shutil.make_archive(str(out / name), kind, stage, name, owner="root", group="root"))
    digest = hashlib.sha256(made.read_bytes()).hexdigest()
    Path(f"{made}.sha256").write_text(f"{digest}  {made.name}\n", newline="\n")


def container(binary: Path, out: Path) -> None:
    """A frontdoor.toml that is there already may have been edited, and stays."""
    folder = out / "container"
    folder.mkdir(exist_ok=True)
    for file in [binary, *(CHECKOUT / "packaging/container").iterdir()]:
        if file.name != "frontdoor.toml" or not (folder / file.name).exists():
            shutil.copy(file, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="dist", help="Cargo's profile (default: dist)")
    parser.add_argument("--out", type=Path, default=CHECKOUT / "dist", help="default: dist/")
    asked = parser.parse_args()
    # Before the long compile, so that a missing program is said at once.
    program("npm")
    out = asked.out.resolve()
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        stage = Path(folder)
        built = wheel(asked.profile, stage)
        shutil.copy(built, out)
        binary = binary_of(built, stage)
        npm_packages(binary, stage, out)
        archive(binary, stage, out)
        if sys.platform == "linux":
            container(binary, out)
    print(*sorted(out.iterdir()), sep="\n")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"{failure.cmd[0]} failed; its output is above.")
