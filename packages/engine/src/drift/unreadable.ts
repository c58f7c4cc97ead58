import { Problem } from '@plumbline/model';
import { ReadFailure } from '../cluster/ReadFailure';
import { ClusterEntry } from '../render/ClusterEntry';
import { ClusterRender } from '../render/types';
import { gapOf } from './Gap';
import { DriftReport } from './types';

/** Says that a cluster could not be read at all. */
export function unreadableProblem({ name }: ClusterEntry, failure: ReadFailure): Problem {
  const message = `Cannot read the cluster ${name}. ${failure.message}`;
  return { code: 'cluster-unreadable', severity: 'error', message };
}

/** The report on such a cluster: every object is unobserved. */
export function unreadable({ entry, owners }: ClusterRender, failure: ReadFailure): DriftReport {
  return {
    clusterFailure: failure.message,
    problems: [unreadableProblem(entry, failure)],
    findings: [],
    unobserved: owners.flatMap(({ ref, objects }) =>
      objects.map(object => ({ owner: ref, object: object.ref, ...gapOf(failure) })),
    ),
    owners: owners.map(({ ref }) => ({ ref, checked: false })),
    checked: [],
    uncheckedFields: [],
  };
}
