import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { holdBack } from './holdBack';
import { readHolds } from './readHolds';

const [ID, DIGEST] = ['a'.repeat(32), 'b'.repeat(64)];
const FINDING = {
  id: ID,
  digest: DIGEST,
  kind: 'undeclared',
  path: 'metadata.labels.team',
  live: 'pay',
};
const ONE = `schemaVersion: 1\nacceptances:\n  - id: ${ID}\n    digest: ${DIGEST}\n    live: pay\n`;
const folder = mkdtempSync(join(tmpdir(), 'plumbline-baseline-'));
const file = join(folder, 'baseline.yaml');

function read(text, flag = 'baseline') {
  writeFileSync(file, text);
  return readHolds({ [flag]: file });
}
const sort = async (text, finding = FINDING) =>
  holdBack([finding], await read(text), new Date('2030-06-01'));

afterAll(() => rmSync(folder, { recursive: true }));

describe('a baseline', () => {
  it.each([
    ['as written by hand', `${ONE}    reason: On call\n    expiresAt: 2030-06-02\n`],
    ['as saved on Windows', `\ufeff${ONE.replaceAll('\n', '\r\n')}`],
    ['with the finding pasted whole', JSON.stringify({ schemaVersion: 1, acceptances: [FINDING] })],
  ])('holds a finding back %s', async (_, text) => {
    expect(await sort(text)).toEqual({ findings: [], accepted: [FINDING], held: [] });
  });

  it('reopens a finding at another value, beside the accepted one, or after its expiry', async () => {
    const moved = { ...FINDING, digest: 'c'.repeat(64), live: 'security' };
    expect(await sort(ONE, moved)).toEqual({
      findings: [{ ...moved, baseline: 'pay' }],
      accepted: [],
      held: [],
    });
    expect((await sort(`${ONE}    expiresAt: 2030-05-31T23:00:00Z\n`)).findings).toEqual([FINDING]);
  });

  it('holds nothing back by an acceptance that was revoked', async () => {
    const revoked = `${ONE}    revocation: { revokedBy: ada, revokedAt: 2030-01-01, reason: Over }\n`;
    expect((await sort(revoked)).findings).toEqual([FINDING]);
  });

  it.each([
    ['', undefined, 'must be a map with schemaVersion'],
    [ONE.replace('Version: 1', 'Version: 2'), 1, 'schemaVersion must be 1'],
    [`${ONE}    expires: 2030-01-01\n`, 6, 'acceptances[0].expires is not a known key'],
    [`${ONE}    expiresAt: soon\n`, 6, 'expiresAt must be a date'],
    [ONE.replace(/ +digest.*\n/, ''), 3, "digest must be a finding's 64 hex digits"],
    [`${ONE}    live: again\n`, 6, 'not valid YAML'],
  ])('is refused with the line and the fault: %#', async (text, line, fault) => {
    await expect(read(text)).rejects.toMatchObject({
      problem: { code: 'invalid-baseline', file, line, message: expect.stringContaining(fault) },
    });
  });
});

describe('rules', () => {
  const RULES = 'plumbline:\n  rules:\n    - reason: Billing\n      paths: [metadata.labels]\n';

  it.each([
    ['app: {}\n', 1, 'must have the key plumbline.rules'],
    [`${RULES}      manager: [a]\n`, 5, 'plumbline.rules[0].manager is not a known key'],
    [`${RULES}    - preset: hpa\n`, 5, 'preset must be one of autoscalers'],
  ])('are refused with the line and the fault: %#', async (text, line, fault) => {
    await expect(read(text, 'rules')).rejects.toMatchObject({
      problem: { code: 'invalid-rules', file, line, message: expect.stringContaining(fault) },
    });
  });

  it('are refused for a preset or a file that does not exist', async () => {
    await expect(readHolds({ preset: ['hpa'] })).rejects.toThrow('--preset must be one of');
    await expect(readHolds({ rules: `${file}.absent` })).rejects.toThrow('Cannot read the rules');
  });
});
