"""How the kernel's functions are compiled and cached."""

# numba's code generator has no annotations.
# mypy: allow-untyped-calls

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import cgutils
from numba.extending import intrinsic

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

_SCALARS = {int: numba.int64, float: numba.float64}
_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
_EDITION = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


def compiled(function: FunctionT) -> FunctionT:
    """Compile now, for the annotated types. An `Annotated` type carries its numba type."""
    signature = tuple(
        _SCALARS.get(parameter.annotation) or parameter.annotation.__metadata__[0]
        for parameter in inspect.signature(function).parameters.values()
    )
    # numba's cache does not notice a change to a callee in another file, but it does go by name.
    function.__qualname__ += f"_{_EDITION}"
    options: dict[str, Any] = {"nogil": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    try:
        dispatcher = numba.njit(cache=True, **options)(function)
    except RuntimeError:  # Neither the install folder nor the user's cache folder can be written.
        dispatcher = numba.njit(**options)(function)
    dispatcher.compile(signature)
    dispatcher.disable_compile()
    return cast(FunctionT, dispatcher)


def _copied(_: Any, record: Any) -> Any:
    """Copy a record to the stack. The copy must not outlive the function that asked for it.

    numba has no other way than its code generator, so pyproject.toml bounds its version.
    """

    def build(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        copy = cgutils.alloca_once(builder, context.get_data_type(record))
        cgutils.raw_memcpy(builder, copy, arguments[0], cgutils.intp_t(record.size), 1)
        return copy

    return record(record), build


copied: Callable[[Any], Any] = cast(Any, intrinsic)(_copied)
