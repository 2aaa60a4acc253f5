apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: skak
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: skak}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: http}]
  egress:
    # DNS.
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    # Webhooks.
    - ports: [{port: 443}]
