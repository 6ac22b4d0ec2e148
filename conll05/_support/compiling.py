"""Compiling hot loops with numba."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numpy.typing import NDArray

from conll05._support.progress import explain_the_pause

Array = NDArray[Any]


class _Cache(FunctionCache):
    """numba's cache of one function's machine code. This one says when it must compile, and survives damage."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba's own method first imports the whole compiler, which takes a third of a second. Finished code needs
        # only the runtime.
        rtsys.initialize(context)
        try:
            code = self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise nearly anything
            self.flush()
            code = None
        if code is None:
            explain_the_pause()
        return code


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use. numba keeps the code beside the source or, if that is read-only, in the user's cache.

    The kernels that labelling needs make no arrays and assign no slices, which are what numba is slow to compile.
    """
    kernel = numba.njit(nogil=True, no_cfunc_wrapper=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # there is nowhere to write
        kernel._cache = _Cache(function)
    return kernel


def step(function: Callable[..., Any]) -> Callable[..., Any]:
    """A step of a kernel. Python cannot call it, and it can make no array, which both save time in compiling it."""
    unwrapped = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(forceinline=True, _nrt=False, error_model="numpy", **unwrapped)(function)


@numba.extending.intrinsic
def prefetch(typing_context: Any, array: Any, row: Any) -> Any:
    """Ask the processor for a row ahead of its use. Waiting for memory is most of what a linear model costs."""
    from llvmlite import ir
    from numba.core import cgutils

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        view = context.make_array(array)(context, builder, arguments[0])
        byte, integer = ir.IntType(8).as_pointer(), ir.IntType(32)
        index = context.cast(builder, arguments[1], row, numba.types.intp)
        offset = builder.mul(index, builder.extract_value(view.strides, 0))
        address = builder.gep(builder.bitcast(view.data, byte), [offset])
        kind = ir.FunctionType(ir.VoidType(), [byte, integer, integer, integer])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, integer(0), integer(3), integer(1)])

    return numba.types.void(array, row), generate
