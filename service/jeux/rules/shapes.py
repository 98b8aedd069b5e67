"""What it takes to type an answer once, for mypy and for OpenAPI alike.

The markers speak pydantic's protocol without importing it, so `jeux` needs no package.
"""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

try:
    # Before Python 3.12, pydantic reads no other TypedDict.
    from typing_extensions import TypedDict
except ImportError:
    from typing import TypedDict

__all__ = ["Doc", "Hex64", "Keys", "Money", "Named", "Open", "TypedDict", "typed_dict"]


class Doc:
    """Adds a description, or other JSON Schema keywords, in `Annotated`. It checks nothing."""

    def __init__(self, description: str | None = None, **keywords: object) -> None:
        self._keywords = keywords | ({"description": description} if description else {})

    def __get_pydantic_json_schema__(
        self, core_schema: object, handler: Callable[[Any], dict[str, Any]]
    ) -> dict[str, Any]:
        return handler(core_schema) | self._keywords


class Named:
    """Gives a `Literal`, in `Annotated`, a schema of its own for answers and requests to share."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get_pydantic_core_schema__(self, source: object, handler: Any) -> Any:
        return handler(source) | {"ref": self._name}


class Open:
    """Lets a schema, in `Annotated`, take any other text too: later versions may add values."""

    def __get_pydantic_json_schema__(
        self, core_schema: object, handler: Callable[[Any], dict[str, Any]]
    ) -> dict[str, Any]:
        later = {"type": "string", "description": "A value that a later version adds."}
        return {"anyOf": [handler(core_schema), later]}


class Keys:
    """Gives `Annotated[dict[str, Any], ...]` a named schema, whose keys are declared elsewhere."""

    def __init__(self, name: str, types: Mapping[str, Any], description: str | None = None) -> None:
        self._shape = typed_dict(name, types, description)

    def __get_pydantic_core_schema__(self, source: object, handler: Any) -> Any:
        return handler.generate_schema(self._shape)


def typed_dict(
    name: str, types: Mapping[str, Any], description: str | None, *, total: bool = True
) -> type:
    """Make a TypedDict whose keys are known only at run time."""
    shape = TypedDict(name, dict(types), total=total)  # type: ignore[misc]  # noqa: UP013
    shape.__doc__ = description
    return shape


Money = Annotated[str, Doc("Euros, with two decimals.", pattern=r"^[0-9]+\.[0-9]{2}$")]
Hex64 = Annotated[str, Doc(pattern="^[0-9a-f]{64}$")]
