# A job, and not an init container: an API must start, and play go on, while the database is away.
apiVersion: batch/v1
kind: Job
metadata:
  name: parlour-migrate
spec:
  backoffLimit: 20
  # It goes when it is done, so that the next `kubectl apply` runs it again.
  ttlSecondsAfterFinished: 60
  template:
    metadata:
      labels: {app: parlour, role: migrate}
    spec:
      restartPolicy: OnFailure
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: migrate
          image: parlour:1.1.0
          args: [migrate]
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          env:
            - name: DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: {name: parlour-postgres, key: password}
            - name: DATABASE_URL
              value: postgresql://parlour:$(DATABASE_PASSWORD)@parlour-postgres:5432/parlour
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {cpu: "1", memory: 256Mi}
