"""What `export --output` does to the file that it is given."""

import stat
import subprocess

import pytest

from tests.support.site import KERMESSE, one_line_error

pytestmark = pytest.mark.one_database


def test_an_export_is_for_its_owner_alone_even_over_an_earlier_one(kermesse, ada, tmp_path):
    file = tmp_path / "results.csv"
    for by in ("pendu", "casino"):
        assert kermesse("export", "--by", by, "--output", file).returncode == 0
        assert file.read_text() == kermesse("export", "--by", by).stdout
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        file.chmod(0o644)


def test_an_export_replaces_no_other_file(kermesse, ada, file, tmp_path):
    kermesse("backup", tmp_path / "backup.db")
    slips = file("\ufeffLéa;kmzbh-xpcsv\n")
    for precious in (slips, tmp_path / "backup.db"):
        before = precious.read_bytes()
        assert "not an export" in one_line_error(kermesse("export", "--output", precious))
        assert precious.read_bytes() == before


def test_an_export_can_go_to_a_device(site, ada):
    command = [*KERMESSE, "export", "--output", "/dev/stdout"]
    assert b"Ada" in subprocess.check_output(command, env=site.environment(), timeout=120)
