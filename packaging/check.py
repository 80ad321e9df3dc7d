#!/usr/bin/env python3
"""Installs each package of dist/ outside the checkout, with no Rust on the PATH and no registry,
and runs `smoke --mock` with it. It needs npm, git, curl and bash.
"""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
import venv
from collections.abc import Callable
from pathlib import Path

from workshop import BINARY, CHECKOUT, PLATFORMS, SCRIPTS, VERSION, host, program, run, tools

Command = list[str | Path]


def expect(is_so: object, otherwise: str) -> None:
    if not is_so:
        sys.exit(f"✗ {otherwise}")


def one(dist: Path, pattern: str) -> Path:
    found = list(dist.glob(pattern))
    expect(len(found) == 1, f"{dist} has {len(found)} files like {pattern}; run build.py")
    return found[0]


def wheel(dist: Path) -> Path:
    return one(dist, f"frontdoor_cli-{VERSION}-*.whl")


def with_pip(dist: Path, here: Path) -> Command:
    venv.create(here, with_pip=True)
    run(here / SCRIPTS / "pip", "install", "--quiet", "--no-index", wheel(dist), cwd=here)
    return [here / SCRIPTS / BINARY]


def with_pipx(dist: Path, here: Path) -> Command:
    folders = {name: str(here / name) for name in ["PIPX_HOME", "PIPX_BIN_DIR", "PIPX_MAN_DIR"]}
    run(tools() / "pipx", "install", "--quiet", wheel(dist), cwd=here, env=os.environ | folders)
    return [here / "PIPX_BIN_DIR" / BINARY]


def with_uvx(dist: Path, here: Path) -> Command:
    cache = here / "cache"
    flags: Command = ["--quiet", "--offline", "--cache-dir", cache, "--python", sys.executable]
    return [tools() / "uvx", *flags, "--from", wheel(dist), "frontdoor"]


def with_npm(dist: Path, here: Path) -> Command:
    system, cpu = PLATFORMS[host()]
    files = [one(dist, f"frontdoor-cli-{part}{VERSION}.tgz") for part in ["", f"{system}-{cpu}-"]]
    for file in files:
        with tarfile.open(file) as package:
            manifest = package.extractfile("package/package.json")
            expect(manifest and "scripts" not in json.load(manifest), f"{file} has a script")
    flags: Command = ["--global", "--offline", "--prefix", here, "--cache", here / "cache"]
    run(program("npm"), "install", *flags, *files, cwd=here)
    if sys.platform == "win32":
        return [here / "frontdoor.cmd"]
    signals_pass_through(here / "bin/frontdoor", here)
    return [here / "bin/frontdoor"]


def signals_pass_through(launcher: Path, here: Path) -> None:
    """The mock exits 0 on one signal, and 1 on a second, which Ctrl-C must not turn into."""
    for send, number in [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)]:
        serve: Command = [launcher, "mock", "serve", "--in-memory", "--port", "0", "-o", "json"]
        with subprocess.Popen(serve, cwd=here, stdout=subprocess.PIPE, process_group=0) as mock:
            expect(mock.stdout and b'"ready"' in mock.stdout.readline(), "the mock did not start")
            send(mock.pid, number)
            expect(mock.wait(30) == 0, f"{number.name} made the launcher exit {mock.returncode}")
    reading: Command = [launcher, "door", "verify", "-"]
    with subprocess.Popen(reading, cwd=here, stdin=subprocess.PIPE) as waiting:
        waiting.terminate()
        expect(waiting.wait(30) == -signal.SIGTERM, "a signal did not end the launcher as itself")


