openapi: 3.0.3
info:
  title: Plumbline
  version: '1'
  description: >-
    Who deploys an entity, what its pull requests will change, and what changed behind Git's back.
    An empty list means "nothing" only when `complete` is true. Answers may gain fields, and enums values.
  license: { name: Apache-2.0, url: 'https://www.apache.org/licenses/LICENSE-2.0' }
servers:
  - url: /
security:
  - backstage: []

paths:
  /clusters:
    get:
      operationId: listClusters
      summary: The states, ages and counts of clusters, and an entity's match in each
      parameters:
        - &entity { $ref: '#/components/parameters/entity' }
        - &cluster { $ref: '#/components/parameters/cluster' }
        - &limit { $ref: '#/components/parameters/limit' }
        - &cursor { $ref: '#/components/parameters/cursor' }
      responses:
        '200':
          description: By name
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Page'
                  - type: object
                    properties:
                      items: { type: array, items: { $ref: '#/components/schemas/ClusterSummary' } }
        default: &error { $ref: '#/components/responses/Error' }

  /owners:
    get:
      operationId: listOwners
      summary: Kustomizations, HelmReleases and ResourceSets, with their parents, dependencies and files
      parameters:
        - *entity
        - *cluster
        - *limit
        - *cursor
        - name: file
          in: query
          description: Only those that read this file.
          allowReserved: true
          schema: { type: string, minLength: 1 }
        - name: object
          in: query
          description: Only those that render this object, as `Kind/namespace/name`.
          allowReserved: true
          schema: { type: string, pattern: '^[^/]+/[^/]*/.+$' }
        - name: unclaimed
          in: query
          description: Only those that deploy no entity which the caller may read.
          schema: { type: boolean }
      responses:
        '200':
          description: Parents first
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Page'
                  - type: object
                    properties:
                      items: { type: array, items: { $ref: '#/components/schemas/OwnerSummary' } }
        default: *error

  /objects:
    get:
      operationId: listObjects
      summary: Rendered objects, with the lines that set the values which people often edit
      parameters:
        - *entity
        - *cluster
        - *limit
        - *cursor
      responses:
        '200':
          description: By cluster, namespace, kind and name
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Page'
                  - type: object
                    properties:
                      items: { type: array, items: { $ref: '#/components/schemas/ObjectSummary' } }
        default: *error

  /origins:
    get:
      operationId: listOrigins
      summary: All that set one field of an object. It waits for a render.
      parameters:
        - name: object
          in: query
          description: The `id` of an object.
          required: true
          schema: { $ref: '#/components/schemas/Id' }
        - name: path
          in: query
          description: A field path, such as `spec.template.spec.containers[name=app].image`.
          required: true
          allowReserved: true
          schema: { type: string, minLength: 1, maxLength: 4096 }
        - *limit
        - *cursor
      responses:
        '200':
          description: Oldest first
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Page'
                  - type: object
                    properties:
                      items: { type: array, items: { $ref: '#/components/schemas/OriginSummary' } }
        default: *error

  /files:
    get:
      operationId: listFiles
      summary: The files that owners read, and the YAML files that none does
      parameters:
        - *entity
        - *cluster
        - *limit
        - *cursor
        - name: search
          in: query
          description: Only the paths that hold this text, in any case.
          allowReserved: true
          allowEmptyValue: true
          schema: { type: string }
        - name: unread
          in: query
          description: Only the files that no owner reads.
          schema: { type: boolean }
      responses:
        '200':
          description: By repository and path
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Page'
                  - type: object
                    properties:
                      items: { type: array, items: { $ref: '#/components/schemas/FileSummary' } }
        default: *error

  /entities:
    get:
      operationId: listEntities
      summary: The entities that have objects. With `entity`, that one and its parts.
      parameters:
        - *entity
        - *cluster
        - *limit
        - *cursor
        - name: pullRequest
          in: query
          description: Only those that the pull request with this `id` changes or breaks.
          schema: { $ref: '#/components/schemas/Id' }
      responses:
        '200':
          description: By ref
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Page'
                  - type: object
                    properties:
                      items: { type: array, items: { $ref: '#/components/schemas/EntitySummary' } }
        default: *error

  /apps:
    get:
      operationId: listApps
      summary: What would each be one Component, and the entities that claim it
      parameters:
        - *entity
        - *cluster
        - *limit
        - *cursor
      responses:
        '200':
          description: By name
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Page'
                  - type: object
                    properties:
                      items: { type: array, items: { $ref: '#/components/schemas/AppSummary' } }
        default: *error

  /pull-requests:
    get:
      operationId: listPullRequests
      summary: Open pull requests, with up to three changes each
      parameters:
        - *entity
        - *cluster
        - *limit
        - *cursor
        - name: pullRequest
          in: query
          description: Only the one with this `id`, if it is open.
          schema: { $ref: '#/components/schemas/Id' }
      responses:
        '200':
          description: Newest first
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Page'
                  - type: object
                    properties:
                      items:
                        { type: array, items: { $ref: '#/components/schemas/PullRequestSummary' } }
        default: *error

  /changes:
    get:
      operationId: listChanges
      summary: Changes, field by field. Give either `pullRequest` or `unapplied`.
      parameters:
        - *entity
        - *cluster
        - *limit
        - *cursor
        - name: pullRequest
          in: query
          description: The `id` of a pull request.
          schema: { $ref: '#/components/schemas/Id' }
        - name: unclaimed
          in: query
          description: With `pullRequest`, only the changes to no entity which the caller may read.
          schema: { type: boolean }
        - name: unapplied
          in: query
          description: What is merged, and not yet applied. Without a value it is `true`.
          allowEmptyValue: true
          schema: { type: string, enum: ['true', 'false', ''] }
      responses:
        '200':
          description: Gravest first
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Page'
                  - type: object
                    properties:
                      items: { type: array, items: { $ref: '#/components/schemas/ChangeSummary' } }
        default: *error

  /findings:
    get:
      operationId: listFindings
      summary: Drift
      parameters:
        - *entity
        - *cluster
        - *limit
        - *cursor
        - name: state
          in: query
          description: Only those in these states.
          explode: false
          allowReserved: true
          schema: { type: array, items: { $ref: '#/components/schemas/FindingState' } }
        - name: manager
          in: query
          description: Only those that this field manager wrote or, with `unknown`, that none claims.
          allowReserved: true
          schema: { type: string }
      responses:
        '200':
          description: By object and path
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Page'
                  - type: object
                    properties:
                      items: { type: array, items: { $ref: '#/components/schemas/FindingSummary' } }
        default: *error

  /acceptances:
    get:
      operationId: listAcceptances
      summary: The history of the baseline
      parameters:
        - *entity
        - *cluster
        - *limit
        - *cursor
      responses:
        '200':
          description: Newest first
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Page'
                  - type: object
                    properties:
                      items: { type: array, items: { $ref: '#/components/schemas/Acceptance' } }
        default: *error
    post:
      operationId: accept
      summary: Accepts findings at the values that the caller saw, all or none
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [findings, reason]
              properties:
                findings:
                  type: array
                  minItems: 1
                  maxItems: 100
                  items:
                    type: object
                    additionalProperties: false
                    required: [id, digest]
                    properties:
                      id: { $ref: '#/components/schemas/Id' }
                      digest: { type: string, minLength: 1, maxLength: 256 }
                reason: { $ref: '#/components/schemas/Reason' }
                expiresAt:
                  type: string
                  description: An ISO 8601 time with its zone, or a date, which starts in UTC.
                dryRun: { type: boolean }
      responses:
        '200':
          description: A dry run gives no ids
          content:
            application/json:
              schema: { $ref: '#/components/schemas/AcceptResponse' }
        '409':
          description: A later scan saw another value, or none. `error.findingIds` names those findings.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Error' }
        default: *error

  /revocations:
    post:
      operationId: revoke
      summary: Revokes acceptances, all or none
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [acceptanceIds, reason]
              properties:
                acceptanceIds:
                  type: array
                  minItems: 1
                  maxItems: 100
                  items: { $ref: '#/components/schemas/Id' }
                reason: { $ref: '#/components/schemas/Reason' }
                dryRun: { type: boolean }
      responses:
        '200':
          description: A dry run gives no ids
          content:
            application/json:
              schema: { $ref: '#/components/schemas/RevokeResponse' }
        default: *error

  /baseline:
    get:
      operationId: exportBaseline
      summary: The history of the baseline, as a file
      parameters: [*entity, *cluster]
      responses:
        '200':
          description: A baseline file
          content:
            application/yaml:
              schema: { type: string }
        default: *error
    post:
      operationId: importBaseline
      summary: Adds what a baseline file has and the history lacks, all or none
      parameters:
        - { name: dryRun, in: query, schema: { type: boolean } }
      requestBody:
        description: A baseline file of up to 10 MB
        content:
          '*/*':
            schema: { type: string }
      responses:
        '200':
          description: What was added or, in a dry run, would be
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ImportResponse' }
        default: *error

  /scans:
    post:
      operationId: requestScan
      summary: Asks for a scan of a cluster, and does not wait for it
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [cluster]
              properties:
                cluster: { type: string }
      responses:
        '202':
          description: The request is stored
          content:
            application/json:
              schema: { type: object }
        default: *error

