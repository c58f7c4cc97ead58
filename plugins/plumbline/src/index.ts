/**
 * The frontend of Plumbline: the GitOps card and tab of an entity, the fleet page, and form fields for templates.
 * These components are for the old frontend system. The plugin for the new one is in `./alpha`.
 *
 * @packageDocumentation
 */
export { type PlumblineApi, plumblineApiRef } from './api';
export {
  EntityPlumblineCard,
  EntityPlumblineContent,
  PlumblineAcceptancePickerExtension,
  PlumblineFindingPickerExtension,
  PlumblinePage,
  plumblinePlugin,
} from './plugin';
export { isPlumblineAvailable } from './isPlumblineAvailable';
export { plumblineTranslationRef } from './translation';
