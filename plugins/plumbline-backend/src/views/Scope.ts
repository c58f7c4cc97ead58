import { RuleSet } from '@plumbline/engine/baseline';
import { ObjectRef, Problem } from '@plumbline/model';
import { Knex } from 'knex';
import { StoredOwner } from '../database/renders';
import { OpenPullRequest } from '../database/StoredPullRequest';
import { GitHosts } from '../forges/GitHosts';
import { Grants } from '../permissions/Caller';
import { ClusterView } from './ClusterView';

/** What one request sees, at one moment. */
export interface Scope {
  db: Knex;
  hosts: GitHosts;
  rules: RuleSet;
  now: Date;
  grants: Grants;
  /** Finds any owner, seen or not, to judge a condition by. */
  ownerOf(cluster: string, ref: ObjectRef): StoredOwner | undefined;
  /** The clusters that it asks about. */
  views: ClusterView[];
  /** All that the caller may see, of every cluster. */
  fleet: ClusterView[];
  /** The repositories of which the caller may not see every reader. */
  partlyHidden: Set<string>;
  /** What is wrong with the entity's annotations or with the configuration. */
  problems: Problem[];
}

/** The same, for a list that tells of pull requests. */
export interface PullRequestScope extends Scope {
  /** Every open one, seen or not. */
  pulls: readonly OpenPullRequest[];
}
