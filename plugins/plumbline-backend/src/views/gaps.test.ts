import { driftGaps, renderGaps } from './gaps';
import { RenderedCluster } from './RenderedCluster';

const owner = { cluster: 'prod', group: 'a.io', kind: 'A', namespace: 'shop', name: 'team' };
const secret = name => ({ group: '', kind: 'Secret', namespace: 'shop', name });
const broken = { code: 'build-failed', severity: 'error', message: 'It is broken.' };
const view = {
  cluster: { name: 'prod' },
  states: { git: { status: 'never' } },
  rendered: new RenderedCluster([{ ref: owner, problems: [broken] }], []),
};

it('names the cluster of each problem, so that one list serves many', () => {
  expect(renderGaps(view)).toMatchObject([
    { code: 'not-scanned', cluster: 'prod' },
    { code: 'build-failed', cluster: 'prod' },
  ]);
});

it('gives the cause of what is unobserved as fields, once for all that it concerns', () => {
  const unread = { reason: 'secrets-not-read', detail: 'Not read.', needs: { readSecrets: true } };
  const late = { reason: 'timeout', detail: 'No answer.' };
  const unobserved = [
    { owner, object: secret('a'), ...unread },
    { owner, object: secret('b'), ...late },
    { owner, object: secret('c'), ...unread },
  ];
  const gaps = driftGaps({ ...view, observation: { owners: [], problems: [], unobserved } });

  expect(gaps.map(it => [it.code, it.cluster, it.unobserved])).toEqual([
    ['unobserved', 'prod', { ...unread, count: 2 }],
    ['unobserved', 'prod', { ...late, count: 1, object: secret('b') }],
  ]);
});
