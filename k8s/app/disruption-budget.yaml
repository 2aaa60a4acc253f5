apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: skak
spec:
  maxUnavailable: 1
  # A pod that starts while Redis is down stays unready, which mustn't keep a node from draining.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: skak}
