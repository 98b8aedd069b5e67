"""The examples and tables of a page under docs/."""

import re

from tests.support.site import ROOT


class Page:
    def __init__(self, name):
        self.text = (ROOT / "docs" / name).read_text(encoding="utf-8")

    def code(self, language):
        return re.findall(rf"^```{language}\n(.*?)^```$", self.text, re.M | re.S)

    def rows(self, heading):
        """Those of the table whose heading starts so, without their backticks."""
        table = re.search(rf"^{re.escape(heading)}.*\n.*\n((?:\|.*\n)+)", self.text, re.M)[1]
        return [
            [cell.strip() for cell in line.replace("`", "").strip("|").split("|")]
            for line in table.splitlines()
        ]
