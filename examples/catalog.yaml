apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: guest
spec:
  memberOf: [platform]
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: platform
  description: Runs the example shop
spec:
  type: team
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: finance
  description: Looks after the shop's money
spec:
  type: team
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: System
metadata:
  name: shop
  description: The example shop. Its card rolls up its components.
spec:
  owner: platform
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: cart
  description: Keeps shopping carts. It has no annotation, and is matched by its name.
spec:
  type: service
  lifecycle: production
  owner: platform
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: payments
  description: Takes payments. It is deployed as checkout, so an annotation names its Kustomization.
  annotations:
    plumbline/kustomizations: shop/checkout
spec:
  type: service
  lifecycle: production
  owner: finance
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: reports
  description: Sums up each day's sales. Its Kustomization does not render.
spec:
  type: service
  lifecycle: production
  owner: finance
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: wishlist
  description: Keeps wish lists. Nothing deploys it yet.
spec:
  type: service
  lifecycle: production
  owner: platform
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: search
  description: Searches the products. A Helm chart makes its workload.
spec:
  type: service
  lifecycle: production
  owner: platform
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: reviews
  description: Keeps what customers think. Its manifests are in a repository of its own.
spec:
  type: service
  lifecycle: production
  owner: platform
  system: shop
