image:
  repository: registry.example.com/shop/search
  tag: latest
replicaCount: 1
resources:
  requests:
    memory: 256Mi
index:
  schedule: 0 3 * * *
