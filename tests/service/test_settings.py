"""Settings as people, `.env` files and Kubernetes write them."""

import pytest

from rapsheet.service.settings import Settings
from rapsheet.support.durations import parse_seconds
from rapsheet.support.variables import unknown_variables
from tests.support.commands import rapsheet
from tests.support.observing import log_lines


@pytest.mark.parametrize(
    ("name", "typed", "clean"),
    [
        ("log_level", "INFO", "info"),
        ("log_level", " Warn\r", "warning"),
        ("issuer_algorithm", "eddsa", "EdDSA"),
        ("idle_expiry", "14d", 14 * 86_400),
        ("idle_expiry", "2 Weeks", 14 * 86_400),
        ("token_lifetime", "1h30m", 5400),
        ("bot_delay", "250ms", 0.25),
        ("heartbeat", '"30"', 30),
        ("guests", "False\r", False),
        ("host", " 127.0.0.1 ", "127.0.0.1"),
        ("redis_prefix", "'games'", "games"),
        ("port", "tcp://10.0.0.1:50051", 50051),
        ("http_port", "tcp://10.0.0.1:80", 8080),
        ("content_dir", '""', None),
    ],
)
def test_two_spellings_give_one_setting(monkeypatch, name, typed, clean):
    assert getattr(Settings(**{name: typed}), name) == clean
    monkeypatch.setenv(f"RAPSHEET_{name.upper()}", typed)
    assert getattr(Settings(), name) == clean


@pytest.mark.parametrize("text", ["", "soon", "1,5h", "2 months", "1h30", "-2m", "inf", "1:30"])
def test_what_is_no_clear_duration_is_refused_with_the_forms(text):
    with pytest.raises(ValueError, match="give seconds, or a time such as"):
        parse_seconds(text)


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("REDIS_URL", "REDIS"),
        ("GUEST", "GUESTS"),
        ("LOGLEVEL", "LOG_LEVEL"),
        ("TOKEN_KEY", "TOKEN_KEYS"),
        ("GRPC_PORT", "PORT"),
        ("SERVR", "SERVER"),
    ],
)
def test_a_misspelt_variable_is_named_with_the_nearest_setting(monkeypatch, typed, nearest):
    monkeypatch.setenv(f"RAPSHEET_{typed}", "hunter2")

    [warning] = [each for each in unknown_variables(Settings.model_fields) if typed in each]

    assert warning.endswith(f"RAPSHEET_{nearest}.") and "hunter2" not in warning


def test_a_server_warns_of_a_misspelt_variable_and_ignores_those_of_kubernetes(start_process):
    injected = {
        "RAPSHEET_PORT": "tcp://10.0.0.1:50051",
        "RAPSHEET_PORT_50051_TCP_ADDR": "10.0.0.1",
        "RAPSHEET_SERVICE_HOST": "10.0.0.1",
        "RAPSHEET_REDIS_SERVICE_PORT": "6379",
        "RAPSHEET_REDIS_PORT": "tcp://10.0.0.2:6379",
    }
    server = start_process(env=injected | {"RAPSHEET_GUEST": "false"})

    [warning] = log_lines(server, "is no setting")
    assert "RAPSHEET_GUESTS" in warning["event"]
    run = rapsheet("token", "--admin", "--data-dir", server.data_dir, env=injected)
    assert (run.exit_code, run.stderr) == (0, "")
