"""Every model on offer."""

from senseline.base import registry
from senseline.models._bow import BOW
from senseline.models._same_sense import SAME_SENSE
from senseline.models._second_order import SECOND_ORDER
from senseline.models._substitutes import SUBSTITUTES
from senseline.models._transformer import TRANSFORMER
from senseline.models._vectors import VECTORS

MODELS = registry(BOW, SECOND_ORDER, SAME_SENSE, TRANSFORMER, SUBSTITUTES, VECTORS)
