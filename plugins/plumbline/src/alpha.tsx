import { ApiBlueprint, createFrontendPlugin, PageBlueprint } from '@backstage/frontend-plugin-api';
import { EntityCardBlueprint, EntityContentBlueprint } from '@backstage/plugin-catalog-react/alpha';
import { createFormField, FormFieldBlueprint } from '@backstage/plugin-scaffolder-react/alpha';
import { RiGitBranchLine } from '@remixicon/react';
import { plumblineApiFactory } from './api';
import { isPlumblineAvailable } from './isPlumblineAvailable';
import { entityContentRouteRef, rootRouteRef, TAB_PATH, templateRouteRef } from './routes';
import { plumblineTranslationRef } from './translation';

const title = plumblineTranslationRef('common.title');

const api = ApiBlueprint.make({ params: define => define(plumblineApiFactory) });

const page = PageBlueprint.make({
  params: {
    path: '/gitops',
    title,
    icon: <RiGitBranchLine />,
    routeRef: rootRouteRef,
    loader: () => import('./components/fleet/FleetPage').then(m => <m.FleetPage />),
  },
});

const entityCard = EntityCardBlueprint.make({
  params: {
    type: 'content',
    filter: isPlumblineAvailable,
    loader: () => import('./components/card/GitOpsCard').then(m => <m.GitOpsCard />),
  },
});

const entityContent = EntityContentBlueprint.make({
  params: {
    path: TAB_PATH,
    title,
    routeRef: entityContentRouteRef,
    filter: isPlumblineAvailable,
    loader: () => import('./components/tab/GitOpsTab').then(m => <m.GitOpsTab />),
  },
});

const findingPicker = FormFieldBlueprint.make({
  name: 'finding-picker',
  params: {
    field: () =>
      import('./components/fields/FindingPicker').then(m =>
        createFormField({ name: 'PlumblineFindingPicker', component: m.FindingPicker }),
      ),
  },
});

const acceptancePicker = FormFieldBlueprint.make({
  name: 'acceptance-picker',
  params: {
    field: () =>
      import('./components/fields/AcceptancePicker').then(m =>
        createFormField({ name: 'PlumblineAcceptancePicker', component: m.AcceptancePicker }),
      ),
  },
});

/** Plumbline, for Backstage's new frontend system. */
export default createFrontendPlugin({
  pluginId: 'plumbline',
  title: 'GitOps',
  icon: <RiGitBranchLine />,
  info: { packageJson: () => import('../package.json') },
  routes: { root: rootRouteRef, entityContent: entityContentRouteRef },
  externalRoutes: { template: templateRouteRef },
  extensions: [api, page, entityCard, entityContent, findingPicker, acceptancePicker],
});
