import { parseLabelSelector } from '@plumbline/kustomize';
import { getOwn } from '@plumbline/model';
import { RE2JS } from 're2js';
import { LiveObject } from '../../cluster/types';
import { IgnoreRule, IgnoreTarget } from './LiveKustomization';

/** The JSON pointers that some rules name for an object. */
export function ignoredPointers(rules: readonly IgnoreRule[], object: LiveObject): string[] {
  return rules.filter(({ target = {} }) => selects(target, object)).flatMap(rule => rule.paths);
}

/** A target that Flux would refuse selects nothing, so that it hides no drift. */
function selects(target: IgnoreTarget, { apiVersion, kind, metadata }: LiveObject): boolean {
  const [version, group = ''] = String(apiVersion).split('/').reverse();
  return (
    matches(target.group, group) &&
    matches(target.version, version) &&
    matches(target.kind, String(kind)) &&
    matches(target.name, metadata.name) &&
    matches(target.namespace, metadata.namespace ?? '') &&
    satisfies(target.labelSelector, metadata.labels) &&
    satisfies(target.annotationSelector, metadata.annotations)
  );
}

function matches(pattern: string | undefined, text: string): boolean {
  try {
    return !pattern || RE2JS.matches(pattern, text);
  } catch {
    return false;
  }
}

function satisfies(selector = '', labels: Record<string, string> = {}): boolean {
  try {
    return parseLabelSelector(selector)(key => getOwn(labels, key));
  } catch {
    return false;
  }
}
