"""What `kermesse serve` tells its operator once it is open."""

import logging
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import FastAPI

from jeux.rules.house import HouseRules
from kermesse.actions.maintenance.score_files import warn_of_unknown_names
from kermesse.catalogue import CASINO_GAMES
from kermesse.cli.host_link import link_to
from kermesse.settings import Settings
from kermesse.storage.folder import DataFolder
from kermesse.storage.served_url import ServedUrl
from kermesse.system.network import own_address, url_of
from kermesse.system.program import command_line

# For each way to listen on every interface.
_LOOPBACK_OF = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}

_log = logging.getLogger(__name__)


@contextmanager
def announced(games: FastAPI, host: str, port: int, mount_path: str, opens: bool) -> Iterator[None]:
    """Log the ways into an app, and let `host-link` find it while the block runs."""
    settings: Settings = games.state.settings
    prefix = mount_path or settings.root_path
    url = url_of(_LOOPBACK_OF.get(host, host), port) + prefix
    with ServedUrl(settings.data_dir).kept(url):
        _warn_of_generous_games(games.state.house.rules)
        warn_of_unknown_names(settings)
        _log.info("The live score.txt is %s", DataFolder(settings.data_dir).score_file)
        if settings.public_url:
            _log.info("Players come to %s/", settings.public_url)
        elif host in _LOOPBACK_OF and (address := own_address()):
            _log.info("Players come to %s%s/", url_of(address, port), prefix)
        _log.info("For the host's page, run: %s", command_line("host-link"))
        _log.info("Kermesse is open: play at %s/ and try the API at %s/docs", url, url)
        if opens:
            # A text browser would hold the server up.
            threading.Thread(target=_open, args=[link_to(url, settings)], daemon=True).start()
        yield


def _open(link: str) -> None:
    if not webbrowser.open(link):
        _log.warning("No browser could be opened. Run: %s", command_line("host-link"))


def _warn_of_generous_games(rules: HouseRules) -> None:
    for game in CASINO_GAMES:
        if (share := game.return_to_player(rules)) > 1:
            _log.warning(
                "The house pays back more than it takes at %s: %.2f times the stake (%s). "
                "KERMESSE_RULES_FILE changes that.",
                game.name,
                share,
                share,
            )
