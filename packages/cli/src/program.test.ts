import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { TestRepository } from '@plumbline/sandbox';
import { parse, parseAllDocuments } from 'yaml';
import { version } from '../package.json';
import { checkedJson } from './__testUtils__/checkedJson';

jest.setTimeout(60_000);

const FILES = {
  'clusters/prod/apps.yaml': `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec: {interval: 1h, path: apps/prod, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
`,
  'apps/prod/kustomization.yaml': `resources: [../base]
images:
  - name: web
    newTag: "2"
secretGenerator: [{name: db, namespace: shop, literals: [password=damson]}]
`,
  'apps/base/kustomization.yaml': 'resources: [web.yaml]\n',
  'apps/base/web.yaml': `apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  template:
    spec:
      containers:
        - name: app
          image: web:1
          args: ["yes", "0644"]
`,
};
const IMAGE = 'spec.template.spec.containers[name=app].image';

let repository;

const IN_TERMINAL = ['python3', '-c', 'import pty, sys; pty.spawn(sys.argv[1:])'];

function plumbline(args, { cwd = '', env = {}, within = [] } = {}) {
  const [program, ...rest] = [...within, process.execPath, join(__dirname, '../bin/plumbline')];
  return spawnSync(program, [...rest, ...args], {
    cwd: join(repository.path, cwd),
    env: { ...process.env, FORCE_COLOR: undefined, ...env },
    encoding: 'utf8',
  });
}

const json = (...args) => checkedJson(args[0], plumbline([...args, '-o', 'json']).stdout);
const edit = (path, from, to) => repository.write({ [path]: FILES[path].replace(from, to) });

beforeAll(() => execFileSync(process.execPath, [join(__dirname, '../scripts/bundle.js')]));
beforeEach(() => (repository = new TestRepository(FILES)));
afterEach(() => repository.remove());

describe('plumbline build', () => {
  it('prints what kustomize prints, with a base outside the folder and the Secret in clear', () => {
    const documents = text =>
      parseAllDocuments(text, { version: '1.1' }).map(document => document.toJS());
    const real = execFileSync('kustomize', ['build', 'apps/prod'], {
      cwd: repository.path,
      encoding: 'utf8',
    });
    expect(documents(plumbline(['build', '.'], { cwd: 'apps/prod' }).stdout)).toEqual(
      documents(real),
    );
  });

  it('stays inside --root', () => {
    expect(json('build', 'apps/prod', '--root', 'apps/prod')).toMatchObject({
      objects: [],
      problems: [{ code: 'outside-root' }],
    });
  });

  it('takes a lower limit', () => {
    expect(json('build', 'apps/prod', '--limit', 'fileBytes=10').problems).toMatchObject([
      { code: 'limit-exceeded' },
    ]);
  });
});

describe('plumbline render', () => {
  it('finds the cluster by itself, and hides Secrets', () => {
    const { stdout, status } = plumbline(['render', '-o', 'yaml']);
    expect(parse(stdout).owners.map(({ ref }) => [ref.cluster, ref.name])).toEqual([
      ['clusters/prod', 'flux-system'],
      ['clusters/prod', 'apps'],
    ]);
    expect([status, stdout.includes(btoa('damson')), stdout.includes('$hidden')]).toEqual([
      0,
      false,
      true,
    ]);
  });

  it('prints a problem with its file and line, and exits with 2', () => {
    edit('apps/base/web.yaml', 'image: web:1', 'image: web: 1');
    expect(plumbline(['render'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^apps\/base\/web.yaml:9: error: /),
    });
  });
});

describe('plumbline owners', () => {
  it('takes paths from the current folder', () => {
    const { stdout } = plumbline(['owners', 'web.yaml', '--entry', 'eu=../../clusters/prod'], {
      cwd: 'apps/base',
    });
    expect(stdout).toBe('apps/base/web.yaml\n  Kustomization flux-system/apps in eu\n');
  });

  it('warns of a file that is not there', () => {
    expect(json('owners', 'apps/base/wbe.yaml')).toMatchObject({
      files: [{ owners: [] }],
      problems: [
        { code: 'path-not-found', message: expect.stringContaining('mean apps/base/web.yaml?') },
      ],
    });
  });
});

