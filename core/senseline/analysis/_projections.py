"""A word's lines as points in a plane."""

import numpy as np

from senseline.base import Arrays, Floats
from senseline.clustering import Vectors, nearest_neighbours
from senseline.evaluation import MAX_SCALED, classical_scaling, cosine_distances, nonmetric_scaling

PROJECTIONS = ("nmds", "tsne", "pca")
_NEIGHBOURS = 10


def _points(distances: Floats, method: str) -> tuple[Floats, float]:
    if method == "nmds" or len(distances) < 5 or distances.max() < 1e-9:
        return nonmetric_scaling(distances)
    principal = classical_scaling(np.sqrt(2 * distances))  # of rows of length 1, this is PCA
    if method == "pca":
        return principal, np.nan
    from sklearn.manifold import TSNE  # slow to import

    start = principal / principal[:, 0].std() * 1e-4
    perplexity = min(30, (len(distances) - 1) / 5 + 0.5)
    tsne = TSNE(perplexity=perplexity, metric="precomputed", init=start, max_iter=750, random_state=0)
    return tsne.fit_transform(distances).astype(float), np.nan


def project(vectors: Vectors, method: str) -> Arrays:
    """Points, NaN where a line has none, and each line's neighbours. Of a large word, a sample is drawn."""
    n, space = vectors.n_lines, vectors.space
    points, stress = np.full((n, 2), np.nan), np.nan
    drawn = np.sort(np.random.default_rng(0).permutation(n)[:MAX_SCALED])
    if len(shown := np.flatnonzero(np.isin(vectors.kept, drawn))):
        found, stress = _points(cosine_distances(space.subset(shown)), method)
        found -= found.mean(axis=0)
        points[vectors.kept[shown]] = found / max(np.sqrt((found**2).sum() / len(found)), 1e-12)
    neighbours, cosines = np.zeros((n, _NEIGHBOURS), np.int32), np.zeros((n, _NEIGHBOURS), np.float32)
    near, cosines[vectors.kept] = nearest_neighbours(space, _NEIGHBOURS)
    neighbours[vectors.kept] = vectors.kept[near]
    return {
        "drawn": drawn,
        "points": points,
        "stress": np.array(stress),
        "neighbours": neighbours,
        "cosines": cosines,
    }


def aligned(points: Floats, reference: Floats) -> Floats:
    """Turned or mirrored to lie as close to `reference` as they can, on the lines that both have."""
    from scipy.linalg import orthogonal_procrustes

    both = ~np.isnan(points + reference).any(axis=1)
    if both.sum() < 2:
        return points
    own, other = (side[both] - side[both].mean(axis=0) for side in (points, reference))
    turned: Floats = points @ orthogonal_procrustes(own, other)[0]
    return turned
