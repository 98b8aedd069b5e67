"""The server knows whether a pupil's present slip has been printed."""

import pytest

from tests.support.api import ok

URL = "http://192.168.1.20:8000/rooms/salle/"


@pytest.fixture
def host(api):
    return api.new_room(closed=True)


def pupil(host):
    (only,) = host.read_all("/host/players")
    return only


def state(host):
    return pupil(host)["slip_printed"], pupil(host)["slip_url"]


def print_slip(host, shown):
    slip = {field: shown[field] for field in ("id", "name", "password_stamp")}
    host.play("/host/slips", {"url": URL, "slips": [slip]})


CHANGES = {
    "rename": lambda host: ok(host.patch("/host/players/Léa", {"name": "Léa M"})),
    "new password": lambda host: host.play("/host/players/Léa/password"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_slip_is_owed_until_one_with_the_present_name_and_password_is_printed(host, change):
    host.play("/host/players", {"name": "Léa"})
    first = pupil(host)
    assert state(host) == (False, None)
    print_slip(host, first)
    assert state(host) == (True, URL)
    CHANGES[change](host)
    print_slip(host, first)
    assert state(host) == (False, None)
    print_slip(host, pupil(host))
    assert state(host) == (True, URL)


@pytest.mark.one_database
def test_a_change_of_case_leaves_the_slip_good(host):
    host.play("/host/players", {"name": "léa"})
    print_slip(host, pupil(host))
    ok(host.patch("/host/players/léa", {"name": "Léa"}))
    assert state(host) == (True, URL)


def test_a_pupil_who_signs_in_is_owed_no_slip(host):
    host.sign_in("Léa", host.play("/host/players", {"name": "Léa"})["password"])
    assert state(host) == (True, None)


def test_another_room_cannot_mark_a_slip(api, host):
    host.play("/host/players", {"name": "Léa"})
    print_slip(api.new_room("autre"), pupil(host))
    assert state(host) == (False, None)
