import { Choices, useChoices } from '../places/useChoices';

const AFRESH = { owner: undefined, search: undefined, object: undefined, field: undefined };

/** Makes links to a cluster's objects: to one, to one of its fields, or to those of an owner or a search. */
export function useObjectsHref(cluster: string): (choices: Choices) => string {
  const { hrefWith } = useChoices('ownership');
  return choices => hrefWith({ cluster, view: 'objects', ...AFRESH, ...choices });
}
