apiVersion: v1
kind: Service
metadata:
  name: skak
spec:
  selector: {app.kubernetes.io/name: skak}
  ports:
    - {name: http, port: 80, targetPort: http}
