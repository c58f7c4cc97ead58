import { cluster, owner, ownerRef, problem, scan } from '../../__testUtils__/fixtures';
import { t } from '../../__testUtils__/translate';
import { ownerDriftCell } from './ownerCells';

const counts = (rest: object) => ({ counts: { ...owner().counts, ...rest } });
const partlyRead = cluster({ counts: { checkedObjects: 7, unobservedObjects: 1 } });

describe('the drift of an owner without findings', () => {
  it('is none although another owner is not checked', () => {
    const problems = [
      problem('No such file', { owner: ownerRef('prod', 'reports') }),
      problem('A Secret in prod not checked', { code: 'unobserved' }),
    ];
    expect(ownerDriftCell(t, owner(), partlyRead, problems).text).toBe('No open drift');
  });

  it.each([
    ['one of its objects is not checked', owner(counts({ uncheckedObjects: 1 })), cluster(), []],
    ['it has a chart that is not expanded', owner(counts({ unexpandedCharts: 1 })), cluster(), []],
    ['it does not render', owner({ status: 'failed' }), cluster(), []],
    ['the drift scan is stale', owner(), cluster({ drift: scan({ stale: true }) }), []],
    [
      'the scan has a problem with it',
      owner(),
      cluster(),
      [problem('Lost', { owner: ownerRef() })],
    ],
  ])('is not known when %s', (_, subject, home, problems) => {
    expect(ownerDriftCell(t, subject, home, problems).tone).toBe('unknown');
  });
});
