apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: skak-to-redis
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: skak}
  policyTypes: [Egress]
  egress:
    # The usual ports of Redis, Redis over TLS and Sentinel. Narrow this to your provider's, with an ipBlock.
    - ports: [{port: 6379}, {port: 6380}, {port: 26379}]
