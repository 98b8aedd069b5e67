import itertools

import httpx
import pytest

from examples.chat_bot import HELP, Bot, digest
from tests.support.api import HOST_KEY
from tests.support.relay import Relay, lose


class Guild:
    def __init__(self, name, server, client):
        self.name, self.room = name, f"chat-{digest(name)}"
        self.host = server.api.new_room(self.room, seed="2", words=["barbe à papa"])
        self.ada = self.host.session("Ada")
        self.bot = Bot(client, replies={})
        self._ids = itertools.count()

    def say(self, text, message_id=None):
        return self.bot.handle(self.name, "Ada", "Ada", message_id or str(next(self._ids)), text)


def connect(url, key=HOST_KEY):
    return httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}, trust_env=False)


@pytest.fixture(scope="module")
def client(server):
    with connect(server.url) as client:
        yield client


@pytest.fixture
def guild(server, client, request):
    """Its room is there already, seeded."""
    return Guild(request.node.name, server, client)


def test_it_plays_all_four_games(guild):
    assert guild.say("!machine") == "5 - 2 - 4 : perdu. Il vous reste 99 €."
    assert " sort : " in guild.say("!roulette 17 2,50 €")
    assert guild.ada.read("/me/ledger")["items"][0]["round"]["stake"] == "2.50"
    balance = guild.ada.balance.replace(".", ",")
    assert guild.say("!SOLDE") == f"Vous avez {balance} €."
    assert guild.say("!classement") == f"1. Ada : {balance} €"

    assert guild.say("!pendu").endswith("`_ _ _ _ _ / _ / _ _ _ _`")
    assert guild.say("!lettre A").endswith("`_ a _ _ _ / à / _ a _ a`")
    assert guild.say("!pendu").endswith("`_ a _ _ _ / à / _ a _ a`")
    assert guild.say("!indice").startswith("Indice")
    assert "Gagné" in guild.say("!mot barbe a papa")

    assert guild.say("!duel") == "Vous avez 50 points de vie, et l'ennemi 50."
    replies = [guild.say("!attaque") for _ in range(10)]
    assert "et l'ennemi" in replies[0]
    assert sum("Vous avez gagné" in reply for reply in replies) == 1


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("bonjour", None),
        ("", None),
        ("!", HELP),
        ("!aide", HELP),
        ("!roulette rouge 5", HELP),
        ("!roulette 50 5", "Choisissez un numéro entier de 0 à 49."),
        ("!roulette 17", "Le montant doit être un nombre, par exemple 10 ou 2,50."),
        ("!roulette 17 500", "Votre solde de 100 € ne couvre pas une mise de 500 €."),
        ("!potion", "Commencez par !pendu ou !duel."),
    ],
)
def test_it_explains_what_it_cannot_play(guild, text, reply):
    assert guild.say(text) == reply


def test_any_guild_gets_a_closed_room_of_its_own(server, client):
    bot = Bot(client, replies={})
    for name in ["8035111022467", "T024BE7LD", "t024be7ld", "!été/../x:matrix.org", "", "x" * 500]:
        assert bot.handle(name, "1", "🔥Zoé🔥", "é\n1", "!classement") == "1. Zoé : 100,00 €"
        assert bot.handle(name, "2", "Zoé", "é\n1", "!classement").endswith("1. Zoé 2 : 100,00 €")
        assert server.api.read(f"/rooms/chat-{digest(name)}/room")["closed"]


def test_a_message_that_comes_again_gets_the_same_reply_and_plays_nothing(guild):
    too_early = guild.say("!potion", "too early")
    guild.say("!duel")
    potion = guild.say("!potion", "potion")
    assert guild.say("!potion", "potion") == potion
    guild.say("!attaque")
    assert guild.say("!potion", "potion") == potion
    assert guild.say("!potion", "too early") == too_early
    assert guild.ada.read("/rpg/battles")["items"][0]["player"]["potions"] == 2


def test_a_bot_that_lost_its_replies_plays_no_move_twice(guild):
    spin = guild.say("!machine", "spin")
    guild.say("!duel")
    potion = guild.say("!potion", "potion")
    guild.say("!attaque")
    guild.bot.replies.clear()
    assert (guild.say("!machine", "spin"), guild.say("!potion", "potion")) == (spin, potion)

    (battle,) = guild.ada.read("/rpg/battles")["items"]
    guild.ada.play(f"/rpg/battles/{battle['id']}/forfeit")
    guild.say("!duel")
    guild.bot.replies.clear()
    assert guild.say("!potion", "potion") == "Ce message a déjà été joué."
    assert guild.ada.read("/rpg/battles")["items"][0]["turns"] == []
    assert guild.ada.balance == "99.00"


def test_a_lost_answer_is_given_by_the_next_try(server, guild):
    with Relay(server.api.client) as relay, connect(relay.url) as client:
        guild.bot.server = client
        relay.on(f"/rooms/{guild.room}/casino/slots/spin", lose)
        with pytest.raises(httpx.HTTPError):
            guild.say("!machine", "spin")
        assert guild.say("!machine", "spin").endswith("Il vous reste 99 €.")
    assert guild.ada.balance == "99.00"


def test_a_wrong_key_is_raised_and_not_told_to_the_player(server):
    with connect(server.url, "wrong") as client, pytest.raises(httpx.HTTPError, match="401"):
        Bot(client, replies={}).handle("guild", "1", "Ada", "1", "!solde")
