apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: skak
spec:
  maxUnavailable: 1
  # While Redis is down every pod is unready, which mustn't keep a node from draining.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: skak}
