# skak with a Redis of its own. See docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - app
  - redis
patches:
  - path: use-own-redis.yaml
