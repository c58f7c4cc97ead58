# The manifests of reviews are in its own repository.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: reviews
  namespace: shop
spec:
  interval: 1m
  url: https://git.example.com/acme/reviews
  ref:
    branch: main
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: reviews
  namespace: shop
spec:
  interval: 1h
  path: ./deploy
  prune: true
  sourceRef:
    kind: GitRepository
    name: reviews
  targetNamespace: shop
