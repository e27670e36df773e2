apiVersion: apps/v1
kind: Deployment
metadata:
  name: parlour-api
spec:
  selector:
    matchLabels: {app: parlour, role: api}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app: parlour, role: api}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8000"}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: api
          image: parlour:1.1.0
          args: [api]
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          envFrom:
            - configMapRef: {name: parlour}
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: parlour-redis, key: password}
            - name: REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@parlour-redis:6379
            - name: DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: {name: parlour-postgres, key: password}
            - name: DATABASE_URL
              value: postgresql://parlour:$(DATABASE_PASSWORD)@parlour-postgres:5432/parlour
          ports:
            - {name: http, containerPort: 8000}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {cpu: "1", memory: 768Mi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          # Not /readyz. While Redis is away it fails on every pod, and clients would get the
          # ingress's error in place of a 503 with Retry-After.
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 3
          lifecycle:
            # Until the service has stopped sending it new connections.
            preStop:
              sleep: {seconds: 5}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {medium: Memory, sizeLimit: 64Mi}}
---
apiVersion: v1
kind: Service
metadata:
  name: parlour
spec:
  selector: {app: parlour, role: api}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: parlour-api
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: parlour-api}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: parlour-api
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: parlour, role: api}
