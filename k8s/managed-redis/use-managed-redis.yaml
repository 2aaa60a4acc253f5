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
            - name: SKAK_STORE
              valueFrom:
                secretKeyRef: {name: skak-redis, key: url}
