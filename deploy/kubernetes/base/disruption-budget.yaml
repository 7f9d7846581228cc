apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rapsheet
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow  # no pod is ready while Redis is away; let nodes drain
  selector:
    matchLabels: {app.kubernetes.io/name: rapsheet}
