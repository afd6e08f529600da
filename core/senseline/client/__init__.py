"""The library's calls, carried out by a service."""

from senseline.client._client import Client, connect
from senseline.client._connection import Connection, ServiceError, http_client
from senseline.client._remote import (
    RemoteContrast,
    RemoteCorpus,
    RemoteDataset,
    RemoteResults,
    RemoteScan,
    RemoteSenseSets,
    RemoteTagger,
)
from senseline.client._upload import start_scan, upload, upload_corpus
