apiVersion: apps/v1
kind: Deployment
metadata:
  name: skak
spec:
  # No `replicas`: the autoscaler owns that number, and each apply would reset it.
  selector:
    matchLabels: {app.kubernetes.io/name: skak}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app.kubernetes.io/name: skak}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8080"}
    spec:
      # Services named skak would otherwise put SKAK_* variables among the settings.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # SKAK_DRAIN, 20 seconds for requests under way, and 5 to spare.
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: skak}
      containers:
        - name: skak
          image: skak:0.3.0
          ports:
            - {name: http, containerPort: 8080}
          envFrom:
            - configMapRef: {name: skak}
            # SKAK_API_KEYS, SKAK_SECRET and SKAK_WEBHOOKS. Not optional, so that skak never starts open to all by mistake.
            - secretRef: {name: skak}
          # A pod that has never reached Redis takes no traffic, so a rollout with a wrong URL stops at the first.
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 1
            timeoutSeconds: 3
            # Restarting skak doesn't mend Redis, so this waits for an hour.
            failureThreshold: 3600
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          # Not /readyz. Clocks run again the moment that Redis is back, so traffic must not wait for a probe.
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 3
            timeoutSeconds: 3
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            # Four of the solver's searches can take 200 MB each at once. The CPU limit also sets the number of workers.
            limits: {cpu: "2", memory: 1536Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
