import { stringify } from 'yaml';
import {
  apps,
  codes,
  configMap,
  deployment,
  fleet,
  kustomization,
  names,
  render,
  shown,
  summary,
  yaml,
} from '../__testUtils__/fleet';
import { verifyClusters } from '../verify/verifyClusters';
import { encryptedDocument } from './sops';
import { conceal } from './tracked';

const HIDDEN = { $hidden: true };
const NAME = 'db-??????????';

const enc = data => `ENC[AES256_GCM,data:${data},iv:aXY=,tag:dGFn,type:str]`;
const metadata = recipient => ({ age: [{ recipient }], mac: enc(recipient), version: '3.13.1' });

/** Files in the layouts of sops 3.13, by their ciphertext and recipient. */
const FORMATS = {
  'a.env': (data, to = 'age1a', key = 'PASSWORD') =>
    `#${enc('note')}\n${key}=${enc(data)}\nsops_age__list_0__map_recipient=${to}\nsops_mac=${enc(to)}\nsops_version=3.13.1\n`,
  'a.yaml': (data, to = 'age1a') =>
    stringify({ replicas: 2, db: { password: enc(data) }, sops: metadata(to) }, { indent: 4 }),
  'a.json': (data, to = 'age1a') =>
    JSON.stringify({ db: { password: enc(data) }, sops: metadata(to) }, null, '\t'),
  'a.ini': (data, to = 'age1a') =>
    `[db]\npassword = ${enc(data)}\n\n[sops]\nage__list_0__map_enc = """${to}\n${to}\n"""\nmac = ${enc(to)}\n`,
  'a.bin': (data, to = 'age1a') =>
    JSON.stringify({ data: enc(data), sops: metadata(to) }, null, '\t'),
};

const generating = (entry, files, more = {}) => ({
  ...apps(),
  'apps/kustomization.yaml': stringify({
    namespace: 'shop',
    resources: ['web.yaml'],
    secretGenerator: [{ name: 'db', ...entry }],
    ...more,
  }),
  'apps/web.yaml': yaml(deployment({ envFrom: [{ secretRef: { name: 'db' } }] })),
  ...files,
});

