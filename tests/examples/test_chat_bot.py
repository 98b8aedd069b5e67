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

    def say(self, text, message_id=None, by="Ada"):
        return self.bot.handle(self.name, by, by, message_id or str(next(self._ids)), text)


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
        ("!", None),
        ("!!!", None),
        ("!play", None),
        ("!pari", HELP),
        ("!pari 0", HELP),
        ("!pari -5", HELP),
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


def test_a_closed_stall_and_hidden_boards_are_told_to_the_player(guild):
    guild.host.patch("/host/room", {"stalls": ["pendu"], "boards": "hosts"})
    assert guild.say("!machine") == "Ce stand est fermé."
    assert guild.say("!classement") == "Ici, seul l'organisateur voit les classements."


def test_a_spelling_contest_gives_its_clue_and_then_the_places(guild):
    words = [{"word": "où", "clue": "En quel lieu."}]
    guild.host.play("/host/seasons", {"words": words, "spelling": True})
    assert guild.say("!pendu") == "Mot 1 sur 1 : écrivez-le en entier. En quel lieu."
    assert guild.say("!mot ou").endswith("une pénalité. En quel lieu. `_ _`")


def balances(guild):
    return {row["name"]: row["balance"] for row in guild.host.read("/players")["items"]}


def test_a_bet_is_settled_when_another_member_names_the_same_stake(guild):
    assert guild.say("!pari 2,5").endswith("Pour relever le pari : !pari 2,50 €")
    assert guild.say("!pari 3", by="Bob").startswith("Bob parie 3,00 €")
    assert balances(guild) == {"Ada": "100.00", "Bob": "100.00"}
    winner, *_, loser = guild.say("!pari 2,50 €", by="Bob").rstrip(".").split()
    assert balances(guild) == {winner: "102.50", loser: "97.50"}
    assert guild.say("!pari 2,50", by="Zoé").startswith("Zoé parie")


def test_a_bet_that_is_withdrawn_or_not_covered_moves_no_money(guild):
    guild.say("!pari 5")
    assert guild.say("!pari 5") == "Ada retire son pari."
    assert guild.say("!pari 5", by="Bob").startswith("Bob parie")
    guild.say("!pari 101")
    assert guild.say("!pari 101", by="Bob").endswith("ne couvre pas une mise de 101 €.")
    assert balances(guild) == {"Ada": "100.00", "Bob": "100.00"}


def test_a_bet_is_settled_with_its_author_whoever_has_taken_their_name(guild):
    guild.say("!pari 10")
    guild.host.patch("/host/players/Ada", {"name": "Lovelace"})
    guild.host.play("/host/sessions", {"external_id": "stranger", "name": "Ada"})
    guild.say("!pari 10", by="Bob")
    after = balances(guild)
    assert (after["Ada"], {after["Lovelace"], after["Bob"]}) == ("100.00", {"90.00", "110.00"})


def test_a_bet_whose_answer_is_lost_is_settled_once(server, guild):
    guild.say("!pari 10")
    with Relay(server.api.client) as relay, connect(relay.url) as client:
        guild.bot.server = client
        relay.on(f"/rooms/{guild.room}/host/settlements", lose)
        with pytest.raises(httpx.HTTPError):
            guild.say("!pari 10", "taken", by="Bob")
        winner, *_, loser = guild.say("!pari 10", "taken", by="Bob").rstrip(".").split()
    assert balances(guild) == {winner: "110.00", loser: "90.00"}


@pytest.fixture
def lucky(server, request):
    """A guild's name, and its host. There, a first spin is a jackpot."""
    return request.node.name, server.api.new_room(f"chat-{digest(request.node.name)}", seed="4")


JACKPOT = "Machine à sous : Ada gagne 500 € pour une mise de 1 € !"


def test_a_jackpot_won_elsewhere_is_announced_once(client, lucky):
    (name, host), replies = lucky, {}
    assert Bot(client, replies).jackpots(name) == []
    host.session("Ada").play("/casino/slots/spin")
    host.play("/host/seasons")
    assert Bot(client, replies).jackpots(name) == [JACKPOT]
    assert Bot(client, replies).jackpots(name) == []


def test_an_expired_cursor_starts_again_at_the_oldest_event(server, lucky):
    name, host = lucky
    with Relay(server.api.client) as relay, connect(relay.url) as client:
        bot = Bot(client, replies={})
        bot.jackpots(name)
        host.session("Ada").play("/casino/slots/spin")
        expired = httpx.Response(409, json={"code": "cursor_expired"})
        relay.on(f"/rooms/chat-{digest(name)}/host/events", lambda page: expired)
        assert bot.jackpots(name) == [JACKPOT]
        assert "cursor" not in relay.requests[-1].url.params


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
