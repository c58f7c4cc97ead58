/**
 * Annotations, permissions and the API client of Plumbline.
 *
 * @packageDocumentation
 */
export * from './annotations';
export type * from './api';
export * from './entities';
export * from './permissions';
export * from './PlumblineClient';
