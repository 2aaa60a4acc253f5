apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: skak-redis
spec:
  serviceName: skak-redis
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: skak-redis}
  template:
    metadata:
      labels: {app.kubernetes.io/name: skak-redis}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:8
          command:
            - sh
            - -c
            # Read from standard input, which keeps the password off the command line.
            - |
              exec redis-server - <<END
              requirepass $REDISCLI_AUTH
              dir /data
              appendonly yes
              appendfsync always
              save ""
              maxmemory 1gb
              maxmemory-policy noeviction
              END
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: skak-redis, key: password}
          ports:
            - {name: redis, containerPort: 6379}
          # Redis takes connections while it loads its file, and answers PONG only afterwards.
          livenessProbe:
            tcpSocket: {port: redis}
            periodSeconds: 10
          readinessProbe:
            exec:
              command: [sh, -c, redis-cli ping | grep -q PONG]
            periodSeconds: 3
            timeoutSeconds: 3
          resources:
            # Twice maxmemory, since rewriting the file forks the process.
            requests: {cpu: 500m, memory: 2Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
