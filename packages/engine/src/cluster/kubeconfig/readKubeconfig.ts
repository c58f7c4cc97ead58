import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { parseYaml11 } from '@plumbline/kustomize';
import * as z from 'zod/mini';
import { ReadFailure } from '../ReadFailure';

const text = z.nullish(z.string());
const flag = z.nullish(z.boolean());
const listOf = <T extends z.ZodMiniType>(item: T) => z.nullish(z.array(item));

const CLUSTER = z.object({
  server: z.string(),
  'tls-server-name': text,
  'insecure-skip-tls-verify': flag,
  'certificate-authority': text,
  'certificate-authority-data': text,
  'proxy-url': text,
  extensions: listOf(z.object({ name: z.string(), extension: z.unknown() })),
});

const USER = z.object({
  token: text,
  tokenFile: text,
  username: text,
  password: text,
  'client-certificate': text,
  'client-certificate-data': text,
  'client-key': text,
  'client-key-data': text,
  as: text,
  'as-uid': text,
  'as-groups': listOf(z.string()),
  'as-user-extra': z.nullish(z.record(z.string(), z.array(z.string()))),
  'auth-provider': z.nullish(z.object({ config: z.nullish(z.object({ 'id-token': text })) })),
  exec: z.nullish(
    z.object({
      apiVersion: text,
      command: z.string(),
      args: listOf(z.string()),
      env: listOf(z.object({ name: z.string(), value: z.string() })),
      installHint: text,
      provideClusterInfo: flag,
    }),
  ),
});

const CONTEXT = z.object({ cluster: z.string(), user: text });

// An entry is checked only when it is used: kubectl does not mind the faults of the others.
const entries = listOf(z.looseObject({ name: text }));
const FILE = z.object({
  'current-context': text,
  contexts: entries,
  clusters: entries,
  users: entries,
});

/** The cluster and the user of one context. */
export interface Kubeconfig {
  cluster: z.infer<typeof CLUSTER>;
  user: z.infer<typeof USER>;
  /** Where its relative paths start. */
  folder: string;
}

/** Reads one context of a kubeconfig file. Throws a {@link ReadFailure}, which quotes none of the file's values. */
export function readKubeconfig(path: string, contextName?: string): Kubeconfig {
  const refuse = (cause: string) =>
    new ReadFailure('bad-kubeconfig', `The kubeconfig ${path} ${cause}.`);
  const parse = <T extends z.ZodMiniType>(shape: T, value: unknown, place: string) => {
    const { data, error } = shape.safeParse(value ?? {});
    if (error) {
      throw refuse(`has no valid ${[place, ...error.issues[0].path].join('.')}`);
    }
    return data;
  };

  if (path.includes(delimiter) && !existsSync(path)) {
    throw refuse('names several files. Merge them into one, with "kubectl config view --flatten"');
  }
  let document;
  try {
    document = parseYaml11(readFileSync(path, 'utf8'));
  } catch (error) {
    const { line, message } = error as Error & { line?: number };
    throw refuse(line ? `is not valid YAML at line ${line}` : `is unusable: ${message}`);
  }
  const file = parse(FILE, document, 'Config');
  const find = (kind: 'context' | 'cluster' | 'user', wanted?: string | null) => {
    const found = file[`${kind}s`]?.filter(it => wanted && it.name === wanted) ?? [];
    if (found.length > 1) {
      throw refuse(`has more than one ${kind} "${wanted}"`);
    }
    return found.at(0);
  };
  const name = contextName || file['current-context'];
  const selected = find('context', name);
  if (!selected) {
    const names = file.contexts?.map(it => it.name) ?? [];
    const lack = name ? `has no context "${name}"` : 'has no current context';
    throw refuse(names.length > 0 ? `${lack}. Name one of: ${names.join(', ')}` : lack);
  }
  const context = parse(CONTEXT, selected.context, `contexts[${name}].context`);

  const entry = <T extends z.ZodMiniType>(kind: 'cluster' | 'user', shape: T) => {
    const found = find(kind, context[kind]);
    if (!found) {
      throw refuse(`has no ${kind} "${context[kind]}", which the context "${name}" names`);
    }
    return parse(shape, found[kind], `${kind}s[${context[kind]}].${kind}`);
  };
  const cluster = entry('cluster', CLUSTER);
  if (!/^https?:$/.test(URL.parse(cluster.server)?.protocol ?? '')) {
    throw refuse(`needs an https:// address as the server of the cluster "${context.cluster}"`);
  }
  const user = context.user ? entry('user', USER) : {};
  const contradiction = contradictionIn(cluster, user);
  if (contradiction) {
    throw refuse(`${contradiction}, in the context "${name}"`);
  }
  return { cluster, user, folder: dirname(path) };
}

/** kubectl refuses these too. To pass them by would be to trust any server, or to read with more rights than were meant. */
function contradictionIn(cluster: Kubeconfig['cluster'], user: Kubeconfig['user']) {
  const hasAuthority = cluster['certificate-authority'] || cluster['certificate-authority-data'];
  if (hasAuthority && cluster['insecure-skip-tls-verify']) {
    return 'may have a certificate authority or insecure-skip-tls-verify, but not both';
  }
  const describesOther =
    user['as-uid'] || user['as-groups']?.length || Object.keys(user['as-user-extra'] ?? {}).length;
  return describesOther && !user.as
    ? 'needs "as" beside as-uid, as-groups or as-user-extra'
    : undefined;
}
