"""The library's calls, carried out by a service."""

from senseline.client._client import Client, connect
from senseline.client._connection import Connection, ServiceError, http_client
from senseline.client._remote import (
    RemoteContrast,
    RemoteCorpus,
    RemoteDataset,
    RemoteResults,
    RemoteSenseSets,
    RemoteTagger,
)
from senseline.client._upload import upload, upload_corpus

__all__ = [
    "Client",
    "Connection",
    "RemoteContrast",
    "RemoteCorpus",
    "RemoteDataset",
    "RemoteResults",
    "RemoteSenseSets",
    "RemoteTagger",
    "ServiceError",
    "connect",
    "http_client",
    "upload",
    "upload_corpus",
]
