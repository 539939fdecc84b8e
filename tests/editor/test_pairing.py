import json
import os

import pytest

from stylomask.editor.keys import KeyFile
from stylomask.editor.pairing import CODE_SECONDS, Pairing
from stylomask.errors import StylomaskError


def refused(pairing, code):
    with pytest.raises(StylomaskError, match="wrong or has expired"):
        pairing.pair(code, "Browser")


def test_a_code_works_once_however_it_is_typed(tmp_path):
    pairing = Pairing(KeyFile(tmp_path))
    refused(pairing, "")
    code = pairing.new_code()
    assert pairing.identify(pairing.pair(f" {code.lower().replace('-', ' ')} ", "Browser"))
    refused(pairing, code)


def test_a_code_ends_with_time_with_wrong_tries_and_with_a_newer_one(tmp_path):
    now = [0.0]
    pairing = Pairing(KeyFile(tmp_path), lambda: now[0])
    late = pairing.new_code()
    now[0] += CODE_SECONDS + 1
    refused(pairing, late)
    older, guessed = pairing.new_code(), pairing.new_code()
    for wrong in (older, "", "é", "AAAA", "1111-1111"):
        refused(pairing, wrong)
    refused(pairing, guessed)


def test_a_key_outlasts_the_server_but_only_its_hash_is_stored(tmp_path):
    pairing, later = Pairing(KeyFile(tmp_path / "new")), Pairing(KeyFile(tmp_path / "new"))
    key = pairing.pair(pairing.new_code(), "Firefox")
    stored = tmp_path / "new/editor.json"
    assert key not in stored.read_text() and json.loads(stored.read_text())["format"] == 1
    assert os.name == "nt" or (stored.stat().st_mode & 0o777, stored.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert later.identify(json.loads(stored.read_text())["keys"][0]["sha256"]) is None
    later.revoke(later.identify(key))
    assert pairing.identify(key) is None


@pytest.mark.parametrize("content", ["{", '{"format": 2, "keys": []}'])
def test_a_settings_file_that_cannot_be_read_is_named_and_left_alone(tmp_path, content):
    (tmp_path / "editor.json").write_text(content)
    pairing = Pairing(KeyFile(tmp_path))
    with pytest.raises(StylomaskError, match=r"editor\.json is unreadable.*Delete it"):
        pairing.pair(pairing.new_code(), "Browser")
    assert (tmp_path / "editor.json").read_text() == content


def test_keys_are_listed_and_revoked_one_at_a_time(editor):
    keys = [editor.new_key() for _ in range(3)]
    listed = editor.post("/api/keys").json()["keys"]
    assert [set(key) for key in listed] == [{"id", "name", "created"}] * 3
    editor.post(f"/api/keys/{listed[0]['id']}/revoke")
    editor.post("/api/unpair", secret=keys[1])
    assert [editor.post("/api/about", secret=key).status_code for key in keys] == [401, 401, 200]
