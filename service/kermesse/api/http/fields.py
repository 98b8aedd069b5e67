"""Field types and base models that several resources share."""

import re
from typing import Annotated

from fastapi import Query
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from jeux.rules.errors import Malformed
from jeux.rules.shapes import Doc
from kermesse.actions.answers import Page
from kermesse.api.http.faults import BadParts
from kermesse.names import MAX_NAME_LENGTH, to_name

_HALF = re.compile("[\ud800-\udfff]")


class Body(BaseModel):
    """A request's body: no unknown field, and no `true` taken for 1."""

    model_config = ConfigDict(extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def _has_no_unknown_field(cls, sent: object) -> object:
        if isinstance(sent, dict) and (
            unknown := [key for key in sent if key not in cls.model_fields]
        ):
            fields = ", ".join(f"`{name}`" for name in cls.model_fields)
            cure = f"The fields are {fields}." if fields else "This route takes none."
            raise BadParts(unknown, f"There is no such field. {cure}")
        return sent


class Empty(Body):
    """This route needs no body, and takes `{}` too."""


def _whole_characters(value: object) -> object:
    if isinstance(value, str) and _HALF.search(value):
        raise Malformed(
            "The text holds a lone surrogate, which is half of a character.",
            "Ce texte contient un caractère incomplet.",
        )
    return value


def _only_texts(items: object) -> object:
    if isinstance(items, list):
        wrong = [n for n, item in enumerate(items) if type(item) is not str or _HALF.search(item)]
        if wrong:
            raise BadParts(wrong, "It must be a string, with no lone surrogate.")
    return items


Text = Annotated[str, BeforeValidator(_whole_characters)]
Texts = Annotated[list[str], BeforeValidator(_only_texts)]

Name = Annotated[
    Text,
    AfterValidator(to_name),
    Field(
        description=f"1 to {MAX_NAME_LENGTH} letters and digits, once trimmed. After the first "
        "character, also space `-` `_` `.` `'` `’`. Case does not count.",
        json_schema_extra={"minLength": 1},
    ),
]
Limit = Annotated[int, Field(ge=1, le=100, description="The most items to give.")]
SeasonNumber = Annotated[
    int | None, Field(ge=1, le=10**12, description="A past season, rather than the current one.")
]


def length(most: int) -> Doc:
    """Tell OpenAPI a text's length. The field's own validator refuses it, in French too."""
    return Doc(minLength=1, maxLength=most)


class PageQuery(BaseModel):
    limit: Limit = 20
    cursor: str | None = Field(None, pattern="^[0-9]{1,18}$", description="The last page's `next`.")

    @property
    def page(self) -> Page:
        return Page(self.limit, self.cursor)


Paged = Annotated[PageQuery, Query()]
