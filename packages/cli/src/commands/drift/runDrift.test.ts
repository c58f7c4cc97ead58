import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatBaseline } from '@plumbline/engine/baseline';
import { startControlPlane, TestRepository } from '@plumbline/sandbox';
import { checkedJson } from '../../__testUtils__/checkedJson';
import { Session } from '../../session/Session';
import { runDrift } from './runDrift';

jest.setTimeout(120_000);

const settings = mode => `apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: default}
data: {mode: ${mode}}
`;

let plane;
let repository;
let session;

const drift = (options = {}) =>
  runDrift(session, { kubeconfig: plane.viewerKubeconfig, ...options });
function saved(name, text) {
  writeFileSync(join(repository.path, name), text);
  return join(repository.path, name);
}

beforeAll(async () => {
  plane = await startControlPlane();
  repository = new TestRepository({ 'prod/settings.yaml': settings('live') });
  await plane.reconcile({ repository, entry: 'prod' });
  await plane.kubectl('label', 'cm/settings', 'cost=7', 'team=pay');
  repository.commit({ 'prod/settings.yaml': settings('next') });
  session = await Session.open({ repo: repository.path, entry: ['prod'] });
});

afterAll(async () => {
  await session?.repository.close();
  await Promise.all([plane?.stop(), repository?.remove()]);
});

describe('plumbline drift', () => {
  it('prints each finding with its command, and then what is merged and not yet applied', async () => {
    const { result, text, found } = await drift();

    expect(found).toBe(true);
    expect(checkedJson('drift', JSON.stringify(result)).findings).toHaveLength(2);
    expect(text()).toContain(
      `      Undo: kubectl patch ConfigMap/settings --namespace=default --type=json -p '[{"op":"remove","path":"/metadata/labels/team"}]'\n`,
    );
    expect(text()).toMatch(/Merged, and not yet applied\n[^]*data\.mode: "live" \S+ "next"/);
  });

  it('finds nothing once a rule and a baseline hold all back, and still lists it', async () => {
    const [, team] = (await drift()).result.findings;
    const { result, text, found } = await drift({
      baseline: saved('baseline.yaml', formatBaseline([team])),
      rules: saved(
        'app-config.yaml',
        'plumbline:\n  rules: [{ reason: Billing, paths: [metadata.labels.cost] }]\n',
      ),
      preset: ['reloader'],
    });

    expect(found).toBe(false);
    expect(checkedJson('drift', JSON.stringify(result))).toMatchObject({
      complete: true,
      accepted: [team],
      held: [{ live: '7', rule: { reason: 'Billing' } }],
    });
    expect(text()).toContain(
      'Held by a rule: Billing\n  undeclared  ConfigMap default/settings  metadata.labels.cost\n',
    );
    expect(text()).toMatch(/No open findings in 1 checked object. 1 accepted. 1 held by rules.\n$/);
  });
});
