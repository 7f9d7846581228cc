# Replicas on a Redis of your own. Use it through an overlay such as ../example; see ../README.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [stateful-set.yaml, service.yaml, disruption-budget.yaml]
labels:
  - pairs: {app.kubernetes.io/name: rapsheet}
    includeSelectors: true
configMapGenerator:
  - name: rapsheet
    literals:
      - RAPSHEET_HOST=0.0.0.0
      - RAPSHEET_DATA_DIR=/var/lib/rapsheet/data
      - RAPSHEET_MAX_STREAMS=10000  # what the memory limit has room for
