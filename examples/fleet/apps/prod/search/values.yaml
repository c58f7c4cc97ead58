image:
  tag: 3.1.0
replicaCount: 2
