import { Problem } from '@plumbline/model';

/** Stands for the errors of owners that the caller may not see, and whose objects are not known. */
export const HIDDEN_FAILURE: Problem = {
  code: 'hidden-failure',
  severity: 'error',
  message:
    'A Kustomization or chart that you may not see does not render. It may hold objects that you may see.',
};
