"""The decorators for compiled loops. Each is compiled when it is first called, once for each install."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.core.compiler_lock import global_compiler_lock

F = TypeVar("F", bound=Callable[..., Any])


def _compiled(function: F, **options: bool) -> F:
    """Processes take turns at a kernel, so that one compiles it and the others load it.

    numba's cache has no lock: two processes that save different signatures at once can swap their code.
    """
    dispatcher = numba.njit(cache=True, error_model="numpy", **options)(function)  # type: ignore[call-overload]
    if dispatcher is function:  # NUMBA_DISABLE_JIT
        return function
    compile_ = dispatcher.compile

    def compile_in_turn(signature: Any) -> Any:
        path = Path(dispatcher.stats.cache_path, f"{function.__module__}.{function.__name__}.lock")
        # A caller's lock is always taken before its callee's, and numba's own before both.
        with global_compiler_lock, FileLock(path, is_singleton=True):
            return compile_(signature)

    dispatcher.compile = compile_in_turn
    return cast(F, dispatcher)


def kernel(function: F) -> F:
    """Kernels release the GIL so that a worker can renew its lease meanwhile."""
    return _compiled(function, nogil=True)


def inline(function: F) -> F:
    """A helper of kernels. It allocates nothing, so it is spared the reference counting of its arguments."""
    return _compiled(function, forceinline=True, no_cpython_wrapper=True, _nrt=False)
