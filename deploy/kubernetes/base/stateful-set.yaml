apiVersion: apps/v1
# Each pod has a small volume, on which it remembers what it has acknowledged and signed.
kind: StatefulSet
metadata:
  name: rapsheet
spec:
  replicas: 3
  serviceName: rapsheet
  podManagementPolicy: Parallel  # after a restart of Redis, a pod may wait for one that knows more
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false  # they would set RAPSHEET_* variables
      terminationGracePeriodSeconds: 30  # the preStop pause, --shutdown-grace, and the last spans
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: rapsheet}
      containers:
        - name: rapsheet
          image: rapsheet
          args: [serve]
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: http, containerPort: 8080}
          envFrom:
            - configMapRef: {name: rapsheet}
            - secretRef: {name: rapsheet}
          env:
            # Named, so that no pod starts without it: each would run a Redis of its own.
            - name: RAPSHEET_REDIS
              valueFrom:
                secretKeyRef: {name: rapsheet, key: RAPSHEET_REDIS}
          startupProbe:
            httpGet: {path: /livez, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:  # passes while Redis is away, which no restart would mend
            httpGet: {path: /livez, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 3
          lifecycle:
            preStop:  # serves on until proxies have heard that the pod is leaving
              exec:
                command: [sleep, "5"]
          resources:  # no CPU limit: throttling would delay every move in the process
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: memory, mountPath: /var/lib/rapsheet}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
  volumeClaimTemplates:
    - metadata: {name: memory}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
