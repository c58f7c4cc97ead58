# The host Backstage. `./dev demo` lays a second file over this one, with its own port and database
# folder, `integrations.gitea` and `plumbline`. Anyone who reaches it is signed in: keep it on loopback.
app:
  title: Plumbline
  baseUrl: http://127.0.0.1:7007
  packageName: '@plumbline/app'
  disableStaticFallbackCache: true
  extensions:
    - app/routes: { config: { redirects: [{ from: /, to: /catalog }] } }

organization:
  name: Acme

backend:
  baseUrl: http://127.0.0.1:7007
  listen:
    host: 127.0.0.1
    port: 7007
  csp:
    upgrade-insecure-requests: false
  database:
    client: better-sqlite3
    connection: ':memory:'

auth:
  providers:
    guest: {} # packages/backend/src/signIn.ts

permission:
  enabled: true

catalog:
  rules:
    - allow: [Component, System, Group, User, Template]
  locations: # relative to packages/backend
    - { type: file, target: ../../examples/catalog.yaml }
    - { type: file, target: ../../examples/templates/accept-drift.yaml }
    - { type: file, target: ../../examples/templates/revoke-drift.yaml }
    - { type: file, target: ../../catalog-info.yaml }

# Gitea's webhook posts to /api/events/http/gitea, and Plumbline then scans.
events:
  http:
    topics: [gitea]
