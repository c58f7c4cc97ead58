import '@backstage/cli/asset-types';
import '@backstage/ui/css/styles.css';
import { createApp } from '@backstage/frontend-defaults';
import { createFrontendModule } from '@backstage/frontend-plugin-api';
import catalogPlugin from '@backstage/plugin-catalog/alpha';
import notificationsPlugin from '@backstage/plugin-notifications/alpha';
import scaffolderPlugin from '@backstage/plugin-scaffolder/alpha';
import userSettingsPlugin from '@backstage/plugin-user-settings/alpha';
import plumblinePlugin from '@plumbline/backstage-plugin/alpha';
import { createRoot } from 'react-dom/client';
import { sidebar } from './sidebar';
import { signIn } from './signIn';
import './font.css';

const app = createApp({
  features: [
    // Cards follow the order of their plugins, so ours opens the overview.
    plumblinePlugin,
    catalogPlugin,
    notificationsPlugin,
    scaffolderPlugin,
    userSettingsPlugin,
    createFrontendModule({ pluginId: 'app', extensions: [sidebar, signIn] }),
  ],
});

createRoot(document.getElementById('root')!).render(app.createRoot());
