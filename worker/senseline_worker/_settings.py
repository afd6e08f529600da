"""Every setting. Each is read from the environment variable SENSELINE_<NAME>."""

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

import platformdirs
import psutil

_PREFIX = "SENSELINE_"
_BYTES_PER_PROCESS = 1_900_000_000  # the default takes half of that, and a laptop has other work too


class SettingsError(Exception):
    pass


def _setting(default: Any, help: str) -> Any:
    return field(default=default, metadata={"help": help})


@dataclass(frozen=True)
class Settings:
    data_dir: str = _setting("", "Holds the embedded database and queue. Default: the user's data folder.")
    database_url: str = _setting("", "Such as postgresql://user:password@host/name. Default: SQLite.")
    broker_url: str = _setting("", "Such as redis://host:6379/0. Default: a queue of files.")
    workers: int = _setting(0, "Processes of one worker. 0: one for each core and 2 GB of memory, up to 8.")
    lease_seconds: float = _setting(30.0, "A unit whose process is silent for so long is tried again.")
    unit_seconds: float = _setting(3600.0, "A unit that takes longer is stopped, unless it downloads.")
    unit_memory_mb: int = _setting(0, "A unit whose process holds more is stopped. 0: half the machine's.")
    max_upload_mb: int = _setting(1024, "The largest file upload.")
    max_json_mb: int = _setting(128, "The largest dataset in JSON, which is read whole.")
    max_jobs: int = _setting(200, "The jobs that one key may have queued or running.")
    quota_mb: int = _setting(
        50_000, "The lines, corpora and results that one key's owner may store. 0: no limit."
    )
    artefacts_mb: int = _setting(
        10_000, "Stored tokens and vectors. Those that were used longest ago go first."
    )
    max_waiting: int = _setting(
        200, "Requests that may wait for jobs at once, in each API process. Others answer at once."
    )
    requests_per_minute: int = _setting(12_000, "For one key or address, in each API process. 0: no limit.")
    require_key: int = _setting(0, "With 1, data routes need a key even before the first is made.")
    cors_origins: str = _setting("", "Web origins that may call the API, separated by commas.")
    models: str = _setting(
        "",
        "The neural models on offer, separated by commas: a hub name, or name=folder.",
    )
    default_model: str = _setting(
        "same_sense_large", "The model of the preset `auto`. Choose same_sense for a small or slow machine."
    )
    encoder: str = _setting("auto", "What runs neural models: onnx, torch, or auto for torch only on a GPU.")
    cache_dir: str = _setting(
        "", "Holds 8-bit models, and the vectors of commands. Default: the user's cache folder."
    )
    cache_mb: int = _setting(2_000, "The vectors that commands such as `run` keep between runs. 0: none.")
    wordnets: str = _setting(
        "",
        "Files in WN-LMF, separated by commas, to use in place of a download. With none, no wordnet is used.",
    )
    llm_url: str = _setting(
        "", "A server that drafts definitions, such as http://localhost:11434/v1. Default: none."
    )
    llm_model: str = _setting("", "The name of the model on that server.")
    llm_key: str = _setting("", "The key that the server asks for, if any.")
    log_level: str = _setting("INFO", "DEBUG, INFO, WARNING or ERROR.")

    @classmethod
    def from_env(cls, env: Mapping[str, str] = os.environ) -> "Settings":
        values: dict[str, Any] = {}
        for setting in fields(cls):
            name, kind = _PREFIX + setting.name.upper(), cast(type, type(setting.default))
            if env.get(name):
                try:
                    values[setting.name] = kind(env[name])
                    if kind is not str and not values[setting.name] >= 0:
                        raise ValueError
                except ValueError:
                    raise SettingsError(
                        f"{name} must be a number of zero or more, not {env[name]!r}."
                    ) from None
        if values.get("log_level", "INFO").upper() not in ("DEBUG", "INFO", "WARNING", "ERROR"):
            raise SettingsError(f"{_PREFIX}LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
        if values.get("encoder", "auto") not in ("auto", "onnx", "torch"):
            raise SettingsError(f"{_PREFIX}ENCODER must be auto, onnx or torch.")
        return cls(**values)

    def to_env(self) -> dict[str, str]:
        return {_PREFIX + name.upper(): str(value) for name, value in asdict(self).items()}

    @property
    def data_path(self) -> Path:
        return Path(self.data_dir or platformdirs.user_data_dir("senseline")).expanduser().resolve()

    @property
    def folder(self) -> Path:
        """`data_path`, which is made if need be."""
        self.data_path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.data_path

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{quote(str(self.folder / 'senseline.db'))}"

    @property
    def origins(self) -> list[str]:
        return [
            origin.strip().rstrip("/").lower() for origin in self.cors_origins.split(",") if origin.strip()
        ]

    @property
    def processes(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.workers or max(min(cores or 1, 8, psutil.virtual_memory().total // _BYTES_PER_PROCESS), 1)
