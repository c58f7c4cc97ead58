import { ignoredPointers } from './ignoredPointers';
import { inventoryOf } from './inventory';
import { commitsOf, gapIn } from './status';

const [A, B, C] = [...'abc'].map(digit => digit.repeat(40));
const DIGEST = `latest@sha256:${'d'.repeat(64)}`;
const owner = (status, kind = 'GitRepository') => ({
  metadata: { name: 'apps', namespace: 'flux-system' },
  spec: { sourceRef: { kind } },
  status,
});
const failed = reason => [{ type: 'Ready', status: 'False', reason }];

describe('the applied commit', () => {
  it.each([`main@sha1:${A}`, `refs/heads/a/b@sha1:${A}`, `sha1:${A}`, `release/1/${A}`])(
    'is read from %s',
    lastAppliedRevision =>
      expect(commitsOf(owner({ lastAppliedRevision }))).toEqual({ applied: A }),
  );

  it("is a generated artifact's origin, and never its digest", () => {
    const status = { lastAppliedRevision: DIGEST, lastAttemptedRevision: DIGEST };
    expect(gapIn(owner(status, 'ExternalArtifact'))).toMatchObject({
      reason: 'unknown-revision',
      detail: expect.stringContaining('originRevision'),
    });
    const withOrigin = { ...status, lastAppliedOriginRevision: `main@sha1:${A}` };
    expect(commitsOf(owner(withOrigin, 'ExternalArtifact'))).toEqual({ applied: A });
  });

  it('is the last that reached the cluster when a later one does not build', () => {
    const status = {
      lastAppliedRevision: `sha1:${A}`,
      lastAttemptedRevision: `sha1:${C}`,
      conditions: failed('BuildFailed'),
    };
    expect(commitsOf(owner(status))).toEqual({ applied: A });
    const history = [
      { lastReconciledStatus: 'HealthCheckFailed', metadata: { revision: `sha1:${B}` } },
    ];
    expect(commitsOf(owner({ ...status, history }))).toEqual({ applied: B });
  });

  describe('after a failed apply', () => {
    const commits = (reason, ...entries) =>
      commitsOf(
        owner({
          lastAppliedRevision: `sha1:${A}`,
          lastAttemptedRevision: `sha1:${C}`,
          conditions: failed(reason),
          history: entries.map(([commit, lastReconciledStatus]) => ({
            lastReconciledStatus,
            metadata: { revision: `sha1:${commit}` },
          })),
        }),
      );
    const FAILED = 'ReconciliationFailed';

    it('is one that never became healthy, unless a healthy one has followed it', () => {
      const unhealthy = [B, 'HealthCheckFailed'];
      expect(commits(FAILED, [C, FAILED], unhealthy)).toEqual({ applied: B, attempted: C });
      expect(commits(FAILED, [C, FAILED], [A, FAILED], unhealthy)).toEqual({
        applied: A,
        attempted: C,
      });
    });

    it('keeps the failed one as attempted when the next does not build', () => {
      expect(commits('BuildFailed', [B, FAILED])).toEqual({ applied: A, attempted: B });
    });
  });

  it('is none before the first apply', () => {
    const status = { lastAttemptedRevision: `sha1:${A}`, conditions: failed('BuildFailed') };
    expect(gapIn(owner(status)).reason).toBe('not-applied');
  });
});

describe('an inventory', () => {
  it('gives back the colons in the names of roles', () => {
    const entries = [{ id: '_system__reader_rbac.authorization.k8s.io_ClusterRole', v: 'v1' }];
    expect(inventoryOf(owner({ inventory: { entries } }))[0].ref).toMatchObject({
      namespace: '',
      name: 'system:reader',
    });
  });
});

describe('a target of spec.ignore', () => {
  const object = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'cart', labels: { tier: 'web' } },
  };

  it.each([
    [{ group: 'apps', version: 'v1', name: 'cart|pay' }, true],
    [{ name: '(' }, false],
    [{ labelSelector: 'tier in (db, web),!canary,team!=pay' }, true],
    [{ labelSelector: 'tier notin (web)' }, false],
    [{ labelSelector: 'tier=web,team' }, false],
    [{ labelSelector: 'tier!=no/value' }, false],
    [{ annotationSelector: 'tier=web' }, false],
  ])('%j selects the object: %s', (target, selects) => {
    expect(ignoredPointers([{ paths: ['/a'], target }], object)).toEqual(selects ? ['/a'] : []);
  });
});
