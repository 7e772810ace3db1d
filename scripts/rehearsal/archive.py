"""Installing the repository's archive with the code of Home Assistant's own Marketplace."""

import json
import subprocess
from pathlib import Path

from homeassistant.components.marketplace.repositories import integration
from homeassistant.components.marketplace.repositories.base import RepositoryArchive
from homeassistant.components.marketplace.utils import validate
from homeassistant.components.marketplace.utils.filters import get_first_directory_in_directory


def install(repository: Path, components: Path) -> Path:
    """Check the last commit as the Marketplace would, unpack it, and return where."""
    command = ("git", "archive", "--format=zip", "--prefix=repository/", "HEAD")
    archive = RepositoryArchive(subprocess.check_output(command, cwd=repository))
    for key, value in json.loads(archive.read("hacs.json")).items():
        validate.REPOSITORY_MANIFEST_VALUES[key](value)

    domain = get_first_directory_in_directory(archive.tree, "custom_components")
    remote = f"custom_components/{domain}"
    manifest = json.loads(archive.read(f"{remote}/manifest.json"))
    for key, check in validate.INTEGRATION_MANIFEST_VALUES.items():
        check(manifest[key])

    folder = components / integration._validated_domain(manifest["domain"])  # noqa: SLF001
    archive.extract_directory(remote, str(folder))
    integration._check_loadable_manifest(folder, domain)  # noqa: SLF001
    return folder
