apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: search
spec:
  interval: 1h
  chart:
    spec:
      chart: search
      version: 1.3.0
      sourceRef:
        kind: HelmRepository
        name: acme
  values:
    image:
      tag: 3.1.0
