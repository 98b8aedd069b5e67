"""`kermesse`, with each page's modules in one file, and its style sheets in one or two.

A browser takes as long to fetch a page's ninety files as to play most tests. The tests that start
a server of their own get the files as they are.
"""

import re
import shutil
import subprocess
import sys
from itertools import groupby
from pathlib import Path, PurePosixPath

from kermesse.__main__ import run
from kermesse.api.http import pages
from kermesse.api.http.assets import Assets
from kermesse.api.routes import page
from tests.support.site import KERMESSE, TOOLS

ESBUILD = TOOLS / "node_modules/.bin/esbuild"
_STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="\./assets/(.+?)">')


def command_in(folder):
    """Bundle the pages in that folder, and give the command that serves them."""
    if not ESBUILD.exists():
        return KERMESSE
    shutil.copytree(pages.WEB, folder, dirs_exist_ok=True)
    for html in folder / "index.html", folder / "hote.html":
        text = _with_one_module(html.read_text(encoding="utf-8"), folder, html.stem)
        html.write_text(_with_few_style_sheets(text, folder, html.stem), encoding="utf-8")
    return [sys.executable, "-m", __name__, folder]


def _with_one_module(html, folder, name):
    # Beside the modules that read `import.meta.url`.
    bundle = f"js/{name}.bundle.js"
    main = re.search(r'type="module" src="\./assets/(.+?)"', html)[1]
    options = ["--bundle", "--format=esm", "--log-level=warning", f"--outfile={bundle}"]
    subprocess.run([ESBUILD, main, *options], cwd=folder, check=True)
    return html.replace(main, bundle)


def _with_few_style_sheets(html, folder, name):
    """One for each folder, since the addresses of their images are relative."""
    links = ""
    sheets = map(PurePosixPath, _STYLE_SHEET.findall(html))
    for parent, neighbours in groupby(sheets, lambda sheet: sheet.parent):
        bundle = parent / f"{name}.bundle.css"
        (folder / bundle).write_bytes(b"".join((folder / each).read_bytes() for each in neighbours))
        links += f'<link rel="stylesheet" href="./assets/{bundle}">'
    return _STYLE_SHEET.sub("", html).replace("</head>", f"{links}</head>")


if __name__ == "__main__":
    pages.WEB = Path(sys.argv.pop(1))
    page._ASSETS = Assets(directory=pages.WEB)
    run()
