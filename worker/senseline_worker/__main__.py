"""One worker process. Its supervisor starts it as `python -m senseline_worker TASK`."""

import sys

from senseline_worker import load_library

if __name__ == "__main__":
    load_library()
    from senseline_worker.runtime import run_worker

    run_worker(sys.argv[1])
