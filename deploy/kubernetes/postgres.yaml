apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: parlour-postgres
spec:
  serviceName: parlour-postgres
  replicas: 1
  selector:
    matchLabels: {app: parlour, role: postgres}
  template:
    metadata:
      labels: {app: parlour, role: postgres}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 70
        fsGroup: 70
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: postgres
          image: postgres:17-alpine
          # Each process of Parlour may hold 8 connections, and there may be 20 pods.
          args: [-c, max_connections=200]
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          env:
            - {name: POSTGRES_USER, value: parlour}
            - {name: PGDATA, value: /data/postgres}
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: {name: parlour-postgres, key: password}
          ports:
            - {name: postgres, containerPort: 5432}
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          readinessProbe:
            exec:
              command: [pg_isready, -h, 127.0.0.1, -U, parlour]
            periodSeconds: 2
          volumeMounts:
            - {name: players, mountPath: /data}
            - {name: run, mountPath: /var/run/postgresql}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: run, emptyDir: {sizeLimit: 1Mi}}
        - {name: tmp, emptyDir: {sizeLimit: 64Mi}}
  volumeClaimTemplates:
    - metadata:
        name: players
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: parlour-postgres
spec:
  clusterIP: None
  selector: {app: parlour, role: postgres}
  ports:
    - {name: postgres, port: 5432, targetPort: postgres}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: parlour-postgres
spec:
  podSelector:
    matchLabels: {app: parlour, role: postgres}
  ingress:
    - from:
        - podSelector:
            matchLabels: {app: parlour}
      ports:
        - port: postgres
