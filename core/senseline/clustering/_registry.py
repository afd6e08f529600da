"""Every algorithm on offer."""

from senseline.base import Option, registry
from senseline.clustering._agglo import AGGLO
from senseline.clustering._cbc import CBC
from senseline.clustering._consensus import CONSENSUS
from senseline.clustering._ghsom import GHSOM
from senseline.clustering._graph import GRAPH
from senseline.clustering._hdbscan import HDBSCAN
from senseline.clustering._kmeans import KMEANS
from senseline.clustering._kmedoids import KMEDOIDS
from senseline.clustering._method import Algorithm
from senseline.clustering._partitional import DIRECT, RB, RBR
from senseline.clustering._sense_tree import SENSE_TREE

GIVEN = Algorithm(
    name="given",
    help="Score a clustering made elsewhere. It needs no model; lines without a value are unclustered.",
    options=(Option("variable", str, None, "The variable that holds it.", required=True, headline=True),),
    run=None,
    models="none",
    random=False,
)

ALGORITHMS = registry(
    AGGLO, RBR, RB, DIRECT, GRAPH, KMEANS, KMEDOIDS, GHSOM, CBC, HDBSCAN, CONSENSUS, SENSE_TREE, GIVEN
)