describe('plumbline diff', () => {
  it('exits with 0 when nothing changes, and with 1 when something does', () => {
    expect(plumbline(['diff', '--base', 'main'])).toMatchObject({
      status: 0,
      stdout: 'No changes.\n',
    });
    edit('apps/prod/kustomization.yaml', '"2"', '"3"');
    expect(plumbline(['diff', '--base', 'main'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(
        `${IMAGE}: "web:2" -> "web:3"  (apps/prod/kustomization.yaml:4)`,
      ),
    });
  });

  it('never says a bare "No changes" of what it could not render', () => {
    repository.write({ 'apps/base/web.yaml': null });
    expect(plumbline(['diff', '--base', 'main'])).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/^Incomplete/),
    });
  });

  it('still answers in JSON when a revision does not exist, and suggests one', () => {
    expect(json('diff', '--base', 'mian~0')).toMatchObject({
      complete: false,
      changes: [],
      problems: [{ code: 'revision-missing', message: expect.stringContaining('mean main~0?') }],
    });
  });

  it("keeps a manifest's text from closing the Markdown fence or moving the cursor", () => {
    edit(
      'apps/base/web.yaml',
      'image: web:1',
      'image: web:1\n          workingDir: "a\\n```\\n\\e[2K"',
    );
    const { stdout } = plumbline(['diff', '--base', 'main', '-o', 'markdown']);
    expect(stdout).toMatch(/\n````diff\n[^]*\\x1b\[2K[^]*\n````\n$/);
  });
});

describe('plumbline explain', () => {
  it('lists the lines that set a field, in order', () => {
    expect(
      plumbline(['explain', 'Deployment/shop/web', IMAGE]).stdout.split('\n').slice(1, -1),
    ).toEqual([
      `${IMAGE}: "web:2"`,
      '  apps/base/web.yaml:9            resource',
      '  apps/prod/kustomization.yaml:4  images',
    ]);
  });

  it('knows a generated object without its suffix, and does not show its secret', () => {
    expect(json('explain', 'Secret/shop/db', 'data.password').fields).toMatchObject([
      { value: { $hidden: true }, steps: [{ origin: { line: 5 } }] },
    ]);
  });
});

describe('a label that is not text', () => {
  const label = value =>
    edit('apps/base/web.yaml', 'namespace: shop', `namespace: shop, labels: {mesh: ${value}}`);

  it('is rendered as flux build prints it, with a warning', () => {
    label('true');
    const { owners, problems } = json('render');
    expect(owners[1].objects.at(-1).metadata.labels.mesh).toBe('true');
    expect(problems).toMatchObject([{ code: 'label-not-text', file: 'apps/base/web.yaml' }]);
    expect(json('verify').mismatches).toEqual([]);
  });

  it('changes when it is quoted, and the warning goes', () => {
    label('true');
    repository.commit({});
    label('"true"');
    expect(json('diff', '--base', 'HEAD').changes[0].fields).toMatchObject([
      { before: true, after: 'true' },
    ]);
    expect(json('render').problems).toEqual([]);
  });
});

describe('plumbline verify', () => {
  it('finds no difference from the real tools', () => {
    expect(json('verify')).toMatchObject({
      complete: true,
      compared: 2,
      mismatches: [],
      versions: { kustomize: '5.8.1' },
    });
  });

  it('reports the first difference from a kustomize that builds otherwise', () => {
    const real = execFileSync('which', ['kustomize'], { encoding: 'utf8' }).trim();
    const folder = join(repository.path, '.git');
    writeFileSync(join(folder, 'kustomize'), `#!/bin/sh\n"${real}" "$@" | sed s/web:2/web:9/\n`);
    chmodSync(join(folder, 'kustomize'), 0o755);
    const { status, stdout } = plumbline(['verify'], {
      env: { PATH: `${folder}:${process.env.PATH}` },
    });
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/plumbline +"web:2"\n +kustomize +"web:9"/),
    ]);
  });
});

describe('plumbline alone', () => {
  it('lists the clusters, from any folder of the repository', () => {
    expect(plumbline([], { cwd: 'apps' })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('\n  ../clusters/prod  2 owners, 3 objects\n'),
      stderr: '',
    });
  });

  it('prints the help where there is no cluster', () => {
    rmSync(join(repository.path, 'clusters'), { recursive: true });
    expect(plumbline([])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^Usage: [^]*Examples:/),
    });
  });

  it('tells its version', () => {
    expect(plumbline(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
  });
});

describe('on a terminal', () => {
  const ERASE = '\r\x1b[K';
  // Node takes a terminal to have no colours when one of these is set.
  const PLAIN = { CI: undefined, NO_COLOR: undefined, NODE_DISABLE_COLORS: undefined };
  function screen(env) {
    edit('apps/prod/kustomization.yaml', '"2"', '"3"');
    const options = { within: IN_TERMINAL, env: { ...PLAIN, TERM: 'xterm-256color', ...env } };
    return plumbline(['diff', '--base', 'main'], options).stdout;
  }

  it('shows progress, erases it, and then prints in colour', () => {
    const drawn = screen({}).split(ERASE);
    expect(drawn).toContainEqual(expect.stringMatching(/^. Rendering clusters\/prod/));
    expect(drawn.at(-1)).toMatch(/^ +Deployment shop\/web: image/);
    expect(drawn.at(-1)).toContain('\x1b[33m~ Deployment shop/web');
  });

  it('prints no colour with NO_COLOR', () => {
    const answer = screen({ NO_COLOR: '1' }).split(ERASE).at(-1);
    expect(answer).toContain('~ Deployment shop/web');
    expect(answer).not.toContain('\x1b');
  });
});

