"""Real PostgreSQL and Redis servers on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import pytest
import redis
import yaml

from tests.support.data import ROOT

BIN = Path(sys.executable).parent


def environment(**settings):
    inherited = {"SENSELINE_CACHE_DIR", "SENSELINE_DEFAULT_MODEL", "SENSELINE_WORDNETS"}
    own = {name for name in os.environ if name.startswith("SENSELINE_")} - inherited
    return {name: value for name, value in os.environ.items() if name not in own} | settings


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=600):
    """It looks less often the longer it waits, which leaves the processor to the work."""
    started = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - started
        assert waited < seconds, f"Gave up waiting for {what}"
        time.sleep(min(0.03 + waited / 20, 0.25))
    return result


def program(name, *folders):
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    return found or pytest.skip(f"{name} is not installed.")


class Postgres:
    """A context manager. It may be stopped and started again meanwhile, as may the other servers here."""

    def __enter__(self):
        folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
        initdb, self._control = program("initdb", *folders), program("pg_ctl", *folders)
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self._folder, self._port = tempfile.mkdtemp(), free_port()
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(initdb, "--auth=trust", "--username=senseline", "--encoding=UTF8", "--no-locale", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, *command):
        place = {"user": self._user, "cwd": self._folder}
        subprocess.run([*command, "-D", self._folder], check=True, stdout=subprocess.DEVNULL, **place)

    def start(self):
        own = " ".join(compose_services()["postgres"]["command"][1:])
        local = f"-h 127.0.0.1 -p {self._port} -k {self._folder}"
        self._run(self._control, "start", "-l", "log", "-o", f"{own} {local}")

    def stop(self):
        if self.family():
            self._run(self._control, "stop", "--mode=immediate")

    def family(self):
        with suppress(FileNotFoundError, psutil.NoSuchProcess):
            first = psutil.Process(int(Path(self._folder, "postmaster.pid").read_text().split()[0]))
            return [first, *first.children()] if first.status() != psutil.STATUS_ZOMBIE else []
        return []

    def new_database(self):
        server, name = f"postgresql://senseline@127.0.0.1:{self._port}", f"t{uuid.uuid4().hex}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


def compose_services():
    return yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


class Redis:
    def __enter__(self):
        self._folder, self._port = tempfile.mkdtemp(), free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        name, *arguments = compose_services()["redis"]["command"]
        local = ["--bind", "127.0.0.1", "--port", str(self._port), "--dir", self._folder]
        self._process = subprocess.Popen([program(name), *arguments, *local], stdout=subprocess.DEVNULL)

        def answers():
            with suppress(redis.RedisError), redis.from_url(self.url) as client:
                return client.ping()

        wait_for(answers, "Redis")

    def stop(self):
        self._process.kill()
        self._process.wait()

    def flush(self):
        with redis.from_url(self.url) as client:
            client.flushall()
