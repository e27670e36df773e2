apiVersion: apps/v1
kind: Deployment
metadata:
  name: parlour-worker
spec:
  selector:
    matchLabels: {app: parlour, role: worker}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app: parlour, role: worker}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9100"}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      # The pod takes no job until its bots are at full strength.
      initContainers:
        - name: warm
          image: parlour:1.1.0
          args: [warm]
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          resources:
            requests: {cpu: 500m, memory: 384Mi}
            limits: {cpu: "1", memory: 768Mi}
          volumeMounts:
            - {name: cache, mountPath: /cache}
      containers:
        - name: worker
          image: parlour:1.1.0
          args: [worker]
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
            - {name: metrics, containerPort: 9100}
          resources:
            requests: {cpu: 500m, memory: 384Mi}
            limits: {cpu: "1", memory: 768Mi}
          startupProbe:
            httpGet: {path: /metrics, port: metrics}
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /metrics, port: metrics}
            timeoutSeconds: 5
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: cache, mountPath: /cache}
      volumes:
        - {name: tmp, emptyDir: {medium: Memory, sizeLimit: 64Mi}}
        - {name: cache, emptyDir: {sizeLimit: 128Mi}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: parlour-worker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: parlour-worker}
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
  name: parlour-worker
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: parlour, role: worker}