def with_the_action(dist: Path, here: Path) -> Command:
    """Its script, with what a runner would give it. This also tries the archive."""
    system, cpu = PLATFORMS[host()]
    added = here / "path"
    env = os.environ | {
        "RUNNER_OS": {"linux": "Linux", "darwin": "macOS", "win32": "Windows"}[system],
        "RUNNER_ARCH": cpu.upper(),
        "RUNNER_TEMP": here.as_posix(),
        "GITHUB_ACTION_PATH": CHECKOUT.as_posix(),
        "GITHUB_PATH": added.as_posix(),
        "DOWNLOAD_URL": dist.as_uri(),
    }
    script: Command = [program("bash"), CHECKOUT / "packaging/install.sh"]
    refused = subprocess.run(
        script, env=env | {"SHA256": "0" * 64}, capture_output=True, check=False
    )
    is_refused = b"Nothing was installed" in refused.stdout and refused.returncode == 1
    expect(is_refused and not added.exists(), "the action took a wrong checksum")
    run(*script, cwd=here, env=env)
    folder = Path(added.read_text().strip())
    for name in ["completions/frontdoor.bash", "man/frontdoor.1", "schemas/door.schema.json"]:
        expect((folder / name).is_file(), f"the archive lacks {name}")
    the_hook_finds_a_mistake(folder, here / "project")
    return [folder / BINARY]


def the_hook_finds_a_mistake(binaries: Path, project: Path) -> None:
    git = program("git")
    # The hook as it stands, whether or not it is committed.
    hooks = project.with_name("hooks")
    for folder in [project, hooks]:
        run(git, "init", "--quiet", folder, cwd=project.parent)
    shutil.copy(CHECKOUT / ".pre-commit-hooks.yaml", hooks)
    run(git, "add", "--all", cwd=hooks)
    run(git, "-c", "user.name=ci", "-c", "user.email=ci@localhost", "commit", "-qm.", cwd=hooks)
    for words in [["init", "--yes"], ["door", "init"]]:
        subprocess.run([binaries / BINARY, *words], cwd=project, check=True, capture_output=True)
    env = os.environ | {"PATH": f"{binaries}{os.pathsep}{os.environ['PATH']}"}
    tried: Command = [tools() / "pre-commit", "try-repo", hooks, "--all-files"]
    for mistake, verdict in [("", b"Passed"), ("\n[tennant]\n", b"unknown-key")]:
        with (project / "frontdoor.toml").open("a") as config:
            config.write(mistake)
        run(git, "add", "--all", cwd=project)
        ran = subprocess.run(tried, cwd=project, env=env, capture_output=True, check=False)
        is_right = verdict in ran.stdout and ran.returncode == bool(mistake)
        expect(is_right, f"the hook said: {(ran.stdout + ran.stderr).decode()}")


def hide_rust(scratch: Path) -> None:
    """Takes each folder that has cargo off the PATH, and keeps the programs that we need of it."""
    folders = os.environ["PATH"].split(os.pathsep)
    kept = os.pathsep.join(folder for folder in folders if not shutil.which("cargo", path=folder))
    for name in ["node", "npm", "git", "curl", "bash"]:
        if not shutil.which(name, path=kept):
            (scratch / name).symlink_to(program(name))
    os.environ["PATH"] = f"{kept}{os.pathsep}{scratch}"


INSTALLERS: dict[str, Callable[[Path, Path], Command]] = {
    "pip": with_pip,
    "pipx": with_pipx,
    "uvx": with_uvx,
    "npm": with_npm,
    "action": with_the_action,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=CHECKOUT / "dist", help="default: dist/")
    parser.add_argument("--only", choices=INSTALLERS)
    asked = parser.parse_args()
    tools()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        hide_rust(scratch)
        for name in [asked.only] if asked.only else INSTALLERS:
            here = scratch / f"with {name}"
            here.mkdir()
            os.environ["FRONTDOOR_HOME"] = os.environ["PRE_COMMIT_HOME"] = str(here / "home")
            command = INSTALLERS[name](asked.dist.resolve(), here)
            for words, code, said in [
                (["--version"], 0, VERSION),
                (["smoke", "--mock"], 0, " 0 fail"),
                (["lint", "no such file's name.toml"], 2, "no such file's name.toml"),
            ]:
                ran = subprocess.run([*command, *words], cwd=here, capture_output=True, check=False)
                output = (ran.stdout + ran.stderr).decode()
                expect(ran.returncode == code and said in output, f"{name}, {words}: {output}")
            print(f"Installed with {name}, and smoke --mock passes.", flush=True)


if __name__ == "__main__":
    main()
