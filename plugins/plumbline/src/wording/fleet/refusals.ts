import { ownerKey, Problem } from '@plumbline/model';
import { Document } from 'yaml';
import { Translate } from '../../translation';
import { listOf } from '../statement';

/** The entry that the allow-list lacks, and an owner that needs it. */
export type Refusal = Required<Pick<Problem, 'allow' | 'owner'>>;

function configFor(host: string, paths: string[]): string {
  const needed = paths.filter(
    path => !paths.some(it => it !== path && path.startsWith(it) && it.endsWith('/')),
  );
  const document = new Document();
  const entry = document.createNode(needed.includes('/') ? { host } : { host, paths: needed }, {
    flow: true,
  });
  document.setIn(['plumbline', 'fetch', 'allow'], document.createNode([entry]));
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }).trimEnd();
}

/** `charts.example.com is not allowed: 9 charts`, with the one entry that allows them all. They share a host. */
export function describeRefusals(t: Translate, refusals: Refusal[]) {
  if (refusals.length === 0) {
    return undefined;
  }
  const { host } = refusals[0].allow;
  const owners = [...new Map(refusals.map(({ owner }) => [ownerKey(owner), owner])).values()];
  const charts = owners.filter(({ kind }) => kind === 'HelmRelease').length;
  const what = [
    charts > 0 ? t('fleet.problems.notAllowedCharts', { count: charts }) : [],
    owners.length > charts
      ? t('fleet.problems.notAllowedSources', { count: owners.length - charts })
      : [],
  ];
  const paths = [...new Set(refusals.flatMap(({ allow }) => allow.paths))].sort();
  return {
    text: t('fleet.problems.notAllowed', { host, what: listOf(t, what.flat()) }),
    fix: { lead: t('fleet.problems.fix.allow'), yaml: configFor(host, paths) },
  };
}