components:
  securitySchemes:
    backstage: { type: http, scheme: bearer, description: The token of a Backstage user or service }

  parameters:
    entity:
      name: entity
      in: query
      description: An entity ref. Keeps what it selects and, for a System, Domain, Group or User, what its parts do.
      allowReserved: true
      schema: { type: string }
    cluster: { name: cluster, in: query, allowReserved: true, schema: { type: string } }
    limit:
      name: limit
      in: query
      schema: { type: integer, minimum: 1, maximum: 500, default: 50 }
    cursor:
      name: cursor
      in: query
      description: The `nextCursor` of the page before.
      allowEmptyValue: true
      schema: { type: string }

  responses:
    Error:
      description: 400 names each mistake, 403 the permission, and 404 what is absent or hidden.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/Error' }

  schemas:
    Id: { type: string, pattern: '^[\w-]{1,128}$' }
    Reason: { type: string, maxLength: 2000 }
    Time: { type: string, format: date-time }
    Value:
      description: 'Any JSON. A secret is `{ "$hidden": true }`, and what cannot be known `{ "$unknown": "why" }`.'
    FindingKind: { type: string, enum: [changed, undeclared, missing, orphaned] }
    FindingState: { type: string, enum: [open, accepted, held] }
    Annotations: { type: object, additionalProperties: { type: string } }
    Error:
      type: object
      required: [error]
      additionalProperties: true
      properties:
        error:
          type: object
          required: [name, message]
          additionalProperties: true
          properties:
            name: { type: string }
            message: { type: string }
            findingIds: { type: array, items: { type: string } }
    Page:
      type: object
      required: [items, totalItems, pageInfo, complete, problems]
      properties:
        items: { type: array, items: {} }
        totalItems: { type: integer }
        pageInfo: { $ref: '#/components/schemas/PageInfo' }
        complete: { type: boolean }
        problems: { type: array, items: { $ref: '#/components/schemas/Problem' } }
    PageInfo:
      type: object
      properties:
        nextCursor: { type: string }
    Problem:
      description: Why a result is incomplete (`error`), or deserves a look (`warning`).
      type: object
      required: [code, severity, message]
      properties:
        code: { type: string }
        severity: { type: string, enum: [error, warning] }
        message: { type: string }
        owner: { $ref: '#/components/schemas/OwnerRef' }
        repository: { type: string }
        file: { type: string }
        line: { type: integer }
        side: { type: string, enum: [base, head, both] }
        allow: { $ref: '#/components/schemas/AllowedSource' }
        cluster:
          description: In a page's own `problems`, the one cluster that it concerns. Without one, it may concern all.
          type: string
        unobserved: { $ref: '#/components/schemas/UnobservedGroup' }
    UnobservedGroup:
      description: For the code `unobserved`, the cause, how many objects it has, and the `object` if that is one.
      type: object
      required: [reason, detail, count]
      properties:
        reason: { type: string }
        detail: { type: string }
        needs: { $ref: '#/components/schemas/Needs' }
        count: { type: integer }
        object: { $ref: '#/components/schemas/ObjectRef' }
    Needs:
      description: What the connection lacks, where more rights would mend it. Either `readSecrets`, or the other two.
      type: object
      properties:
        readSecrets: { type: boolean, enum: [true] }
        apiGroup: { type: string }
        resource: { type: string }
    AllowedSource:
      description: The entry of `plumbline.fetch.allow` that would let it be fetched.
      type: object
      required: [host, paths]
      properties:
        host: { type: string }
        paths: { type: array, items: { type: string } }
    ObjectRef:
      description: A part that an object lacks is empty.
      type: object
      required: [group, kind, namespace, name]
      properties:
        group: { type: string }
        kind: { type: string }
        namespace: { type: string }
        name: { type: string }
    OwnerRef:
      type: object
      required: [cluster, group, kind, namespace, name]
      properties:
        cluster: { type: string }
        group: { type: string }
        kind: { type: string }
        namespace: { type: string }
        name: { type: string }
    Origin:
      description: A line in Git, with its page on the forge where that is known.
      type: object
      required: [repository, file, line]
      properties:
        repository: { type: string }
        revision: { type: string }
        file: { type: string }
        line: { type: integer }
        url: { type: string }
    ScanState:
      description: How fresh one kind of answer is. `unavailable` means that there is no connection, or no known forge.
      type: object
      required: [status, scanning, stale]
      properties:
        status: { type: string, enum: [never, ok, failed, unavailable] }
        scanning: { type: boolean }
        stale: { type: boolean }
        lastSuccessAt: { $ref: '#/components/schemas/Time' }
        failingSince: { $ref: '#/components/schemas/Time' }
        cause: { type: string }
    EntityMatch:
      description: How an entity matched in one cluster. Each status has only its own fields.
      type: object
      required: [status]
      properties:
        status: { type: string, enum: [matched, none, ambiguous, bad-annotation, opted-out] }
        by: { type: string, enum: [annotation, kubernetes-annotation, name, registration, parts] }
        annotations: { $ref: '#/components/schemas/Annotations' }
        objects: { type: array, items: { $ref: '#/components/schemas/ObjectRef' } }
        nearNames: { type: array, items: { $ref: '#/components/schemas/ObjectRef' } }
        unrendered:
          description: By kind, how many owners failed or are external. Any of them may hold the entity.
          type: object
          additionalProperties: { type: integer }
        candidates: { type: array, items: { $ref: '#/components/schemas/ObjectRef' } }
        annotation: { type: string }
        message: { type: string }
    ClusterSummary:
      type: object
      required: [name, repository, path, git, pullRequests, drift, restricted, mayScan, counts]
      properties:
        name: { type: string }
        repository: { type: string }
        repositoryUrl: { type: string }
        branch: { type: string }
        path: { type: string }
        registeredBy: { type: string }
        revision: { type: string }
        git: { $ref: '#/components/schemas/ScanState' }
        pullRequests: { $ref: '#/components/schemas/ScanState' }
        drift: { $ref: '#/components/schemas/ScanState' }
        match: { $ref: '#/components/schemas/EntityMatch' }
        restricted: { type: boolean }
        mayScan: { type: boolean }
        counts: { $ref: '#/components/schemas/ClusterCounts' }
    ClusterCounts:
      description: With `entity`, that entity's. Always only of what the caller may see.
      type: object
      required:
        [
          owners,
          renderedOwners,
          failedOwners,
          objects,
          unexpandedCharts,
          checkedObjects,
          unobservedObjects,
          uncheckedValues,
          pullRequests,
          openFindings,
          acceptedFindings,
          heldFindings,
          unappliedChanges,
        ]
      properties:
        owners: { type: integer }
        renderedOwners: { type: integer }
        failedOwners: { type: integer }
        objects: { type: integer }
        unexpandedCharts: { type: integer }
        checkedObjects: { type: integer }
        unobservedObjects: { type: integer }
        uncheckedValues: { type: integer }
        pullRequests: { type: integer }
        openFindings: { type: integer }
        acceptedFindings: { type: integer }
        heldFindings: { type: integer }
        unappliedChanges: { type: integer }
    OwnerSummary:
      type: object
      required: [ref, status, parents, suspended, dependsOn, objectCount, counts, files, problems]
      properties:
        ref: { $ref: '#/components/schemas/OwnerRef' }
        status: { type: string, enum: [rendered, partial, failed, external] }
        parents: { type: array, items: { $ref: '#/components/schemas/OwnerRef' } }
        origin: { $ref: '#/components/schemas/Origin' }
        suspended: { type: boolean }
        dependsOn: { type: array, items: { $ref: '#/components/schemas/Dependency' } }
        interval: { type: string }
        source: { $ref: '#/components/schemas/Source' }
        chart: { $ref: '#/components/schemas/Chart' }
        values: { $ref: '#/components/schemas/Origin' }
        objectCount: { type: integer }
        counts: { $ref: '#/components/schemas/OwnerCounts' }
        files: { type: array, items: { $ref: '#/components/schemas/FileSummary' } }
        live: { $ref: '#/components/schemas/LiveState' }
        problems: { type: array, items: { $ref: '#/components/schemas/Problem' } }
    Dependency:
      type: object
      required: [ref, found]
      properties:
        ref: { $ref: '#/components/schemas/OwnerRef' }
        found: { type: boolean }
    Source:
      type: object
      required: [repository, revision]
      properties:
        repository: { type: string }
        branch: { type: string }
        revision: { type: string }
    OwnerCounts:
      type: object
      required: [pullRequests, openFindings, uncheckedObjects, unexpandedCharts]
      properties:
        uncheckedObjects: { type: integer }
        unexpandedCharts: { type: integer }
        pullRequests: { type: integer }
        openFindings: { type: integer }
    Chart:
      description: The chart that a HelmRelease resolves to.
      type: object
      required: [name, version]
      properties:
        name: { type: string }
        version: { type: string }
    LiveState:
      description: What Flux says of an owner, as of the last drift scan.
      type: object
      required: [state]
      properties:
        state: { type: string, enum: [ready, reconciling, failing, suspended] }
        message: { type: string }
        appliedRevision: { type: string }
        chartVersion: { type: string }
        commitsBehind: { type: integer }
    ObjectSummary:
      type: object
      required: [id, owner, ref, manifest, keyValues]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        owner: { $ref: '#/components/schemas/OwnerRef' }
        ref: { $ref: '#/components/schemas/ObjectRef' }
        origin: { $ref: '#/components/schemas/Origin' }
        manifest: { $ref: '#/components/schemas/Value' }
        keyValues: { type: array, items: { $ref: '#/components/schemas/KeyValue' } }
        unobserved: { $ref: '#/components/schemas/Unobserved' }
    KeyValue:
      type: object
      required: [label, path, value]
      properties:
        label: { type: string, enum: [image, chart, replicas, resources] }
        path: { type: string }
        value: { $ref: '#/components/schemas/Value' }
        chartDefault: { type: boolean }
        resolved: { type: string }
        origin: { $ref: '#/components/schemas/Origin' }
    Unobserved:
      type: object
      required: [reason, detail]
      properties:
        reason: { type: string }
        detail: { type: string }
    OriginSummary:
      description: One thing that set a field. The last has the last word.
      type: object
      required: [by]
      properties:
        by: { type: string }
        origin: { $ref: '#/components/schemas/Origin' }
        removed: { type: boolean }
    FileSummary:
      type: object
      required: [repository, path, readers]
      properties:
        repository: { type: string }
        path: { type: string }
        url: { type: string }
        readers: { type: integer }
    EntitySummary:
      type: object
      required: [ref, teams, status, owners, counts]
      properties:
        ref: { type: string }
        teams: { type: array, items: { type: string } }
        status: { type: string, enum: [matched, new, ambiguous, bad-annotation] }
        owners: { type: array, items: { $ref: '#/components/schemas/OwnerRef' } }
        counts: { $ref: '#/components/schemas/EntityCounts' }
    EntityCounts:
      type: object
      required:
        [failedOwners, unexpandedCharts, openFindings, uncheckedObjects, pullRequests, changes]
      properties:
        failedOwners: { type: integer }
        unexpandedCharts: { type: integer }
        openFindings: { type: integer }
        uncheckedObjects: { type: integer }
        pullRequests: { type: integer }
        changes: { type: integer }
    AppSummary:
      type: object
      required: [ref, clusters, annotations, entities]
      properties:
        ref: { $ref: '#/components/schemas/ObjectRef' }
        clusters: { type: array, items: { type: string } }
        annotations: { $ref: '#/components/schemas/Annotations' }
        entities: { type: array, items: { type: string } }
    PullRequestSummary:
      type: object
      required:
        [
          id,
          repository,
          number,
          title,
          url,
          draft,
          status,
          stale,
          clusters,
          changeCount,
          otherChangeCount,
          highlights,
          problems,
        ]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        repository: { type: string }
        number: { type: integer }
        title: { type: string }
        url: { type: string }
        author: { type: string }
        draft: { type: boolean }
        status: { type: string, enum: [pending, rendered, broken, conflict, fork] }
        baseRevision: { type: string }
        headRevision: { type: string }
        stale: { type: boolean }
        clusters: { type: array, items: { type: string } }
        changeCount: { type: integer }
        otherChangeCount: { type: integer }
        highlights: { type: array, items: { $ref: '#/components/schemas/ChangeSummary' } }
        problems: { type: array, items: { $ref: '#/components/schemas/Problem' } }
    ChangeSummary:
      type: object
      required: [owner, object, action, fields, consequences]
      properties:
        owner: { $ref: '#/components/schemas/OwnerRef' }
        object: { $ref: '#/components/schemas/ObjectRef' }
        action: { type: string, enum: [added, removed, modified, moved] }
        previousName: { type: string }
        previousOwner: { $ref: '#/components/schemas/OwnerRef' }
        chart: { $ref: '#/components/schemas/ChangedChart' }
        fields: { type: array, items: { $ref: '#/components/schemas/FieldChange' } }
        manifest: { $ref: '#/components/schemas/Value' }
        origin: { $ref: '#/components/schemas/Origin' }
        pruned: { type: boolean }
        consequences: { type: array, items: { $ref: '#/components/schemas/Consequence' } }
    ChangedChart:
      description: The chart that makes the object. The change follows from its owner, a HelmRelease.
      type: object
      required: [name, version]
      properties:
        name: { type: string }
        version: { type: string }
        previousVersion: { type: string }
    FieldChange:
      type: object
      required: [path]
      properties:
        path: { type: string }
        before: { $ref: '#/components/schemas/Value' }
        after: { $ref: '#/components/schemas/Value' }
        origin: { $ref: '#/components/schemas/Origin' }
        follows: { type: array, items: { $ref: '#/components/schemas/ObjectRef' } }
        template: { $ref: '#/components/schemas/Template' }
        secretChanged: { type: boolean }
        versionLabel: { type: boolean }
    Template:
      type: object
      required: [before, after]
      properties:
        before: { type: string }
        after: { type: string }
    Consequence:
      description: Something that merging a change brings about.
      type: object
      required: [code, severity, message]
      properties:
        code: { type: string }
        severity: { type: string, enum: [danger, warning, info] }
        message: { type: string }
        losesData: { type: boolean }
        from: { type: string }
        to: { type: string }
    FindingSummary:
      type: object
      required:
        [id, digest, owner, object, kind, state, mayAccept, firstSeenAt, lastSeenAt, pullRequests]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        digest: { type: string }
        owner: { $ref: '#/components/schemas/OwnerRef' }
        object: { $ref: '#/components/schemas/ObjectRef' }
        kind: { $ref: '#/components/schemas/FindingKind' }
        path: { type: string }
        declared: { $ref: '#/components/schemas/Value' }
        live: { $ref: '#/components/schemas/Value' }
        baseline: { $ref: '#/components/schemas/Value' }
        manager: { type: string }
        otherManagers: { type: array, items: { type: string } }
        scaledBy: { $ref: '#/components/schemas/ObjectRef' }
        reverts: { type: boolean }
        undo: { type: string }
        origin: { $ref: '#/components/schemas/Origin' }
        state: { $ref: '#/components/schemas/FindingState' }
        mayAccept: { type: boolean }
        firstSeenAt: { $ref: '#/components/schemas/Time' }
        lastSeenAt: { $ref: '#/components/schemas/Time' }
        suspended: { type: boolean }
        interval: { type: string }
        values: { $ref: '#/components/schemas/Origin' }
        acceptance: { $ref: '#/components/schemas/Acceptance' }
        rule: { $ref: '#/components/schemas/HoldingRule' }
        pullRequests: { type: array, items: { $ref: '#/components/schemas/TouchingPullRequest' } }
    HoldingRule:
      type: object
      required: [reason]
      properties:
        reason: { type: string }
        preset: { type: string }
    TouchingPullRequest:
      type: object
      required: [id, number, title, url, effect]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        number: { type: integer }
        title: { type: string }
        url: { type: string }
        repository: { type: string }
        effect: { type: string, enum: [overwrites, adopts] }
    Acceptance:
      description: A finding held back at one value. `GET /acceptances` adds `mayRevoke`.
      type: object
      required: [id, findingId, digest, owner, object, kind, acceptedBy, acceptedAt, reason]
      properties:
        id: { type: string }
        findingId: { type: string }
        digest: { type: string }
        owner: { $ref: '#/components/schemas/OwnerRef' }
        object: { $ref: '#/components/schemas/ObjectRef' }
        kind: { $ref: '#/components/schemas/FindingKind' }
        path: { type: string }
        declared: { $ref: '#/components/schemas/Value' }
        live: { $ref: '#/components/schemas/Value' }
        acceptedBy: { type: string }
        acceptedAt: { $ref: '#/components/schemas/Time' }
        reason: { type: string }
        expiresAt: { $ref: '#/components/schemas/Time' }
        imported: { $ref: '#/components/schemas/Imported' }
        revocation: { $ref: '#/components/schemas/Revocation' }
        mayRevoke: { type: boolean }
    Revocation:
      type: object
      required: [revokedBy, revokedAt, reason]
      properties:
        revokedBy: { type: string }
        revokedAt: { $ref: '#/components/schemas/Time' }
        reason: { type: string }
        imported: { $ref: '#/components/schemas/Imported' }
    Imported:
      type: object
      required: [by, at]
      properties:
        by: { type: string }
        at: { $ref: '#/components/schemas/Time' }
    AcceptResponse:
      type: object
      required: [acceptanceIds, warnings, url]
      properties:
        acceptanceIds: { type: array, items: { type: string } }
        warnings: { type: array, items: { type: string } }
        url: { type: string }
    RevokeResponse:
      type: object
      required: [revokedIds, url]
      properties:
        revokedIds: { type: array, items: { type: string } }
        url: { type: string }
    ImportResponse:
      type: object
      required: [acceptanceIds, revokedIds, warnings, url]
      properties:
        acceptanceIds: { type: array, items: { type: string } }
        revokedIds: { type: array, items: { type: string } }
        warnings: { type: array, items: { type: string } }
        url: { type: string }
