import { ObjectRef, OwnerRef } from '@plumbline/model';

/** What entity matching knows of an object. */
export type ObjectFacts = {
  ref: ObjectRef;
  owner: OwnerRef;
  /** Its name without the hash suffix, when a generator gave it one. */
  unhashedName?: string;
  labels?: Record<string, string>;
  /** The file that declares it. */
  file?: string;
  /** Where that file is, unless in the cluster's repository. */
  repository?: string;
  /** The objects that it names: a chart's source, values, mounted configuration. */
  uses?: Omit<ObjectRef, 'group'>[];
  /** It stands for a root that no file declares, and that is its own owner without applying itself. */
  isAssumedRoot?: boolean;
};
