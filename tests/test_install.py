"""The package works when installed away from the checkout, and the repository stays small."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from activity_comfort.observation import Activity
from models.figure import room_frame
from scripts.rehearsal.archive import install

ROOT = Path(__file__).parents[1]
MAX_ARCHIVE_BYTES = 20_000_000
"""HACS downloads the whole archive, and gives up after a minute."""


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.check_output(command, cwd=cwd, env=environment)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """Give a new repository with the checkout's files as they are now, committed or not."""
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    folder = tmp_path_factory.mktemp("repository")
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), os.fsdecode(names).split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    settings = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", *settings, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "-m.", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def uv():
    """Give the installer, which Home Assistant depends on."""
    return Path(sys.executable).with_name("uv")


def test_the_archive_is_small_enough_for_hacs(repository):
    assert len(run("git", "archive", "--format=zip", "HEAD", cwd=repository)) < MAX_ARCHIVE_BYTES


def test_the_marketplace_accepts_the_archive_and_installs_every_file(repository, tmp_path):
    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*")}

    installed = install(repository, tmp_path)

    assert installed == tmp_path / "activity_comfort"
    assert files(installed) == files(repository / "custom_components" / "activity_comfort")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_analyze_runs_without_home_assistant(source, repository, uv, backbone, tmp_path):
    if source == "wheel":
        run(uv, "build", "--quiet", "--python", sys.executable, "-o", tmp_path, cwd=repository)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        requirement = f"git+{repository.as_uri()}"
    run(uv, "venv", "--quiet", "--python", sys.executable, "env", cwd=tmp_path)
    run(uv, "pip", "install", "--quiet", "--python", "env", requirement, cwd=tmp_path)
    assert not list(tmp_path.glob("env/lib/*/site-packages/homeassistant"))

    room_frame(Activity.TYPING, 0).save(tmp_path / "room.jpg", quality=90)
    command = tmp_path / "env" / "bin" / "activity-comfort"
    line = json.loads(
        run(command, "analyze", "--backbone", backbone.parent, "room.jpg", cwd=tmp_path)
    )
    assert [person["posture"] for person in line["people"]] == ["seated"]
