import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { KubeConfig } from '@kubernetes/client-node';
import { parseDocument } from 'yaml';
import { ReadFailure } from './ReadFailure';

/** Reads a kubeconfig file and selects a context whose cluster and user exist. */
export function loadKubeconfig(file: string, context?: string): KubeConfig {
  const refuse = (cause: string) =>
    new ReadFailure('bad-kubeconfig', `The kubeconfig ${file} ${cause}.`);
  const config = new KubeConfig();
  try {
    config.loadFromFile(file);
  } catch (error) {
    // A YAML error's message quotes the lines around it, tokens and keys included.
    const { mark, message } = error as Error & { mark?: { line: number } };
    throw refuse(mark ? `is not valid YAML at line ${mark.line + 1}` : `is unusable: ${message}`);
  }

  const name = context ?? config.getCurrentContext();
  const selected = config.getContextObject(name);
  if (!selected) {
    const names = config.getContexts().map(known => known.name);
    const lack = name ? `has no context "${name}"` : 'has no current context';
    throw refuse(names.length > 0 ? `${lack}. Name one of: ${names.join(', ')}` : lack);
  }
  config.setCurrentContext(name);
  const server = config.getCurrentCluster()?.server;
  if (server === undefined) {
    throw refuse(`has no cluster "${selected.cluster}", which the context "${name}" names`);
  }
  if (!/^https?:$/.test(URL.parse(server)?.protocol ?? '')) {
    throw refuse(`needs an https:// address as the server of the cluster "${selected.cluster}"`);
  }
  if (selected.user && !config.getCurrentUser()) {
    throw refuse(`has no user "${selected.user}", which the context "${name}" names`);
  }
  try {
    const token = readTokenFile(file, selected.user);
    config.users = config.users.map(it =>
      token && it.name === selected.user ? { ...it, token } : it,
    );
  } catch (error) {
    throw refuse(`names a tokenFile that cannot be read: ${(error as Error).message}`);
  }
  return config;
}

/** The Kubernetes client passes over this key, which is how a pod's own token is usually given. */
function readTokenFile(kubeconfig: string, name: string): string | undefined {
  const text = readFileSync(kubeconfig, 'utf8');
  const { users }: { users?: { name: string; user?: { tokenFile?: string } }[] } = text.includes(
    'tokenFile',
  )
    ? parseDocument(text).toJS()
    : {};
  const file = users?.find(it => it.name === name)?.user?.tokenFile;
  return file && readFileSync(resolve(dirname(kubeconfig), file), 'utf8').trim();
}
