#!/usr/bin/env bash
# Runs the kubectl commands of docs/deploying.md against a real API server and controller manager, on loopback.
# There is no node, so pods are admitted and never run.
set -euo pipefail
source tests/tools.sh
source tests/servers.sh
need_python_tools
need_program openssl
need_conda_program etcd etcd || skip "it needs etcd"
need_conda_program kube-apiserver kubernetes-server || skip "it needs Kubernetes"
need_conda_program kubectl kubernetes-client || skip "it needs kubectl"

client_url="http://127.0.0.1:$(free_port)"
peer_url="http://127.0.0.1:$(free_port)"
etcd --data-dir "$scratch/etcd" --listen-client-urls "$client_url" --advertise-client-urls "$client_url" \
  --listen-peer-urls "$peer_url" --initial-advertise-peer-urls "$peer_url" --initial-cluster "default=$peer_url" \
  2>"$scratch/etcd.log" &
servers+=($!)

port=$(free_port)
token=$(openssl rand -hex 16)
echo "$token,admin,admin,system:masters" >"$scratch/tokens.csv"
openssl genrsa -out "$scratch/accounts.key" 2048
# A loopback address can't be advertised to pods, so the server is told not to try.
kube-apiserver --etcd-servers "$client_url" --bind-address 127.0.0.1 --secure-port "$port" \
  --advertise-address 127.0.0.1 --endpoint-reconciler-type none --service-cluster-ip-range 10.96.0.0/24 \
  --cert-dir "$scratch/certs" --token-auth-file "$scratch/tokens.csv" --authorization-mode RBAC \
  --service-account-issuer https://127.0.0.1 --service-account-key-file "$scratch/accounts.key" \
  --service-account-signing-key-file "$scratch/accounts.key" 2>"$scratch/apiserver.log" &
servers+=($!)

export KUBECONFIG="$scratch/kubeconfig" KUBECACHEDIR="$scratch/cache" no_proxy=127.0.0.1
{
  kubectl config set-cluster test --server "https://127.0.0.1:$port" --certificate-authority "$scratch/certs/apiserver.crt"
  kubectl config set-credentials admin --token "$token"
  kubectl config set-context test --cluster test --user admin
  kubectl config use-context test
} >/dev/null
await kubectl get --raw /readyz
kube-controller-manager --kubeconfig "$KUBECONFIG" --secure-port 0 --leader-elect=false 2>"$scratch/controllers.log" &
servers+=($!)

start_skak SKAK_LOG=error
cp -r k8s docs/deploying.md "$scratch"
REDIS_PID=${servers[-2]} FOLDER=$scratch python3 tests/checks/kubernetes.py
