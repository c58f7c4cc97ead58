apiVersion: backstage.io/v1alpha1
kind: System
metadata:
  name: plumbline
  description: Shows who deploys an entity with Flux, what pull requests will change, and what drifted
  annotations:
    backstage.io/techdocs-ref: dir:.
spec:
  owner: plumbline-maintainers
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: plumbline-maintainers
spec:
  type: team
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: plumbline-model
  title: '@plumbline/model'
  description: Result types, field paths and finding identity of Plumbline
spec:
  type: library
  lifecycle: experimental
  owner: plumbline-maintainers
  system: plumbline
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: plumbline-kustomize
  title: '@plumbline/kustomize'
  description: kustomize build in process, over a file-tree interface
spec:
  type: library
  lifecycle: experimental
  owner: plumbline-maintainers
  system: plumbline
  dependsOn:
    - component:plumbline-model
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: plumbline-engine
  title: '@plumbline/engine'
  description: Renders Flux repositories, diffs revisions and finds drift
spec:
  type: library
  lifecycle: experimental
  owner: plumbline-maintainers
  system: plumbline
  dependsOn:
    - component:plumbline-kustomize
    - component:plumbline-model
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: plumbline-cli
  title: '@plumbline/cli'
  description: The plumbline command
spec:
  type: tool
  lifecycle: experimental
  owner: plumbline-maintainers
  system: plumbline
  dependsOn:
    - component:plumbline-engine
    - component:plumbline-kustomize
    - component:plumbline-model
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: plumbline-plugin-common
  title: '@plumbline/backstage-plugin-common'
  description: Annotations, permissions and the API client of Plumbline
spec:
  type: backstage-common-library
  lifecycle: experimental
  owner: plumbline-maintainers
  system: plumbline
  dependsOn:
    - component:plumbline-model
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: plumbline-plugin
  title: '@plumbline/backstage-plugin'
  description: Shows who deploys an entity, what pull requests will change, and live drift
spec:
  type: backstage-frontend-plugin
  lifecycle: experimental
  owner: plumbline-maintainers
  system: plumbline
  dependsOn:
    - component:plumbline-plugin-common
    - component:plumbline-model
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: plumbline-plugin-backend
  title: '@plumbline/backstage-plugin-backend'
  description: Scans Flux repositories and clusters, and serves the results
spec:
  type: backstage-backend-plugin
  lifecycle: experimental
  owner: plumbline-maintainers
  system: plumbline
  dependsOn:
    - component:plumbline-plugin-common
    - component:plumbline-engine
    - component:plumbline-model
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: plumbline-catalog-module
  title: '@plumbline/backstage-plugin-catalog-backend-module'
  description: Makes a Component for each app that Flux deploys and the catalog lacks
spec:
  type: backstage-backend-plugin-module
  lifecycle: experimental
  owner: plumbline-maintainers
  system: plumbline
  dependsOn:
    - component:plumbline-plugin-common
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: plumbline-scaffolder-module
  title: '@plumbline/backstage-plugin-scaffolder-backend-module'
  description: Scaffolder actions that keep the drift baseline of Plumbline
spec:
  type: backstage-backend-plugin-module
  lifecycle: experimental
  owner: plumbline-maintainers
  system: plumbline
  dependsOn:
    - component:plumbline-plugin-common
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: plumbline-sandbox
  title: '@plumbline/sandbox'
  description: Starts etcd, kube-apiserver and Gitea on loopback for the demo and the tests
spec:
  type: library
  lifecycle: experimental
  owner: plumbline-maintainers
  system: plumbline
  dependsOn:
    - component:plumbline-engine
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: plumbline-app
  title: '@plumbline/app'
  description: The host app that runs the Plumbline plugins
spec:
  type: website
  lifecycle: experimental
  owner: plumbline-maintainers
  system: plumbline
  dependsOn:
    - component:plumbline-plugin
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: plumbline-backend
  title: '@plumbline/backend'
  description: The host backend that runs the Plumbline plugins
spec:
  type: service
  lifecycle: experimental
  owner: plumbline-maintainers
  system: plumbline
  dependsOn:
    - component:plumbline-app
    - component:plumbline-plugin-backend
    - component:plumbline-catalog-module
    - component:plumbline-scaffolder-module
