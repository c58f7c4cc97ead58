site_name: Plumbline
site_description: Who deploys an entity with Flux, what pull requests will change, and what drifted

plugins:
  - techdocs-core

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Overview: index.md
  - Setting up:
      - Installation: installation.md
      - Configuration: configuration.md
      - Annotations: annotations.md
      - The catalog: catalog.md
      - Forges: forges.md
      - Permissions and security: permissions.md
      - Operations: operations.md
      - Performance: performance.md
  - Using it:
      - Pages: pages.md
      - The tab: tab.md
      - The fleet page: fleet.md
      - Pull requests: pull-requests.md
      - Drift: drift.md
      - The baseline: baseline.md
      - The command line: cli.md
      - HTTP API: api.md
      - Problems: problems.md
  - Rendering:
      - Flux: flux.md
      - Sources: sources.md
      - Helm: helm.md
      - Flux Operator: operator.md
      - Fetching: fetching.md
      - kustomize: kustomize.md
  - Working on it:
      - Architecture: architecture.md
      - Development: development.md
