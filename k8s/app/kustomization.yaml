# The service alone. An overlay gives it a store.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
  - network-policy.yaml
configMapGenerator:
  - name: skak
    literals:
      - SKAK_LOG_FORMAT=json
      # Time for load balancers to drop a stopping pod. It is part of terminationGracePeriodSeconds.
      - SKAK_DRAIN=10s
