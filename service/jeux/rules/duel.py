"""The duel: the player strikes or drinks, then a living enemy strikes back."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, get_type_hints

from jeux.rules.draws import draws, sha256_hex
from jeux.rules.errors import NoPotionLeft
from jeux.rules.french import counted
from jeux.rules.house import RpgRules
from jeux.rules.shapes import Doc, Hex64, Keys, Named, Open, TypedDict
from jeux.rules.status import Status, require_playing

Action = Annotated[Literal["attack", "potion"], Named("NewTurnAction")]
BattleStatus = Annotated[Status, Named("BattleStatus")]


@dataclass(frozen=True)
class Turn:
    """`dealt`, `healed` and `taken` are the rolls, 0 where there was none."""

    number: Annotated[int, Doc(minimum=1)]
    action: Literal["attack", "potion", "skip"]
    dealt: int
    healed: int
    taken: int
    player_hp: int
    enemy_hp: int


@dataclass(frozen=True)
class Battle:
    seed: str
    rules: RpgRules
    player_hp: int
    enemy_hp: int
    potions: int
    turns: tuple[Turn, ...] = ()
    status: Status = "playing"


@dataclass(frozen=True, slots=True)
class Exchange:
    """What one choice brought: its turn, and the skipped one after a potion."""

    battle: Battle
    turns: tuple[Turn, ...]

    @property
    def message(self) -> str:
        ending = {"won": " Vous avez gagné !", "lost": " Vous avez perdu."}
        return " ".join(map(_tell, self.turns)) + ending.get(self.battle.status, "")


TurnJson = Annotated[
    dict[str, Any], Keys("Turn", get_type_hints(Turn, include_extras=True), Turn.__doc__)
]


class Enemy(TypedDict):
    hp: Annotated[int, Doc(minimum=0)]


class Hero(Enemy):
    potions: Annotated[int, Doc(minimum=0)]


class BattleView(TypedDict):
    status: BattleStatus
    player: Hero
    enemy: Enemy
    turns: list[TurnJson]
    actions: Annotated[
        list[Annotated[Action, Open()]], Doc("The moves that would be accepted now.")
    ]
    rules: Annotated[dict[str, Any], RpgRules.shape(), Doc("As they were when the battle began.")]
    commitment: Annotated[Hex64, Doc("The SHA-256 of the seed.")]
    seed: Annotated[Hex64 | None, Doc("Null while playing.")]


def start(seed: str, rules: RpgRules) -> Battle:
    return Battle(seed, rules, rules.player_hp, rules.enemy_hp, rules.potions)


def play(battle: Battle, action: Action) -> Exchange:
    after = play_all(battle, [action])
    return Exchange(after, after.turns[len(battle.turns) :])


def play_all(battle: Battle, actions: Iterable[Action]) -> Battle:
    """Play these choices in turn. The turns are gathered apart, so the time taken is linear."""
    turns = list(battle.turns)
    for action in actions:
        require_playing(battle.status)
        if action == "potion" and battle.potions == 0:
            raise NoPotionLeft
        battle = _play_turn(battle, action, turns)
        if action == "potion" and battle.status == "playing":
            battle = _play_turn(battle, "skip", turns)
    return replace(battle, turns=tuple(turns))


def forfeit(battle: Battle) -> Battle:
    require_playing(battle.status)
    return replace(battle, status="abandoned")


def view(battle: Battle) -> BattleView:
    """Show all that the player may know. The seed foretells every roll, so it waits for the end."""
    playing = battle.status == "playing"
    actions: list[Action] = ["attack", "potion"] if battle.potions else ["attack"]
    return {
        "status": battle.status,
        "player": {"hp": battle.player_hp, "potions": battle.potions},
        "enemy": {"hp": battle.enemy_hp},
        "turns": [dict(vars(turn)) for turn in battle.turns],
        "actions": actions if playing else [],
        "rules": battle.rules.as_json(),
        "commitment": sha256_hex(battle.seed),
        "seed": None if playing else battle.seed,
    }


def _play_turn(battle: Battle, action: Action | Literal["skip"], turns: list[Turn]) -> Battle:
    """Give the battle's standing after one more turn, which is added to `turns`."""
    rules, number = battle.rules, len(turns) + 1
    draw = draws(battle.seed, str(number))
    dealt = draw(*rules.attack) if action == "attack" else 0
    healed = draw(*rules.potion) if action == "potion" else 0
    enemy_hp = max(0, battle.enemy_hp - dealt)
    taken = draw(*rules.enemy_attack) if enemy_hp else 0
    player_hp = max(0, battle.player_hp + healed - taken)
    turns.append(Turn(number, action, dealt, healed, taken, player_hp, enemy_hp))
    return Battle(
        battle.seed,
        rules,
        player_hp=player_hp,
        enemy_hp=enemy_hp,
        potions=battle.potions - (action == "potion"),
        status="won" if enemy_hp == 0 else "lost" if player_hp == 0 else "playing",
    )


def _tell(turn: Turn) -> str:
    choice = {
        "attack": f"Vous infligez {counted(turn.dealt, 'point')} de dégâts.",
        "potion": f"La potion vous rend {counted(turn.healed, 'point')} de vie.",
        "skip": "Vous passez votre tour.",
    }[turn.action]
    if turn.enemy_hp == 0:
        return f"{choice} L'ennemi s'écroule."
    return f"{choice} L'ennemi vous inflige {counted(turn.taken, 'point')} de dégâts."
