"""Label Studio and INCEpTION."""

from senseline_service.integrations._label_studio import (
    annotated,
    best_allowed,
    is_same_line,
    read_config,
    result,
    targets,
)

__all__ = ["annotated", "best_allowed", "is_same_line", "read_config", "result", "targets"]
