import { objectKey } from '@plumbline/model';
import { pullRequestState, pullRequestStates } from './pullRequestState';
import { RenderedCluster } from './RenderedCluster';

const PAY = 'https://git.example.com/acme/pay';
const ref = { cluster: 'prod', group: 'a.io', kind: 'A', namespace: 'shop', name: 'pay' };
const owner = { ref, problems: [], otherReads: [{ repository: PAY, branch: 'main' }] };
const rendered = new RenderedCluster([owner], []);

const state = (status, more) => ({ status, scanning: false, stale: false, ...more });
const entity = { selection: { ownerKeys: new Set([objectKey(ref)]) } };
const viewWith = (own, other, more) => ({
  rendered,
  states: { pullRequests: own },
  sources: new Map([[PAY, { repository: PAY, state: other }]]),
  ...more,
});

it.each([
  ['ok', 'unavailable', 'ok', 'unavailable'],
  ['unavailable', 'ok', 'unavailable', 'unavailable'],
  ['ok', 'failed', 'failed', 'failed'],
  ['ok', 'never', 'never', 'never'],
])(
  'with its own repository %s and another %s, a cluster is %s and an entity deployed from there %s',
  (own, other, ofCluster, ofEntity) => {
    const [mine, theirs] = [state(own), state(other)];

    expect(pullRequestState(viewWith(mine, theirs)).status).toBe(ofCluster);
    expect(pullRequestState(viewWith(mine, theirs, { entity })).status).toBe(ofEntity);
    expect(pullRequestStates(viewWith(mine, theirs))).toEqual([mine, theirs]);
  },
);

it('is as old as the oldest scan, and scanning while any is', () => {
  const older = state('ok', { lastSuccessAt: '2030-01-01T00:00:00.000Z' });
  const newer = state('ok', { lastSuccessAt: '2030-01-02T00:00:00.000Z', scanning: true });

  expect(pullRequestState(viewWith(newer, older))).toEqual({ ...older, scanning: true });
});
