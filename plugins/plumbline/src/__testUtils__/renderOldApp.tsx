import {
  AlertApiForwarder,
  AppRouter,
  createSpecializedApp,
  FlatRoutes,
} from '@backstage/core-app-api';
import {
  alertApiRef,
  analyticsApiRef,
  createApiFactory,
  errorApiRef,
  storageApiRef,
} from '@backstage/core-plugin-api';
import {
  CatalogEntityPage,
  CatalogIndexPage,
  EntityLayout,
  EntitySwitch,
} from '@backstage/plugin-catalog';
import { permissionApiRef } from '@backstage/plugin-permission-react';
import { ScaffolderPage } from '@backstage/plugin-scaffolder';
import { ScaffolderFieldExtensions } from '@backstage/plugin-scaffolder-react';
import { mockApis, MockErrorApi } from '@backstage/test-utils';
import { themes, UnifiedThemeProvider } from '@backstage/theme';
import { render } from '@testing-library/react';
import { MemoryRouter, Route } from 'react-router-dom';
import {
  EntityPlumblineCard,
  EntityPlumblineContent,
  isPlumblineAvailable,
  PlumblineAcceptancePickerExtension,
  PlumblineFindingPickerExtension,
  PlumblinePage,
} from '..';

const entityPage = (
  <EntityLayout>
    <EntityLayout.Route path="/" title="Overview">
      <EntitySwitch>
        <EntitySwitch.Case if={isPlumblineAvailable}>
          <EntityPlumblineCard />
        </EntitySwitch.Case>
      </EntitySwitch>
    </EntityLayout.Route>
    <EntityLayout.Route path="/gitops" title="GitOps" if={isPlumblineAvailable}>
      <EntityPlumblineContent />
    </EntityLayout.Route>
  </EntityLayout>
);

const ROUTES = {
  entity: (
    <Route key="entity" path="/catalog/:namespace/:kind/:name" element={<CatalogEntityPage />}>
      {entityPage}
    </Route>
  ),
  scaffolder: (
    <Route key="scaffolder" path="/create" element={<ScaffolderPage />}>
      <ScaffolderFieldExtensions>
        <PlumblineFindingPickerExtension />
        <PlumblineAcceptancePickerExtension />
      </ScaffolderFieldExtensions>
    </Route>
  ),
  fleet: <Route key="fleet" path="/gitops" element={<PlumblinePage />} />,
};

const Nothing = () => null;
const Rethrow = ({ error }) => {
  throw error;
};

/** Opens `path` in an app of the old frontend system, put together as docs/installation.md says. */
export function renderOldApp({ apis, basePath, path, routes = Object.keys(ROUTES) }) {
  const config = { app: { baseUrl: `http://localhost${basePath}` } };
  const app = createSpecializedApp({
    apis,
    defaultApis: [
      createApiFactory(alertApiRef, new AlertApiForwarder()),
      createApiFactory(analyticsApiRef, mockApis.analytics()),
      createApiFactory(errorApiRef, new MockErrorApi()),
      createApiFactory(permissionApiRef, mockApis.permission()),
      createApiFactory(storageApiRef, mockApis.storage()),
    ],
    configLoader: async () => [{ context: 'test', data: config }],
    components: {
      Progress: Nothing,
      NotFoundErrorPage: Nothing,
      BootErrorPage: Rethrow,
      ErrorBoundaryFallback: Rethrow,
      Router: props => <MemoryRouter {...props} initialEntries={[basePath + path]} />,
    },
    icons: {},
    themes: [
      {
        id: 'light',
        variant: 'light',
        Provider: ({ children }) => (
          <UnifiedThemeProvider theme={themes.light}>{children}</UnifiedThemeProvider>
        ),
      },
    ],
  });
  const App = app.createRoot(
    <AppRouter>
      <FlatRoutes>
        <Route path="/catalog" element={<CatalogIndexPage />} />
        {routes.map(name => ROUTES[name])}
      </FlatRoutes>
    </AppRouter>,
  );
  render(<App />);
}
