apiVersion: v1
kind: Service
metadata:
  name: skak-redis
spec:
  # Not headless: an address that outlives the pod spares skak the wait for DNS.
  selector: {app.kubernetes.io/name: skak-redis}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
