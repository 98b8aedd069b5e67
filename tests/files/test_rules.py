import json
import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, ValidationError

from jeux.rules import house, roulette, slots
from jeux.rules.errors import Malformed
from jeux.rules.money import MAX_BALANCE_CENTS
from kermesse.api.http.rules_field import RulesFile
from kermesse.errors import OperatorError
from kermesse.files.rules import load_rules, read_rules
from tests.support.pages import Page
from tests.support.site import ROOT


@pytest.fixture
def rules_in(tmp_path):
    def load(data):
        (tmp_path / "maison.toml").write_bytes(data)
        return load_rules(tmp_path / "maison.toml")

    return load


def test_no_file_and_an_empty_file_give_the_defaults(rules_in):
    assert load_rules(None) == rules_in(b"") == house.HouseRules()


def test_a_code_fence_that_was_copied_with_the_rules_changes_nothing(rules_in):
    assert rules_in(b"```toml\n[slots]\nstake = 2\n```\n").slots.stake_cents == 2_00


def test_every_key_sets_its_rule(rules_in):
    assert rules_in(b"""
        players = {starting_balance = 0.29, refill = "2,50", refill_every_hours = 0.25}
        slots = {stake = "0.01", jackpot = 0}
        roulette = {exact_multiplier = 1e6, parity_multiplier = 0.0001}
        [pendu]
        allowed_penalties = 0
        points_per_hit = 1_000_000
        points_per_miss = 7
        hint_price = 8
        repeated_miss_costs = false
        [rpg]
        player_hp = 1
        enemy_hp = 10000
        potions = 1000
        attack = [0, 1]
        enemy_attack = [0, 0]
        potion = [4, 10000]
    """) == house.HouseRules(
        house.PlayersRules(29, 2_50, Decimal("0.25")),
        house.SlotsRules(1, 0),
        house.RouletteRules(Decimal(1_000_000), Decimal("0.0001")),
        house.PenduRules(0, 1_000_000, 7, 8, repeated_miss_costs=False),
        house.RpgRules(1, 10_000, 1000, (0, 1), (0, 0), (4, 10_000)),
    )


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf[slots]\r\njackpot = 30",
        b"# r\xe8gles\r[slots]\rjackpot\xa0= \x9330\x94\r",
        "[slots]\r\njackpot = 30\r\n".encode("utf-16"),
    ],
)
def test_a_file_reads_the_same_however_it_is_saved(rules_in, data):
    assert rules_in(data) == house.HouseRules(slots=house.SlotsRules(jackpot_cents=30_00))


