import pytest
from hypothesis import given
from hypothesis import strategies as st

from jeux.rules import duel
from jeux.rules.draws import draws, sha256_hex
from jeux.rules.errors import GameOver, NoPotionLeft
from jeux.rules.house import RpgRules

SEED = "a" * 64
seeds = st.integers().map(lambda number: sha256_hex(str(number)))


def fixed(**changes):
    return duel.start(SEED, RpgRules(**{"attack": (7, 7), "enemy_attack": (9, 9)} | changes))


@given(seeds, st.lists(st.sampled_from(["attack", "potion"]), max_size=12))
def test_every_battle_follows_the_rules_to_its_end(seed, choices):
    battle = duel.start(seed, RpgRules())
    for choice in choices + ["attack"] * 10:
        if choice in duel.view(battle)["actions"]:
            assert seed not in str(duel.view(battle))
            battle = duel.play(battle, choice).battle

    player, enemy, potions, must_skip = 50, 50, 3, False
    for number, turn in enumerate(battle.turns, 1):
        assert min(player, enemy) > 0
        assert (turn.number, turn.action == "skip") == (number, must_skip)
        draw, must_skip = draws(seed, str(number)), turn.action == "potion"
        assert turn.dealt == (draw(5, 10) if turn.action == "attack" else 0)
        assert turn.healed == (draw(15, 50) if turn.action == "potion" else 0)
        enemy -= turn.dealt
        assert turn.taken == (draw(5, 15) if enemy > 0 else 0)
        player, potions = player + turn.healed - turn.taken, potions - must_skip
        assert (turn.player_hp, turn.enemy_hp) == (max(0, player), max(0, enemy))
    assert (enemy <= 0) != (player <= 0)
    assert (battle.status, battle.potions) == ("won" if enemy <= 0 else "lost", potions)
    assert duel.view(battle)["seed"] == seed


def test_an_enemy_brought_to_zero_does_not_strike_back():
    exchange = duel.play(fixed(enemy_hp=7, player_hp=1), "attack")
    assert (exchange.battle.status, exchange.battle.player_hp) == ("won", 1)
    assert exchange.message.endswith("L'ennemi s'écroule. Vous avez gagné !")


def test_a_potion_heals_past_the_start_and_costs_two_blows():
    exchange = duel.play(fixed(potion=(40, 40)), "potion")
    assert [(turn.action, turn.player_hp) for turn in exchange.turns] == [
        ("potion", 81),
        ("skip", 72),
    ]


def test_a_player_who_falls_on_drinking_skips_no_turn():
    exchange = duel.play(fixed(player_hp=1, potion=(2, 2)), "potion")
    assert [(turn.action, turn.player_hp) for turn in exchange.turns] == [("potion", 0)]
    assert exchange.battle.status == "lost"


def test_with_no_potion_left_the_choice_is_refused():
    with pytest.raises(NoPotionLeft):
        duel.play(fixed(potions=0), "potion")


def test_a_battle_given_up_takes_no_more_moves():
    battle = duel.forfeit(fixed())
    with pytest.raises(GameOver):
        duel.play(battle, "attack")
    with pytest.raises(GameOver):
        duel.forfeit(battle)


def test_a_replay_copies_its_turns_once_however_long_it_is(monkeypatch):
    battle = fixed(attack=(1, 1), enemy_attack=(0, 0), enemy_hp=500)
    build, copied = duel.Battle.__init__, []

    def counting(self, *arguments, **fields):
        build(self, *arguments, **fields)
        copied.append(len(self.turns))

    monkeypatch.setattr(duel.Battle, "__init__", counting)
    assert duel.play_all(battle, ["attack"] * 500).status == "won"
    assert sum(copied) == 500
