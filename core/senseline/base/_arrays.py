"""Array types, and seeds."""

import hashlib
import json
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = sparse.csr_array
Matrix: TypeAlias = Floats | Sparse  # (n_lines, n_features)
Arrays: TypeAlias = dict[str, NDArray[Any]]
Item: TypeAlias = dict[str, Any]  # a row of a table of results

UNCLUSTERED = -1


def densify(matrix: Matrix) -> Floats:
    return np.asarray(matrix if isinstance(matrix, np.ndarray) else matrix.toarray())


def pack_matrix(matrix: Matrix) -> Arrays:
    if isinstance(matrix, np.ndarray):
        return {"dense": matrix}
    return {name: np.asarray(getattr(matrix, name)) for name in ("data", "indices", "indptr", "shape")}


def unpack_matrix(arrays: Arrays) -> Matrix:
    if "dense" in arrays:
        return arrays["dense"]
    return sparse.csr_array((arrays["data"], arrays["indices"], arrays["indptr"]), shape=arrays["shape"])


def derive_seed(*parts: object) -> int:
    """A 31-bit seed that depends on `parts` alone."""
    digest = hashlib.blake2b(json.dumps(parts).encode(), digest_size=4).digest()
    return int.from_bytes(digest) >> 1


def pack_texts(texts: Any) -> NDArray[np.uint8]:
    """JSON as bytes. NumPy's own string arrays would pad every item to the longest."""
    return np.frombuffer(json.dumps(texts, ensure_ascii=False).encode(), dtype=np.uint8)


def unpack_texts(array: NDArray[Any]) -> Any:
    return json.loads(array.tobytes())


LINE_ORDERS = ("file", "confidence", "doubt")


def by_confidence(rows: Ints, confidence: Floats, order: str) -> Ints:
    """`rows` in one of `LINE_ORDERS`: as they are, the surest first, or the least sure first."""
    if order == "file":
        return rows
    return rows[np.argsort(confidence[rows] * (1 if order == "doubt" else -1), kind="stable")]
