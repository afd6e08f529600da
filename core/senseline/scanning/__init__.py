"""Scans of a whole vocabulary: which senses differ by a variable, and which a dictionary lacks."""

from senseline.scanning._reader import DECISIONS, STATES, ScanReader
from senseline.scanning._sample import PRESET
from senseline.scanning._scan import Scan, run_scan
from senseline.scanning._steps import SCAN_STEPS, ScanStep, progress_of
from senseline.scanning._work import SCAN_OPTIONS, Work, draft_scan
