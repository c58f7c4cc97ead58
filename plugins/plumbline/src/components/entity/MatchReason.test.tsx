import { screen } from '@testing-library/react';
import { fakeClient } from '../../__testUtils__/fakeClient';
import { cluster, matched } from '../../__testUtils__/fixtures';
import { renderForCart } from '../../__testUtils__/renderForCart';
import { MatchReason } from './MatchReason';

async function said(matches, brief = false) {
  const clusters = matches.map(match => cluster({ match: matched(match) }));
  renderForCart(<MatchReason clusters={clusters} brief={brief} />, fakeClient());
  return (await screen.findAllByRole('paragraph')).map(({ textContent }) => textContent.trim());
}

const annotated = { by: 'annotation', annotations: { 'plumbline/kustomizations': 'shop/*' } };

describe('MatchReason', () => {
  it.each([
    [{}, 'Matched by name: the entity is called the same as Kustomization shop/cart.'],
    [
      annotated,
      'Matched by Plumbline annotation: plumbline/kustomizations: shop/* selects Kustomization shop/cart.',
    ],
    [
      { by: 'kubernetes-annotation', annotations: { 'backstage.io/kubernetes-id': '{{objects}}' } },
      'Matched by Kubernetes annotation: backstage.io/kubernetes-id: {{objects}} selects Kustomization shop/cart.',
    ],
    [
      { by: 'registration' },
      'Matched by the repository that it registers: all that Flux deploys from there.',
    ],
    [
      { by: 'parts' },
      'Rolled up from its parts: the entities that it holds or owns in the catalog.',
    ],
  ])('explains %j', async (match, words) => {
    expect(await said([match])).toEqual([words]);
  });

  it('in brief names each rule once, however many clusters it matched in', async () => {
    expect(await said([{}, annotated, annotated], true)).toEqual([
      'Matched by name',
      'Matched by Plumbline annotation plumbline/kustomizations',
    ]);
  });
});
