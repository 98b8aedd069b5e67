"""An address that leads nowhere: a French page for a browser, and a problem for a program."""

import re
from urllib.parse import urljoin

import pytest

from tests.support.api import refusal

BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
JAVA = {"Accept": "text/html, image/gif, image/jpeg, */*; q=0.2"}
WRONG = ("/6b", "/rooms/gone/", "/rooms/gone/hote", "/rooms/6b/hote/", "/a/b/c/")


@pytest.mark.parametrize("root_path", ["", "/fete/jeux"])
def test_a_browser_gets_a_page_whose_links_lead_to_the_root_behind_any_prefix(
    sqlite_site, root_path
):
    api = sqlite_site.open(root_path=root_path)
    api.new_room("6b")
    api.new_room("gone")
    api.host.delete("/host/rooms/gone")
    for path in WRONG:
        page = api.client.get(path, headers=BROWSER)
        assert (page.status_code, page.headers["Content-Type"]) == (404, "text/html; charset=utf-8")
        assert "Adresse introuvable" in page.text
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        # A proxy takes this prefix off, whether or not the server is told of it.
        links = re.findall('(?:href|src)="(.*?)"', page.text)
        targets = {urljoin(f"/fete/jeux{path}", link).removeprefix("/fete/jeux") for link in links}
        assert "/assets/css/base.css" in targets
        assert all(api.get(target).is_success for target in targets)
        for headers in ({}, JAVA):
            assert refusal(api.client.get(path, headers=headers)) == (404, "not_found")
