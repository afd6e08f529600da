"""Senseline itself in both modes, as real processes that a test may kill and start again."""

import json
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from senseline_store._database import Database
from senseline_store._tables import jobs, units
from senseline_worker._settings import Settings
from tests.support.api import Api
from tests.support.servers import BIN, Redis, compose_services, environment, free_port, program, wait_for


class _Service:
    """A context manager. `api` is its client, and `log` the file of all that its processes print."""

    def __init__(self, folder, workers, settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.log, self.workers = folder, folder.with_suffix(".log"), workers
        self.port, self.processes, self.key = free_port(), {}, None
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {"SENSELINE_DATA_DIR": str(folder), **settings}

    def __enter__(self):
        with ExitStack() as stack:
            stack.callback(self.stop)
            self._set_up(stack)
            self.start()
            self.api = stack.enter_context(Api(self.url, self.key))
            self.db = stack.enter_context(closing(Database(self.settings.database)))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self.api.close()  # gunicorn would wait for its connection
        self.stop()
        self._stack.close()

    def _set_up(self, stack):
        pass

    @property
    def settings(self):
        return Settings.from_env(self.env)

    def program(self, name):
        return [BIN / name]

    def command(self, *arguments, check=True):
        run = [*self.program("senseline"), *arguments]
        return subprocess.run(run, env=environment(**self.env), check=check, capture_output=True, text=True)

    def new_key(self, name, *options):
        return self.command("keys", "create", name, *options).stdout.removesuffix("\n")

    def start(self, *names):
        """Of all parts, or of those named, the ones that do not run."""
        for name, command in self._commands().items():
            if name in (names or [name]) and (
                name not in self.processes or self.processes[name].poll() is not None
            ):
                with self.log.open("a") as log:
                    self.processes[name] = subprocess.Popen(
                        command, env=environment(**self.env), stdout=log, stderr=log
                    )
        if not names:
            wait_for(self._ready, self.url, 180)

    def _ready(self):
        assert all(process.poll() is None for process in self.processes.values()), self.log.read_text()
        with suppress(httpx.TransportError):
            reply = httpx.get(f"{self.url}/readyz", trust_env=False, verify=False)
            return reply.json().get("workers", 0) >= self.workers

    def stop(self, *names):
        """By SIGTERM. Returns the exit statuses."""
        chosen = [self.processes[name] for name in names or self.processes]
        for process in chosen:
            process.terminate()
        return [process.wait() for process in chosen]

    def family(self, *names):
        """The processes of these parts, with all their descendants."""
        roots = [psutil.Process(self.processes[name].pid) for name in names or self.processes]
        return [process for root in roots for process in (root, *root.children(recursive=True))]

    def held_units(self, *conditions):
        """Those that workers hold. The conditions are on units or on their jobs."""
        held = units.select().join(jobs).where(units.c.status == "running", units.c.cause.is_(None))
        with self.db.read() as tx:
            return tx.execute(held.where(*conditions)).all()

    def worker_processes(self):
        """Those that live."""

        def runs(process):
            with suppress(psutil.NoSuchProcess):
                return "-m senseline_worker senseline." in " ".join(process.cmdline())

        return list(filter(runs, self.family()))

    def entries(self, offset=0):
        """Of the log, from this byte on."""
        with self.log.open("rb") as log:
            log.seek(offset)
            return [json.loads(line) for line in log if line.startswith(b'{"time"') and line.endswith(b"\n")]


class Embedded(_Service):
    """`senseline serve`."""

    def __init__(self, folder, workers=2, **settings):
        super().__init__(folder, workers, settings)

    def _commands(self):
        return {"serve": [BIN / "senseline", "serve", f"--port={self.port}", f"--workers={self.workers}"]}


class OnSmallDisk(Embedded):
    """It works on a copy of its data folder, in a file system of 200 MB that only its processes mount."""

    def _commands(self):
        mount = '(cd "$0" && mount -t tmpfs -o size=200m tmpfs "$0" && cp -r . "$0") && exec "$@"'
        private = [program("unshare"), "--map-root-user", "--mount", "sh", "-c", mount, self.folder]
        return {name: private + command for name, command in super()._commands().items()}

    @property
    def disk(self):
        return Path(f"/proc/{self.processes['serve'].pid}/root{self.folder}")

    def fill(self):
        with pytest.raises(OSError, match="No space left"):
            (self.disk / "filler").write_bytes(bytes(200 << 20))

    def holds(self, text):
        return any(text in path.read_bytes() for path in self.disk.glob("senseline.db*"))


class Deployed(_Service):
    """The commands of docker-compose.yml as plain processes. Each worker has one process."""

    def __init__(self, folder, postgres, workers=2, **settings):
        self.postgres, self._parts = postgres, compose_services()
        shared = self._parts["api"]["environment"]
        assert all(self._parts[name]["environment"] == shared for name in ("migrate", "worker"))
        super().__init__(folder, workers, shared | {"SENSELINE_WORKERS": "1"} | settings)

    def _set_up(self, stack):
        self.redis = stack.enter_context(Redis())
        places = {
            "SENSELINE_DATABASE_URL": self.postgres.new_database(),
            "SENSELINE_BROKER_URL": self.redis.url,
        }
        assert places.keys() <= self.env.keys()
        self.env |= places
        self.command(*self._parts["migrate"]["command"][1:])
        self.key = self.new_key("tests")

    def _local(self, arguments):
        address = f"127.0.0.1:{self.port}"
        return [x.replace("0.0.0.0:8000", address).replace("127.0.0.1:8000", address) for x in arguments]

    def _commands(self):
        api, worker = (
            [*self.program(x[0]), *self._local(x[1:])]
            for x in (self._parts[n]["command"] for n in ("api", "worker"))
        )
        return {"api": api} | {f"worker{i}": worker for i in range(self.workers)}

    def check_health(self):
        subprocess.run(
            [sys.executable, *self._local(self._parts["api"]["healthcheck"]["test"][2:])], check=True
        )
