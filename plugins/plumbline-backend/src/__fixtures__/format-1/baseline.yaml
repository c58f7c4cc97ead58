schemaVersion: 1
acceptances:
  - id: 0ea6802daf3a37654425aed4af7766f0
    digest: ef03bb7b2877d56a55a8c0da34dea2c4df05b6017aecea92e8a4c613ed862327
    acceptanceId: ed96b91b-9fbf-4ef8-b03b-c726dab5a3a6
    owner:
      cluster: prod
      group: kustomize.toolkit.fluxcd.io
      kind: Kustomization
      namespace: flux-system
      name: team
    object:
      group: apps
      kind: Deployment
      namespace: shop
      name: search
    kind: undeclared
    path: spec.template.spec.containers[name=app].env[name=API_TOKEN]
    live:
      name: API_TOKEN
      value:
        $hidden: true
    acceptedBy: user:default/mock
    acceptedAt: 2026-12-29T18:53:27.914Z
    reason: Until the vault is ready
  - id: 46ab71cf78353163cff8a97bd2396676
    digest: 401835ef1a9f57e3d90ba6eb07caa7ea794d180dcf57fa69ca7cbef53d59db00
    acceptanceId: 6cf6253d-b6fa-4e5c-84d5-fa0fa1bb31a6
    owner:
      cluster: prod
      group: kustomize.toolkit.fluxcd.io
      kind: Kustomization
      namespace: flux-system
      name: cart
    object:
      group: apps
      kind: Deployment
      namespace: shop
      name: cart
    kind: undeclared
    path: metadata.labels.a
    live: "1"
    acceptedBy: user:default/mock
    acceptedAt: 2026-12-29T18:53:27.946Z
    reason: 'For a month: "l’été"'
    expiresAt: 2027-01-28T18:53:27.865Z
  - id: 3bd119a776027842f77d4ed2bebceb2f
    digest: 401835ef1a9f57e3d90ba6eb07caa7ea794d180dcf57fa69ca7cbef53d59db00
    acceptanceId: caba3dbc-e81b-4316-97e8-429f30233667
    owner:
      cluster: prod
      group: kustomize.toolkit.fluxcd.io
      kind: Kustomization
      namespace: flux-system
      name: cart
    object:
      group: apps
      kind: Deployment
      namespace: shop
      name: cart
    kind: undeclared
    path: metadata.labels.b
    live: "1"
    acceptedBy: user:default/mock
    acceptedAt: 2026-12-29T18:53:27.968Z
    reason: A trial
    revocation:
      revokedBy: user:default/mock
      revokedAt: 2026-12-29T18:53:27.994Z
      reason: The trial is over
  - id: d53637a4749cffcfab4502f7757d55df
    digest: 401835ef1a9f57e3d90ba6eb07caa7ea794d180dcf57fa69ca7cbef53d59db00
    acceptanceId: 5aace6902c82b0eea804aefd1baabd23
    owner:
      cluster: prod
      group: kustomize.toolkit.fluxcd.io
      kind: Kustomization
      namespace: flux-system
      name: cart
    object:
      group: apps
      kind: Deployment
      namespace: shop
      name: cart
    kind: undeclared
    path: metadata.labels.c
    live: "1"
    acceptedBy: user:default/mock
    acceptedAt: 2026-12-29T18:53:28.038Z
    reason: Imported
