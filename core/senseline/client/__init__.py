"""The library's calls, carried out by a service."""

from senseline.client._client import Client, connect
from senseline.client._connection import Connection, ServiceError, http_client
from senseline.client._remote import RemoteContrast, RemoteDataset, RemoteResults, RemoteTagger
from senseline.client._upload import upload

__all__ = [
    "Client",
    "Connection",
    "RemoteContrast",
    "RemoteDataset",
    "RemoteResults",
    "RemoteTagger",
    "ServiceError",
    "connect",
    "http_client",
    "upload",
]
