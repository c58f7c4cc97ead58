// All that the engine uses of the client. The whole of it is five megabytes.
// eslint-disable-next-line @backstage/no-undeclared-imports
export { KubeConfig } from '@kubernetes/client-node';