describe('a Secret that is generated from SOPS files', () => {
  const fromEnv = generating({ envs: ['a.env'] }, { 'apps/a.env': FORMATS['a.env']('old') });

  it('has its real keys, and a suffix that is not known wherever it is named', async () => {
    const cluster = await (await fleet(fromEnv)).cluster();
    const owner = cluster.owners[1];
    const unknown = { $unknown: expect.stringContaining(NAME) };
    expect(owner).toMatchObject({ status: 'partial', problems: [] });
    expect(owner.objects[0]).toMatchObject({ ref: { name: NAME }, unhashedName: 'db' });
    expect(shown(owner, NAME).data).toEqual({ PASSWORD: HIDDEN });
    expect(shown(owner, NAME).metadata.name).toEqual(unknown);
    expect(shown(owner, 'web').spec.template.spec.containers[0].envFrom).toEqual([
      { secretRef: { name: unknown } },
    ]);
    expect((await verifyClusters([cluster])).mismatches).toEqual([]);
  });

  it.each(Object.entries(FORMATS))(
    'restarts its workload on a new value in %s, but not on a new recipient',
    async (file, content) => {
      const entries = [{ files: [file] }, ...(file === 'a.env' ? [{ envs: [file] }] : [])];
      for (const entry of entries) {
        const path = `apps/${file}`;
        const { diff } = await fleet(generating(entry, { [path]: content('old') }));
        const rotated = await diff({ [path]: content('new') });
        expect(summary(rotated)).toEqual([
          `apps: modified Secret/${NAME}`,
          'apps: modified Deployment/web',
        ]);
        expect(rotated.changes[0].fields[0].path).toContain(entry.files ? file : 'PASSWORD');
        expect(rotated.changes[1].consequences).toMatchObject([{ code: 'restart' }]);
        expect(JSON.stringify(rotated)).not.toContain('AES256');
        expect((await diff({ [path]: content('old', 'age1b') }, 'keys')).changes).toEqual([]);
      }
    },
  );

  it('takes nothing after a line separator in a value for metadata', async () => {
    const file = value => ({
      'apps/a.env': `NOTE_unencrypted=a\u2028sops_b=${value}\n${FORMATS['a.env']('old')}`,
    });
    const { diff } = await fleet(generating({ files: ['a.env'] }, file(1)));
    expect(summary(await diff(file(2)))).toContain(`apps: modified Secret/${NAME}`);
  });

  it('may have several env files, though each has the same lines of metadata', async () => {
    const owners = await render(
      generating(
        { envs: ['a.env', 'b.env'], literals: ['HOST=db'] },
        {
          'apps/a.env': FORMATS['a.env']('one'),
          'apps/b.env': FORMATS['a.env']('two', 'age1a', 'USER').replaceAll('\n', '\r\n'),
        },
      ),
    );
    expect(Object.keys(shown(owners.apps, NAME).data).sort()).toEqual(['HOST', 'PASSWORD', 'USER']);
  });

  it('keeps a known name without a suffix, as does one of plain files with a key like those of SOPS', async () => {
    const unhashed = await render(
      generating(
        { envs: ['a.env'], options: { disableNameSuffixHash: true } },
        { 'apps/a.env': FORMATS['a.env']('old') },
      ),
    );
    expect(shown(unhashed.apps, 'db').data).toEqual({ PASSWORD: HIDDEN });
    const plain = await render(generating({ literals: ['sops_mac=mine'] }));
    expect(plain.apps.status).toBe('rendered');
    expect(shown(plain.apps, names(plain.apps)[0]).data).toEqual({ sops_mac: HIDDEN });
  });

  describe('and gives variables', () => {
    const child = name =>
      kustomization('child', 'child', {
        postBuild: { substituteFrom: [{ kind: 'Secret', name }] },
      });
    const files = generating(
      { envs: ['a.env'] },
      {
        'apps/a.env': FORMATS['a.env']('old'),
        'apps/web.yaml': yaml(child('db')),
        'apps/names.yaml': stringify({
          nameReference: [
            {
              kind: 'Secret',
              fieldSpecs: [{ kind: 'Kustomization', path: 'spec/postBuild/substituteFrom/name' }],
            },
          ],
        }),
        'child/map.yaml': yaml(configMap('map', { url: 'db://${PASSWORD}', port: 'p${PORT:=1}' })),
      },
      { namespace: 'flux-system', configurations: ['names.yaml'] },
    );

    it('is found by the Kustomization that names it', async () => {
      const { render: renderAt, diff } = await fleet(files);
      const owners = await renderAt();
      expect(codes(owners.child)).toEqual([]);
      expect(shown(owners.child, 'map').data).toEqual({ url: HIDDEN, port: 'p1' });
      expect(summary(await diff({ 'apps/a.env': FORMATS['a.env']('new') }))).toContain(
        'child: modified ConfigMap/map',
      );
    });

    it('is found by its real name too, when the live one cannot be read', async () => {
      const live = { manifest: child('db-2456789bcd') };
      const owners = await (
        await fleet(files)
      ).render('main', {
        ofOwner: async ({ name }) => (name === 'child' ? live : undefined),
        variableSource: async () => 'unreadable',
      });
      expect(shown(owners.child, 'map').data).toEqual({ url: HIDDEN, port: 'p1' });
    });
  });

  it('gives the keys of a values file, but not of a file that is encrypted whole', async () => {
    const files = ['a.yaml', 'a.json', 'a.bin', 'a.ini'];
    const contents = files.map(file => [`apps/${file}`, FORMATS[file]('old')]);
    const owners = await render(generating({ files }, Object.fromEntries(contents)));
    const { data } = owners.apps.objects[0].manifest;
    const documents = files.map(file => encryptedDocument(data[file]));
    expect(documents.map(document => document && conceal(document))).toEqual([
      { replicas: HIDDEN, db: { password: HIDDEN } },
      { db: { password: HIDDEN } },
      undefined,
      undefined,
    ]);
    expect([documents[0].replicas.unknown, documents[0].db.password.unknown]).toEqual([
      undefined,
      'encrypted with SOPS',
    ]);
  });
});

describe('an encrypted patch', () => {
  const patched = container => ({
    ...apps(),
    'apps/kustomization.yaml': stringify({
      resources: ['web.yaml'],
      patches: [{ path: 'p.yaml' }],
    }),
    'apps/web.yaml': yaml(deployment()),
    'apps/p.yaml': yaml({ ...deployment(container), sops: metadata('age1a') }),
  });
  const withToken = data => patched({ env: [{ name: 'TOKEN', value: enc(data) }] });

  it('hides only what it has encrypted, and shows that this changes', async () => {
    const { render: renderAt, diff } = await fleet(withToken('old'));
    const web = shown((await renderAt()).apps, 'web');
    expect(web).not.toHaveProperty('sops');
    expect(web.spec.template.spec.containers).toEqual([
      { name: 'app', image: 'web:1', env: [{ name: 'TOKEN', value: HIDDEN }] },
    ]);
    expect((await diff(withToken('new'))).changes[0].fields).toMatchObject([
      { path: expect.stringMatching(/env\[name=TOKEN\]\.value$/), origin: { file: 'apps/p.yaml' } },
    ]);
  });

  it('leaves a list unknown when the name by which it merges is encrypted', async () => {
    const owners = await render(patched({ name: enc('app') }));
    expect(shown(owners.apps, 'web').spec.template.spec.containers).toEqual(HIDDEN);
  });
});
