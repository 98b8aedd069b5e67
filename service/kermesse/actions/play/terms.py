"""The terms that a player was shown. A move that names them is played on no others."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from jeux.rules.house import Section
from jeux.rules.money import as_text, in_french
from kermesse.errors import TermsChanged


class Terms(NamedTuple):
    season: int | None = None
    rules: Mapping[str, object] | None = None
    stake_cents: int | None = None

    def require(self, season: int, rules: Section, stake_cents: int | None = None) -> None:
        """Refuse the move unless these are still the room's."""
        if self.season not in (None, season):
            raise TermsChanged(f"The season is now {season}, and nothing was played.")
        if stake_cents and self.stake_cents not in (None, stake_cents):
            raise TermsChanged(
                f"A spin now costs {as_text(stake_cents)}, and nothing was played.",
                f"Le prix est passé à {in_french(stake_cents)} : ce coup n'a pas été joué.",
            )
        if not self.rules:
            return
        for key, value in rules.as_json().items():
            # A body's numbers are exact, and those of `as_json` print as they were shown.
            exact = Decimal(str(value)) if isinstance(value, float) else value
            if self.rules.get(key, exact) != exact:
                raise TermsChanged(
                    f"`{key}` is now {value}, and nothing was played.",
                    "Les règles ont changé : ce coup n'a pas été joué.",
                )
