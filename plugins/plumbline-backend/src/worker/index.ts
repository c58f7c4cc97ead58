/**
 * The tasks of the plugin's worker threads. It is exported only so that a thread can load it, and is no promise.
 *
 * @packageDocumentation
 */
import { diffPullRequest as diff } from './diffPullRequest';
import { explainField as explain } from './explainField';
import { observeCluster as observe } from './observeCluster';
import { renderCluster as render } from './renderCluster';
import { withTaskPort } from './taskPort';

/** @internal */
export const diffPullRequest = withTaskPort(diff);
/** @internal */
export const explainField = withTaskPort(explain);
/** @internal */
export const observeCluster = withTaskPort(observe);
/** @internal */
export const renderCluster = withTaskPort(render);
