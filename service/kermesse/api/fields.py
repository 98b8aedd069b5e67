"""Field types and base models that several resources share."""

from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Query
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from jeux.rules.errors import Malformed
from kermesse.actions.pages import Page

_Item = TypeVar("_Item")


class Body(BaseModel):
    """A request's body: no unknown field, and no `true` taken for 1."""

    model_config = ConfigDict(extra="forbid", strict=True)


def examples(*bodies: dict[str, Any]) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": list(bodies)})


class Empty(Body):
    """This route needs no body, and takes `{}` too."""


def _whole_characters(value: object) -> object:
    if isinstance(value, str):
        try:
            value.encode()
        except UnicodeEncodeError:
            raise Malformed(
                "The text holds a lone surrogate, which is half of a character.",
                "Ce texte contient un caractère incomplet.",
            ) from None
    return value


Text = Annotated[str, BeforeValidator(_whole_characters)]

Money = Annotated[
    str, Field(pattern=r"^[0-9]+\.[0-9]{2}$", description="Euros.", examples=["99.50"])
]
Hex64 = Annotated[str, Field(pattern="^[0-9a-f]{64}$", examples=["9f86d081" * 8])]
Time = Annotated[str, Field(json_schema_extra={"format": "date-time"})]
Message = Annotated[str, Field(description="A French sentence, ready to show to the player.")]
Limit = Annotated[int, Query(ge=1, le=100, description="The most items to give.")]


class Listing(BaseModel, Generic[_Item]):
    items: list[_Item] = Field(description="Newest first.")
    next: str | None = Field(description="The `cursor` of the next page, if there is one.")


async def _page(
    limit: Limit = 20,
    cursor: Annotated[
        str | None, Query(pattern="^[0-9]{1,18}$", description="The last page's `next`.")
    ] = None,
) -> Page:
    return Page(limit, cursor)


Paged = Annotated[Page, Depends(_page)]
