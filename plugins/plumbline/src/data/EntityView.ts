import {
  ClusterSummary,
  FindingSummary,
  ObjectSummary,
  OwnerSummary,
  PullRequestSummary,
} from '@plumbline/backstage-plugin-common';
import { Listing } from './listAll';

/** What is known of an entity in one cluster. The lists may be shorter than `counts` says, on the card. */
export type ClusterView = ClusterSummary & {
  owners: OwnerSummary[];
  objects: ObjectSummary[];
  findings: Listing<FindingSummary>;
};

/** All that the card and the tab show of an entity. */
export type EntityView = {
  entity: string;
  clusters: Listing<ClusterView>;
  pullRequests: Listing<PullRequestSummary>;
};

/** Whether the entity has objects in this cluster. */
export function isMatched(cluster: ClusterSummary): boolean {
  return cluster.match?.status === 'matched';
}

/** Whether the entity stands for its parts here, as a System or a Group does. */
export function isRollUp({ match }: ClusterSummary): boolean {
  return match?.status === 'matched' && match.by === 'parts';
}
