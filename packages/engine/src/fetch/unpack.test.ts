import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { unpack } from './unpack';

async function archive(...entries) {
  const tar = pack();
  entries.forEach(([header, content = '']) => tar.entry(header, content));
  tar.finalize();
  return gzipSync(await buffer(tar), { level: 1 });
}

describe('unpack', () => {
  it('gives the files, and leaves links out', async () => {
    const files = await unpack(
      await archive(
        [{ name: './app/', type: 'directory' }],
        [{ name: './app/a.yaml' }, 'a: 1'],
        [{ name: 'app\\b.yaml' }, 'b: 1'],
        [{ name: 'app/link', type: 'symlink', linkname: '../../elsewhere' }],
        [{ name: 'app/twin', type: 'link', linkname: 'app/a.yaml' }],
      ),
    );
    expect([...files].map(String)).toEqual(['app/a.yaml,a: 1', 'app/b.yaml,b: 1']);
  });

  it.each(['../a', 'app/../../a', '/tmp/a', '..\\a'])('refuses the path %s', async name => {
    await expect(unpack(await archive([{ name }, 'x']))).rejects.toThrow('which is outside it');
  });

  it('refuses what unpacks past the limit', async () => {
    const part = gzipSync(Buffer.alloc(2 ** 20));
    await expect(unpack(Buffer.concat(Array(101).fill(part)))).rejects.toMatchObject({
      problem: { code: 'limit-exceeded' },
    });
  });

  it('says so when it is given something else', async () => {
    for (const bytes of [Buffer.from('<html>'), gzipSync('text'.repeat(500))]) {
      await expect(unpack(bytes)).rejects.toMatchObject({ problem: { code: 'invalid-archive' } });
    }
  });
});
