import { Unobserved } from '@plumbline/model';
import { Document, stringify } from 'yaml';
import { Translate } from '../../translation';

/** Config to copy, and the words that lead to it. */
export type Fix = { lead: string; yaml: string };

/** What the connection of a cluster lacks, or that it has none. */
export type Lack = {
  cluster: string;
  needs: NonNullable<Unobserved['needs']> | { connection: true };
};

/** The config that mends one cause, in all the clusters that have it. */
export function fixFor(t: Translate, lacks: Lack[]): Fix | undefined {
  if (lacks.length === 0) {
    return undefined;
  }
  const [{ needs }] = lacks;
  if ('resource' in needs) {
    const rule = {
      apiGroups: [needs.apiGroup],
      resources: [needs.resource],
      verbs: ['get', 'list'],
    };
    const document = new Document([]);
    document.add(document.createNode(rule, { flow: true }));
    const yaml = document.toString({ lineWidth: 0, flowCollectionPadding: false });
    return { lead: t('fleet.problems.fix.role'), yaml: yaml.trimEnd() };
  }
  const kind = 'connection' in needs ? 'connection' : 'readSecrets';
  const entries = lacks.map(({ cluster }) => [
    cluster,
    { connection: kind === 'connection' ? { kubernetes: cluster } : { readSecrets: true } },
  ]);
  const yaml = stringify({ plumbline: { clusters: Object.fromEntries(entries) } });
  return { lead: t(`fleet.problems.fix.${kind}`), yaml: yaml.trimEnd() };
}
