import * as fc from 'fast-check';
import { formatBaseline, parseBaseline } from './baselineFile';

describe('a baseline file', () => {
  it('gives back what was written, also once saved with CRLF and a byte-order mark', async () => {
    const text = fc.oneof(
      fc.constantFrom(
        'no',
        '0644',
        '1e3',
        '2030-01-01',
        '<<',
        '~',
        ' a\n\n b \n',
        'a\r\nb',
        'a\n'.repeat(40),
      ),
      fc.string({ unit: 'binary' }).filter(it => !it.includes('\0')),
    );
    const leaf = fc.oneof(text, fc.integer(), fc.constantFrom(null, true, 0.5, 2n ** 60n + 1n));
    const entry = fc.record({
      id: fc.constantFrom('1'.repeat(32), `${'1'.repeat(29)}e10`),
      digest: fc.constant('0'.repeat(64)),
      reason: text,
      live: fc.oneof(leaf, fc.array(leaf), fc.dictionary(text, leaf)),
      acceptedAt: fc.constant('2030-01-01T09:00:00.000Z'),
    });
    await fc.assert(
      fc.property(fc.array(entry, { maxLength: 3 }), entries => {
        const saved = `\ufeff${formatBaseline(entries).replaceAll('\n', '\r\n')}`;
        expect(parseBaseline(saved).entries).toEqual(entries);
      }),
      { seed: 7, numRuns: 300 },
    );
  });

  it("refuses a cluster's name that PostgreSQL could not store", () => {
    const parse = cluster => () => {
      const owner = { cluster, group: '', kind: 'A', namespace: '', name: 'a' };
      return parseBaseline(formatBaseline([{ id: 'a'.repeat(32), digest: 'b'.repeat(64), owner }]));
    };

    expect(parse('x'.repeat(255))).not.toThrow();
    expect(parse('x'.repeat(256))).toThrow('is too long');
  });
});