@pytest.mark.parametrize(
    ("key", "values", "cause"),
    [
        ("players.starting_balance", ["-1"], "negative"),
        ("players.refill", ["0.001", '"1,250"'], "two decimals"),
        ("players.refill_every_hours", ["-1", "1000001", "0.00001"], "from 0 to 1000000"),
        ("slots.stake", ["0", "-1"], "above zero"),
        ("slots.jackpot", ["true", "nan", "inf", '"ten"', "2031-01-01"], "a number"),
        ("slots.jackpot", ["1e13"], "exceed"),
        ("roulette.exact_multiplier", ["true", "nan", '"3"', "1e999", "1e-999"], "a number"),
        ("pendu.allowed_penalties", ["-1", "101", "true", "2.5"], "from 0 to 100."),
        ("pendu.hint_price", ["-1", "1000001"], "from 0 to 1000000."),
        ("pendu.repeated_miss_costs", ["1", '"true"'], "true or false"),
        ("rpg.enemy_hp", ["0", "10001"], "from 1 to 10000."),
        ("rpg.potions", ["-1", "1001"], "from 0 to 1000."),
        ("rpg.potion", ["5", "[5]", "[1, 2, 3]", "[true, 2]", "[1, 2.5]"], "two integers"),
        ("rpg.enemy_attack", ["[6, 5]", "[-1, 5]", "[0, 10001]"], "low <= high"),
        ("rpg.attack", ["[0, 0]"], "at least 1"),
    ],
)
def test_an_impossible_value_is_refused_with_its_key_and_cause(rules_in, key, values, cause):
    for value in values:
        with pytest.raises(OperatorError, match=rf"maison\.toml: {key} .*{re.escape(cause)}"):
            rules_in(f"{key} = {value}".encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[slot]", '"slot" is not a section. The sections are [players], [slots]'),
        (b"jackpot = 3", "belongs under [slots]"),
        (b"[rpg]\njackpot = 3", "belongs under [slots]"),
        (b"[slots]\njakpot = 3", 'no key "jakpot". Its keys are stake, jackpot'),
        (b'[slots]\n"a\\nb" = 3', r'no key "a\nb"'),
        (b"[[slots]]", "slots must be a section"),
        (b"[slots]\nstake = 0,5", '(at line 2, column 10): "stake = 0,5"'),
        (b"[slots]\nstake = 1e" + b"9" * 30, "far too long"),
        (b"[slots]\nstake = " + b"9" * 5000, "far too long"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_misshapen_file_is_refused_with_the_cause(rules_in, data, cause):
    with pytest.raises(OperatorError, match=re.escape(cause)):
        rules_in(data)


CENTS = st.integers(1, MAX_BALANCE_CENTS)
FACTORS = st.decimals(0, 1_000_000, places=4)


@given(
    st.builds(
        house.HouseRules,
        st.builds(house.PlayersRules, CENTS, CENTS, FACTORS),
        st.builds(house.SlotsRules, CENTS, CENTS),
        st.builds(house.RouletteRules, FACTORS, FACTORS),
    )
)
def test_rules_read_back_from_their_json(rules):
    assert read_rules(json.loads(json.dumps(rules.as_json()), parse_float=Decimal)) == rules


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "must be an object of sections"),
        ({"slots": None}, "slots must be a section"),
        ({"slots": {"stake": None}}, "slots.stake cannot be"),
        ({"rpg": {"potions": "\ud800"}}, "rpg.potions cannot be"),
        ({"rpg": {"\ud800": 1}}, "Its keys are player_hp"),
    ],
)
def test_misshapen_json_is_refused_with_the_cause(data, cause):
    with pytest.raises(Malformed, match=cause):
        read_rules(data)


def test_a_requests_field_reads_rules_and_documents_each_key_as_optional():
    class Body(BaseModel, strict=True):
        rules: RulesFile

    assert Body(rules={"rpg": {"attack": [1, 2]}}).rules == {"rpg": {"attack": [1, 2]}}
    with pytest.raises(ValidationError, match=r"rpg\.attack cannot be"):
        Body(rules={"rpg": {"attack": [2, 1]}})
    schemas = Body.model_json_schema()["$defs"]
    assert not any("required" in schema for schema in schemas.values())
    assert schemas.pop("RulesFile")["additionalProperties"] is False
    assert {name: list(schema["properties"]) for name, schema in schemas.items()} == {
        f"{name.title()}Section": list(keys) for name, keys in house.HouseRules().as_json().items()
    }


def test_the_lasting_economy_returns_90_to_99_percent_and_refills_daily():
    rules = load_rules(ROOT / "examples" / "lasting-economy.toml")
    for share in slots.return_to_player(rules.slots), roulette.return_to_player(rules.roulette):
        assert Fraction(90, 100) <= share <= Fraction(99, 100)
    assert rules.players.refill_cents >= rules.slots.stake_cents
    assert rules.players.refill_every_hours == 24


def test_the_docs_give_every_key_with_its_default(rules_in):
    page = Page("files.md").text
    documented = dict(re.findall(r"^\| `(\w+\.\w+)` \| `(.+?)` \|", page, re.MULTILINE))
    defaults = house.HouseRules()
    assert set(documented) == {
        f"{section}.{key}" for section, keys in defaults.as_json().items() for key in keys
    }
    text = "\n".join(f"{key} = {value}" for key, value in documented.items())
    assert rules_in(text.encode()) == defaults


def test_of_a_flood_of_unknown_keys_only_the_first_is_named():
    flood = dict.fromkeys(map(str, range(1000)), 0)
    for rules in flood, {"slots": flood}:
        with pytest.raises(Malformed, match='"0"') as refused:
            read_rules(rules)
        assert '"1"' not in refused.value.detail
