"""The Kustomize manifests: rendered, validated, and their server run outside a container."""

import re
from pathlib import Path
from random import Random

import pytest
import yaml
from kubernetes_validate import ValidationError, validate

from rapsheet.service.redis.embedded.binary import install_from_conda_forge
from rapsheet.service.settings import Settings
from tests.frontends.guide import shell
from tests.frontends.node import ROOT, run
from tests.support.api import play
from tests.support.observing import http_get
from tests.support.servers import ServerProcess
from tests.support.waiting import eventually

PAGE = (ROOT / "deploy/kubernetes/README.md").read_text()
VERSIONS = "1.31", "1.37"

pytestmark = pytest.mark.slow  # it installs kustomize


@pytest.fixture(scope="module")
def rendered():
    """The example's resources, by kind."""
    kustomize = install_from_conda_forge("kustomize", "5.8.1") / "kustomize"
    text = run(kustomize, "build", "deploy/kubernetes/example", cwd=ROOT)
    return {resource["kind"]: resource for resource in yaml.safe_load_all(text)}


@pytest.fixture
def pod(rendered):
    return rendered["StatefulSet"]["spec"]["template"]


@pytest.fixture
def container(pod):
    [only] = pod["spec"]["containers"]
    return only


@pytest.mark.parametrize("version", VERSIONS)
def test_every_resource_fits_its_schema(rendered, version):
    assert set(rendered) == {"ConfigMap", "PodDisruptionBudget", "Service", "StatefulSet"}
    for resource in rendered.values():
        validate(resource, version, strict=True)


def test_a_misspelt_field_would_not(rendered):
    misspelt = rendered["PodDisruptionBudget"] | {"spec": {"maxUnavailible": 1}}

    with pytest.raises(ValidationError):
        validate(misspelt, VERSIONS[0], strict=True)


def test_the_resources_refer_to_each_other(rendered, pod, container):
    service, budget = rendered["Service"]["spec"], rendered["PodDisruptionBudget"]["spec"]
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    config = rendered["ConfigMap"]["metadata"]["name"]
    secret = re.search(r"create secret generic (\S+)", PAGE)[1]
    defaults = Settings.model_construct()

    assert service["selector"] == budget["selector"]["matchLabels"] == pod["metadata"]["labels"]
    assert ports == {"grpc": defaults.port, "http": defaults.http_port}
    assert {port["targetPort"] for port in service["ports"]} == set(ports)
    assert container["envFrom"] == [
        {"configMapRef": {"name": config}},
        {"secretRef": {"name": secret}},
    ]
    assert container["env"][0]["valueFrom"]["secretKeyRef"]["name"] == secret
    pause = float(container["lifecycle"]["preStop"]["exec"]["command"][1])
    assert pause + defaults.shutdown_grace < pod["spec"]["terminationGracePeriodSeconds"]


def test_both_deployments_keep_the_data_directory_on_a_volume(rendered, container):
    [claim] = rendered["StatefulSet"]["spec"]["volumeClaimTemplates"]
    mounts = {each["name"]: each["mountPath"] for each in container["volumeMounts"]}
    data_dir = Path(rendered["ConfigMap"]["data"]["RAPSHEET_DATA_DIR"])
    assert data_dir.is_relative_to(mounts[claim["metadata"]["name"]])

    compose = yaml.safe_load((ROOT / "compose.yaml").read_text())
    home = re.search(r"^WORKDIR (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1]
    for name in ("replica-1", "replica-2"):
        [(volume, path)] = [each.split(":") for each in compose["services"][name]["volumes"]]
        assert volume in compose["volumes"]
        assert Path(path) == home / Settings.model_construct().data_dir


def test_the_server_plays_and_passes_its_probes_with_those_variables(
    rendered, container, start_redis, connect, stack
):
    redis = start_redis()
    printed = shell("cat " + re.search(r"<<END$.*?^END$", PAGE, re.MULTILINE | re.DOTALL)[0], ROOT)
    secrets = dict(line.split("=", 1) for line in printed.splitlines())
    here = {"RAPSHEET_REDIS": redis.url, "RAPSHEET_HOST": "127.0.0.1"}
    command, *options = container["args"]
    assert command == "serve"
    variables = rendered["ConfigMap"]["data"] | secrets | here
    server = stack.enter_context(ServerProcess(*options, env=variables))

    def probes():
        probed = (container[f"{name}Probe"] for name in ("startup", "liveness", "readiness"))
        return [http_get(server, probe["httpGet"]["path"])[0] for probe in probed]

    assert len(play(*connect(server).start_game(), Random(1), moves=3)) == 3
    eventually(lambda: probes() == [200, 200, 200])
    assert {name.removeprefix("RAPSHEET_").lower() for name in variables} < {*Settings.model_fields}
    assert not redis.client.exists("rapsheet:keys")  # it took the Secret's
    redis.kill()
    eventually(lambda: probes() == [200, 200, 503])
    server.stop()
    assert server.process.returncode == 0
