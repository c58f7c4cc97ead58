import * as fc from 'fast-check';
import { readSelector } from '../matching/Selector';
import { viewFor } from './narrow';
import { PendingDiffs } from './PendingDiffs';
import { RenderedCluster } from './RenderedCluster';

const GROUPS = { Kustomization: 'kustomize.toolkit.fluxcd.io', Deployment: 'apps' };
const refOf = (kind, name) => ({ group: GROUPS[kind] ?? '', kind, namespace: 'shop', name });
const ownerOf = name => ({ cluster: 'prod', ...refOf('Kustomization', name) });
const name = fc.constantFrom('cart', 'mail', 'shop', 'vault');
const facts = fc
  .tuple(
    fc.constantFrom('Kustomization', 'Deployment', 'ConfigMap', 'Namespace'),
    ...[name, name, name, name, name, fc.boolean()],
  )
  .map(([kind, own, owner, folder, label, used, isGenerated]) => ({
    ...(isGenerated && kind === 'ConfigMap'
      ? { ref: refOf(kind, `${own}-2456789bcd`), unhashedName: own }
      : { ref: refOf(kind, own) }),
    owner: ownerOf(owner),
    file: `${folder}/a.yaml`,
    labels: { app: label },
    uses: kind === 'Deployment' ? [refOf('ConfigMap', used)] : [],
  }));
const edit = fc.tuple(fc.constantFrom('added', 'removed', 'modified', 'moved'), fc.nat(), facts);
const annotations = fc.constantFrom(
  {},
  { 'plumbline/paths': 'cart/**' },
  { 'plumbline/objects': '*/shop/ma*' },
  { 'plumbline/objects': 'Deployment/shop/cart' },
  { 'plumbline/kustomizations': 'shop/vault' },
  { 'backstage.io/kubernetes-label-selector': 'app=cart' },
);

function changeOf([action, pick, other], objects) {
  const old = objects[pick % objects.length];
  const after = {
    added: other,
    removed: undefined,
    modified: { ...other, ref: old.ref, owner: old.owner, unhashedName: old.unhashedName },
    moved: { ...old, owner: other.owner },
  }[action];
  const { owner, ref: object } = after ?? old;
  return {
    action,
    owner,
    object,
    after,
    previousOwner: action === 'moved' ? old.owner : undefined,
  };
}

describe('PendingDiffs', () => {
  it('gives an entity the same part of each diff as matching it again for each does', async () => {
    const counts = { near: 0, far: 0 };
    await fc.assert(
      fc.property(
        fc.array(facts, { minLength: 1, maxLength: 8 }),
        fc.array(fc.array(edit, { maxLength: 2 }), { minLength: 3, maxLength: 3 }),
        annotations,
        (objects, edits, asked) => {
          const rendered = new RenderedCluster([], objects);
          const selector = readSelector({
            kind: 'Component',
            metadata: { name: 'cart', annotations: asked },
          });
          const view = viewFor({ cluster: { name: 'prod' }, rendered }, selector);
          const pulls = edits.map((own, id) => ({
            id,
            listing: { clusters: ['prod'] },
            changes: own.map(it => changeOf(it, objects)),
            diff: { problems: [{ code: 'broken', owner: ownerOf('vault') }] },
          }));
          const pending = PendingDiffs.of(pulls, view);

          for (const [id, diff] of pending.diffs) {
            counts[pending.near(view.entity).has(id) ? 'near' : 'far']++;
            expect(pending.partOf(id, view.entity)).toEqual(diff.partFor(view.entity));
          }
        },
      ),
      { seed: 1, numRuns: 1500 },
    );
    expect(Math.min(counts.near, counts.far)).toBeGreaterThan(500);
  });
});
