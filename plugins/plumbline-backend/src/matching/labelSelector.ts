import { getOwn } from '@plumbline/model';

/** A test of labels, and what all that pass it have: names of labels, and `name=value`. */
type LabelTest = { keys: string[]; passes(labels: Record<string, string>): boolean };

const EXISTS = /^(!?)\s*([\w./-]+)$/;
const EQUALS = /^([\w./-]+)\s*(!=|==?)\s*([\w.-]*)$/;
const AMONG = /^([\w./-]+)\s+(in|notin)\s*\(([\w\s.,-]*)\)$/;

/** Whether a label has one of these values. */
export function labelAmong(key: string, values: string[]): LabelTest {
  return {
    keys: [values.length === 1 ? `${key}=${values[0]}` : key],
    passes: labels => values.some(value => value === getOwn(labels, key)),
  };
}

const not = ({ passes }: LabelTest): LabelTest => ({ keys: [], passes: labels => !passes(labels) });

function parseRequirement(text: string): LabelTest | undefined {
  const exists = EXISTS.exec(text);
  if (exists) {
    const [, negation, key] = exists;
    const test: LabelTest = { keys: [key], passes: labels => Object.hasOwn(labels, key) };
    return negation ? not(test) : test;
  }
  const comparison = EQUALS.exec(text) ?? AMONG.exec(text);
  if (!comparison) {
    return undefined;
  }
  const [, key, operator, list] = comparison;
  const test = labelAmong(
    key,
    list.split(',').map(value => value.trim()),
  );
  return operator === '!=' || operator === 'notin' ? not(test) : test;
}

/** Reads a Kubernetes label selector, such as `app=cart,tier in (web,api)`. Gives nothing for other text. */
export function parseLabelSelector(selector: string): LabelTest | undefined {
  const tests = selector.split(/,(?![^(]*\))/).map(text => parseRequirement(text.trim()));
  return tests.every(test => test !== undefined)
    ? {
        keys: tests.flatMap(({ keys }) => keys),
        passes: labels => tests.every(({ passes }) => passes(labels)),
      }
    : undefined;
}
