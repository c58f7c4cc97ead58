import { Locator, Page } from 'playwright-core';
import { sees } from './Visit';

/** A view of the demo, as it starts. */
type View = {
  name: string;
  path: string;
  /** Whether the manual has a picture of it. */
  pictured?: boolean;
  /** Waits until it is whole, and gives Plumbline's part of the page. */
  show(page: Page): Promise<Locator>;
};

/** The page of the entity cart. */
export const CART = '/catalog/default/component/cart';

/** The page of the entity that a chart deploys. */
export const SEARCH = '/catalog/default/component/search';

const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const card = (page: Page) => page.getByRole('article').filter({ hasText: /^GitOps/ });
const tab = (page: Page) => region(page, 'Deployed by').locator('..');
const deployedBy = (page: Page) => region(page, 'Deployed by');
const fleet = (page: Page) => page.getByRole('radiogroup', { name: 'Whose' }).locator('../..');

const withText = (partOf: (page: Page) => Locator, ...texts: string[]) =>
  async function show(page: Page) {
    await sees(partOf(page), ...texts);
    return partOf(page);
  };

async function openPullRequest(page: Page) {
  await page.getByRole('button', { name: '#3 Keep carts' }).click();
  await page.getByRole('list', { name: 'Changes' }).waitFor();
}

/** Every page, and each view of the tab. */
export const VIEWS: View[] = [
  { name: 'card', path: CART, pictured: true, show: withText(card, 'Update cart') },
  { name: 'system', path: '/catalog/default/system/shop', show: withText(card, 'payments') },
  { name: 'failed', path: '/catalog/default/component/reports', show: withText(card, 'Cannot') },
  {
    name: 'tab',
    path: `${CART}/gitops`,
    pictured: true,
    async show(page) {
      await openPullRequest(page);
      return withText(tab, 'Accept with template', 'replicas')(page);
    },
  },
  {
    name: 'chart',
    path: `${SEARCH}/gitops`,
    pictured: true,
    show: withText(tab, 'chart default', 'version labels', 'LOG_LEVEL'),
  },
  {
    name: 'graph',
    path: `${CART}/gitops?view=chain`,
    pictured: true,
    async show(page) {
      // The graph is hidden until its layout has settled.
      await deployedBy(page).getByText('acme/fleet, main').first().waitFor();
      return deployedBy(page);
    },
  },
  {
    name: 'origins',
    path: `${CART}/gitops?object=Deployment/shop/cart&field=spec.template.spec.containers[name=app].image`,
    pictured: true,
    show: withText(deployedBy, 'Has the last word'),
  },
  { name: 'own-files', path: `${CART}/gitops?view=files`, show: withText(deployedBy, 'cart.toml') },
  {
    name: 'side-by-side',
    path: `${CART}/gitops?diff=yaml&layout=split`,
    pictured: true,
    show: page => openPullRequest(page).then(() => region(page, 'Pull requests')),
  },
  {
    name: 'accept',
    path: `${CART}/gitops`,
    pictured: true,
    async show(page) {
      await page.getByRole('checkbox', { name: 'DEBUG' }).press('Space');
      await page.getByRole('button', { name: 'Accept', exact: true }).click();
      await page.getByRole('textbox', { name: 'Reason' }).fill('Chasing the lost carts');
      return page.getByRole('dialog');
    },
  },
  {
    name: 'system-tab',
    path: '/catalog/default/system/shop/gitops',
    show: withText(tab, 'Not ready', 'payments'),
  },
  { name: 'fleet', path: '/gitops', pictured: true, show: withText(fleet, 'YAML file is read') },
  { name: 'kustomizations', path: '/gitops/kustomizations', show: withText(fleet, 'payments') },
  { name: 'pull-requests', path: '/gitops/pull-requests', show: withText(fleet, 'Update cart') },
  {
    name: 'reach',
    path: '/gitops/pull-requests',
    pictured: true,
    async show(page) {
      await page.getByRole('link', { name: 'Drop the cache' }).first().click();
      const both = () => region(page, 'All that it changes').locator('..');
      return withText(both, 'belongs to an entity', 'Side by side')(page);
    },
  },
  { name: 'fleet-drift', path: '/gitops/drift', pictured: true, show: withText(fleet, '2 equal') },
  { name: 'baseline', path: '/gitops/baseline', show: withText(fleet, 'In force') },
  {
    name: 'files',
    path: '/gitops/files?file=apps/base/cart/cart.toml',
    show: withText(fleet, 'is read by', 'cron-job.yaml'),
  },
];
