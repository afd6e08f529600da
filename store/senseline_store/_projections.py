"""Stored projections."""

from sqlalchemy import insert, select

from senseline.base import Arrays
from senseline_store._database import Tx, pack, unpack
from senseline_store._tables import projections


def save_projection(tx: Tx, job_id: str, arrays: Arrays) -> None:
    tx.execute(insert(projections), {"id": job_id, "data": pack(arrays)})


def load_projection(tx: Tx, job_id: str) -> Arrays:
    return unpack(tx.execute(select(projections.c.data).where(projections.c.id == job_id)).scalar_one())
