"""The mock's tokens are all "secret"."""

import logging

import pytest

from cairn.config.link import LinkConfig
from cairn.protocol.account import account_state, sign_in
from cairn.vocabulary.codes import InputError
from support.microsoft import mock_microsoft


@pytest.mark.parametrize("failing", ["", "xsts_authorize", "login_with_xbox"])
def test_no_token_is_logged_or_quoted(failing, monkeypatch, tmp_path, caplog, capsys):
    caplog.set_level(logging.DEBUG)
    config = LinkConfig(account="production", token_folder=str(tmp_path))
    with mock_microsoft(monkeypatch) as microsoft:
        microsoft.statuses[failing] = 500
        try:
            said = repr(sign_in(config))
        except InputError as error:
            said = str(error)
    assert ("login failed" in said) == bool(failing)
    shown = said + account_state(config) + caplog.text + "".join(capsys.readouterr())
    assert "secret" not in shown.replace(str(tmp_path), "")
