"""`kermesse host-link`: the way into the host's page."""

import click
import httpx

from kermesse.actions.hosting import passes
from kermesse.actions.maintenance.store import open_store
from kermesse.client.remote import to_server_url
from kermesse.errors import OperatorError
from kermesse.settings import Settings, load_settings
from kermesse.storage.host_key import HostKey
from kermesse.storage.queries.rooms import MAIN
from kermesse.storage.served_url import ServedUrl


@click.command("host-link")
@click.option("--url", type=to_server_url, metavar="URL", help="Another address of the server.")
def host_link(url: httpx.URL | None) -> None:
    """Print a link to the host's page. It opens every room, once, within ten minutes."""
    settings = load_settings()
    known = url or settings.public_url or ServedUrl(settings.data_dir).read()
    click.echo(link_to(str(known or f"http://127.0.0.1:8000{settings.root_path}"), settings))


def link_to(url: str, settings: Settings) -> str:
    host_key = HostKey(settings)
    if (key := host_key.read()) is None:
        raise OperatorError(
            f"there is no key at {host_key.file}: start the server first, or see KERMESSE_DATA_DIR"
        )
    with open_store(settings, create=False) as store, store.changing(MAIN) as main:
        link = passes.link_to_every_room(main, key)
    return f"{url.rstrip('/')}/hote#code={link['code']}"
