import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { fakeClient } from '../__testUtils__/fakeClient';
import {
  change,
  IMAGE,
  object,
  origin,
  owner,
  pullRequest,
  ref,
  refusedChart,
  release,
  releaseRef,
  unfetchedRelease,
} from '../__testUtils__/fixtures';
import { renderForCart } from '../__testUtils__/renderForCart';
import { GitOpsCard } from './card/GitOpsCard';
import { Changes } from './changes/Changes';
import { GitOpsTab } from './tab/GitOpsTab';

const { cluster: _, ...RELEASE } = releaseRef();
const VALUES = 'apps/prod/cart/values.yaml';
const workload = object({
  owner: releaseRef(),
  keyValues: [{ label: 'image', path: IMAGE, value: 'cart:1.4.2', chartDefault: true }],
});
const range = { label: 'chart', path: 'spec.chart.spec.version', value: '5.x', resolved: '5.1.0' };
const app = (rest = {}) =>
  fakeClient({
    pageSize: 10,
    owners: [owner(), release()],
    objects: [
      workload,
      object({ ref: RELEASE, keyValues: [{ ...range, origin: origin('r.yaml', 9) }] }),
    ],
    ...rest,
  });

describe('an app that a chart deploys', () => {
  it('has its workloads on the card, and its values as the place to edit', async () => {
    renderForCart(<GitOpsCard />, app());

    expect(await screen.findByRole('listitem', { name: 'prod' })).toHaveTextContent(
      /HelmRelease shop\/cart1\.4\.2Ready.*Chart web 5\.1\.0 makes Deployment cart.*up to date/,
    );
    expect(screen.getByRole('link', { name: 'Edit' })).toHaveAttribute(
      'href',
      origin(VALUES, 1).url,
    );
  });

  it('is only in Git while another version of the chart is released', async () => {
    const behind = release({ live: { state: 'ready', chartVersion: '5.0.0' } });
    renderForCart(<GitOpsCard />, app({ owners: [owner(), behind] }));

    expect(await screen.findByText('in Git')).toBeVisible();
    expect(document.body).not.toHaveTextContent('up to date');
  });

  it('has one chain on the tab, the version of its range, and where to set a default', async () => {
    renderForCart(<GitOpsTab />, app());

    expect(await screen.findByRole('list', { name: 'From the root down' })).toHaveTextContent(
      'flux-system/flux-systemshop/cartHelmRelease shop/cart',
    );
    expect(screen.getByRole('list', { name: 'Key values' })).toHaveTextContent(
      /chart default; set it in apps\/prod\/cart\/values\.yaml.*5\.xnow 5\.1\.0/,
    );
  });

  it('keeps its values as the place to edit while the chart is not at hand', async () => {
    renderForCart(<GitOpsCard />, app({ owners: [owner(), unfetchedRelease()], objects: [] }));

    expect(await screen.findByRole('link', { name: VALUES })).toBeVisible();
    expect(document.body).not.toHaveTextContent('makes');
  });

  it('says of a diff without the chart that it shows values only', async () => {
    const pullRequests = [pullRequest({ problems: [refusedChart()] })];
    renderForCart(<GitOpsTab />, app({ pullRequests, changes: [change()] }));

    expect(await screen.findByText(/is not allowed\. Diffs show values only\./)).toBeVisible();
  });

  it('folds the causes when a diff lacks many charts', async () => {
    const problems = [...'abc'].map(name => ({ ...refusedChart(name), message: `No ${name}.` }));
    renderForCart(<GitOpsTab />, app({ pullRequests: [pullRequest({ problems })] }));

    const fold = await screen.findByRole('button', { name: /not compared: 3 causes/ });
    expect(document.body).not.toHaveTextContent(/No b\.|changes no object/);
    await userEvent.click(fold);
    expect(document.body).toHaveTextContent('Workloads not checked: No b.');
  });

  it('names the repository of a pull request only when it is another', async () => {
    const other = { id: 'other', repository: 'https://git.example.com/teams/cart' };
    renderForCart(<GitOpsCard />, app({ pullRequests: [pullRequest(), pullRequest(other)] }));

    expect(await screen.findByRole('link', { name: 'teams/cart#41 Update cart' })).toBeVisible();
    expect(screen.getByRole('link', { name: '#41 Update cart' })).toBeVisible();
  });
});

describe("the changes to a chart's objects", () => {
  const show = changes =>
    renderForCart(<Changes changes={changes} section="pull-requests" />, fakeClient());
  const ofRelease = change({ object: RELEASE, fields: [{ path: 'spec.values.tag', after: '2' }] });
  const chart = { name: 'web', version: '5.1.0' };

  it('follow a new value, folded', async () => {
    show([change({ owner: releaseRef(), chart }), ofRelease]);
    const [first, second] = within(
      await screen.findByRole('list', { name: 'Changes' }),
    ).getAllByRole('listitem');

    expect(first).toHaveTextContent('spec.values.tag');
    expect(second).toHaveTextContent(/^1 chart object follows from HelmRelease shop\/cart$/);
    await userEvent.click(within(second).getByRole('button'));
    expect(second).toHaveTextContent('cart:1.4.2 → cart:1.5.0');
  });

  it('follow the values file that causes them', async () => {
    const fieldAt = line => [{ path: 'data.a', after: '2', origin: origin(VALUES, line) }];
    show([
      change({ owner: releaseRef(), chart, fields: fieldAt(2) }),
      change({ object: ref('ConfigMap', 'values'), fields: fieldAt(1), consequences: [] }),
    ]);

    expect(await screen.findByRole('list', { name: 'Changes' })).toHaveTextContent(
      /ConfigMap shop\/values.*1 chart object follows/,
    );
  });

  it('are open for a new version, with its labels in one line', async () => {
    const label = { path: 'metadata.labels.chart', before: 'a', after: 'b', versionLabel: true };
    const bumped = { owner: releaseRef(), chart: { ...chart, previousVersion: '5.0.0' } };
    show([
      ofRelease,
      change({ ...bumped, fields: [...change().fields, label] }),
      change({ ...bumped, object: ref('Service', 'cart'), fields: [label], consequences: [] }),
    ]);

    const objects = await screen.findByRole('list', { name: 'Objects of HelmRelease shop/cart' });
    expect(objects).toHaveTextContent('Chart web 5.0.0 → 5.1.0: the version labels of 2 objects');
    expect(objects).toHaveTextContent('cart:1.4.2 → cart:1.5.0');
    expect(objects).not.toHaveTextContent('metadata.labels');
  });
});
