# An overlay to copy. ../README.md has the command that creates its Secret.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: rapsheet
resources: [../base]
images:
  - {name: rapsheet, newName: registry.example/rapsheet, newTag: 0.3.0}
replicas:
  - {name: rapsheet, count: 3}
configMapGenerator:
  - name: rapsheet
    behavior: merge
    literals:
      - RAPSHEET_ALLOWED_ORIGINS=https://games.example
