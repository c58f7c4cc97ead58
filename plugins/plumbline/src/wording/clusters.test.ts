import { clusterView, listing, problem, scan } from '../__testUtils__/fixtures';
import { t } from '../__testUtils__/translate';
import { describeCluster, describeRollUp } from './clusters';

describe.each([describeCluster, describeRollUp])('%p', describeRow => {
  function notesWith(message) {
    const cluster = clusterView({
      git: scan({ status: 'failed', cause: 'no such host' }),
      findings: listing([], {
        complete: false,
        problems: [problem(message, { code: 'scan-failed' })],
      }),
    });
    return describeRow(t, cluster).map(({ text }) => text);
  }

  it('tells once why the repository cannot be read', () => {
    expect(notesWith('The owners of prod could not be scanned: no such host')).toEqual([
      'Cannot read the repository: no such host.',
      'The drift check is incomplete.',
    ]);
  });

  it('keeps a failure with another cause', () => {
    expect(notesWith('A scan timed out.')).toContain('A scan timed out.');
  });
});
