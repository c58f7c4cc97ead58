import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { TestRepository } from '@plumbline/sandbox';
import * as fc from 'fast-check';
import { fitsDigest, printed } from './configDigest';

describe('the digest of values', () => {
  it('prints values as the encoder of helm and Flux does', async () => {
    const pieces = [
      ...'\n\n"\'\t\\:#-é😀1',
      ' ',
      ' ',
      '  ',
      ': ',
      'true',
      '1e3',
      '',
      'a-long-word',
    ];
    const text = fc.oneof(
      fc.string({ unit: fc.constantFrom(...pieces), maxLength: 4 }),
      ...[pieces, ['word', 'longer-word', ' ', ' ', '  ', 'é'], ["it's", '*', ' ', 'lengthy']].map(
        some => fc.string({ unit: fc.constantFrom(...some), minLength: 30, maxLength: 60 }),
      ),
    );
    const { value } = fc.letrec(tie => ({
      value: fc.oneof(
        { maxDepth: 3 },
        text,
        fc.constantFrom(true, null, 0, -7, 0.25, 12345678),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(fc.constantFrom('a', 'Key', 'no', 'zone'), tie('value')),
      ),
    }));
    const samples = (await fc.sample(value, { seed: 7, numRuns: 400 })).map(item => ({ item }));
    const chart = new TestRepository();
    chart.write({
      'Chart.yaml': 'apiVersion: v2\nname: oracle\nversion: 1.0.0',
      'samples.json': JSON.stringify(samples),
      'templates/all.yaml': `all:\n{{- range .Files.Get "samples.json" | fromJsonArray }}\n- {{ toYaml . | b64enc }}\n{{- end }}`,
    });

    const output = execFileSync('helm', ['template', chart.path], { encoding: 'utf8' });
    await chart.remove();

    const expected = [...output.matchAll(/^- (.*)/gm)].map(
      ([, encoded]) => `${Buffer.from(encoded, 'base64')}\n`,
    );
    expect(samples.map(printed)).toEqual(expected);
  });

  it('orders keys by their bytes, and digests no values as no text', () => {
    const digest = text => `sha256:${hash('sha256', text)}`;

    expect(fitsDigest({ a9: 1, a10: 2 }, digest('a10: 2\na9: 1\n'))).toBe(true);
    expect(fitsDigest({ a9: 1, a10: 3 }, digest('a10: 2\na9: 1\n'))).toBe(false);
    expect(fitsDigest({}, digest(''))).toBe(true);
  });

  it('gives no answer for what it cannot print or digest', () => {
    expect(fitsDigest({ 'a\nb': 1 }, 'sha256:0')).toBeUndefined();
    expect(fitsDigest({}, 'blake3:0')).toBeUndefined();
  });
});
