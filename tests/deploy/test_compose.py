"""What the compose files repeat from elsewhere must stay in step with it."""

import re

import pytest

from kermesse.settings import PREFIX, Settings
from tests.support.site import ROOT


def find(pattern, file):
    return re.findall(pattern, (ROOT / file).read_text(encoding="utf-8"), re.M)


@pytest.mark.parametrize(
    ("file", "left_out"),
    [
        ("docker-compose.yml", {"data_dir"}),
        # Under a prefix, /metrics would have a second path that the proxy does not hide.
        ("deploy/docker-compose.yml", {"data_dir", "root_path"}),
    ],
)
def test_every_setting_reaches_the_container(file, left_out):
    passed = {name.lower() for name in find(rf"^ +{PREFIX}(\w+):", file)}

    assert passed == Settings.model_fields.keys() - left_out


def test_the_proxy_and_the_replicas_know_each_others_addresses():
    compose = "deploy/docker-compose.yml"
    proxy, *replicas = find(r"ipv4_address: (\S+)", compose)

    assert find(r"KERMESSE_TRUSTED_PROXIES: (.+)", compose) == [proxy]
    assert find(r"^ +server (\S+):8000", "deploy/nginx.conf") == replicas
