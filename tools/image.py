"""`make image`: build the image with no registry, and run the main job on the Compose file's commands.

It needs root, and Debian's buildah and mmdebstrap. Debian with its own Python stands in for the base image.
The containers share the machine's network, and use its PostgreSQL and Redis.
"""

import os
import ssl
import subprocess
import tempfile
from pathlib import Path

from huggingface_hub.constants import HF_HUB_CACHE

from tests.support.data import ROOT
from tests.support.servers import Postgres
from tests.support.services import Deployed
from tools.main_job import main_job

_BASE, _IMAGE = "localhost/senseline-base", "localhost/senseline:local"
_BUNDLE = "/etc/ssl/certs/ca-certificates.crt"


def _buildah(*arguments):
    return subprocess.run(
        ["buildah", *arguments], check=True, stdout=subprocess.PIPE, text=True
    ).stdout.strip()


def _build(folder):
    if _BASE not in _buildah("images"):
        packages = "--include=python3-venv,python-is-python3,ca-certificates,passwd,libstdc++6"
        subprocess.run(
            ["mmdebstrap", "--variant=essential", packages, "bookworm", folder / "base.tar"], check=True
        )
        _buildah("add", base := _buildah("from", "scratch"), folder / "base.tar", "/")
        _buildah("config", "--env=PATH=/usr/sbin:/usr/bin:/sbin:/bin", base)
        _buildah("commit", "--rm", base, _BASE)
    trusted = (
        f"--volume={ssl.get_default_verify_paths().cafile or _BUNDLE}:{_BUNDLE}:ro"  # for a proxy's sake
    )
    _buildah("build", "--isolation=chroot", trusted, f"--build-arg=BASE={_BASE}", f"--tag={_IMAGE}", ROOT)


class _Contained(Deployed):
    def __init__(self, container, *arguments):
        super().__init__(*arguments)
        self._container = container

    def program(self, name):
        settings = self.env | {"SENSELINE_DATA_DIR": "", "HF_HUB_CACHE": "/models"}
        options = [f"--env={key}={value}" for key, value in settings.items()]
        models = f"--volume={HF_HUB_CACHE}:/models:ro"
        return ["buildah", "run", "--isolation=chroot", models, *options, self._container, "--", name]


def main():
    os.environ.setdefault("STORAGE_DRIVER", "overlay")
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        _build(Path(folder))
        container = _buildah("from", _IMAGE)
        try:
            with _Contained(container, Path(folder) / "service", postgres, 1) as service:
                main_job(service.api)
        finally:
            _buildah("rm", container)
    print("The image runs the main job.")


if __name__ == "__main__":
    main()