describe('Ctrl-C', () => {
  it('ends a fetch that waits, and leaves no temporary folder', async () => {
    const server = createServer(socket => socket.resume()).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const host = `127.0.0.1:${server.address().port}`;
    edit('apps/prod/kustomization.yaml', '../base', `"http://${host}/acme/bases.git//web"`);
    const [TMPDIR, XDG_CACHE_HOME] = ['tmp', 'cache'].map(it => join(repository.path, '.git', it));
    mkdirSync(TMPDIR);
    const command = spawn(
      process.execPath,
      [join(__dirname, '../bin/plumbline'), 'render', '--allow', host],
      { cwd: repository.path, env: { ...process.env, TMPDIR, XDG_CACHE_HOME } },
    );
    const [socket] = await once(server, 'connection');
    expect(readdirSync(TMPDIR)).toHaveLength(1);

    command.kill('SIGINT');
    const [ending] = await Promise.all([once(command, 'exit'), once(socket, 'close')]);
    server.close();

    expect(ending).toEqual([null, 'SIGINT']);
    expect(readdirSync(TMPDIR)).toEqual([]);
  });
});

describe('the bundle', () => {
  it('starts from the bytecode that the build kept', () => {
    const load = JSON.stringify(join(__dirname, '../bin/load.js'));
    repository.write({
      'probe.js': `process.on('exit', () => console.log(require(${load}).script.cachedDataRejected));`,
    });
    const { stdout } = plumbline(['--version'], { env: { NODE_OPTIONS: '--require ./probe.js' } });
    expect(stdout).toBe(`${version}\nfalse\n`);
  });

  it('comes with the licences of the packages in it, those that load late too', () => {
    const notices = readFileSync(join(__dirname, '../dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
    expect(notices).toMatch(/^commander \S+ \(MIT\)\n[^]*?Copyright/m);
    expect(notices).toMatch(/^yaml \S+ \(ISC\)\n\nCopyright/m);
  });
});

describe('a mistake in the command', () => {
  it.each([
    ['rendr', 'Did you mean render?'],
    ['render --entyr x', 'Did you mean --entry?'],
    ['diff --bsae main', 'Did you mean --base?'],
    ['drift', 'as in --kubeconfig ~/.kube/config'],
    ['drift --kubeconfig one:two', 'kubectl config view --flatten'],
    ['render --entry ../clusters/prd', 'Did you mean ../clusters/prod?'],
    ['diff --base main --entry clusters/prod', 'Did you mean ../clusters/prod?'],
    ['drift --kubeconfig unread --entry ../clusters/prd', 'Did you mean ../clusters/prod?'],
    ['render --entry elsewhere', 'Clusters start from ../clusters/prod.'],
    ['explain Deployment/shop/wbe spec', 'Did you mean Deployment/shop/web?'],
  ])('"%s" is answered with: %s', (args, hint) => {
    expect(plumbline(args.split(' '), { cwd: 'apps' })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(hint),
    });
  });

  it("does not blame --entry for a Kustomization's own path", () => {
    edit('clusters/prod/apps.yaml', 'apps/prod', 'apps/gone');
    expect(json('render', '--entry', 'clusters/prod').problems).toMatchObject([
      { code: 'path-not-found', message: expect.stringContaining('no folder "apps/gone"') },
    ]);
  });

  it('leaves every field in the answer of verify', () => {
    expect(json('verify', '--rev', 'gone')).toMatchObject({ complete: false, compared: 0 });
  });

  it('refuses --context without --kubeconfig, since no cluster would be read', () => {
    expect(json('diff', '--base', 'main', '--context', 'prod').problems).toMatchObject([
      { code: 'usage', message: expect.stringContaining('--kubeconfig') },
    ]);
  });

  it('exits with 2 when its answer cannot be written', () => {
    const readOnly = ['sh', '-c', 'exec "$@" 1<apps/base/web.yaml', 'sh'];
    expect(plumbline(['diff', '--base', 'main'], { within: readOnly })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('EBADF'),
    });
  });

  it('exits with 2, which no script takes for "found changes"', () => {
    expect(plumbline(['diff'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--base'),
    });
  });
});
