import { execFileSync } from 'node:child_process';
import { TestRepository } from '@plumbline/sandbox';
import * as fc from 'fast-check';
import { parse } from 'yaml';
import { matching, newestMatching } from './versions';

describe('version ranges', () => {
  it('gives the newest version in a range, as it was written', () => {
    const versions = ['1.9.0', 'v1.10.0', '2.0.0-rc.1', '2.0.0', 'latest', '1.11'];
    expect(newestMatching(versions, '1.x')).toBe('1.11');
    expect(newestMatching(versions, '1.x', { strict: true })).toBe('v1.10.0');
    expect(newestMatching(versions, '>=2.0.0-0, !=2.0.0')).toBe('2.0.0-rc.1');
    expect(newestMatching(versions, '3')).toBeUndefined();
    expect(newestMatching(['2025.02.03', '2024.12.01'], '*')).toBe('2025.02.03');
  });

  it('takes no capital V for the prefix of a version', () => {
    expect(matching(['V2.0.0', 'v1.0.0-RC1'], '>=0.0.0-0')).toEqual(['v1.0.0-RC1']);
  });

  it.each(['', 'latest', '>=1 and <2', '1.2.3.4', '>=1,', '1 ||', '<3 1 - 2'])(
    'refuses "%s"',
    range => {
      expect(() => matching(['1.0.0'], range)).toThrow('is no version range');
    },
  );

  it('agrees with the library in helm on random ranges', async () => {
    const numbers = count => fc.array(fc.nat(2), { minLength: count, maxLength: count });
    const whole = fc
      .tuple(fc.constantFrom('', 'v'), numbers(3), fc.constantFrom('', '', '', '-0', '-rc.1', '+b'))
      .map(([v, parts, suffix]) => v + parts.join('.') + suffix);
    const open = fc
      .tuple(fc.oneof(numbers(1), numbers(2)), fc.constantFrom('', '.x', '.*'))
      .map(([parts, rest]) => parts.join('.') + rest);
    const bound = fc.oneof(whole, open);
    const operator = fc.constantFrom('', '=', '>', '<', '>= ', '=>', '<=', '~', '~>', '^');
    const term = fc.oneof(
      { weight: 8, arbitrary: fc.tuple(operator, bound).map(parts => parts.join('')) },
      { weight: 1, arbitrary: fc.tuple(bound, bound).map(parts => parts.join(' - ')) },
      { weight: 1, arbitrary: whole.map(version => `!=${version}`) },
      { weight: 1, arbitrary: fc.constantFrom('*', '>=0.0.0-0', '!=1') },
    );
    const range = fc
      .tuple(fc.array(term, { minLength: 1, maxLength: 2 }), fc.constantFrom(' ', ', ', ' || '))
      .filter(([terms, joint]) => joint !== ' ' || !terms[1]?.includes(' - '))
      .map(([terms, joint]) => terms.join(joint));
    const ranges = await fc.sample(range, { seed: 7, numRuns: 600 });
    const versions = [...new Set(await fc.sample(whole, { seed: 7, numRuns: 80 }))];

    const chart = new TestRepository({
      'Chart.yaml': 'apiVersion: v2\nname: ranges\nversion: 1.0.0\n',
      'values.yaml': JSON.stringify({ ranges, versions }),
      'templates/answers.yaml': `answers:
{{- range $range := .Values.ranges }}
  - [{{ range $.Values.versions }}{{ if semverCompare $range . }}{{ quote . }},{{ end }}{{ end }}]
{{- end }}`,
    });
    const { answers } = parse(String(execFileSync('helm', ['template', chart.path])));
    await chart.remove();
    expect(ranges.map(it => [it, matching(versions, it).sort()])).toEqual(
      ranges.map((it, index) => [it, answers[index].sort()]),
    );
  });
});
