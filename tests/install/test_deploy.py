"""deploy/: checked by each format's own tool, and its commands run outside a container."""

import json
import re
import socket
import subprocess
from importlib.metadata import version

import pytest
import requests
import yaml

from service.launcher import conda
from service.launcher.private_redis import START_SCRIPT
from tests.install.containers import DEPLOY, Machine, build_image, stages
from tests.install.environments import TOOLS, check_everything_is_served
from tests.launcher.serving import bot_answers
from tests.support.client import Client, people
from tests.support.players import beat

MANIFESTS = sorted((DEPLOY / "kubernetes").glob("*.yaml"))
SECRETS = [{"name": f"parlour-{store}", "key": "password"} for store in ("redis", "postgres")]


def accepted(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def compose():
    program = conda.provide("docker-compose", "docker-compose", "docker-compose")
    return json.loads(accepted(program, "-f", DEPLOY / "compose.yaml", "config", "--format=json"))


def resource(kind, name):
    every = [each for path in MANIFESTS for each in yaml.safe_load_all(path.read_text())]
    (found,) = [each for each in every if (each["kind"], each["metadata"]["name"]) == (kind, name)]
    return found


def client_of(machine, env, processes):
    """With a key, made as the operations page says. Nothing in the start was worth a warning."""
    url, body = machine.url(8000), {"game": "macaryoshka", "seats": people(2)}
    assert Client(url).post("/v1/matches", body).status_code == 401
    assert not re.search("eviction|persistence|appendfsync|not a setting", processes.output)
    return Client(url, machine.run(["parlour", "apps", "create", "shop"], env).stdout.strip())


def test_the_dockerfile_passes_hadolint_and_is_not_run_as_root():
    accepted(TOOLS / "hadolint", DEPLOY / "Dockerfile")
    assert int(dict(stages()[-1])["USER"].partition(":")[0]) > 0


def test_the_manifests_fit_the_schemas_of_kubernetes_and_name_this_release():
    accepted(TOOLS / "kubernetes-validate", "--strict", *MANIFESTS)
    text = "".join(path.read_text() for path in (*MANIFESTS, DEPLOY / "Dockerfile"))
    assert set(re.findall(r"parlour:(\d[\d.]+)", text)) == {version("parlour")}


def test_the_compose_file_runs_on_what_the_dockerfile_installs(house, compose):
    machine, started = Machine(house, build_image(house.folder), "redis", "postgres"), {}
    services = compose["services"]

    migrate = services["migrate"]
    assert machine.parlour(migrate["command"], migrate["environment"]).popen.wait(120) == 0
    for name in ("redis", "api", "worker"):
        start = machine.redis if name == "redis" else machine.parlour
        started[name] = start(services[name]["command"], services[name].get("environment", {}))
        kind, *check = services[name]["healthcheck"]["test"]
        assert kind == "CMD"
        started[name].wait_until(lambda check=check: machine.run(check, {}).returncode == 0)

    app = client_of(machine, services["api"]["environment"], house)
    check_everything_is_served(app)
    beat(app, "ada", "bo")
    assert [started[name].stop() for name in ("worker", "api", "redis")] == [0, 0, 0]
    for name in started:
        assert machine.run(services[name]["healthcheck"]["test"][1:], {}).returncode != 0


def test_both_start_redis_by_the_script_that_repairs_a_torn_write(compose):
    copy = resource("ConfigMap", "parlour-start-redis")["data"]["start_redis.sh"]
    assert copy == START_SCRIPT.read_text()
    assert compose["configs"]["start-redis"]["file"] == str(START_SCRIPT)
    (pod,) = resource("StatefulSet", "parlour-redis")["spec"]["template"]["spec"]["containers"]
    for command in (pod["command"], compose["services"]["redis"]["command"]):
        assert command[:3] == ["sh", "/start/start_redis.sh", "redis-server"]


def variables(container):
    """As the kubelet gives them. The secrets are those that the operations page creates."""
    found = {}
    for source in container.get("envFrom", ()):
        found |= resource("ConfigMap", source["configMapRef"]["name"])["data"]
    for each in container.get("env", ()):
        if "valueFrom" in each:
            assert each["valueFrom"]["secretKeyRef"] in SECRETS
        found[each["name"]] = expanded(each.get("value", "c0ffee"), found)
    return found


def expanded(text, env):
    return re.sub(r"\$\((\w+)\)", lambda found: env[found[1]], text)


def passes(machine, container, probe):
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    if get := probe.get("httpGet"):
        return requests.get(machine.url(ports[get["port"]]) + get["path"], timeout=60).ok
    if tcp := probe.get("tcpSocket"):
        with socket.create_connection(("127.0.0.1", machine.ports[ports[tcp["port"]]])):
            return True
    return machine.run(probe["exec"]["command"], variables(container)).returncode == 0


def test_the_pods_run_and_pass_their_probes(house):
    hosts = [resource("Service", secret["name"])["metadata"]["name"] for secret in SECRETS]
    machine, started = Machine(house, TOOLS.parent, *hosts), []
    (job,) = resource("Job", "parlour-migrate")["spec"]["template"]["spec"]["containers"]
    assert machine.parlour(job["args"], variables(job)).popen.wait(120) == 0

    for kind, role in (("StatefulSet", "redis"), ("Deployment", "worker"), ("Deployment", "api")):
        pod = resource(kind, f"parlour-{role}")["spec"]["template"]["spec"]
        for first in pod.get("initContainers", ()):
            assert machine.parlour(first["args"], variables(first)).popen.wait(600) == 0
        (container,) = pod["containers"]
        env = variables(container)
        words = [expanded(word, env) for word in container.get("command", []) + container["args"]]
        started.append((machine.redis if role == "redis" else machine.parlour)(words, env))
        for probe in (value for name, value in container.items() if name.endswith("Probe")):
            started[-1].wait_until(lambda c=container, p=probe: passes(machine, c, p))

    app = client_of(machine, env, house)
    assert bot_answers(app)
    beat(app, "ada", "bo")
    assert started[0].stop() == 0
    assert passes(machine, container, container["readinessProbe"])
    assert requests.get(f"{machine.url(8000)}/readyz", timeout=60).headers["Retry-After"]
    assert passes(machine, container, container["livenessProbe"])
    assert [process.stop() for process in started[1:]] == [0, 0]
