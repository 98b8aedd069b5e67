"""Time `jeux` on its own, move by move.

Usage: python -m benchmarks.offline [GAMES]    (100,000 of each by default)
"""

import sys
import time

from jeux import Duel, MachineASous, Pendu, Roulette, User

_LETTERS = "esaitnrulodcpmvqfbghjxyzwk"


def _guess_common_letters(pendu: Pendu) -> None:
    game, letters = pendu.start(), iter(_LETTERS)
    while game.status == "playing":
        game.guess(next(letters))


def _attack_only(duel: Duel) -> None:
    battle = duel.start()
    while battle.status == "playing":
        battle.attack()


def main(games: int) -> None:
    user = User("Ada", games * 2)
    machine, wheel, pendu, duel = (
        game(seed="42") for game in (MachineASous, Roulette, Pendu, Duel)
    )
    plays = {
        "spins": lambda: machine.spin(user),
        "bets": lambda: wheel.bet(user, 1, 17),
        "duels, attacking only": lambda: _attack_only(duel),
        "games of pendu, commonest letters first": lambda: _guess_common_letters(pendu),
    }
    print(f"| {games:,} | Seconds of processor time |\n|---|---|")
    for title, play in plays.items():
        began = time.process_time()
        for _ in range(games):
            play()
        print(f"| {title} | {time.process_time() - began:.1f} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
