import { diffRevisions } from '..';
import {
  apps,
  configMap,
  deployment,
  fleet,
  kustomization,
  PROD,
  REMOTE,
  secret,
  yaml,
} from '../__testUtils__/fleet';
import { diffText } from './diffText';

const STAGING = { name: 'staging', path: 'clusters/prod' };

async function textOf(files, edits, entries = [PROD]) {
  const { git, renderer } = await fleet({ ...apps(), ...files });
  git.commitOn('change', edits);
  const result = await diffRevisions({ renderer, entries, base: 'main', head: 'change' });
  return diffText(result).replace(/-[2456789bcdfghkmt]{10}\b/g, '-HASH');
}

describe('a diff as text', () => {
  it('shows the edited lines of a text that is partly unknown', async () => {
    const spec = { postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'elsewhere' }] } };
    const file = level => ({
      'apps/a.yaml': yaml(configMap('a', { file: `host ${'${HOST}'}\nlevel ${level}\n` })),
    });
    expect(await textOf({ ...apps(spec), ...file('info') }, file('debug'))).toMatch(
      /data.file: not all of it is known .*\n +host \$\{HOST\}\n- +level info\n\+ +level debug\n/,
    );
  });

  it('names the repository of a line that is in another one', async () => {
    const { git, renderer } = await fleet({ ...apps(), 'apps/a.yaml': yaml(configMap('a')) });
    git.commitOn('change', { 'apps/a.yaml': yaml(configMap('a', { b: 'c' })) });
    const diff = await diffRevisions({ renderer, entries: [PROD], base: 'main', head: 'change' });
    const seenFrom = repository => diffText({ ...diff, repository });

    expect(seenFrom('ssh://git@git.example.com/acme/fleet')).toContain('  (apps/a.yaml:7)');
    expect(seenFrom('https://git.example.com/acme/app')).toContain(`  (${REMOTE} apps/a.yaml:7)`);
  });

  const web = deployment({
    envFrom: [{ configMapRef: { name: 'settings' } }, { secretRef: { name: 'keys' } }],
  });
  web.spec.template.spec.imagePullSecrets = [{ name: 'keys' }];
  const generated = {
    'apps/kustomization.yaml': yaml({
      namespace: 'shop',
      resources: ['web.yaml'],
      configMapGenerator: [{ name: 'settings', files: ['app.ini'] }],
      secretGenerator: [{ name: 'keys', envs: ['keys.env'] }],
    }),
    'apps/web.yaml': yaml(web),
    'apps/app.ini': 'mode=calm\nsize=2\n',
    'apps/keys.env': 'KEY=pear-old',
  };

  it('shows a generated ConfigMap as one change, once for all clusters, with the restart', async () => {
    expect(await textOf(generated, { 'apps/app.ini': 'mode=busy\nsize=2\n' }, [PROD, STAGING]))
      .toBe(`   Restarts Deployment shop/web (prod, staging)

Kustomization flux-system/apps in prod, staging
~ ConfigMap shop/settings-HASH, was settings-HASH
    data["app.ini"]:  (apps/app.ini:1)
-       mode=calm
+       mode=busy
        size=2
    Deployment shop/web follows the new name

1 change in 2 clusters.
`);
  });

  it('says that a secret changes in a list, beside an edit that shows', async () => {
    const postBuild = { substituteFrom: [{ kind: 'Secret', name: 'vars' }] };
    const files = (level, KEY) => ({
      ...apps({ postBuild }, secret('vars', { KEY }, 'flux-system')),
      'apps/web.yaml': yaml(deployment({ args: [`-v=${level}`, '--key=${KEY}'] })),
    });
    expect(await textOf(files(1, 'old'), files(2, 'new'))).toContain(
      'args: a hidden value changes',
    );
    expect(await textOf(files(1, 'old'), files(2, 'old'))).not.toContain('a hidden value changes');
  });

  it('puts data first among the dangers of a rename', async () => {
    const claim = { ...configMap('z'), kind: 'PersistentVolumeClaim' };
    const renamed = { 'clusters/prod/apps.yaml': yaml(kustomization('new', 'apps')) };
    const text = await textOf({ 'apps/all.yaml': yaml(configMap('a'), claim) }, renamed);
    expect(text.split('\n')[0]).toContain('PersistentVolumeClaim shop/z and its data');
  });

  it('says when only line endings change', async () => {
    const map = v => ({ 'apps/map.yaml': yaml(configMap('map', { v })) });
    expect(await textOf(map('a\nb\n'), map('a\r\nb\r\n'))).toContain(
      'only the line endings change',
    );
  });

  it('starts two long values near their first difference', async () => {
    const map = end => ({ 'apps/map.yaml': yaml(configMap('map', { v: 'a'.repeat(450) + end })) });
    expect(await textOf(map('old'), map('new'))).toMatch(
      /^- +\.{3}a{40}old"\n\+ +\.{3}a{40}new"$/m,
    );
  });

  it('folds references to two generated objects, also in a list keyed by name', async () => {
    const text = await textOf(generated, { 'apps/app.ini': '', 'apps/keys.env': 'KEY=pear-new' });
    expect(text.match(/^~ \w+|follows/gm)).toEqual([
      '~ ConfigMap',
      'follows',
      '~ Secret',
      'follows',
    ]);
    expect(text).toContain('data.KEY: a new secret value');
  });

  it('keeps what else changes in an object that follows', async () => {
    const edited = yaml(web).replace('web:1', 'web:2');
    const text = await textOf(generated, { 'apps/app.ini': '', 'apps/web.yaml': edited });
    expect(text).toMatch(/~ Deployment shop\/web\n.*image: "web:1" -> "web:2".*\n(~|\n)/);
  });

  it('says when only the order changes', async () => {
    const env = (...names) => ({
      'apps/web.yaml': yaml(deployment({ env: names.map(name => ({ name })) })),
    });
    expect(await textOf(env('A', 'B'), env('B', 'A'))).toContain('.env: a new order');
  });
});
