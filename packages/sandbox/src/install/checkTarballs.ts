import assert from 'node:assert/strict';
import { existsSync, globSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../process/run';

const FEATURES: Record<string, object> = {
  '@plumbline/backstage-plugin': { './alpha': '@backstage/FrontendPlugin' },
  '@plumbline/backstage-plugin-backend': { '.': '@backstage/BackendFeature' },
  '@plumbline/backstage-plugin-catalog-backend-module': { '.': '@backstage/BackendFeature' },
  '@plumbline/backstage-plugin-scaffolder-backend-module': { '.': '@backstage/BackendFeature' },
};

/** Unpacks each tarball of a folder into `scratch`. Each must hold what its manifest names, and nothing of the tests. */
export async function checkTarballs(tarballs: string, scratch: string): Promise<void> {
  const names: string[] = [];
  for (const tarball of readdirSync(tarballs)) {
    const folder = join(scratch, tarball);
    mkdirSync(folder, { recursive: true });
    await run('tar', ['-xzf', join(tarballs, tarball), '-C', folder, '--strip-components=1']);
    const text = readFileSync(join(folder, 'package.json'), 'utf8');
    const { name, main, types, bin, configSchema, files, exports, backstage } = JSON.parse(text);
    names.push(name);

    const entries = JSON.stringify([exports, bin]).match(/\b(dist|bin)\/[^"]+/g) ?? [];
    const ofCli = bin ? ['dist/THIRD-PARTY-NOTICES.txt', 'schemas/diff.json'] : [];
    const named = [
      'README.md',
      'LICENSE',
      main,
      types,
      configSchema,
      ...files,
      ...entries,
      ...ofCli,
    ];

    assert.deepEqual(
      named.filter(path => path && !existsSync(join(folder, path))),
      [],
      `${name} lacks files`,
    );
    assert.ok(bin || types.endsWith('.d.ts'), `${name} has no types`);
    assert.deepEqual(backstage?.features, FEATURES[name]);
    assert.doesNotMatch(text, /workspace:|sandbox/);
    assert.deepEqual(globSync('**/{*.test.*,__testUtils__,src}', { cwd: folder }), []);
  }
  assert.deepEqual(
    Object.keys(FEATURES).filter(name => !names.includes(name)),
    [],
  );
}
