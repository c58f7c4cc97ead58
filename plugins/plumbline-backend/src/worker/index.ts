/**
 * The tasks of the plugin's worker threads. It is exported only so that a thread can load it.
 *
 * @packageDocumentation
 */
import { diffPullRequest as diff } from './diffPullRequest';
import { explainField as explain } from './explainField';
import { observeCluster as observe } from './observeCluster';
import { renderCluster as render } from './renderCluster';
import { withTaskPort } from './taskPort';

export const diffPullRequest = withTaskPort(diff);
export const explainField = withTaskPort(explain);
export const observeCluster = withTaskPort(observe);
export const renderCluster = withTaskPort(render);
