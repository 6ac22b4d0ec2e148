"""numpy's array type, for annotations. Importing conll05 need not wait for numpy."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy import ndarray as Array
else:
    Array = Any

__all__ = ["Array"]
