"""`uvicorn kermesse.asgi:app`, with workers that each open the store and keep it up."""

import os
from contextlib import closing

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect as open_websocket

from kermesse.asgi import Settings
from kermesse.storage.folder import DataFolder, database_for
from kermesse.storage.score_file import ScoreMirror
from tests.support.crowd import Crowd
from tests.support.waiting import eventually

STARTED = "Application startup complete"


def test_two_workers_start_together_import_once_and_lose_nothing(site):
    site.score_file.write_text("".join(f"Ancien {n};{n}\n" for n in range(1500)))
    server = site.uvicorn("kermesse.asgi:app", "--workers", "2", moves_per_minute=0)
    eventually(lambda: server.log.count(STARTED) == 2)
    assert site.sql("SELECT count(*) FROM ledger WHERE kind = 'import'") == [(1500,)]

    crowd = Crowd(server.api)
    with crowd.playing():
        eventually(lambda: "Joueur 7;" in site.score_file.read_text())
    crowd.assert_nothing_lost_or_doubled(site)
    balances = [gambler.api.balance.removesuffix(".00") for gambler in crowd.gamblers]
    assert server.stop() == 0

    saved = dict(line.split(";")[:2] for line in site.score_file.read_text().splitlines())
    assert (len(saved), [saved[f"Joueur {n}"] for n in range(8)]) == (1508, balances)
    # No worker took another's export for a file that someone had edited.
    assert len(list(site.folder.glob(".kermesse/score-*"))) == 1
    assert "Traceback" not in server.log


def test_reload_serves_an_edited_route_to_the_same_player(sqlite_site, tmp_path):
    (tmp_path / "mine.py").write_text(
        source := "from kermesse.asgi import CurrentPlayer, app\n"
        "@app.get('/hello')\n"
        "def hello(player: CurrentPlayer): return f'Hello {player.name}'\n"
    )
    server = sqlite_site.uvicorn("mine:app", "--reload", "--app-dir", tmp_path)
    ada = server.api.sign_up("Ada")
    assert ada.read("/rooms/main/hello") == "Hello Ada"
    (tmp_path / "mine.py").write_text(source.replace("Hello", "Bonjour"))
    # The reloader may not have had its first look at the file yet.
    eventually(lambda: "Reloading" in server.log or (tmp_path / "mine.py").touch())
    eventually(lambda: server.log.count(STARTED) > 1)
    assert ada.read("/hello") == "Bonjour Ada"


def test_one_process_at_a_time_takes_a_chores_steps(sqlite_site):
    ours, theirs = DataFolder(sqlite_site.folder), DataFolder(sqlite_site.folder)
    ours.create()
    with ours.lock_for("work") as our_lock, theirs.lock_for("work") as their_lock:
        with our_lock.attempt() as first, their_lock.attempt() as meanwhile:
            assert (first, meanwhile) == (True, False)
        with their_lock.attempt() as later:
            assert later


def test_a_chore_does_not_make_again_a_folder_that_was_moved_away(sqlite_site, tmp_path):
    folder = DataFolder(sqlite_site.folder)
    folder.create()
    with folder.lock_for("work") as lock:
        folder.path.rename(tmp_path / "away")
        with lock.attempt() as is_held:
            assert (is_held, folder.path.exists()) == (True, False)


def test_a_worker_leaves_score_txt_alone_just_after_another_wrote_it(sqlite_site):
    sqlite_site.open().sign_up("Ada")
    sqlite_site.close()
    with closing(database_for(Settings(**sqlite_site.settings))) as database:
        mirror = ScoreMirror(DataFolder(sqlite_site.folder), database)
        mirror.save()
        sqlite_site.sql("UPDATE players SET balance_cents = 700")
        mirror._pause_seconds = 3600
        mirror.save_if_changed()
        assert "Ada;100;" in sqlite_site.score_file.read_text()
        os.utime(sqlite_site.score_file, (0, 0))
        mirror.save_if_changed()
        assert "Ada;7;" in sqlite_site.score_file.read_text()


CHAT = """
import logging
from fastapi import WebSocket
from kermesse.asgi import CurrentPlayer, app
logging.getLogger("uvicorn.error").setLevel("INFO")

@app.websocket("/chat")
async def chat(socket: WebSocket, player: CurrentPlayer):
    await socket.accept()
    await socket.send_text(player.name)
"""


@pytest.mark.parametrize("program", ["kermesse", "uvicorn"])
def test_a_websockets_token_is_not_logged(sqlite_site, tmp_path, program):
    (tmp_path / "chat.py").write_text(CHAT)
    if program == "kermesse":
        server = sqlite_site.serve("--app", "chat:app")
    else:
        server = sqlite_site.uvicorn("chat:app", "--access-log")
    token = server.api.sign_up("Ada").token
    url = server.url.replace("http", "ws")

    with open_websocket(f"{url}/chat?a=1&token={token}&b=2", proxy=None) as chat:
        assert chat.recv() == "Ada"
    with pytest.raises(InvalidStatus):
        open_websocket(f"{url}/nowhere?token={token}", proxy=None)
    server.api.get(f"/chat?token={token}")
    server.stop()

    assert "/chat?a=1&token=...&b=2" in server.log
    assert token not in server.log
