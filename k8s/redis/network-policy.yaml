apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: skak-redis
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: skak-redis}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: skak}
      ports: [{port: 6379}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: skak-to-redis
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: skak}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: skak-redis}
      ports: [{port: 6379}]
