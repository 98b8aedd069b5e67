"""The twelve drawings, from bare ground to the hanged figure."""

_PICTURE = (
    " +-----+ ",
    " |/    | ",
    " |     O ",
    " |    /|\\",
    " |    / \\",
    "=========",
)
# The drawing in which each character of the picture first shows, in hexadecimal.
_STAGES = (
    " 2333333 ",
    " 24    5 ",
    " 1     6 ",
    " 1    879",
    " 1    a b",
    "000000000",
)
_LAST = 11


def _draw(stage: int) -> str:
    return "\n".join(
        "".join(
            character if first != " " and int(first, 16) <= stage else " "
            for character, first in zip(row, firsts, strict=True)
        )
        for row, firsts in zip(_PICTURE, _STAGES, strict=True)
    )


_DRAWINGS = tuple(map(_draw, range(_LAST + 1)))


def drawing(penalties: int, allowed_penalties: int) -> str:
    """Draw the gallows for these penalties.

    Whatever the allowance, the first penalty shows and only a lost game has the last drawing.
    """
    if penalties > allowed_penalties:
        return _DRAWINGS[_LAST]
    if penalties == 0:
        return _DRAWINGS[0]
    return _DRAWINGS[1 + (penalties * (_LAST - 1) - 1) // allowed_penalties]
