import {
  FieldPath,
  Finding,
  HoldingRule,
  ObjectRef,
  parseFieldPath,
  withoutHash,
} from '@plumbline/model';
import { fitsWildcards } from '../wildcards';
import { FieldPattern } from './FieldPattern';
import { PRESETS } from './presets';
import { Rule } from './Rule';

/** Switches a preset on, everywhere or for some clusters and objects. */
export type PresetUse = Pick<Rule, 'clusters' | 'objects'> & { preset: keyof typeof PRESETS };

type Test = (finding: Finding, path: FieldPath | undefined) => boolean;

/** Rules and presets, ready to be asked. */
export class RuleSet {
  readonly #rules: { holding: HoldingRule; tests: Test[] }[];

  /**
   * Takes entries that are known to be valid: see `readRules`.
   * @internal
   */
  constructor(entries: readonly (Rule | PresetUse)[]) {
    this.#rules = entries.flatMap(entry =>
      'preset' in entry
        ? PRESETS[entry.preset].map(rule => ({
            holding: { reason: rule.reason, preset: entry.preset },
            tests: [testOf(entry), testOf(rule)],
          }))
        : { holding: { reason: entry.reason }, tests: [testOf(entry)] },
    );
  }

  /** The first rule that holds a finding back. */
  holding(finding: Finding): HoldingRule | undefined {
    const path = finding.path === undefined ? undefined : parseFieldPath(finding.path);
    return this.#rules.find(({ tests }) => tests.every(test => test(finding, path)))?.holding;
  }
}

function testOf({ objects, paths, clusters, managers, findings, autoscaled }: Partial<Rule>): Test {
  const patterns = paths?.map(text => new FieldPattern(text));
  const allows = (list: string[] | undefined, text: string) =>
    list?.some(pattern => fitsWildcards(pattern, text)) ?? true;
  return (finding, path) =>
    allows(clusters, finding.owner.cluster) &&
    [finding.manager ?? 'unknown', ...(finding.otherManagers ?? [])].every(it =>
      allows(managers, it),
    ) &&
    allows(findings, finding.kind) &&
    (autoscaled === undefined || autoscaled === (finding.scaledBy !== undefined)) &&
    (objects?.some(pattern => selects(pattern, finding.object)) ?? true) &&
    (patterns?.some(pattern => path !== undefined && pattern.covers(path)) ?? true);
}

/** A generated object also goes by its name without the hash, which changes with every edit. */
function selects(pattern: string, object: ObjectRef): boolean {
  const [ofKind, ofNamespace = '*', ofName = '*'] = pattern.split('/');
  return (
    fitsWildcards(ofKind, object.kind) &&
    fitsWildcards(ofNamespace, object.namespace) &&
    [object, withoutHash(object)].some(({ name }) => fitsWildcards(ofName, name))
  );
}
