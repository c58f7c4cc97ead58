import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { fleet } from '../__testUtils__/fleet';
import { GitRepository } from './GitRepository';

const visible = ({ files, directories, symlinks, submodules, listing }) => ({
  files: [...files],
  directories: new Map([...directories].map(([path, names]) => [path, names.toSorted()])),
  symlinks,
  submodules,
  named: listing.filesNamed('a'),
});

/** The snapshot that follows `main`, and the same from a whole listing. */
async function bothWays({ git, repository }, id, label = {}) {
  const derived = await repository.snapshotOfTree(id, label);
  const whole = await (await GitRepository.open(git.path)).snapshotOfTree(id);
  expect(visible(derived)).toEqual(visible(whole));
  return derived;
}

describe('a snapshot that is made from another', () => {
  it('is what a whole listing gives, whatever becomes of files, folders, links and submodules', async () => {
    const started = await fleet({ a: '' });
    const paths = ['a', 'a.b', 'a0', 'a/a', 'a/b', 'a/a/a', 'a-b/a', 'b c/d\te'];
    const kinds = ['100644 inline', '100755 inline', '120000 inline', `160000 ${'1'.repeat(40)}`];
    const edit = fc
      .tuple(fc.constantFrom(...paths), fc.constantFrom(...kinds, kinds[0], ''), fc.nat(2))
      .map(([path, kind, size]) => {
        const data = kind.endsWith('inline') ? `data ${size}\n${'x'.repeat(size)}\n` : '';
        return `${kind ? `M ${kind}` : 'D'} ${JSON.stringify(path)}\n${data}`;
      });
    const commits = await fc.sample(fc.array(edit, { maxLength: 4 }), { seed: 8, numRuns: 50 });
    const header = 'commit refs/heads/edits\ncommitter a <a@example.com> 0 +0000\ndata 0\n';
    execFileSync('git', ['-C', started.git.path, 'fast-import', '--quiet'], {
      input: commits.map(edits => `${header}${edits.join('')}\n`).join(''),
    });
    await started.repository.snapshot('main');
    for (const revision of started.git.git('rev-list', '--reverse', 'edits').split('\n')) {
      expect((await bothWays(started, revision, { revision })).listing.delta).toBeDefined();
    }
  }, 60_000);

  it.each([
    ['names that Git orders by other rules', { '\u{1f600}': '', '\uff5e': '' }],
    ['a manifest too large to read ahead', { 'large.yaml': Buffer.alloc(9 << 20, 1) }],
  ])('is listed whole after an edit of %s', async (_, files) => {
    const started = await fleet({ a: '' });
    await started.repository.snapshot('main');
    expect((await bothWays(started, started.git.commit(files))).listing.delta).toBeUndefined();
  });

  it('has the size of every file, and the bytes of those that were read ahead', async () => {
    const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
    const { repository } = await fleet({ 'a.png': 'abc', 'b.yaml': bytes, 'c.yaml': '', d: 'x' });
    const snapshot = await repository.snapshot('main');
    expect([...snapshot.files.values()].map(({ size }) => size)).toEqual([3, 256, 0, 1]);
    expect(['b.yaml', 'c.yaml', 'd'].map(path => snapshot.read(path))).toEqual(
      [bytes, '', 'x'].map(content => Buffer.from(content)),
    );
  });

  it('is listed whole when its tree has a name twice', async () => {
    const started = await fleet({ a: 'one', b: 'two' });
    await started.repository.snapshot('main');
    const [one, two] = ['a', 'b'].map(name => started.git.git('rev-parse', `main:${name}`));
    const tree = execFileSync('git', ['-C', started.git.path, 'mktree'], {
      input: [one, two].map(id => `100644 blob ${id}\ta\n`).join(''),
    });
    expect((await bothWays(started, String(tree).trim())).listing.delta).toBeUndefined();
  });

  it('does not need the commit of the other to be there still', async () => {
    const started = await fleet({ a: 'one' });
    const { git, repository } = started;
    await repository.snapshot('main');
    git.write({ a: 'two' });
    git.git('commit', '--all', '--amend', '--no-edit');
    git.git('reflog', 'expire', '--expire=now', '--all');
    git.git('prune');
    expect(String((await repository.snapshot('main')).read('a'))).toBe('two');
  });
});
