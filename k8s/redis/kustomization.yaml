# One Redis that loses nothing it has acknowledged, as long as its volume lasts.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - statefulset.yaml
  - service.yaml
  - network-policy.yaml
