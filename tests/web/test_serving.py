"""How the page's files are served. No browser is needed."""

import mimetypes
import os
import shutil

from kermesse.api.http import assets
from kermesse.api.http.pages import WEB
from kermesse.api.routes import page
from tests.support.api import refusal

MEDIA_TYPES = {
    "/": "text/html; charset=utf-8",
    "/assets/js/games/slots.js": "text/javascript; charset=utf-8",
    "/assets/css/base.css": "text/css; charset=utf-8",
    "/assets/img/tent.svg": "image/svg+xml",
}


def test_files_have_their_own_type_whatever_the_system_believes(sqlite_site, monkeypatch):
    mimetypes.init()
    for suffix in (".html", ".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    api = sqlite_site.open()
    for path, media_type in MEDIA_TYPES.items():
        headers = api.get(path).headers
        assert headers["Content-Type"] == media_type
        assert headers["X-Content-Type-Options"] == "nosniff"


def test_the_policy_allows_nothing_but_the_page_s_own_origin(sqlite_site):
    header = sqlite_site.open().get("/").headers["Content-Security-Policy"]
    policy = dict(directive.split(" ", 1) for directive in header.split("; "))
    assert policy.pop("require-trusted-types-for") == "'script'"
    assert set(policy.values()) == {"'self'", "'none'"}
    for directive in ("default-src", "base-uri", "form-action", "frame-ancestors"):
        assert policy[directive] == "'none'"


def test_a_cached_module_is_checked_and_replaced_after_an_upgrade(
    sqlite_site, tmp_path, monkeypatch
):
    module = shutil.copytree(WEB / "js", tmp_path / "web/js") / "main.js"
    monkeypatch.setattr(page, "_ASSETS", assets.Assets(directory=tmp_path / "web"))
    api = sqlite_site.open()
    first = api.get("/assets/js/main.js")
    assert first.headers["Cache-Control"] == "no-cache"
    cached = {"If-None-Match": first.headers["ETag"]}
    assert api.get("/assets/js/main.js", headers=cached).status_code == 304
    dated = module.stat()
    module.write_bytes(first.content.upper())
    os.utime(module, ns=(dated.st_atime_ns, dated.st_mtime_ns))
    monkeypatch.setattr(assets, "_VERSION", "the next one")
    assert api.get("/assets/js/main.js", headers=cached).content == first.content.upper()


def test_only_the_page_s_own_files_are_served(sqlite_site):
    api = sqlite_site.open()
    for name in ("js/nope.js", "js", "", "%2e%2e/api/page.py", "js/%2e%2e/index.html", "%00"):
        assert refusal(api.get(f"/assets/{name}")) == (404, "not_found")
    assert refusal(api.post("/assets/js/main.js")) == (405, "method_not_allowed")
