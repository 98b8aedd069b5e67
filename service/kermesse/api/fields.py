"""Field types and base models that several resources share."""

from typing import Annotated

from fastapi import Query
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from jeux.rules.errors import Malformed
from jeux.rules.shapes import Doc
from kermesse.actions.answers import Page
from kermesse.names import MAX_NAME_LENGTH, to_name


class Body(BaseModel):
    """A request's body: no unknown field, and no `true` taken for 1."""

    model_config = ConfigDict(extra="forbid", strict=True)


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
    """Only tells OpenAPI. The field's own validator says why a text is refused, in French too."""
    return Doc(minLength=1, maxLength=most)


class PageQuery(BaseModel):
    limit: Limit = 20
    cursor: str | None = Field(None, pattern="^[0-9]{1,18}$", description="The last page's `next`.")

    @property
    def page(self) -> Page:
        return Page(self.limit, self.cursor)


Paged = Annotated[PageQuery, Query()]
