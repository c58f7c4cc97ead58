import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { parseFieldPath, withoutHash } from '@plumbline/model';
import { Document, visit } from 'yaml';
import { groupBy } from '../../data/groupBy';
import { fullName } from '../names';
import { FindingGroup, writersOf } from './findingGroups';

const MOST_ON_A_LINE = 3;
const GENERATED_KINDS = ['ConfigMap', 'Secret'];

/** A rule has no way to say a literal `*`, nor `$star$`, which stands in for one while a path is read. */
const isLiteral = (text: string) => text.trim() !== '' && !/\*|\$star\$/.test(text);
const isObjectName = (text: string) => /^[A-Z][^/]*\/[^/]*\/[^/]+$/.test(text);

/** Backstage fills `${NAME}` in from the environment, and reads `$${NAME}` as that text. */
const escapeVariables = (text: string) => text.replace(/\$\{[^{}]*\}/g, found => `$${found}`);

/** Without a generator's hash, so that the rule outlasts the next edit. An orphan is known by its whole name. */
function nameOf({ object, path }: FindingSummary): string {
  const isGenerated = path !== undefined && GENERATED_KINDS.includes(object.kind);
  return fullName(isGenerated ? withoutHash(object) : object);
}

/** As a rule reads a path: it covers all below it, and `[port=53]` is that port with any protocol. */
function covers(path = '', other = ''): boolean {
  const [own, others] = [path, other].map(text => (text ? parseFieldPath(text) : []));
  return own.every((segment, index) => {
    const twin = others[index];
    return typeof segment === 'object' && typeof twin === 'object'
      ? segment.every(([key, value]) => twin.some(([k, v]) => k === key && v === value))
      : index < others.length && String(segment) === String(twin);
  });
}

/** Whether a rule for the group would also fit this finding. */
function isCaught(other: FindingSummary, { kind, path, writers, findings }: FindingGroup) {
  return (
    other.kind === kind &&
    covers(path, other.path) &&
    writersOf(other).every(writer => writers.includes(writer)) &&
    findings.some(
      it =>
        it.owner.cluster === other.owner.cluster &&
        [other.object, withoutHash(other.object)].map(fullName).includes(nameOf(it)),
    )
  );
}

/** Short lists stay on one line, as people write them. */
function yamlOf(entries: object[]): string {
  const document = new Document(
    entries,
    (_, value) => (typeof value === 'string' ? escapeVariables(value) : value),
    { aliasDuplicateObjects: false },
  );
  visit(document, {
    Seq(key, list) {
      list.flow = key === 'value' && list.items.length <= MOST_ON_A_LINE;
    },
  });
  return document
    .toString({
      blockQuote: false,
      lineWidth: 0,
      doubleQuotedAsJSON: true,
      flowCollectionPadding: false,
    })
    .replace(/\n$/, '');
}

/**
 * The YAML to add to `plumbline.rules`, which holds back a group and no other of `all` that is open. Clusters share an entry only if
 * their objects are the same. There is none for a group that no rule can name exactly.
 */
export function ruleFor(
  group: FindingGroup,
  all: FindingSummary[],
  reason: string,
): string | undefined {
  const { kind, path, writers, findings } = group;
  const scopes = [...groupBy(findings, ({ owner }) => owner.cluster)].map(([cluster, own]) => ({
    cluster,
    objects: [...new Set(own.map(nameOf))].sort(),
  }));
  const paths = path === undefined ? undefined : [path];
  const objects = scopes.flatMap(scope => scope.objects);
  const texts = [...(paths ?? []), ...writers, ...objects, ...scopes.map(it => it.cluster)];
  // A rule for a missing object would also hold back each field that it lacks once it is back.
  if ((!paths && kind !== 'orphaned') || !texts.every(isLiteral) || !objects.every(isObjectName)) {
    return undefined;
  }
  const own = new Set(findings);
  if (all.some(other => other.state === 'open' && !own.has(other) && isCaught(other, group))) {
    return undefined;
  }
  const entries = [...groupBy(scopes, scope => JSON.stringify(scope.objects)).values()].map(
    alike => ({
      reason,
      clusters: alike.map(({ cluster }) => cluster),
      objects: alike[0].objects,
      paths,
      managers: writers,
      findings: [kind],
    }),
  );
  return yamlOf(entries);
}
