apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: search
spec:
  interval: 1h
  chart:
    spec:
      chart: search
      version: 1.2.x
      sourceRef:
        kind: HelmRepository
        name: acme
  valuesFrom:
    - kind: ConfigMap
      name: search-values
