# Never change this file.
answers:
  listClusters:
    complete: false
    items:
      - name: default.till
        repository: http://127.0.0.1:45769/acme/pay
        branch: main
        path: pay
        repositoryUrl: http://127.0.0.1:45769/acme/pay
        registeredBy: component:default/till
        revision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
        git:
          status: ok
          stale: false
          lastSuccessAt: 2026-12-29T18:53:25.154Z
        pullRequests:
          status: ok
          stale: false
          lastSuccessAt: 2026-12-29T18:53:26.002Z
        drift:
          status: unavailable
          stale: false
          cause: no connection
        restricted: false
        mayScan: true
        counts:
          owners: 1
          renderedOwners: 1
          failedOwners: 0
          objects: 1
          unexpandedCharts: 0
          checkedObjects: 0
          unobservedObjects: 0
          uncheckedValues: 0
          pullRequests: 1
          openFindings: 0
          acceptedFindings: 0
          heldFindings: 0
          unappliedChanges: 0
      - name: edge
        repository: http://127.0.0.1:45769/acme/edge
        branch: main
        path: edge
        repositoryUrl: http://127.0.0.1:45769/acme/edge
        revision: c7abfd2800e957b392b5e339e7cc5ae381cc5534
        git:
          status: ok
          stale: false
          lastSuccessAt: 2026-12-29T18:53:24.816Z
        pullRequests:
          status: ok
          stale: false
          lastSuccessAt: 2026-12-29T18:53:26.011Z
        drift:
          status: unavailable
          stale: false
          cause: no connection
        restricted: false
        mayScan: true
        counts:
          owners: 3
          renderedOwners: 3
          failedOwners: 0
          objects: 6
          unexpandedCharts: 0
          checkedObjects: 0
          unobservedObjects: 0
          uncheckedValues: 0
          pullRequests: 1
          openFindings: 0
          acceptedFindings: 0
          heldFindings: 0
          unappliedChanges: 0
      - name: lost
        repository: http://127.0.0.1:45769/acme/edge
        branch: absent
        path: edge
        repositoryUrl: http://127.0.0.1:45769/acme/edge
        git:
          status: failed
          stale: false
          failingSince: 2026-12-29T18:53:26.500Z
          cause: http://127.0.0.1:45769/acme/edge has no branch absent. Check plumbline.clusters.lost.branch.
        pullRequests:
          status: failed
          stale: false
          failingSince: 2026-12-29T18:53:26.539Z
          cause: http://127.0.0.1:45769/acme/edge has no branch absent. Check plumbline.clusters.lost.branch.
        drift:
          status: unavailable
          stale: false
          cause: no connection
        restricted: false
        mayScan: true
        counts:
          owners: 0
          renderedOwners: 0
          failedOwners: 0
          objects: 0
          unexpandedCharts: 0
          checkedObjects: 0
          unobservedObjects: 0
          uncheckedValues: 0
          pullRequests: 0
          openFindings: 0
          acceptedFindings: 0
          heldFindings: 0
          unappliedChanges: 0
      - name: prod
        repository: http://127.0.0.1:45769/acme/fleet
        branch: main
        path: clusters/prod
        repositoryUrl: http://127.0.0.1:45769/acme/fleet
        revision: 2822a6429b962b77197017eee4929bc38f79f004
        git:
          status: ok
          stale: false
          lastSuccessAt: 2026-12-29T18:53:28.345Z
        pullRequests:
          status: ok
          stale: false
          lastSuccessAt: 2026-12-29T18:53:28.365Z
        drift:
          status: ok
          stale: false
          lastSuccessAt: 2026-12-29T18:53:28.838Z
        restricted: false
        mayScan: true
        counts:
          owners: 4
          renderedOwners: 4
          failedOwners: 0
          objects: 10
          unexpandedCharts: 0
          checkedObjects: 9
          unobservedObjects: 1
          uncheckedValues: 0
          pullRequests: 3
          openFindings: 4
          acceptedFindings: 3
          heldFindings: 0
          unappliedChanges: 1
  listOwners:
    complete: false
    items:
      - ref:
          cluster: default.till
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: flux-system
        status: rendered
        parents: []
        suspended: false
        dependsOn: []
        source:
          repository: http://127.0.0.1:45769/acme/pay
          branch: main
          revision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
        objectCount: 1
        files:
          - repository: http://127.0.0.1:45769/acme/pay
            path: pay/pay.yaml
            url: http://127.0.0.1:45769/acme/pay/src/commit/3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1/pay/pay.yaml
            readers: 2
        problems: []
        counts:
          pullRequests: 1
          openFindings: 0
          uncheckedObjects: 1
          unexpandedCharts: 0
      - ref:
          cluster: edge
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: flux-system
        status: rendered
        parents: []
        suspended: false
        dependsOn: []
        source:
          repository: http://127.0.0.1:45769/acme/edge
          branch: main
          revision: c7abfd2800e957b392b5e339e7cc5ae381cc5534
        objectCount: 4
        files:
          - repository: http://127.0.0.1:45769/acme/edge
            path: edge/charts.yaml
            url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/charts.yaml
            readers: 1
          - repository: http://127.0.0.1:45769/acme/edge
            path: edge/pay.yaml
            url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/pay.yaml
            readers: 1
          - repository: http://127.0.0.1:45769/acme/edge
            path: edge/source.yaml
            url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/source.yaml
            readers: 1
          - repository: http://127.0.0.1:45769/acme/edge
            path: edge/web.yaml
            url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/web.yaml
            readers: 1
        problems: []
        counts:
          pullRequests: 0
          openFindings: 0
          uncheckedObjects: 4
          unexpandedCharts: 0
      - ref:
          cluster: edge
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: pay
        status: rendered
        parents:
          - cluster: edge
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: flux-system
        origin:
          repository: http://127.0.0.1:45769/acme/edge
          file: edge/pay.yaml
          line: 2
          revision: c7abfd2800e957b392b5e339e7cc5ae381cc5534
          url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/pay.yaml#L2
        suspended: false
        dependsOn: []
        interval: 1h
        source:
          repository: http://127.0.0.1:45769/acme/pay
          branch: main
          revision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
        objectCount: 1
        files:
          - repository: http://127.0.0.1:45769/acme/pay
            path: pay/pay.yaml
            url: http://127.0.0.1:45769/acme/pay/src/commit/3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1/pay/pay.yaml
            readers: 2
        problems: []
        counts:
          pullRequests: 1
          openFindings: 0
          uncheckedObjects: 1
          unexpandedCharts: 0
      - ref:
          cluster: edge
          group: helm.toolkit.fluxcd.io
          kind: HelmRelease
          namespace: shop
          name: web
        status: rendered
        parents:
          - cluster: edge
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: flux-system
        origin:
          repository: http://127.0.0.1:45769/acme/edge
          file: edge/web.yaml
          line: 2
          revision: c7abfd2800e957b392b5e339e7cc5ae381cc5534
          url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/web.yaml#L2
        suspended: false
        dependsOn: []
        interval: 1h
        chart:
          name: web
          version: 1.0.0
        values:
          repository: http://127.0.0.1:45769/acme/edge
          file: edge/web.yaml
          line: 2
          revision: c7abfd2800e957b392b5e339e7cc5ae381cc5534
          url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/web.yaml#L2
        objectCount: 1
        files: []
        problems: []
        counts:
          pullRequests: 0
          openFindings: 0
          uncheckedObjects: 1
          unexpandedCharts: 0
      - ref:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: flux-system
        status: rendered
        parents: []
        suspended: false
        dependsOn: []
        source:
          repository: http://127.0.0.1:45769/acme/fleet
          branch: main
          revision: 2822a6429b962b77197017eee4929bc38f79f004
        objectCount: 2
        files:
          - repository: http://127.0.0.1:45769/acme/fleet
            path: clusters/prod/apps.yaml
            url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/clusters/prod/apps.yaml
            readers: 1
          - repository: http://127.0.0.1:45769/acme/fleet
            path: clusters/prod/shop.yaml
            url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/clusters/prod/shop.yaml
            readers: 1
        live:
          state: ready
          appliedRevision: 501b756579d00247ee77d517a81fe4614cd702e4
          commitsBehind: 1
        problems: []
        counts:
          pullRequests: 0
          openFindings: 0
          uncheckedObjects: 0
          unexpandedCharts: 0
      - ref:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: apps
        status: rendered
        parents:
          - cluster: prod
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: flux-system
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          file: clusters/prod/apps.yaml
          line: 2
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/clusters/prod/apps.yaml#L2
        suspended: false
        dependsOn: []
        interval: 1h
        source:
          repository: http://127.0.0.1:45769/acme/fleet
          branch: main
          revision: 2822a6429b962b77197017eee4929bc38f79f004
        objectCount: 2
        files:
          - repository: http://127.0.0.1:45769/acme/fleet
            path: apps/prod/cart.yaml
            url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/apps/prod/cart.yaml
            readers: 1
          - repository: http://127.0.0.1:45769/acme/fleet
            path: apps/prod/kustomization.yaml
            url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/apps/prod/kustomization.yaml
            readers: 1
          - repository: http://127.0.0.1:45769/acme/fleet
            path: apps/prod/team.yaml
            url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/apps/prod/team.yaml
            readers: 1
        live:
          state: ready
          appliedRevision: 501b756579d00247ee77d517a81fe4614cd702e4
          commitsBehind: 1
        problems: []
        counts:
          pullRequests: 0
          openFindings: 0
          uncheckedObjects: 0
          unexpandedCharts: 0
      - ref:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: cart
        status: rendered
        parents:
          - cluster: prod
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: flux-system
          - cluster: prod
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: apps
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          file: apps/prod/cart.yaml
          line: 2
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/apps/prod/cart.yaml#L2
        suspended: false
        dependsOn: []
        interval: 1h
        source:
          repository: http://127.0.0.1:45769/acme/fleet
          branch: main
          revision: 2822a6429b962b77197017eee4929bc38f79f004
        objectCount: 3
        files:
          - repository: http://127.0.0.1:45769/acme/fleet
            path: base/cart/deployment.yaml
            url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/deployment.yaml
            readers: 1
          - repository: http://127.0.0.1:45769/acme/fleet
            path: base/cart/kustomization.yaml
            url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/kustomization.yaml
            readers: 1
          - repository: http://127.0.0.1:45769/acme/fleet
            path: base/cart/secret.yaml
            url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/secret.yaml
            readers: 1
          - repository: http://127.0.0.1:45769/acme/fleet
            path: base/cart/volume.yaml
            url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/volume.yaml
            readers: 1
          - repository: http://127.0.0.1:45769/acme/fleet
            path: overlays/cart/kustomization.yaml
            url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/overlays/cart/kustomization.yaml
            readers: 1
        live:
          state: ready
          appliedRevision: 501b756579d00247ee77d517a81fe4614cd702e4
          commitsBehind: 1
        problems: []
        counts:
          pullRequests: 2
          openFindings: 2
          uncheckedObjects: 1
          unexpandedCharts: 0
      - ref:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: team
        status: rendered
        parents:
          - cluster: prod
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: flux-system
          - cluster: prod
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: apps
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          file: apps/prod/team.yaml
          line: 2
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/apps/prod/team.yaml#L2
        suspended: false
        dependsOn: []
        interval: 1h
        source:
          repository: http://127.0.0.1:45769/acme/fleet
          branch: main
          revision: 2822a6429b962b77197017eee4929bc38f79f004
        objectCount: 3
        files:
          - repository: http://127.0.0.1:45769/acme/fleet
            path: team/kustomization.yaml
            url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/kustomization.yaml
            readers: 1
          - repository: http://127.0.0.1:45769/acme/fleet
            path: team/mailer.yaml
            url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/mailer.yaml
            readers: 1
          - repository: http://127.0.0.1:45769/acme/fleet
            path: team/search.yaml
            url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/search.yaml
            readers: 1
        live:
          state: ready
          appliedRevision: 501b756579d00247ee77d517a81fe4614cd702e4
          commitsBehind: 1
        problems: []
        counts:
          pullRequests: 2
          openFindings: 2
          uncheckedObjects: 0
          unexpandedCharts: 0
  listObjects:
    complete: false
    items:
      - id: 4f23a62f34c10487c51c2639128ffe98
        owner:
          cluster: default.till
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: flux-system
        ref:
          group: apps
          kind: Deployment
          namespace: shop
          name: pay
        origin:
          repository: http://127.0.0.1:45769/acme/pay
          file: pay/pay.yaml
          line: 1
          revision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
          url: http://127.0.0.1:45769/acme/pay/src/commit/3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1/pay/pay.yaml#L1
        manifest:
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: pay
            namespace: shop
            labels:
              kustomize.toolkit.fluxcd.io/name: flux-system
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            replicas: 2
            selector:
              matchLabels:
                app: pay
            template:
              metadata:
                labels:
                  app: pay
              spec:
                containers:
                  - name: app
                    image: pay:1
                    envFrom:
                      - configMapRef:
                          name: pay-settings
        keyValues:
          - label: image
            path: spec.template.spec.containers[name=app].image
            value: pay:1
            origin:
              repository: http://127.0.0.1:45769/acme/pay
              file: pay/pay.yaml
              line: 12
              revision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
              url: http://127.0.0.1:45769/acme/pay/src/commit/3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1/pay/pay.yaml#L12
          - label: replicas
            path: spec.replicas
            value: 2
            origin:
              repository: http://127.0.0.1:45769/acme/pay
              file: pay/pay.yaml
              line: 5
              revision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
              url: http://127.0.0.1:45769/acme/pay/src/commit/3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1/pay/pay.yaml#L5
      - id: 31e035ef431d1605b815cabfc04b53b7
        owner:
          cluster: edge
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: flux-system
        ref:
          group: source.toolkit.fluxcd.io
          kind: GitRepository
          namespace: flux-system
          name: pay
        origin:
          repository: http://127.0.0.1:45769/acme/edge
          file: edge/source.yaml
          line: 2
          revision: c7abfd2800e957b392b5e339e7cc5ae381cc5534
          url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/source.yaml#L2
        manifest:
          apiVersion: source.toolkit.fluxcd.io/v1
          kind: GitRepository
          metadata:
            name: pay
            namespace: flux-system
            labels:
              kustomize.toolkit.fluxcd.io/name: flux-system
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            interval: 1h
            url: http://127.0.0.1:45769/acme/pay
            ref:
              branch: main
        keyValues: []
      - id: 31e035ef431d1605c4972171b50dfbee
        owner:
          cluster: edge
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: flux-system
        ref:
          group: source.toolkit.fluxcd.io
          kind: HelmRepository
          namespace: flux-system
          name: charts
        origin:
          repository: http://127.0.0.1:45769/acme/edge
          file: edge/charts.yaml
          line: 2
          revision: c7abfd2800e957b392b5e339e7cc5ae381cc5534
          url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/charts.yaml#L2
        manifest:
          apiVersion: source.toolkit.fluxcd.io/v1
          kind: HelmRepository
          metadata:
            name: charts
            namespace: flux-system
            labels:
              kustomize.toolkit.fluxcd.io/name: flux-system
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            interval: 1h
            url: http://127.0.0.1:37933
        keyValues: []
      - id: 31e035ef431d16055832419a869840f0
        owner:
          cluster: edge
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: flux-system
        ref:
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: pay
        origin:
          repository: http://127.0.0.1:45769/acme/edge
          file: edge/pay.yaml
          line: 2
          revision: c7abfd2800e957b392b5e339e7cc5ae381cc5534
          url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/pay.yaml#L2
        manifest:
          apiVersion: kustomize.toolkit.fluxcd.io/v1
          kind: Kustomization
          metadata:
            name: pay
            namespace: flux-system
            labels:
              kustomize.toolkit.fluxcd.io/name: flux-system
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            interval: 1h
            prune: true
            path: ./pay
            sourceRef:
              kind: GitRepository
              name: pay
        keyValues: []
      - id: e41670ee493a1343c51c2639128ffe98
        owner:
          cluster: edge
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: pay
        ref:
          group: apps
          kind: Deployment
          namespace: shop
          name: pay
        origin:
          repository: http://127.0.0.1:45769/acme/pay
          revision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
          file: pay/pay.yaml
          line: 1
          url: http://127.0.0.1:45769/acme/pay/src/commit/3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1/pay/pay.yaml#L1
        manifest:
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: pay
            namespace: shop
            labels:
              kustomize.toolkit.fluxcd.io/name: pay
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            replicas: 2
            selector:
              matchLabels:
                app: pay
            template:
              metadata:
                labels:
                  app: pay
              spec:
                containers:
                  - name: app
                    image: pay:1
                    envFrom:
                      - configMapRef:
                          name: pay-settings
        keyValues:
          - label: image
            path: spec.template.spec.containers[name=app].image
            value: pay:1
            origin:
              repository: http://127.0.0.1:45769/acme/pay
              revision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
              file: pay/pay.yaml
              line: 12
              url: http://127.0.0.1:45769/acme/pay/src/commit/3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1/pay/pay.yaml#L12
          - label: replicas
            path: spec.replicas
            value: 2
            origin:
              repository: http://127.0.0.1:45769/acme/pay
              revision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
              file: pay/pay.yaml
              line: 5
              url: http://127.0.0.1:45769/acme/pay/src/commit/3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1/pay/pay.yaml#L5
      - id: f6368117846f1486a804bda43465a350
        owner:
          cluster: edge
          group: helm.toolkit.fluxcd.io
          kind: HelmRelease
          namespace: shop
          name: web
        ref:
          group: apps
          kind: Deployment
          namespace: shop
          name: web
        origin:
          repository: http://127.0.0.1:45769/acme/edge
          file: edge/web.yaml
          line: 2
          revision: c7abfd2800e957b392b5e339e7cc5ae381cc5534
          url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/web.yaml#L2
        manifest:
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: shop
            labels:
              helm.toolkit.fluxcd.io/name: web
              helm.toolkit.fluxcd.io/namespace: shop
          spec:
            replicas: 2
            selector:
              matchLabels:
                app: web
            template:
              metadata:
                labels:
                  app: web
              spec:
                containers:
                  - name: app
                    image: web:1.0.0
                    envFrom:
                      - configMapRef:
                          name: web-settings
        keyValues:
          - label: image
            path: spec.template.spec.containers[name=app].image
            value: web:1.0.0
            chartDefault: true
          - label: replicas
            path: spec.replicas
            value: 2
            chartDefault: true
      - id: 31e035ef431d16051a597cd50626d648
        owner:
          cluster: edge
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: flux-system
        ref:
          group: helm.toolkit.fluxcd.io
          kind: HelmRelease
          namespace: shop
          name: web
        origin:
          repository: http://127.0.0.1:45769/acme/edge
          file: edge/web.yaml
          line: 2
          revision: c7abfd2800e957b392b5e339e7cc5ae381cc5534
          url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/web.yaml#L2
        manifest:
          apiVersion: helm.toolkit.fluxcd.io/v2
          kind: HelmRelease
          metadata:
            name: web
            namespace: shop
            labels:
              kustomize.toolkit.fluxcd.io/name: flux-system
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            interval: 1h
            chart:
              spec:
                chart: web
                version: 1.0.0
                sourceRef:
                  kind: HelmRepository
                  name: charts
                  namespace: flux-system
        keyValues:
          - label: chart
            path: spec.chart.spec.version
            value: 1.0.0
            origin:
              repository: http://127.0.0.1:45769/acme/edge
              file: edge/web.yaml
              line: 5
              revision: c7abfd2800e957b392b5e339e7cc5ae381cc5534
              url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/web.yaml#L5
      - id: dc79ebd2de08fb993d4eefb705e284f2
        owner:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: flux-system
        ref:
          group: ""
          kind: Namespace
          namespace: ""
          name: shop
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          file: clusters/prod/shop.yaml
          line: 1
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/clusters/prod/shop.yaml#L1
        manifest:
          apiVersion: v1
          kind: Namespace
          metadata:
            name: shop
            labels:
              kustomize.toolkit.fluxcd.io/name: flux-system
              kustomize.toolkit.fluxcd.io/namespace: flux-system
        keyValues: []
      - id: dc79ebd2de08fb99a44c058577be5c1f
        owner:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: flux-system
        ref:
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: apps
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          file: clusters/prod/apps.yaml
          line: 2
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/clusters/prod/apps.yaml#L2
        manifest:
          apiVersion: kustomize.toolkit.fluxcd.io/v1
          kind: Kustomization
          metadata:
            name: apps
            namespace: flux-system
            labels:
              kustomize.toolkit.fluxcd.io/name: flux-system
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            interval: 1h
            prune: true
            path: ./apps/prod
            sourceRef:
              kind: GitRepository
              name: flux-system
        keyValues: []
      - id: 220847dfbfa871357e4e2271c70d3d46
        owner:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: apps
        ref:
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: cart
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          file: apps/prod/cart.yaml
          line: 2
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/apps/prod/cart.yaml#L2
        manifest:
          apiVersion: kustomize.toolkit.fluxcd.io/v1
          kind: Kustomization
          metadata:
            name: cart
            namespace: flux-system
            labels:
              kustomize.toolkit.fluxcd.io/name: apps
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            interval: 1h
            prune: true
            path: ./overlays/cart
            sourceRef:
              kind: GitRepository
              name: flux-system
        keyValues: []
      - id: 220847dfbfa871357209d721d6180452
        owner:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: apps
        ref:
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: team
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          file: apps/prod/team.yaml
          line: 2
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/apps/prod/team.yaml#L2
        manifest:
          apiVersion: kustomize.toolkit.fluxcd.io/v1
          kind: Kustomization
          metadata:
            name: team
            namespace: flux-system
            labels:
              kustomize.toolkit.fluxcd.io/name: apps
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            interval: 1h
            prune: true
            path: ./team
            sourceRef:
              kind: GitRepository
              name: flux-system
        keyValues: []
      - id: 252ffe92d5f8e91299d5054a2c4cbc89
        owner:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: team
        ref:
          group: ""
          kind: ConfigMap
          namespace: shop
          name: search-settings-9974d256fk
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          file: team/kustomization.yaml
          line: 4
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/kustomization.yaml#L4
        manifest:
          apiVersion: v1
          kind: ConfigMap
          data:
            mode: live
          metadata:
            name: search-settings-9974d256fk
            namespace: shop
            labels:
              kustomize.toolkit.fluxcd.io/name: team
              kustomize.toolkit.fluxcd.io/namespace: flux-system
        keyValues: []
      - id: f17c56a4ba5fb0be33dd0828c052eab1
        owner:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: cart
        ref:
          group: apps
          kind: Deployment
          namespace: shop
          name: cart
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          file: base/cart/deployment.yaml
          line: 1
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/deployment.yaml#L1
        manifest:
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: cart
            namespace: shop
            labels:
              kustomize.toolkit.fluxcd.io/name: cart
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            replicas: 2
            selector:
              matchLabels:
                app: cart
            template:
              metadata:
                labels:
                  app: cart
              spec:
                containers:
                  - name: app
                    image: cart:1.5.0
                    envFrom:
                      - configMapRef:
                          name: cart-settings
        keyValues:
          - label: image
            path: spec.template.spec.containers[name=app].image
            value: cart:1.5.0
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              file: overlays/cart/kustomization.yaml
              line: 4
              revision: 2822a6429b962b77197017eee4929bc38f79f004
              url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/overlays/cart/kustomization.yaml#L4
          - label: replicas
            path: spec.replicas
            value: 2
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              file: base/cart/deployment.yaml
              line: 5
              revision: 2822a6429b962b77197017eee4929bc38f79f004
              url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/deployment.yaml#L5
      - id: 252ffe92d5f8e912f69a7c17ec2733d0
        owner:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: team
        ref:
          group: apps
          kind: Deployment
          namespace: shop
          name: mailer
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          file: team/mailer.yaml
          line: 1
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/mailer.yaml#L1
        manifest:
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: mailer
            namespace: shop
            labels:
              kustomize.toolkit.fluxcd.io/name: team
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            replicas: 2
            selector:
              matchLabels:
                app: mailer
            template:
              metadata:
                labels:
                  app: mailer
              spec:
                containers:
                  - name: app
                    image: mailer:1
                    envFrom:
                      - configMapRef:
                          name: mailer-settings
        keyValues:
          - label: image
            path: spec.template.spec.containers[name=app].image
            value: mailer:1
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              file: team/mailer.yaml
              line: 12
              revision: 2822a6429b962b77197017eee4929bc38f79f004
              url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/mailer.yaml#L12
          - label: replicas
            path: spec.replicas
            value: 2
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              file: team/mailer.yaml
              line: 5
              revision: 2822a6429b962b77197017eee4929bc38f79f004
              url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/mailer.yaml#L5
      - id: 252ffe92d5f8e912c403dfb606ad325e
        owner:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: team
        ref:
          group: apps
          kind: Deployment
          namespace: shop
          name: search
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          file: team/search.yaml
          line: 1
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/search.yaml#L1
        manifest:
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: search
            namespace: shop
            labels:
              kustomize.toolkit.fluxcd.io/name: team
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            replicas: 2
            selector:
              matchLabels:
                app: search
            template:
              metadata:
                labels:
                  app: search
              spec:
                containers:
                  - name: app
                    image: search:1
                    envFrom:
                      - configMapRef:
                          name: search-settings-9974d256fk
        keyValues:
          - label: image
            path: spec.template.spec.containers[name=app].image
            value: search:1
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              file: team/search.yaml
              line: 12
              revision: 2822a6429b962b77197017eee4929bc38f79f004
              url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/search.yaml#L12
          - label: replicas
            path: spec.replicas
            value: 2
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              file: team/search.yaml
              line: 5
              revision: 2822a6429b962b77197017eee4929bc38f79f004
              url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/search.yaml#L5
      - id: f17c56a4ba5fb0be92725d7a4bb16ed0
        owner:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: cart
        ref:
          group: ""
          kind: PersistentVolumeClaim
          namespace: shop
          name: cart-cache
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          file: base/cart/volume.yaml
          line: 1
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/volume.yaml#L1
        manifest:
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata:
            name: cart-cache
            namespace: shop
            labels:
              kustomize.toolkit.fluxcd.io/name: cart
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            accessModes:
              - ReadWriteOnce
            resources:
              requests:
                storage: 1Gi
        keyValues: []
      - id: f17c56a4ba5fb0be4f2e9eb6b0d55a66
        owner:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: cart
        ref:
          group: ""
          kind: Secret
          namespace: shop
          name: cart
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          file: base/cart/secret.yaml
          line: 1
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/secret.yaml#L1
        manifest:
          apiVersion: v1
          kind: Secret
          metadata:
            name: cart
            namespace: shop
            labels:
              kustomize.toolkit.fluxcd.io/name: cart
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          stringData:
            password:
              $hidden: true
        keyValues: []
        unobserved:
          reason: secrets-not-read
          detail: Secrets are not read. Set readSecrets on the connection to check them.
  listFiles:
    complete: false
    items:
      - repository: http://127.0.0.1:45769/acme/edge
        path: edge/charts.yaml
        url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/charts.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/edge
        path: edge/pay.yaml
        url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/pay.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/edge
        path: edge/source.yaml
        url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/source.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/edge
        path: edge/web.yaml
        url: http://127.0.0.1:45769/acme/edge/src/commit/c7abfd2800e957b392b5e339e7cc5ae381cc5534/edge/web.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/fleet
        path: apps/prod/cart.yaml
        url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/apps/prod/cart.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/fleet
        path: apps/prod/kustomization.yaml
        url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/apps/prod/kustomization.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/fleet
        path: apps/prod/team.yaml
        url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/apps/prod/team.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/fleet
        path: base/cart/deployment.yaml
        url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/deployment.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/fleet
        path: base/cart/kustomization.yaml
        url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/kustomization.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/fleet
        path: base/cart/secret.yaml
        url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/secret.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/fleet
        path: base/cart/volume.yaml
        url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/volume.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/fleet
        path: clusters/prod/apps.yaml
        url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/clusters/prod/apps.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/fleet
        path: clusters/prod/shop.yaml
        url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/clusters/prod/shop.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/fleet
        path: overlays/cart/kustomization.yaml
        url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/overlays/cart/kustomization.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/fleet
        path: team/kustomization.yaml
        url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/kustomization.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/fleet
        path: team/mailer.yaml
        url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/mailer.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/fleet
        path: team/search.yaml
        url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/search.yaml
        readers: 1
      - repository: http://127.0.0.1:45769/acme/pay
        path: pay/pay.yaml
        url: http://127.0.0.1:45769/acme/pay/src/commit/3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1/pay/pay.yaml
        readers: 2
  listPullRequests:
    complete: false
    items:
      - id: b9da1091f86d2e33ff79d9dfcc3e5e24
        repository: http://127.0.0.1:45769/acme/fleet
        number: 3
        title: break
        url: http://127.0.0.1:45769/acme/fleet/pulls/3
        author: acme
        draft: false
        status: conflict
        baseRevision: 2822a6429b962b77197017eee4929bc38f79f004
        headRevision: 78144e9000b83716d3c00d76e3365c46fe070048
        stale: false
        clusters: []
        changeCount: 0
        otherChangeCount: 0
        highlights: []
        problems:
          - code: merge-conflict
            severity: error
            message: The merge conflicts in overlays/cart/kustomization.yaml, so the diff shows what the branch changed since it forked. Merge or rebase it.
            file: overlays/cart/kustomization.yaml
            side: head
          - code: path-not-found
            severity: error
            message: There is no file or folder overlays/cart/absent. Correct the path, or add it.
            file: overlays/cart/kustomization.yaml
            line: 1
            owner:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: cart
            side: head
      - id: db16a6e735b2901c81bce0f36bcf8f3d
        repository: http://127.0.0.1:45769/acme/fleet
        number: 2
        title: shrink
        url: http://127.0.0.1:45769/acme/fleet/pulls/2
        author: acme
        draft: false
        status: rendered
        baseRevision: 2822a6429b962b77197017eee4929bc38f79f004
        headRevision: 6b52c6da71a3051119ddc4bf2f8825b8d4eb5708
        stale: false
        clusters:
          - prod
        changeCount: 3
        otherChangeCount: 0
        highlights:
          - owner:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: cart
            object:
              group: ""
              kind: PersistentVolumeClaim
              namespace: shop
              name: cart-cache
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              revision: 2822a6429b962b77197017eee4929bc38f79f004
              file: base/cart/volume.yaml
              line: 1
              url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/volume.yaml#L1
            consequences:
              - code: data-at-risk
                severity: danger
                losesData: true
                message: Deletes PersistentVolumeClaim shop/cart-cache and its data
            fields: []
            manifest:
              apiVersion: v1
              kind: PersistentVolumeClaim
              metadata:
                name: cart-cache
                namespace: shop
                labels:
                  kustomize.toolkit.fluxcd.io/name: cart
                  kustomize.toolkit.fluxcd.io/namespace: flux-system
              spec:
                accessModes:
                  - ReadWriteOnce
                resources:
                  requests:
                    storage: 1Gi
            action: removed
            pruned: true
          - owner:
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
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              revision: 2822a6429b962b77197017eee4929bc38f79f004
              file: team/search.yaml
              line: 1
              url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/search.yaml#L1
            consequences:
              - code: restart
                severity: info
                message: Restarts Deployment shop/search
            action: modified
            fields:
              - path: spec.template.spec.containers[name=app].envFrom
                before:
                  - configMapRef:
                      name: search-settings-9974d256fk
                after:
                  - configMapRef:
                      name: search-settings-chk482ttm7
                origin:
                  repository: http://127.0.0.1:45769/acme/fleet
                  revision: 6b52c6da71a3051119ddc4bf2f8825b8d4eb5708
                  file: team/kustomization.yaml
                  line: 4
                  url: http://127.0.0.1:45769/acme/fleet/src/commit/6b52c6da71a3051119ddc4bf2f8825b8d4eb5708/team/kustomization.yaml#L4
                follows:
                  - group: ""
                    kind: ConfigMap
                    namespace: shop
                    name: search-settings-chk482ttm7
          - owner:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: team
            object:
              group: ""
              kind: ConfigMap
              namespace: shop
              name: search-settings-chk482ttm7
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              revision: 6b52c6da71a3051119ddc4bf2f8825b8d4eb5708
              file: team/kustomization.yaml
              line: 4
              url: http://127.0.0.1:45769/acme/fleet/src/commit/6b52c6da71a3051119ddc4bf2f8825b8d4eb5708/team/kustomization.yaml#L4
            consequences: []
            action: modified
            previousName: search-settings-9974d256fk
            fields:
              - path: data.mode
                before: live
                after: dry
                origin:
                  repository: http://127.0.0.1:45769/acme/fleet
                  revision: 6b52c6da71a3051119ddc4bf2f8825b8d4eb5708
                  file: team/kustomization.yaml
                  line: 4
                  url: http://127.0.0.1:45769/acme/fleet/src/commit/6b52c6da71a3051119ddc4bf2f8825b8d4eb5708/team/kustomization.yaml#L4
              - path: metadata.name
                before: search-settings-9974d256fk
                after: search-settings-chk482ttm7
                origin:
                  repository: http://127.0.0.1:45769/acme/fleet
                  revision: 6b52c6da71a3051119ddc4bf2f8825b8d4eb5708
                  file: team/kustomization.yaml
                  line: 4
                  url: http://127.0.0.1:45769/acme/fleet/src/commit/6b52c6da71a3051119ddc4bf2f8825b8d4eb5708/team/kustomization.yaml#L4
        problems: []
      - id: 2bc604ae68714b2e03101b573981e092
        repository: http://127.0.0.1:45769/acme/fleet
        number: 1
        title: Update search
        url: http://127.0.0.1:45769/acme/fleet/pulls/1
        author: acme
        draft: false
        status: rendered
        baseRevision: 2822a6429b962b77197017eee4929bc38f79f004
        headRevision: 0139b1bdb80bc260a9945f726da91a177a8f7810
        stale: false
        clusters:
          - prod
        changeCount: 1
        otherChangeCount: 0
        highlights:
          - owner:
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
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              revision: 0139b1bdb80bc260a9945f726da91a177a8f7810
              file: team/search.yaml
              line: 1
              url: http://127.0.0.1:45769/acme/fleet/src/commit/0139b1bdb80bc260a9945f726da91a177a8f7810/team/search.yaml#L1
            consequences:
              - code: overwrites-drift
                severity: warning
              - code: image
                severity: info
                message: "Deployment shop/search: image search 1 → 2"
                from: search:1
                to: search:2
              - code: restart
                severity: info
                message: Restarts Deployment shop/search
            action: modified
            fields:
              - path: spec.template.spec.containers[name=app].image
                before: search:1
                after: search:2
                origin:
                  repository: http://127.0.0.1:45769/acme/fleet
                  revision: 0139b1bdb80bc260a9945f726da91a177a8f7810
                  file: team/search.yaml
                  line: 12
                  url: http://127.0.0.1:45769/acme/fleet/src/commit/0139b1bdb80bc260a9945f726da91a177a8f7810/team/search.yaml#L12
        problems: []
      - id: 34c3d9c834f106cc747019cf821cc30c
        repository: http://127.0.0.1:45769/acme/pay
        number: 1
        title: bump
        url: http://127.0.0.1:45769/acme/pay/pulls/1
        author: acme
        draft: false
        status: rendered
        baseRevision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
        headRevision: ce6c03195ae797dec13fe2d94ee8fa4843eadbe5
        stale: false
        clusters:
          - default.till
          - edge
        changeCount: 2
        otherChangeCount: 0
        highlights:
          - owner:
              cluster: edge
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: pay
            object:
              group: apps
              kind: Deployment
              namespace: shop
              name: pay
            origin:
              repository: http://127.0.0.1:45769/acme/pay
              revision: ce6c03195ae797dec13fe2d94ee8fa4843eadbe5
              file: pay/pay.yaml
              line: 1
              url: http://127.0.0.1:45769/acme/pay/src/commit/ce6c03195ae797dec13fe2d94ee8fa4843eadbe5/pay/pay.yaml#L1
            consequences:
              - code: image
                severity: info
                message: "Deployment shop/pay: image pay 1 → 2"
                from: pay:1
                to: pay:2
              - code: restart
                severity: info
                message: Restarts Deployment shop/pay
            action: modified
            fields:
              - path: spec.template.spec.containers[name=app].image
                before: pay:1
                after: pay:2
                origin:
                  repository: http://127.0.0.1:45769/acme/pay
                  revision: ce6c03195ae797dec13fe2d94ee8fa4843eadbe5
                  file: pay/pay.yaml
                  line: 12
                  url: http://127.0.0.1:45769/acme/pay/src/commit/ce6c03195ae797dec13fe2d94ee8fa4843eadbe5/pay/pay.yaml#L12
          - owner:
              cluster: default.till
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: flux-system
            object:
              group: apps
              kind: Deployment
              namespace: shop
              name: pay
            origin:
              repository: http://127.0.0.1:45769/acme/pay
              revision: ce6c03195ae797dec13fe2d94ee8fa4843eadbe5
              file: pay/pay.yaml
              line: 1
              url: http://127.0.0.1:45769/acme/pay/src/commit/ce6c03195ae797dec13fe2d94ee8fa4843eadbe5/pay/pay.yaml#L1
            consequences:
              - code: image
                severity: info
                message: "Deployment shop/pay: image pay 1 → 2"
                from: pay:1
                to: pay:2
              - code: restart
                severity: info
                message: Restarts Deployment shop/pay
            action: modified
            fields:
              - path: spec.template.spec.containers[name=app].image
                before: pay:1
                after: pay:2
                origin:
                  repository: http://127.0.0.1:45769/acme/pay
                  revision: ce6c03195ae797dec13fe2d94ee8fa4843eadbe5
                  file: pay/pay.yaml
                  line: 12
                  url: http://127.0.0.1:45769/acme/pay/src/commit/ce6c03195ae797dec13fe2d94ee8fa4843eadbe5/pay/pay.yaml#L12
        problems: []
  listUnappliedChanges:
    complete: false
    items:
      - owner:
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
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          file: base/cart/deployment.yaml
          line: 1
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/deployment.yaml#L1
        consequences:
          - code: image
            severity: info
            message: "Deployment shop/cart: image cart 1.4.2 → 1.5.0"
            from: cart:1.4.2
            to: cart:1.5.0
          - code: restart
            severity: info
            message: Restarts Deployment shop/cart
        action: modified
        fields:
          - path: spec.template.spec.containers[name=app].image
            before: cart:1.4.2
            after: cart:1.5.0
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              revision: 2822a6429b962b77197017eee4929bc38f79f004
              file: overlays/cart/kustomization.yaml
              line: 4
              url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/overlays/cart/kustomization.yaml#L4
  listFindings:
    complete: false
    items:
      - id: 46ab71cf78353163cff8a97bd2396676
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
        digest: 401835ef1a9f57e3d90ba6eb07caa7ea794d180dcf57fa69ca7cbef53d59db00
        live: "1"
        manager: kubectl-label
        reverts: true
        undo: kubectl patch Deployment.v1.apps/cart --namespace=shop --type=json -p '[{"op":"remove","path":"/metadata/labels/a"}]'
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          revision: 501b756579d00247ee77d517a81fe4614cd702e4
          file: base/cart/deployment.yaml
          line: 1
          url: http://127.0.0.1:45769/acme/fleet/src/commit/501b756579d00247ee77d517a81fe4614cd702e4/base/cart/deployment.yaml#L1
        state: accepted
        acceptance:
          id: 6cf6253d-b6fa-4e5c-84d5-fa0fa1bb31a6
          findingId: 46ab71cf78353163cff8a97bd2396676
          digest: 401835ef1a9f57e3d90ba6eb07caa7ea794d180dcf57fa69ca7cbef53d59db00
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
        firstSeenAt: 2026-12-29T18:53:24.396Z
        lastSeenAt: 2026-12-29T18:53:28.838Z
        interval: 1h
        mayAccept: true
        pullRequests: []
      - id: 3bd119a776027842f77d4ed2bebceb2f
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
        digest: 401835ef1a9f57e3d90ba6eb07caa7ea794d180dcf57fa69ca7cbef53d59db00
        live: "1"
        manager: kubectl-label
        reverts: true
        undo: kubectl patch Deployment.v1.apps/cart --namespace=shop --type=json -p '[{"op":"remove","path":"/metadata/labels/b"}]'
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          revision: 501b756579d00247ee77d517a81fe4614cd702e4
          file: base/cart/deployment.yaml
          line: 1
          url: http://127.0.0.1:45769/acme/fleet/src/commit/501b756579d00247ee77d517a81fe4614cd702e4/base/cart/deployment.yaml#L1
        state: open
        firstSeenAt: 2026-12-29T18:53:24.396Z
        lastSeenAt: 2026-12-29T18:53:28.838Z
        interval: 1h
        mayAccept: true
        pullRequests: []
      - id: d53637a4749cffcfab4502f7757d55df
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
        digest: 401835ef1a9f57e3d90ba6eb07caa7ea794d180dcf57fa69ca7cbef53d59db00
        live: "1"
        manager: kubectl-label
        reverts: true
        undo: kubectl patch Deployment.v1.apps/cart --namespace=shop --type=json -p '[{"op":"remove","path":"/metadata/labels/c"}]'
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          revision: 501b756579d00247ee77d517a81fe4614cd702e4
          file: base/cart/deployment.yaml
          line: 1
          url: http://127.0.0.1:45769/acme/fleet/src/commit/501b756579d00247ee77d517a81fe4614cd702e4/base/cart/deployment.yaml#L1
        state: accepted
        acceptance:
          id: 5aace6902c82b0eea804aefd1baabd23
          findingId: d53637a4749cffcfab4502f7757d55df
          digest: 401835ef1a9f57e3d90ba6eb07caa7ea794d180dcf57fa69ca7cbef53d59db00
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
          imported:
            by: user:default/mock
            at: 2026-12-29T18:53:28.038Z
          acceptedBy: user:default/mock
          acceptedAt: 2026-12-29T18:53:28.038Z
          reason: Imported
        firstSeenAt: 2026-12-29T18:53:24.396Z
        lastSeenAt: 2026-12-29T18:53:28.838Z
        interval: 1h
        mayAccept: true
        pullRequests: []
      - id: 7a25ddf53b9318fa3e897568f82762d8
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
        path: metadata.labels.d
        digest: 401835ef1a9f57e3d90ba6eb07caa7ea794d180dcf57fa69ca7cbef53d59db00
        live: "1"
        manager: kubectl-label
        reverts: true
        undo: kubectl patch Deployment.v1.apps/cart --namespace=shop --type=json -p '[{"op":"remove","path":"/metadata/labels/d"}]'
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          revision: 501b756579d00247ee77d517a81fe4614cd702e4
          file: base/cart/deployment.yaml
          line: 1
          url: http://127.0.0.1:45769/acme/fleet/src/commit/501b756579d00247ee77d517a81fe4614cd702e4/base/cart/deployment.yaml#L1
        state: open
        firstSeenAt: 2026-12-29T18:53:24.396Z
        lastSeenAt: 2026-12-29T18:53:28.838Z
        interval: 1h
        mayAccept: true
        pullRequests: []
      - id: 7f32bdd23bb7f1bb5ad4dd7edd1c81d6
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
          name: mailer
        kind: missing
        digest: 643d5437104296e21d906ecb15b2c96ad278f20cfc4af53b12bb6069bd853726
        reverts: true
        undo: printf '%s' '{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"mailer","namespace":"shop","labels":{"kustomize.toolkit.fluxcd.io/name":"team","kustomize.toolkit.fluxcd.io/namespace":"flux-system"}},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"mailer"}},"template":{"metadata":{"labels":{"app":"mailer"}},"spec":{"containers":[{"name":"app","image":"mailer:1","envFrom":[{"configMapRef":{"name":"mailer-settings"}}]}]}}}}' | kubectl apply --server-side --field-manager=kustomize-controller -f -
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          revision: 501b756579d00247ee77d517a81fe4614cd702e4
          file: team/mailer.yaml
          line: 1
          url: http://127.0.0.1:45769/acme/fleet/src/commit/501b756579d00247ee77d517a81fe4614cd702e4/team/mailer.yaml#L1
        state: open
        firstSeenAt: 2026-12-29T18:53:24.396Z
        lastSeenAt: 2026-12-29T18:53:28.838Z
        interval: 1h
        mayAccept: true
        pullRequests: []
      - id: 0ea6802daf3a37654425aed4af7766f0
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
        digest: ef03bb7b2877d56a55a8c0da34dea2c4df05b6017aecea92e8a4c613ed862327
        live:
          name: API_TOKEN
          value:
            $hidden: true
        manager: kubectl-set
        reverts: true
        undo: kubectl patch Deployment.v1.apps/search --namespace=shop --type=json -p '[{"op":"test","path":"/spec/template/spec/containers/0/name","value":"app"},{"op":"test","path":"/spec/template/spec/containers/0/env/0/name","value":"API_TOKEN"},{"op":"remove","path":"/spec/template/spec/containers/0/env/0"},{"op":"test","path":"/spec/template/spec/containers/0/env","value":[]},{"op":"remove","path":"/spec/template/spec/containers/0/env"}]'
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          revision: 501b756579d00247ee77d517a81fe4614cd702e4
          file: team/search.yaml
          line: 1
          url: http://127.0.0.1:45769/acme/fleet/src/commit/501b756579d00247ee77d517a81fe4614cd702e4/team/search.yaml#L1
        state: accepted
        acceptance:
          id: ed96b91b-9fbf-4ef8-b03b-c726dab5a3a6
          findingId: 0ea6802daf3a37654425aed4af7766f0
          digest: ef03bb7b2877d56a55a8c0da34dea2c4df05b6017aecea92e8a4c613ed862327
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
        firstSeenAt: 2026-12-29T18:53:24.396Z
        lastSeenAt: 2026-12-29T18:53:28.838Z
        interval: 1h
        mayAccept: true
        pullRequests: []
      - id: c0cac634c496616be9a20b1b03859b95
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
        kind: changed
        path: spec.template.spec.containers[name=app].image
        digest: fea046d78ced6d6777b410a2aefc1925450141417d2b6d813feb969277e50f83
        declared: search:1
        live: search:hotfix
        manager: kubectl-set
        reverts: true
        undo: kubectl patch Deployment.v1.apps/search --namespace=shop --type=json -p '[{"op":"test","path":"/spec/template/spec/containers/0/name","value":"app"},{"op":"replace","path":"/spec/template/spec/containers/0/image","value":"search:1"}]'
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          revision: 501b756579d00247ee77d517a81fe4614cd702e4
          file: team/search.yaml
          line: 12
          url: http://127.0.0.1:45769/acme/fleet/src/commit/501b756579d00247ee77d517a81fe4614cd702e4/team/search.yaml#L12
        state: open
        firstSeenAt: 2026-12-29T18:53:24.396Z
        lastSeenAt: 2026-12-29T18:53:28.838Z
        interval: 1h
        mayAccept: true
        pullRequests:
          - id: 2bc604ae68714b2e03101b573981e092
            number: 1
            title: Update search
            url: http://127.0.0.1:45769/acme/fleet/pulls/1
            effect: overwrites
  listAcceptances:
    complete: true
    items:
      - id: 5aace6902c82b0eea804aefd1baabd23
        findingId: d53637a4749cffcfab4502f7757d55df
        digest: 401835ef1a9f57e3d90ba6eb07caa7ea794d180dcf57fa69ca7cbef53d59db00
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
        imported:
          by: user:default/mock
          at: 2026-12-29T18:53:28.038Z
        acceptedBy: user:default/mock
        acceptedAt: 2026-12-29T18:53:28.038Z
        reason: Imported
        mayRevoke: true
      - id: caba3dbc-e81b-4316-97e8-429f30233667
        findingId: 3bd119a776027842f77d4ed2bebceb2f
        digest: 401835ef1a9f57e3d90ba6eb07caa7ea794d180dcf57fa69ca7cbef53d59db00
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
        mayRevoke: true
      - id: 6cf6253d-b6fa-4e5c-84d5-fa0fa1bb31a6
        findingId: 46ab71cf78353163cff8a97bd2396676
        digest: 401835ef1a9f57e3d90ba6eb07caa7ea794d180dcf57fa69ca7cbef53d59db00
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
        mayRevoke: true
      - id: ed96b91b-9fbf-4ef8-b03b-c726dab5a3a6
        findingId: 0ea6802daf3a37654425aed4af7766f0
        digest: ef03bb7b2877d56a55a8c0da34dea2c4df05b6017aecea92e8a4c613ed862327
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
        mayRevoke: true
  listChanges b9da1091f86d2e33ff79d9dfcc3e5e24:
    complete: false
    items: []
  listChanges db16a6e735b2901c81bce0f36bcf8f3d:
    complete: true
    items:
      - owner:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: cart
        object:
          group: ""
          kind: PersistentVolumeClaim
          namespace: shop
          name: cart-cache
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          file: base/cart/volume.yaml
          line: 1
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/base/cart/volume.yaml#L1
        consequences:
          - code: data-at-risk
            severity: danger
            losesData: true
            message: Deletes PersistentVolumeClaim shop/cart-cache and its data
        fields: []
        manifest:
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata:
            name: cart-cache
            namespace: shop
            labels:
              kustomize.toolkit.fluxcd.io/name: cart
              kustomize.toolkit.fluxcd.io/namespace: flux-system
          spec:
            accessModes:
              - ReadWriteOnce
            resources:
              requests:
                storage: 1Gi
        action: removed
        pruned: true
      - owner:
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
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          revision: 2822a6429b962b77197017eee4929bc38f79f004
          file: team/search.yaml
          line: 1
          url: http://127.0.0.1:45769/acme/fleet/src/commit/2822a6429b962b77197017eee4929bc38f79f004/team/search.yaml#L1
        consequences:
          - code: restart
            severity: info
            message: Restarts Deployment shop/search
        action: modified
        fields:
          - path: spec.template.spec.containers[name=app].envFrom
            before:
              - configMapRef:
                  name: search-settings-9974d256fk
            after:
              - configMapRef:
                  name: search-settings-chk482ttm7
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              revision: 6b52c6da71a3051119ddc4bf2f8825b8d4eb5708
              file: team/kustomization.yaml
              line: 4
              url: http://127.0.0.1:45769/acme/fleet/src/commit/6b52c6da71a3051119ddc4bf2f8825b8d4eb5708/team/kustomization.yaml#L4
            follows:
              - group: ""
                kind: ConfigMap
                namespace: shop
                name: search-settings-chk482ttm7
      - owner:
          cluster: prod
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: team
        object:
          group: ""
          kind: ConfigMap
          namespace: shop
          name: search-settings-chk482ttm7
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          revision: 6b52c6da71a3051119ddc4bf2f8825b8d4eb5708
          file: team/kustomization.yaml
          line: 4
          url: http://127.0.0.1:45769/acme/fleet/src/commit/6b52c6da71a3051119ddc4bf2f8825b8d4eb5708/team/kustomization.yaml#L4
        consequences: []
        action: modified
        previousName: search-settings-9974d256fk
        fields:
          - path: data.mode
            before: live
            after: dry
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              revision: 6b52c6da71a3051119ddc4bf2f8825b8d4eb5708
              file: team/kustomization.yaml
              line: 4
              url: http://127.0.0.1:45769/acme/fleet/src/commit/6b52c6da71a3051119ddc4bf2f8825b8d4eb5708/team/kustomization.yaml#L4
          - path: metadata.name
            before: search-settings-9974d256fk
            after: search-settings-chk482ttm7
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              revision: 6b52c6da71a3051119ddc4bf2f8825b8d4eb5708
              file: team/kustomization.yaml
              line: 4
              url: http://127.0.0.1:45769/acme/fleet/src/commit/6b52c6da71a3051119ddc4bf2f8825b8d4eb5708/team/kustomization.yaml#L4
  listChanges 2bc604ae68714b2e03101b573981e092:
    complete: true
    items:
      - owner:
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
        origin:
          repository: http://127.0.0.1:45769/acme/fleet
          revision: 0139b1bdb80bc260a9945f726da91a177a8f7810
          file: team/search.yaml
          line: 1
          url: http://127.0.0.1:45769/acme/fleet/src/commit/0139b1bdb80bc260a9945f726da91a177a8f7810/team/search.yaml#L1
        consequences:
          - code: overwrites-drift
            severity: warning
          - code: image
            severity: info
            message: "Deployment shop/search: image search 1 → 2"
            from: search:1
            to: search:2
          - code: restart
            severity: info
            message: Restarts Deployment shop/search
        action: modified
        fields:
          - path: spec.template.spec.containers[name=app].image
            before: search:1
            after: search:2
            origin:
              repository: http://127.0.0.1:45769/acme/fleet
              revision: 0139b1bdb80bc260a9945f726da91a177a8f7810
              file: team/search.yaml
              line: 12
              url: http://127.0.0.1:45769/acme/fleet/src/commit/0139b1bdb80bc260a9945f726da91a177a8f7810/team/search.yaml#L12
  listChanges 34c3d9c834f106cc747019cf821cc30c:
    complete: true
    items:
      - owner:
          cluster: edge
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: pay
        object:
          group: apps
          kind: Deployment
          namespace: shop
          name: pay
        origin:
          repository: http://127.0.0.1:45769/acme/pay
          revision: ce6c03195ae797dec13fe2d94ee8fa4843eadbe5
          file: pay/pay.yaml
          line: 1
          url: http://127.0.0.1:45769/acme/pay/src/commit/ce6c03195ae797dec13fe2d94ee8fa4843eadbe5/pay/pay.yaml#L1
        consequences:
          - code: image
            severity: info
            message: "Deployment shop/pay: image pay 1 → 2"
            from: pay:1
            to: pay:2
          - code: restart
            severity: info
            message: Restarts Deployment shop/pay
        action: modified
        fields:
          - path: spec.template.spec.containers[name=app].image
            before: pay:1
            after: pay:2
            origin:
              repository: http://127.0.0.1:45769/acme/pay
              revision: ce6c03195ae797dec13fe2d94ee8fa4843eadbe5
              file: pay/pay.yaml
              line: 12
              url: http://127.0.0.1:45769/acme/pay/src/commit/ce6c03195ae797dec13fe2d94ee8fa4843eadbe5/pay/pay.yaml#L12
      - owner:
          cluster: default.till
          group: kustomize.toolkit.fluxcd.io
          kind: Kustomization
          namespace: flux-system
          name: flux-system
        object:
          group: apps
          kind: Deployment
          namespace: shop
          name: pay
        origin:
          repository: http://127.0.0.1:45769/acme/pay
          revision: ce6c03195ae797dec13fe2d94ee8fa4843eadbe5
          file: pay/pay.yaml
          line: 1
          url: http://127.0.0.1:45769/acme/pay/src/commit/ce6c03195ae797dec13fe2d94ee8fa4843eadbe5/pay/pay.yaml#L1
        consequences:
          - code: image
            severity: info
            message: "Deployment shop/pay: image pay 1 → 2"
            from: pay:1
            to: pay:2
          - code: restart
            severity: info
            message: Restarts Deployment shop/pay
        action: modified
        fields:
          - path: spec.template.spec.containers[name=app].image
            before: pay:1
            after: pay:2
            origin:
              repository: http://127.0.0.1:45769/acme/pay
              revision: ce6c03195ae797dec13fe2d94ee8fa4843eadbe5
              file: pay/pay.yaml
              line: 12
              url: http://127.0.0.1:45769/acme/pay/src/commit/ce6c03195ae797dec13fe2d94ee8fa4843eadbe5/pay/pay.yaml#L12
