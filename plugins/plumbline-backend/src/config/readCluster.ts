import { posix } from 'node:path';
import { z } from 'zod';
import { checkSection, flag, subsection } from './checkSection';
import { Cluster } from './Settings';

/** Has no dots, which are kept for the clusters that entities register. */
const CLUSTER_NAME = /^[a-z\d][\w-]{0,62}$/i;
const SSH_ADDRESS = /^\w[\w.-]*@\w[\w.-]*:\S+$/;

const text = (meaning: string) => z.string(meaning).trim().min(1, meaning);

function isCloneAddress(address: string): boolean {
  return (
    SSH_ADDRESS.test(address) ||
    (/^(https?|ssh|git|file):\/\//.test(address) && URL.canParse(address))
  );
}

function holdsCredentials(address: string): boolean {
  const url = URL.parse(address);
  return Boolean(url?.password || url?.search || (url?.username && url.protocol !== 'ssh:'));
}

const ADDRESS = 'be the address to clone, such as https://git.example.com/acme/fleet';
const FOLDER = 'be a folder inside the repository, such as clusters/prod';
const VARIABLES =
  'be a map from names of letters, digits and "_" to text, in quotes where it looks like a number';
const ARTIFACT = 'be the url of an OCIRepository, without a tag, such as oci://ghcr.io/acme/fleet';

/** The folder that Flux's root Kustomization applies. */
export const entryFolder = text(FOLDER)
  .transform(path => posix.join('.', path).replace(/\/$/, ''))
  .refine(path => path.split('/')[0] !== '..', FOLDER);

const cloneAddress = text(ADDRESS)
  .refine(isCloneAddress, ADDRESS)
  .refine(address => !holdsCredentials(address), 'hold no credentials; put them in integrations')
  .transform(address => address.replace(/\/+$/, ''));
const branchName = text('be the name of a branch, in quotes if it looks like a number');

const clusterShape = {
  repository: cloneAddress,
  branch: branchName.optional(),
  path: entryFolder,
  connection: subsection,
  variables: z
    .record(z.string(), z.string(VARIABLES), VARIABLES)
    .refine(all => Object.keys(all).every(name => /^[_a-z]\w*$/i.test(name)), VARIABLES)
    .optional(),
  artifacts: z.array(z.unknown(), 'be a list of entries with url and path').optional(),
};

const artifactShape = {
  url: text(ARTIFACT).regex(/^oci:\/\/[^/@\s]+\/[^@:\s]+$/, ARTIFACT),
  path: entryFolder,
  repository: cloneAddress.optional(),
  branch: branchName.optional(),
};

const connectionShape = {
  kubernetes: text('be the name of a cluster of the Kubernetes plugin').optional(),
  kubeconfig: text('be the path of a kubeconfig file').optional(),
  context: text('be the name of a context in the kubeconfig').optional(),
  readSecrets: flag,
};

function readConnection(key: string, section: unknown): Partial<Cluster> {
  const { values, mistakes } = checkSection(key, section, connectionShape);
  const { kubernetes, kubeconfig, context, readSecrets = false } = values;
  if (mistakes.length > 0) {
    return { connectionMistake: mistakes.join(' ') };
  }
  if (kubeconfig && !kubernetes) {
    return { connection: { kubeconfig, context, readSecrets } };
  }
  if (kubernetes && !kubeconfig && !context) {
    return { connection: { kubernetes, readSecrets } };
  }
  return {
    connectionMistake: `${key} must have either kubernetes, or kubeconfig and perhaps context.`,
  };
}

/** Reads one entry of `plumbline.clusters`. Its mistakes are part of the result. */
export function readCluster(name: string, section: unknown): Cluster {
  const key = `plumbline.clusters.${name}`;
  const { values, mistakes } = checkSection(key, section, clusterShape);
  const { repository = '', branch, path = '', connection, variables } = values;
  const artifacts = values.artifacts?.map((entry, index) => {
    const artifact = checkSection(`${key}.artifacts[${index}]`, entry, artifactShape);
    mistakes.push(...artifact.mistakes);
    return { url: '', path: '', ...artifact.values };
  });
  if (!CLUSTER_NAME.test(name)) {
    mistakes.push(`${key} needs another name: up to 63 letters, digits, "-" and "_".`);
  }
  return {
    name,
    repository,
    branch,
    path,
    variables,
    artifacts,
    ...(mistakes.length > 0 && { mistake: mistakes.join(' ') }),
    ...(connection !== undefined && readConnection(`${key}.connection`, connection)),
  };
}
