apiVersion: apps/v1
kind: Deployment
metadata:
  name: skak
spec:
  template:
    spec:
      containers:
        - name: skak
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: skak-redis, key: password}
            # Kubernetes fills in only variables that come earlier in this list.
            - name: SKAK_STORE
              value: redis://:$(REDIS_PASSWORD)@skak-redis:6379
