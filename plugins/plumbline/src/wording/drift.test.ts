import * as fc from 'fast-check';
import {
  clusterView,
  finding,
  listing,
  minutesAgo,
  object,
  owner,
  problem,
  scan,
  unfetchedRelease,
} from '../__testUtils__/fixtures';
import { t } from '../__testUtils__/translate';
import { judgeDrift } from './drift';

const forbidden = object({
  unobserved: { reason: 'forbidden', detail: 'may not list Secrets in shop' },
});

const DOUBTS = [
  [{ drift: scan({ status: 'unavailable' }) }, 'Not checked', 'Drift not checked: no connection.'],
  [{ drift: scan({ status: 'never' }) }, 'Not checked', 'Waiting for the first drift scan.'],
  [
    { drift: scan({ status: 'failed', failingSince: minutesAgo(5), cause: '401 Unauthorized' }) },
    'Drift unknown',
    expect.stringMatching(/^Cannot read prod since .*\d\d:\d\d: 401 Unauthorized\.$/),
  ],
  [
    { drift: scan({ stale: true, lastSuccessAt: minutesAgo(185), cause: 'timed out' }) },
    'Drift unknown',
    'Last scanned 3 h ago: timed out.',
  ],
  [
    { counts: { checkedObjects: 5, unobservedObjects: 3 }, objects: [forbidden] },
    'Partly checked',
    '3 of 8 objects not checked: may not list Secrets in shop.',
  ],
  [
    { counts: { checkedObjects: 0, unobservedObjects: 8 }, objects: [forbidden] },
    'Not checked',
    'Drift not checked: may not list Secrets in shop.',
  ],
  [
    { counts: { checkedObjects: 7 } },
    'Partly checked',
    '1 of 8 objects not checked: not applied at the last drift scan.',
  ],
  [
    { findings: listing([], { complete: false, problems: [problem('Unknown revision')] }) },
    'Partly checked',
    'Unknown revision',
  ],
  [
    { findings: listing([], { complete: false }) },
    'Partly checked',
    'The drift check is incomplete.',
  ],
  [
    { owners: [owner(), unfetchedRelease()] },
    'Partly checked',
    'Workloads not checked: charts.example.com is not allowed. Diffs show values only.',
  ],
  [{ counts: { objects: 0, checkedObjects: 0 } }, 'Not checked'],
  [{ counts: { failedOwners: 1 } }, 'Partly checked'],
  [{ counts: { unexpandedCharts: 1 } }, 'Partly checked'],
  [{ owners: [owner({ status: 'external' })] }, 'Partly checked'],
  [{ git: scan({ status: 'failed' }) }, 'Partly checked'],
];

describe('judgeDrift', () => {
  it('is clean when every object was checked and nothing differs', () => {
    expect(judgeDrift(t, clusterView())).toEqual({
      headline: { tone: 'clean', text: 'No drift in 8 objects' },
      notes: [],
    });
  });

  it('keeps an unchecked value to a footnote', () => {
    const { headline, notes } = judgeDrift(t, clusterView({ counts: { uncheckedValues: 2 } }));
    expect(headline.tone).toBe('clean');
    expect(notes).toEqual([{ tone: 'plain', text: '2 values not checked.' }]);
  });

  it.each([
    [{ openFindings: 2, acceptedFindings: 1 }, 'warning', '2 drifted, 1 accepted'],
    [{ acceptedFindings: 1 }, 'plain', 'No open drift, 1 accepted'],
    [{ heldFindings: 3 }, 'plain', 'No open drift, 3 held by rules'],
  ])('counts the findings %j', (counts, tone, text) => {
    expect(judgeDrift(t, clusterView({ counts })).headline).toEqual({ tone, text });
  });

  it('believes a listed finding that the counts do not have yet', () => {
    const { headline } = judgeDrift(t, clusterView({ findings: listing([finding()]) }));
    expect(headline.text).toBe('1 drifted');
  });

  it.each(DOUBTS.map(([doubt, text, ...notes]) => ({ doubt, text, notes })))(
    'says $text for doubt %#',
    ({ doubt, text, notes }) => {
      const verdict = judgeDrift(t, clusterView(doubt));
      expect(verdict.headline).toEqual({ tone: 'unknown', text });
      expect(verdict.notes.map(note => note.text)).toEqual(notes);
    },
  );

  it('is never clean under any mix of doubts', async () => {
    const mixes = fc.shuffledSubarray(DOUBTS, { minLength: 1 });
    await fc.assert(
      fc.property(mixes, mix => {
        const view = clusterView(Object.assign({}, ...mix.map(([doubt]) => doubt)));
        expect(judgeDrift(t, view).headline.tone).toBe('unknown');
      }),
      { seed: 1 },
    );
  });
});
