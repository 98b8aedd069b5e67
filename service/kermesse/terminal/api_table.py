"""The table of `kermesse play`: each move is a request, and the server holds the rules."""

from urllib.parse import quote

from jeux._terminal.table import Answer
from jeux.rules.duel import Action
from jeux.rules.errors import IllegalMove
from jeux.rules.pendu.moves import Payment
from kermesse.catalogue import DUEL, PENDU
from kermesse.client.calls import Client
from kermesse.errors import NoGamesLeft, TooManyGames

_NO_NEW_GAME = (TooManyGames, NoGamesLeft)


class ApiTable:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._last_started = ""

    def rules(self) -> Answer:
        return self._client.get("/rules")

    def balance(self) -> str:
        return str(self._client.get("/me")["balance"])

    def spin(self) -> Answer:
        return self._client.post("/casino/slots/spin")

    def bet(self, stake: str, number: int) -> Answer:
        return self._client.post("/casino/roulette/bets", stake=stake, number=number)

    def start_pendu(self) -> Answer:
        return self._start(PENDU.path)

    def guess_letter(self, typed: str) -> Answer:
        return self._move("guesses", letter=typed)

    def guess_word(self, typed: str) -> Answer:
        return self._move("guesses", word=typed)

    def hint(self, pay_with: Payment) -> Answer:
        return self._move("hints", pay_with=pay_with)

    def next_level(self) -> Answer:
        try:
            return self._sit_at(PENDU.path, self._move("next"))
        except _NO_NEW_GAME as refusal:
            raise IllegalMove(refusal.detail, refusal.message) from None

    def forfeit_pendu(self) -> Answer:
        return self._move("forfeit")

    def start_battle(self) -> Answer:
        return self._start(DUEL.path)

    def play_turn(self, action: Action) -> Answer:
        return self._move("turns", action=action)

    def forfeit_battle(self) -> Answer:
        return self._move("forfeit")

    def _start(self, collection: str) -> Answer:
        try:
            game = self._client.post(collection)
        except _NO_NEW_GAME as refusal:
            # The terminal lists no games, so this is its only way to one that is still in play.
            in_play = self._client.get(collection, status="playing", limit=1)["items"]
            if not in_play:
                raise IllegalMove(refusal.detail, refusal.message) from None
            game = in_play[0]
        return self._sit_at(collection, game)

    def _sit_at(self, collection: str, game: Answer) -> Answer:
        self._last_started = f"{collection}/{quote(game['id'], safe='')}"
        return game

    def _move(self, name: str, **body: str) -> Answer:
        return self._client.post(f"{self._last_started}/{name}", **body)
