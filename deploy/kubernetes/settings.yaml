apiVersion: v1
kind: ConfigMap
metadata:
  name: parlour
data:
  # One process a pod, for its one core. The default would count the node's cores.
  PARLOUR_API_PROCESSES: "1"
  PARLOUR_BOT_PROCESSES: "1"
  # Your ingress. Set 0 if callers reach the service directly, or they can claim any address.
  # Set 2 behind Google's load balancer, which adds its own address after the caller's.
  PARLOUR_TRUSTED_PROXIES: "1"
  PARLOUR_METRICS_PORT: "9100"
