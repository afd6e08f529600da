"""Everything on offer, as data."""

from senseline.catalogue._methods import CATALOGUE, OPTION_SETS, catalogue

__all__ = ["CATALOGUE", "OPTION_SETS", "catalogue"]
