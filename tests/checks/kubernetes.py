"""What must hold once the manual's commands have been run on the control plane of kubernetes.sh."""

import json
import os
import re
import signal
import subprocess
import time
import unittest
import urllib.error
import urllib.request
from pathlib import Path

FOLDER = Path(os.environ["FOLDER"])
IMAGE = "registry.example/skak:test"

SECTION = (FOLDER / "deploying.md").read_text().split("\n## Kubernetes\n")[1].split("\n## ")[0]
OWN_REDIS, MANAGED_REDIS, RESTART = re.findall(r"```sh\n(.*?)```", SECTION, re.DOTALL)


def shell(commands):
    variables = {"IMAGE": IMAGE, "REDIS_URL": "rediss://:secret@redis.example:6380"}
    done = subprocess.run(
        ["bash", "-euc", commands], cwd=FOLDER, env=os.environ | variables, text=True, capture_output=True, check=False
    )
    # A workload whose pods would be refused is only warned of.
    assert done.returncode == 0 and "Warning" not in done.stderr, done.stderr
    return done.stdout


def get(kinds):
    return json.loads(shell(f"kubectl get {kinds} --output json"))["items"]


def eventually(read, expected):
    until = time.monotonic() + 60
    while (found := read()) != expected:
        assert time.monotonic() < until, f"{found} is not {expected}"
        time.sleep(0.2)


def app_of(pod):
    return pod["metadata"]["labels"]["app.kubernetes.io/name"]


def selected_by(labels, pods):
    return [pod for pod in pods if labels.items() <= pod["metadata"]["labels"].items()]


def found_under(name, value):
    """Every value of a key with this name, at any depth."""
    if isinstance(value, dict) and name in value:
        yield value[name]
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from found_under(name, part)


def unresolved(pods):
    """The secrets, config maps, keys and claims that these pods name, and that aren't there."""
    objects = get("secrets,configmaps,persistentvolumeclaims")
    held = {(it["kind"], it["metadata"]["name"]): it.get("data", {}) for it in objects}
    kinds = {
        "secretRef": "Secret",
        "secretKeyRef": "Secret",
        "configMapRef": "ConfigMap",
        "configMapKeyRef": "ConfigMap",
        "persistentVolumeClaim": "PersistentVolumeClaim",
    }
    missing = set()
    for field, kind in kinds.items():
        for reference in found_under(field, [pod["spec"] for pod in pods]):
            name = reference.get("name") or reference["claimName"]
            data = held.get((kind, name))
            if data is None or ("key" in reference and reference["key"] not in data):
                missing.add(name)
    return missing


def status_of(probe):
    try:
        return urllib.request.urlopen(os.environ["SKAK_URL"] + probe["httpGet"]["path"]).status
    except urllib.error.HTTPError as refusal:
        return refusal.code


class Deploying(unittest.TestCase):
    def deploy(self, namespace, commands, apps):
        shell(f"""
            kubectl create namespace {namespace}
            kubectl label namespace {namespace} pod-security.kubernetes.io/{{enforce,warn}}=restricted
            kubectl config set-context --current --namespace {namespace}
        """)
        shell(commands)
        # The second skak is the autoscaler's doing.
        eventually(lambda: sorted(map(app_of, get("pods"))), apps)
        pods = get("pods")
        self.assertEqual({pod["spec"]["containers"][0]["image"] for pod in pods if app_of(pod) == "skak"}, {IMAGE})
        self.assertEqual(unresolved(pods), set())
        self.check_selectors(pods)
        return pods

    def check_selectors(self, pods):
        for it in get("deployments,statefulsets,poddisruptionbudgets,networkpolicies"):
            selectors = list(found_under("matchLabels", it["spec"]))
            self.assertTrue(selectors and all(selected_by(labels, pods) for labels in selectors), it["metadata"])
        for service in get("services"):
            chosen = selected_by(service["spec"]["selector"], pods)
            self.assertEqual(set(map(app_of, chosen)), {service["metadata"]["name"]})
            ports = {port["name"] for port in chosen[0]["spec"]["containers"][0]["ports"]}
            self.assertLessEqual({port["targetPort"] for port in service["spec"]["ports"]}, ports)

    def test_with_its_own_redis(self):
        pods = self.deploy("own", OWN_REDIS, ["skak", "skak", "skak-redis"])

        def revisions():
            return len(get("replicasets"))

        shell("kubectl apply -k k8s")
        self.assertEqual(revisions(), 1)
        shell("sed -i s/SKAK_LOG_FORMAT=json/SKAK_LOG_FORMAT=text/ k8s/app/kustomization.yaml && kubectl apply -k k8s")
        eventually(revisions, 2)
        eventually(lambda: len(get("pods")), 4)
        self.assertEqual(unresolved(get("pods")), set())
        shell(RESTART)
        eventually(revisions, 3)

        # These checks can fail.
        self.assertRaisesRegex(AssertionError, "violates PodSecurity", shell, f"kubectl run plain --image {IMAGE}")
        shell("kubectl delete secret skak-redis")
        self.assertEqual(unresolved(pods), {"skak-redis"})

    def test_with_a_managed_redis(self):
        image_and_secret = OWN_REDIS.split("kubectl create secret generic skak-redis")[0]
        self.deploy("managed", image_and_secret + MANAGED_REDIS, ["skak", "skak"])

    def test_a_running_pod_stays_in_the_service_while_redis_is_down(self):
        deployment = json.loads(shell("kubectl create --dry-run=client -f k8s/app/deployment.yaml --output json"))
        container = deployment["spec"]["template"]["spec"]["containers"][0]
        probes = [container[f"{kind}Probe"] for kind in ("startup", "liveness", "readiness")]
        self.assertEqual(list(map(status_of, probes)), [200, 200, 200])
        os.kill(int(os.environ["REDIS_PID"]), signal.SIGKILL)
        eventually(lambda: list(map(status_of, probes)), [503, 200, 200])


unittest.main()
