"""From vectors and some labels to senses: features, the classifier, and what to label next."""

from senseline.learning._classifier import Classifier
from senseline.learning._feature_map import MOST_KNOWN, FeatureMap, chunks, mean_cosines
from senseline.learning._folds import cross_validate, features_of
from senseline.learning._novelty import group_candidates
from senseline.learning._prior import Prior, definition_weights, matched_weights
from senseline.learning._queue import REASONS
from senseline.learning._split import propose_split
from senseline.learning._suggestions import Fitted, Suggestions, learn, suggest
