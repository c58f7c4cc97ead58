/**
 * Result types, field paths and finding identity. No dependencies; runs in a browser.
 *
 * @packageDocumentation
 */
export { standingOf, type AcceptedValue } from './baseline';
export * from './commandResults';
export * from './consequences';
export * from './fieldPath';
export * from './findingId';
export * from './foldChanges';
export * from './json';
export * from './refs';
export * from './results';
export * from './value';
export * from './webHost';
