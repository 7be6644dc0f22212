"""Compiled kernels kept on disk, and used again only if nothing that went into them has changed.

Numba's own cache looks at a kernel's own file alone, though the kernels that it calls and the
constants that it reads are compiled into it too. It also trusts whatever it finds on disk.
"""

import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

_OPTIONS = Path(__file__).with_name("compiled.py")
"""The file that says how every kernel is compiled."""


class KernelCache(FunctionCache):  # type: ignore[misc]
    """A cache whose every failure only means compiling again."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import all that it can compile, which takes longer than most counts.
        # Code that is compiled already needs only the runtime.
        rtsys.initialize(context)
        stamp = source_stamp(self._py_func.__module__)
        self._cache_file = _SealedFiles(self.cache_path, self._impl.filename_base, stamp)
        try:
            return self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that cannot be replaced
            self._save_overload(signature, compiled)


class _SealedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Code is sealed to its sources and signature. The index is written before the code, so after
    a failed write, or a race, it can name a file that still holds other code."""

    def save(self, key: Any, compiled: Any) -> None:
        code = dumps(compiled)
        super().save(key, (self._seal(key, code), code))

    def load(self, key: Any) -> Any:
        seal, code = super().load(key) or (None, b"")
        return pickle.loads(code) if seal == self._seal(key, code) else None

    def _seal(self, key: Any, code: bytes) -> bytes:
        return sha256(repr((self._source_stamp, key)).encode() + code).digest()


@lru_cache(maxsize=64)
def source_stamp(module: str) -> str:
    """A hash of all that can be compiled into a module's kernels: its source and constants, and
    those of every module from which it takes a kernel or a type of record, and so on down."""
    package = module.partition(".")[0]
    digest, modules = sha256(_OPTIONS.read_bytes()), [module]
    for name in modules:
        contents = vars(sys.modules[name])
        digest.update(Path(contents["__file__"]).read_bytes())
        for value in list(contents.values()):
            for constant in _constants(value):
                digest.update(constant)
            home = _home_if_compiled(value)
            if home.partition(".")[0] == package and home not in modules:
                modules.append(home)
    return digest.hexdigest()


def _constants(value: object) -> Iterator[bytes]:
    if isinstance(value, np.ndarray):
        yield f"{value.dtype}{value.shape}".encode() + value.tobytes()
    elif isinstance(value, int | float | np.number):
        yield f"{value!r};".encode()
    elif isinstance(value, tuple):
        for item in value:
            yield from _constants(item)


def _home_if_compiled(value: object) -> str:
    """The module that defines something which a kernel can use, or "" for anything else."""
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, type):
        return value.__module__ if issubclass(value, tuple | int) else ""
    # Numba's decorators, for kernels and intrinsics alike, keep the function that they wrap.
    wrapped = getattr(value, "__wrapped__", None)
    if type(value).__module__.startswith("numba.") and isinstance(wrapped, FunctionType):
        return wrapped.__module__
    return ""
