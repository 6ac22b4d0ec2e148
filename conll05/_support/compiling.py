"""Compiling hot loops with numba."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, runtime, serialize

from conll05._support import cache
from conll05._support.progress import explain_the_pause


class _Cache(caching.NullCache):
    """Keeps a kernel's machine code in our own cache.

    numba's public one writes beside the source, unless a setting of the whole process says otherwise. It has no
    checksum, and misses a change to a step in another file. These private calls are what it makes itself.
    """

    def __init__(self, function: Callable[..., Any], makes_arrays: bool) -> None:
        self._function, self._makes_arrays = function, makes_arrays

    def _entry(self, signature: Any, context: Any) -> Path:
        module, name, processor = self._function.__module__, self._function.__name__, context.codegen().magic_tuple()
        return cache.entry_for(name, module, cache.code_digest(module), str(signature), numba.__version__, processor)

    def load_overload(self, signature: Any, context: Any) -> Any:
        if (code := cache.fetch(self._entry(signature, context))) is None:
            explain_the_pause()
            return None
        if self._makes_arrays:
            runtime.rtsys.initialize(context)  # finished code needs only this; loading the compiler takes 0.3 s
        return compiler.CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, result: Any) -> None:
        cache.keep(self._entry(signature, result.target_context), serialize.dumps(result._reduce()))


def compiled(function: Callable[..., Any], makes_arrays: bool = True) -> Callable[..., Any]:
    """Compile a function on first use, and keep its machine code for later runs."""
    kernel = numba.njit(nogil=True, _nrt=makes_arrays, no_cfunc_wrapper=True, error_model="numpy")(function)
    kernel._cache = _Cache(function, makes_arrays)
    return kernel


def compiled_in_place(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that only reads and fills the arrays that it is given, as all that labelling needs do.

    It is quicker to compile, and runs without numba's memory manager, which takes a twentieth of a start to set up.
    """
    return compiled(function, makes_arrays=False)


def step(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a step of a kernel. Python cannot call it, and it can make no array, which both save compiling time."""
    unwrapped = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(forceinline=True, _nrt=False, error_model="numpy", **unwrapped)(function)


@numba.extending.intrinsic
def prefetch(typing_context: Any, array: Any, row: Any) -> Any:
    """Ask the processor for a row ahead of its use. Waiting for memory is most of what a linear model costs.

    Without it, parsing takes 1.5 times as long, scoring 1.8 times, and AdaGrad and the kernel SVM up to 1.2 times.
    """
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
