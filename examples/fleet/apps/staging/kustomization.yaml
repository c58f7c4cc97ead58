apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base/shop
  - settings.yaml
  - cart.yaml
  - checkout.yaml
  - search.yaml
