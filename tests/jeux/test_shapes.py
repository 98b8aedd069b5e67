import pytest
from pydantic import TypeAdapter
from pydantic_core import to_json

from jeux.rules import duel, house
from jeux.rules.pendu import game, moves
from jeux.rules.pendu.view import PenduView, view

SEED = "0123456789abcdef" * 4
BATTLE = duel.play(duel.start(SEED, house.RpgRules()), "potion").battle
GAME = moves.guess_letter(game.start(SEED, [["manège"]], house.PenduRules()), "e").game


@pytest.mark.parametrize(
    ("shape", "shown", "schemas"),
    [
        (PenduView, view(GAME), {"GameActionsItem", "GameStatus", "PenduMove", "PenduRules"}),
        (
            duel.BattleView,
            duel.view(BATTLE),
            {"BattleStatus", "Enemy", "Hero", "NewTurnAction", "RpgRules", "Turn"},
        ),
    ],
)
def test_a_view_is_what_its_type_says(shape, shown, schemas):
    adapter = TypeAdapter(shape)
    assert adapter.dump_json(adapter.validate_python(shown, strict=True)) == to_json(shown)
    assert set(adapter.json_schema()["$defs"]) == schemas


def test_a_view_spells_its_history_as_the_stored_state_does():
    assert to_json(duel.view(BATTLE)["turns"]) == to_json(BATTLE.turns)
    assert to_json(view(GAME)["moves"]) == to_json(GAME.moves)


def test_a_doc_reaches_the_schema_of_its_field_alone():
    schema = TypeAdapter(PenduView).json_schema()
    assert schema["properties"]["level"].items() >= {"minimum": 1, "maximum": 5}.items()
    assert schema["properties"]["rules"] == {
        "$ref": "#/$defs/PenduRules",
        "description": "As they were when the game began.",
    }
    assert "description" not in schema["$defs"]["PenduRules"]
