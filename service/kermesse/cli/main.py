"""The command group. What an operator must mend is shown as one line, never as a traceback."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from jeux.rules.errors import Refusal
from kermesse.errors import OperatorError
from kermesse.system.logs import start_logging

# A command's module is imported only when it runs: most need neither the server nor SQL.
_MODULE_OF = {
    "serve": "serve",
    "host-link": "host_link",
    "play": "play",
    "verify": "verify",
    "room": "room",
    "add-players": "add_players",
    "new-season": "seasons",
    "end-season": "seasons",
    "export": "seasons",
    "check-scores": "check_scores",
    "import-scores": "fixes",
    "set-password": "fixes",
    "set-balance": "fixes",
    "reward": "fixes",
    "rename-player": "fixes",
    "delete-player": "fixes",
    "audit": "database_commands",
    "backup": "database_commands",
    "restore": "database_commands",
    "renew-secrets": "database_commands",
    "copy-to-postgres": "database_commands",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_OF:
            return None
        module = import_module(f"kermesse.cli.{_MODULE_OF[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (OperatorError, Refusal) as error:
            raise click.ClickException(str(error)) from None


@click.group("kermesse", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kermesse")
def main() -> None:
    """A casino, pendu and a duel behind one API. Settings are KERMESSE_* variables."""
    # A name that the console cannot encode is spelled out, as standard error already does.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    start_logging()
