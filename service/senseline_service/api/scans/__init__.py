"""/v1/scans"""

from senseline_service.api.scans import _scans

BLUEPRINTS = [_scans.blueprint]