internals:
  clusters:
    default.till:
      render:
        cluster: default.till
        repository: http://127.0.0.1:45769/acme/pay
        branch: main
        revision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
        entry: 3cb39e88b3696509951c592f734c70f0
        inputs: b668662c8a78e6e69074774dcc31a976
        version: e66b57aaa02a1a54cff35ed916ed4d0c
        pins:
          - 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
      owners:
        default.till/kustomize.toolkit.fluxcd.io/Kustomization/flux-system/flux-system:
          ref:
            cluster: default.till
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: flux-system
          status: rendered
          suspended: false
          dependsOn: []
          files:
            - pay/pay.yaml
          problems: []
          objectsDigest: f619693d2f01f959567226f034b13261
      readings: []
    prod:
      render:
        cluster: prod
        repository: http://127.0.0.1:45769/acme/fleet
        branch: main
        revision: 2822a6429b962b77197017eee4929bc38f79f004
        entry: c6d8f757169b22ae5292f86d8c0b96f5
        inputs: 3157569c7bd8e4188d94ac8f98d26456
        version: f6709db50e67752933ee7ba6611efc94
        pins:
          - 2822a6429b962b77197017eee4929bc38f79f004
      owners:
        prod/kustomize.toolkit.fluxcd.io/Kustomization/flux-system/flux-system:
          ref:
            cluster: prod
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: flux-system
          status: rendered
          suspended: false
          dependsOn: []
          files:
            - clusters/prod/apps.yaml
            - clusters/prod/shop.yaml
          problems: []
          objectsDigest: 5a18e71027c761d26969f294f7ec97fa
        prod/kustomize.toolkit.fluxcd.io/Kustomization/flux-system/apps:
          ref:
            cluster: prod
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: apps
          parent:
            cluster: prod
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: flux-system
          origin:
            repository: http://127.0.0.1:45769/acme/fleet
            file: clusters/prod/apps.yaml
            line: 2
          status: rendered
          suspended: false
          dependsOn: []
          interval: 1h
          files:
            - apps/prod/cart.yaml
            - apps/prod/kustomization.yaml
            - apps/prod/team.yaml
          problems: []
          objectsDigest: 996b0c32b1fe0acf81551e5d742f2eec
        prod/kustomize.toolkit.fluxcd.io/Kustomization/flux-system/cart:
          ref:
            cluster: prod
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: cart
          parent:
            cluster: prod
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: apps
          origin:
            repository: http://127.0.0.1:45769/acme/fleet
            file: apps/prod/cart.yaml
            line: 2
          status: rendered
          suspended: false
          dependsOn: []
          interval: 1h
          files:
            - base/cart/deployment.yaml
            - base/cart/kustomization.yaml
            - base/cart/secret.yaml
            - base/cart/volume.yaml
            - overlays/cart/kustomization.yaml
          problems: []
          objectsDigest: 7959ef4afe24ede2d615358cca01dfa4
        prod/kustomize.toolkit.fluxcd.io/Kustomization/flux-system/team:
          ref:
            cluster: prod
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: team
          parent:
            cluster: prod
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: apps
          origin:
            repository: http://127.0.0.1:45769/acme/fleet
            file: apps/prod/team.yaml
            line: 2
          status: rendered
          suspended: false
          dependsOn: []
          interval: 1h
          files:
            - team/kustomization.yaml
            - team/mailer.yaml
            - team/search.yaml
          problems: []
          objectsDigest: c732cd0d33fee3dd7e018d9ec868a046
      facts:
        capabilities:
          kubeVersion: v1.34.3
          apiVersions:
            - admissionregistration.k8s.io/v1
            - admissionregistration.k8s.io/v1/MutatingWebhookConfiguration
            - admissionregistration.k8s.io/v1/ValidatingAdmissionPolicy
            - admissionregistration.k8s.io/v1/ValidatingAdmissionPolicyBinding
            - admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration
            - apiextensions.k8s.io/v1
            - apiextensions.k8s.io/v1/CustomResourceDefinition
            - apiregistration.k8s.io/v1
            - apiregistration.k8s.io/v1/APIService
            - apps/v1
            - apps/v1/ControllerRevision
            - apps/v1/DaemonSet
            - apps/v1/Deployment
            - apps/v1/ReplicaSet
            - apps/v1/Scale
            - apps/v1/StatefulSet
            - authentication.k8s.io/v1
            - authentication.k8s.io/v1/SelfSubjectReview
            - authentication.k8s.io/v1/TokenReview
            - authorization.k8s.io/v1
            - authorization.k8s.io/v1/LocalSubjectAccessReview
            - authorization.k8s.io/v1/SelfSubjectAccessReview
            - authorization.k8s.io/v1/SelfSubjectRulesReview
            - authorization.k8s.io/v1/SubjectAccessReview
            - autoscaling/v1
            - autoscaling/v1/HorizontalPodAutoscaler
            - autoscaling/v2
            - autoscaling/v2/HorizontalPodAutoscaler
            - batch/v1
            - batch/v1/CronJob
            - batch/v1/Job
            - certificates.k8s.io/v1
            - certificates.k8s.io/v1/CertificateSigningRequest
            - coordination.k8s.io/v1
            - coordination.k8s.io/v1/Lease
            - discovery.k8s.io/v1
            - discovery.k8s.io/v1/EndpointSlice
            - events.k8s.io/v1
            - events.k8s.io/v1/Event
            - flowcontrol.apiserver.k8s.io/v1
            - flowcontrol.apiserver.k8s.io/v1/FlowSchema
            - flowcontrol.apiserver.k8s.io/v1/PriorityLevelConfiguration
            - helm.toolkit.fluxcd.io/v2
            - helm.toolkit.fluxcd.io/v2/HelmRelease
            - kustomize.toolkit.fluxcd.io/v1
            - kustomize.toolkit.fluxcd.io/v1/Kustomization
            - networking.k8s.io/v1
            - networking.k8s.io/v1/IPAddress
            - networking.k8s.io/v1/Ingress
            - networking.k8s.io/v1/IngressClass
            - networking.k8s.io/v1/NetworkPolicy
            - networking.k8s.io/v1/ServiceCIDR
            - node.k8s.io/v1
            - node.k8s.io/v1/RuntimeClass
            - notification.toolkit.fluxcd.io/v1
            - notification.toolkit.fluxcd.io/v1/Receiver
            - notification.toolkit.fluxcd.io/v1beta2
            - notification.toolkit.fluxcd.io/v1beta2/Alert
            - notification.toolkit.fluxcd.io/v1beta2/Provider
            - notification.toolkit.fluxcd.io/v1beta2/Receiver
            - notification.toolkit.fluxcd.io/v1beta3
            - notification.toolkit.fluxcd.io/v1beta3/Alert
            - notification.toolkit.fluxcd.io/v1beta3/Provider
            - policy/v1
            - policy/v1/PodDisruptionBudget
            - rbac.authorization.k8s.io/v1
            - rbac.authorization.k8s.io/v1/ClusterRole
            - rbac.authorization.k8s.io/v1/ClusterRoleBinding
            - rbac.authorization.k8s.io/v1/Role
            - rbac.authorization.k8s.io/v1/RoleBinding
            - resource.k8s.io/v1
            - resource.k8s.io/v1/DeviceClass
            - resource.k8s.io/v1/ResourceClaim
            - resource.k8s.io/v1/ResourceClaimTemplate
            - resource.k8s.io/v1/ResourceSlice
            - scheduling.k8s.io/v1
            - scheduling.k8s.io/v1/PriorityClass
            - source.toolkit.fluxcd.io/v1
            - source.toolkit.fluxcd.io/v1/Bucket
            - source.toolkit.fluxcd.io/v1/ExternalArtifact
            - source.toolkit.fluxcd.io/v1/GitRepository
            - source.toolkit.fluxcd.io/v1/HelmChart
            - source.toolkit.fluxcd.io/v1/HelmRepository
            - source.toolkit.fluxcd.io/v1/OCIRepository
            - storage.k8s.io/v1
            - storage.k8s.io/v1/CSIDriver
            - storage.k8s.io/v1/CSINode
            - storage.k8s.io/v1/CSIStorageCapacity
            - storage.k8s.io/v1/StorageClass
            - storage.k8s.io/v1/VolumeAttachment
            - storage.k8s.io/v1/VolumeAttributesClass
            - v1
            - v1/Binding
            - v1/ComponentStatus
            - v1/ConfigMap
            - v1/Endpoints
            - v1/Event
            - v1/Eviction
            - v1/LimitRange
            - v1/Namespace
            - v1/Node
            - v1/NodeProxyOptions
            - v1/PersistentVolume
            - v1/PersistentVolumeClaim
            - v1/Pod
            - v1/PodAttachOptions
            - v1/PodExecOptions
            - v1/PodPortForwardOptions
            - v1/PodProxyOptions
            - v1/PodTemplate
            - v1/ReplicationController
            - v1/ResourceQuota
            - v1/Scale
            - v1/Secret
            - v1/Service
            - v1/ServiceAccount
            - v1/ServiceProxyOptions
            - v1/TokenRequest
        holders: []
      readings: []
      observation:
        owners:
          - ref:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: flux-system
            checked: true
            live:
              state: ready
              appliedRevision: 501b756579d00247ee77d517a81fe4614cd702e4
              commitsBehind: 1
          - ref:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: apps
            checked: true
            live:
              state: ready
              appliedRevision: 501b756579d00247ee77d517a81fe4614cd702e4
              commitsBehind: 1
          - ref:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: cart
            checked: true
            live:
              state: ready
              appliedRevision: 501b756579d00247ee77d517a81fe4614cd702e4
              commitsBehind: 1
          - ref:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: team
            checked: true
            live:
              state: ready
              appliedRevision: 501b756579d00247ee77d517a81fe4614cd702e4
              commitsBehind: 1
        checked:
          - owner:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: flux-system
            object:
              group: ""
              kind: Namespace
              namespace: ""
              name: shop
            uncheckedValues: 0
          - owner:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: flux-system
            object:
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: apps
            uncheckedValues: 0
          - owner:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: apps
            object:
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: cart
            uncheckedValues: 0
          - owner:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: apps
            object:
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: team
            uncheckedValues: 0
          - owner:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: cart
            object:
              group: ""
              kind: PersistentVolumeClaim
              namespace: shop
              name: cart-cache
            uncheckedValues: 0
          - owner:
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
            uncheckedValues: 0
          - owner:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: team
            object:
              group: ""
              kind: ConfigMap
              namespace: shop
              name: search-settings-9974d256fk
            uncheckedValues: 0
          - owner:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: team
            object:
              group: apps
              kind: Deployment
              namespace: shop
              name: mailer
            uncheckedValues: 0
          - owner:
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
            uncheckedValues: 0
        unobserved:
          - owner:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: cart
            object:
              group: ""
              kind: Secret
              namespace: shop
              name: cart
            reason: secrets-not-read
            detail: Secrets are not read. Set readSecrets on the connection to check them.
            needs:
              readSecrets: true
        problems: []
        revision: 2822a6429b962b77197017eee4929bc38f79f004
        unapplied:
          schemaVersion: 1
          complete: true
          problems: []
          changes:
            - owner:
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
              origin:
                repository: http://127.0.0.1:45769/acme/fleet
                revision: 2822a6429b962b77197017eee4929bc38f79f004
                file: base/cart/deployment.yaml
                line: 1
              consequences:
                - code: image
                  severity: info
                  message: "Deployment shop/cart: image cart 1.4.2 → 1.5.0"
                  from: cart:1.4.2
                  to: cart:1.5.0
                - code: restart
                  severity: info
                  message: Restarts Deployment shop/cart
              action: modified
              fields:
                - path: spec.template.spec.containers[name=app].image
                  before: cart:1.4.2
                  after: cart:1.5.0
                  origin:
                    repository: http://127.0.0.1:45769/acme/fleet
                    revision: 2822a6429b962b77197017eee4929bc38f79f004
                    file: overlays/cart/kustomization.yaml
                    line: 4
    edge:
      render:
        cluster: edge
        repository: http://127.0.0.1:45769/acme/edge
        branch: main
        revision: c7abfd2800e957b392b5e339e7cc5ae381cc5534
        entry: 838601601ee139316a18dccd532de033
        inputs: 742238749f1d8bb009967c5a54d03e96
        version: 20c9c76443ab7ece93c1cab94bb6c520
        pins:
          - 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
          - c7abfd2800e957b392b5e339e7cc5ae381cc5534
          - main
      owners:
        edge/kustomize.toolkit.fluxcd.io/Kustomization/flux-system/flux-system:
          ref:
            cluster: edge
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: flux-system
          status: rendered
          suspended: false
          dependsOn: []
          files:
            - edge/charts.yaml
            - edge/pay.yaml
            - edge/source.yaml
            - edge/web.yaml
          problems: []
          objectsDigest: 139138ab33083e492a789a9e575d35dc
        edge/kustomize.toolkit.fluxcd.io/Kustomization/flux-system/pay:
          ref:
            cluster: edge
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: pay
          parent:
            cluster: edge
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: flux-system
          origin:
            repository: http://127.0.0.1:45769/acme/edge
            file: edge/pay.yaml
            line: 2
          status: rendered
          suspended: false
          dependsOn: []
          interval: 1h
          repository: http://127.0.0.1:45769/acme/pay
          revision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
          branch: main
          files: []
          otherReads:
            - repository: http://127.0.0.1:45769/acme/pay
              branch: main
              revision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
              files:
                - pay/pay.yaml
          problems: []
          objectsDigest: 43cd9d40fb4a1e1f3ec7eb9e50d4596c
        edge/helm.toolkit.fluxcd.io/HelmRelease/shop/web:
          ref:
            cluster: edge
            group: helm.toolkit.fluxcd.io
            kind: HelmRelease
            namespace: shop
            name: web
          parent:
            cluster: edge
            group: kustomize.toolkit.fluxcd.io
            kind: Kustomization
            namespace: flux-system
            name: flux-system
          origin:
            repository: http://127.0.0.1:45769/acme/edge
            file: edge/web.yaml
            line: 2
          status: rendered
          suspended: false
          dependsOn: []
          interval: 1h
          files: []
          chart:
            name: web
            version: 1.0.0
          values:
            repository: http://127.0.0.1:45769/acme/edge
            file: edge/web.yaml
            line: 2
          problems: []
          objectsDigest: 9f8afc9578e87356516a758f28e0c76b
      readings:
        - question:
            mirror: http://127.0.0.1:45769/acme/pay
          digest: 6078b35e768a7e7c0d924e77bdf56e88
          given:
            url: http://127.0.0.1:45769/acme/pay
            directory: /tmp/plumbline-backend-Q7GFaN/cache/plumbline-mirrors-0/a6e0f930584aa96e41a1861b44755a0a
        - question:
            download:
              url: http://127.0.0.1:37933/index.yaml
          digest: 1b1d31fd2033266962aac7f23c65ef51
          given:
            file: /tmp/plumbline-backend-Q7GFaN/cache/plumbline-cache-0/downloads/sha256-40ea7e451a4f817f836b4945a08cb2dd557ef296e8a7bb68362d543310b073c7
            digest: sha256:40ea7e451a4f817f836b4945a08cb2dd557ef296e8a7bb68362d543310b073c7
        - question:
            download:
              url: http://127.0.0.1:37933/web-1.0.0.tgz
              digest: sha256:8e46ad1582d0fd8a0c3257b2767cb10f9486adf705431cf8714e573e6463092a
          digest: c37699aef925e103df6524b79932ddff
          given:
            file: /tmp/plumbline-backend-Q7GFaN/cache/plumbline-cache-0/downloads/sha256-8e46ad1582d0fd8a0c3257b2767cb10f9486adf705431cf8714e573e6463092a
            digest: sha256:8e46ad1582d0fd8a0c3257b2767cb10f9486adf705431cf8714e573e6463092a
  pullRequests:
    2bc604ae68714b2e03101b573981e092:
      id: 2bc604ae68714b2e03101b573981e092
      repository: http://127.0.0.1:45769/acme/fleet
      version: a6a7c0e0-a2b0-4d49-8e0b-c4326ff1810b
      listing:
        number: 1
        title: Update search
        url: http://127.0.0.1:45769/acme/fleet/pulls/1
        author: acme
        draft: false
        targetBranch: main
        headRevision: 0139b1bdb80bc260a9945f726da91a177a8f7810
        headRef: refs/pull/1/head
        fork: false
        clusters:
          - prod
        inputs: b8adba3405c30b33f723453b57077067
      diff:
        inputs: b8adba3405c30b33f723453b57077067
        baseRevision: 2822a6429b962b77197017eee4929bc38f79f004
        headRevision: 0139b1bdb80bc260a9945f726da91a177a8f7810
        clusters:
          - prod
        problems: []
        pins:
          names: []
          digest: 0a766d9bc49ebe6ba1d16119a8906dd1
        renderedAt: 2026-12-29T18:53:27.548Z
      comment:
        written:
          source: faa5e96bbeb8c7622d639431b606d974
          text: ad10c4aac2d25960adbc7e0f5585aee4
      readings:
        own:
          - []
        common:
          - []
    db16a6e735b2901c81bce0f36bcf8f3d:
      id: db16a6e735b2901c81bce0f36bcf8f3d
      repository: http://127.0.0.1:45769/acme/fleet
      version: dee4faf6-44eb-4db0-8912-8fb1f70492a6
      listing:
        number: 2
        title: shrink
        url: http://127.0.0.1:45769/acme/fleet/pulls/2
        author: acme
        draft: false
        targetBranch: main
        headRevision: 6b52c6da71a3051119ddc4bf2f8825b8d4eb5708
        headRef: refs/pull/2/head
        fork: false
        clusters:
          - prod
        inputs: 348beacd29e5644c77e4004cd9167eb6
      diff:
        inputs: 348beacd29e5644c77e4004cd9167eb6
        baseRevision: 2822a6429b962b77197017eee4929bc38f79f004
        headRevision: 6b52c6da71a3051119ddc4bf2f8825b8d4eb5708
        clusters:
          - prod
        problems: []
        pins:
          names: []
          digest: 0a766d9bc49ebe6ba1d16119a8906dd1
        renderedAt: 2026-12-29T18:53:27.377Z
      comment:
        written:
          source: 365ee7036330b730c405450909d9aeff
          text: a852ff0d116853a0457b24a70aad85c6
      readings:
        own:
          - []
        common:
          - []
    b9da1091f86d2e33ff79d9dfcc3e5e24:
      id: b9da1091f86d2e33ff79d9dfcc3e5e24
      repository: http://127.0.0.1:45769/acme/fleet
      version: 5a182d3b-f6c7-4aca-9b0e-124dc438e020
      listing:
        number: 3
        title: break
        url: http://127.0.0.1:45769/acme/fleet/pulls/3
        author: acme
        draft: false
        targetBranch: main
        headRevision: 78144e9000b83716d3c00d76e3365c46fe070048
        headRef: refs/pull/3/head
        fork: false
        clusters:
          - prod
        inputs: b68492409328971ee7fd17a25398d2a1
      diff:
        inputs: b68492409328971ee7fd17a25398d2a1
        baseRevision: 2822a6429b962b77197017eee4929bc38f79f004
        headRevision: 78144e9000b83716d3c00d76e3365c46fe070048
        clusters:
          - prod
        problems:
          - code: merge-conflict
            severity: error
            message: The merge conflicts in overlays/cart/kustomization.yaml, so the diff shows what the branch changed since it forked. Merge or rebase it.
            file: overlays/cart/kustomization.yaml
            side: head
          - code: path-not-found
            severity: error
            message: There is no file or folder overlays/cart/absent. Correct the path, or add it.
            file: overlays/cart/kustomization.yaml
            line: 1
            owner:
              cluster: prod
              group: kustomize.toolkit.fluxcd.io
              kind: Kustomization
              namespace: flux-system
              name: cart
            side: head
        pins:
          names: []
          digest: 0a766d9bc49ebe6ba1d16119a8906dd1
        renderedAt: 2026-12-29T18:53:27.231Z
      comment:
        written:
          source: 70d5f604136906c462be6cfb8029fc19
          text: 0205107cbadd061e5d20b63a5aa5c775
      readings:
        own:
          - []
        common:
          - []
    34c3d9c834f106cc747019cf821cc30c:
      id: 34c3d9c834f106cc747019cf821cc30c
      repository: http://127.0.0.1:45769/acme/pay
      version: 5f8105a7-2985-4fff-a6c3-fc4d4225edb8
      listing:
        number: 1
        title: bump
        url: http://127.0.0.1:45769/acme/pay/pulls/1
        author: acme
        draft: false
        targetBranch: main
        headRevision: ce6c03195ae797dec13fe2d94ee8fa4843eadbe5
        headRef: refs/pull/1/head
        fork: false
        clusters:
          - default.till
          - edge
        inputs: f95fdf6be7f003bc530ecf1acb955db8
      diff:
        inputs: f95fdf6be7f003bc530ecf1acb955db8
        baseRevision: 3c8dfcb4d7a6f3f43bfac103ad4a9162c939caf1
        headRevision: ce6c03195ae797dec13fe2d94ee8fa4843eadbe5
        clusters:
          - edge
          - default.till
        problems: []
        pins:
          names:
            - c7abfd2800e957b392b5e339e7cc5ae381cc5534
            - main
          digest: 22f581be778f4363f785ef140cc0c890
        renderedAt: 2026-12-29T18:53:25.953Z
      comment:
        written:
          source: 6c4544121e80c3ded0edf3a7832ca6f1
          text: eb7a396d0bb0d495e8c55d0292274b3d
      readings:
        own:
          - []
          - []
        common:
          - - question:
                mirror: http://127.0.0.1:45769/acme/edge
              digest: 230e937b13a56f9e99f985e9d73e4236
              given:
                url: http://127.0.0.1:45769/acme/edge
                directory: /tmp/plumbline-backend-Q7GFaN/cache/plumbline-mirrors-0/c07efe507d6d38a7e085d2cad4da5b43
            - question:
                download:
                  url: http://127.0.0.1:37933/index.yaml
              digest: 1b1d31fd2033266962aac7f23c65ef51
              given:
                digest: sha256:40ea7e451a4f817f836b4945a08cb2dd557ef296e8a7bb68362d543310b073c7
                file: /tmp/plumbline-backend-Q7GFaN/cache/plumbline-cache-0/downloads/sha256-40ea7e451a4f817f836b4945a08cb2dd557ef296e8a7bb68362d543310b073c7
            - question:
                download:
                  url: http://127.0.0.1:37933/web-1.0.0.tgz
                  digest: sha256:8e46ad1582d0fd8a0c3257b2767cb10f9486adf705431cf8714e573e6463092a
              digest: c37699aef925e103df6524b79932ddff
              given:
                digest: sha256:8e46ad1582d0fd8a0c3257b2767cb10f9486adf705431cf8714e573e6463092a
                file: /tmp/plumbline-backend-Q7GFaN/cache/plumbline-cache-0/downloads/sha256-8e46ad1582d0fd8a0c3257b2767cb10f9486adf705431cf8714e573e6463092a
          - []
  digestKey: 555e16ef697a242fb2aed5d2b96d39b77bc1bb1217edf4619a305b981f84d825
  heartbeats:
    git:55aa7da8c9593eb69e333a4df16ff8bc: 82bd4f79-2ab5-4dbc-a4a0-5bd0b4ab6e29
    git:c07efe507d6d38a7e085d2cad4da5b43: 6de7dd69-3c35-4690-9d92-92e95a718909
    drift:prod: 7efc86ee-5a9d-4eeb-9f4a-bb353e6b1185
  notified:
    - ac5097cb154207e65f64ed8b07163117
    - ac5097cb154207e65f64ed8b07163117 67545d230e418226c17a1865c0c958dc
    - cea0e0ffafb6c05a3ca59bf3c638bbeb
    - cea0e0ffafb6c05a3ca59bf3c638bbeb 67545d230e418226c17a1865c0c958dc
  registrations:
    - name: default.till
      repository: http://127.0.0.1:45769/acme/pay
      path: pay
      registeredBy: component:default/till
  sources:
    - cluster: edge
      repository: http://127.0.0.1:45769/acme/pay
      address: http://127.0.0.1:45769/acme/pay
      branches:
        - main
