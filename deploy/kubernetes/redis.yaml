apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: parlour-redis
spec:
  serviceName: parlour-redis
  replicas: 1
  selector:
    matchLabels: {app: parlour, role: redis}
  template:
    metadata:
      labels: {app: parlour, role: redis}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:8-alpine
          # Not an init container, which would not run when this one restarts after a crash.
          command: [sh, /start/start_redis.sh, redis-server]
          workingDir: /data
          # At maxmemory writes get a 503. It is half the limit, as rewriting the file forks.
          args: [
            --appendonly, "yes", --appendfsync, always, --save, "",
            --maxmemory, 1gb, --maxmemory-policy, noeviction,
            --requirepass, $(REDISCLI_AUTH),
          ]
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: parlour-redis, key: password}
          ports:
            - {name: redis, containerPort: 6379}
          resources:
            requests: {cpu: 500m, memory: 2Gi}
            limits: {cpu: "2", memory: 2Gi}
          # Only the port, so that it is not killed while it loads a long file.
          livenessProbe:
            tcpSocket: {port: redis}
          readinessProbe:
            exec:
              command: [redis-cli, -e, -p, "6379", ping]
            periodSeconds: 2
          volumeMounts:
            - {name: matches, mountPath: /data}
            - {name: start, mountPath: /start}
      volumes:
        - {name: start, configMap: {name: parlour-start-redis}}
  volumeClaimTemplates:
    - metadata:
        name: matches
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: parlour-redis
spec:
  clusterIP: None
  selector: {app: parlour, role: redis}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: parlour-redis
spec:
  podSelector:
    matchLabels: {app: parlour, role: redis}
  ingress:
    - from:
        - podSelector:
            matchLabels: {app: parlour}
      ports:
        - port: redis
