import { posix } from 'node:path';
import { Remote } from '../FileTree';

/** What kustomize makes of an address that it would clone. */
type RepositoryAddress = Extract<Remote, { type: 'repository' }> & { path: string };

const START = /^(?:git::)?((?:ssh|https?|file):\/\/|)([a-z][a-z\d-]*@|)(.*)$/is;
const MAY_HAVE_HOST = /[:@]|^github\.com/i;
const GITHUB = /^github\.com[/:]/i;
/** Each marks where the repository ends and the folder in it begins. The first that is found counts. */
const ENDINGS = [/^(.*?_git\/[^/]*)\/?(.*)$/s, /^(.*?)\/\/(.*)$/s, /^(.*?\.git)(.*)$/s];
const OWNER_AND_NAME = /^([^/]*\/[^/]*)\/?(.*)$/s;
const FALSE = /^(0|f|F|false|False|FALSE)$/;

/** Whether kustomize downloads a reference to a file. */
export function isWebAddress(reference: string): boolean {
  return /^https?:/i.test(reference);
}

/** Whether a web address is plainly that of a file or of a repository. Of any other, only its server can tell. */
export function evidentKindOf(address: string): Remote['type'] | undefined {
  const path = address.replace(/^[^/]*\/\/[^/]*|\?.*/gs, '');
  if (/\.(ya?ml|json)$/i.test(path)) {
    return 'file';
  }
  return /\/\/|\/_git\/|\.git(\/|$)/.test(path) ? 'repository' : undefined;
}

/** The repository, ref and folder that a reference names, if kustomize takes it for a remote base. */
export function parseRepositoryAddress(reference: string): RepositoryAddress | undefined {
  if (!MAY_HAVE_HOST.test(reference)) {
    return undefined;
  }
  const [address, ...query] = reference.split('?');
  const [host, rest] = splitHost(address) ?? [];
  if (rest === undefined) {
    return undefined;
  }
  const endings = [...ENDINGS, host === 'file://' ? /^(.*)()$/s : OWNER_AND_NAME];
  const [, name, folder] = endings.map(ending => ending.exec(rest)).find(Boolean) ?? [];
  const path = folder?.replace(/^\//, '');
  if (!name || posix.normalize(path).split('/')[0] === '..') {
    return undefined;
  }
  // Go gives up on the whole of a query that it cannot read.
  const text = query.join('?');
  const options = new URLSearchParams(/;|%(?![\da-f]{2})/i.test(text) ? '' : text);
  return {
    type: 'repository',
    url: host + name,
    ref: options.get('ref') || options.get('version') || undefined,
    submodules: !FALSE.test(options.get('submodules') ?? ''),
    path,
  };
}

function splitHost(address: string): [host: string, rest: string] | undefined {
  const [, written, user, rest] = START.exec(address)!;
  const scheme = written.toLowerCase();
  if (scheme === 'file://') {
    return [scheme, user + rest];
  }
  if (!scheme && !user && !GITHUB.test(rest)) {
    return undefined;
  }
  const end = rest.search(scheme ? /\// : /[/:]/) + 1;
  if (GITHUB.test(rest)) {
    const isSsh = scheme === 'ssh://' || user;
    return [isSsh ? `${user}github.com:` : 'https://github.com/', rest.slice(end)];
  }
  return end > 0 ? [scheme + user + rest.slice(0, end), rest.slice(end)] : undefined;
}
