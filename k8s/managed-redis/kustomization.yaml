# skak on a Redis that runs elsewhere. See docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../app
  - network-policy.yaml
patches:
  - path: use-managed-redis.yaml
