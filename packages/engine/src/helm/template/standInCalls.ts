import { getOwn } from '@plumbline/model';
import { Variation } from '../Variation';
import { Replacement, rewriteCalls } from './rewriteCalls';

/** What a template does that chart and values do not decide. */
export type Habit = 'chance' | 'lookup' | 'upgrade' | 'tpl' | 'capabilities';

/** Marks the API versions that a cluster has. helm adds all that it knows itself to those that it is given. */
export const SERVED = 'served:';

/** What the stand-ins include. A template can give only text, so this one leaves its list in its argument. */
export const DEFINITIONS =
  '{{ define "plumbline.values" }}{{ $all := list }}{{ range first .in }}{{ $all = append $all . }}{{ end }}{{ $_ := set . "out" $all }}out{{ end }}';

const WORTH_READING =
  /rand[A-Z]|uuidv4|\bnow\b|\bago\b|shuffle|gen[A-Z]|buildCustomCert|htpasswd|bcrypt|encryptAES|\b(keys|values)\b|lookup|tpl|\.Release\.(Is|Rev)|\.Capabilities/;
const CERTIFICATE = /^(gen(CA|SelfSignedCert|SignedCert)(WithKey)?|buildCustomCert)$/;

/** The two stand-ins of each function differ in every character, and change with its arguments. */
function chanceCall(word: string, other: boolean): Replacement | undefined {
  const digest = (format: string) =>
    `toJson | print \`${other}\` | sha256sum | printf \`${format.replaceAll('#', other ? 'y%[1]s' : 'x%[1]s')}\``;
  const text = (pattern: string) =>
    `first | int | printf \`%.[2]*[1]s\` (repeat 512 \`${pattern}\`)`;
  const letters = text(other ? 'wtnrgpmh' : 'qzxjkvbd');
  const then = getOwn(
    {
      randAlphaNum: letters,
      randAlpha: letters,
      randAscii: letters,
      randBytes: `${letters} | b64enc`,
      randNumeric: text(other ? '86429753' : '13572468'),
      randInt: other ? 'last | add -1 | int' : 'first | int',
      htpasswd: digest('#:#'),
    },
    word,
  );
  if (then || /^(genPrivateKey|bcrypt|encryptAES|shuffle|ago)$/.test(word)) {
    return { call: 'list', then: then ?? digest('#') };
  }
  if (CERTIFICATE.test(word)) {
    return { call: 'list', then: `${digest('{"Cert":"#c","Key":"#k"}')} | fromJson` };
  }
  if (/^now(\.|$)/.test(word)) {
    const time = other ? '2012-11-22T17:38:49.999' : '2001-02-03T04:05:06.111';
    return { operand: `(toDate \`2006-01-02T15:04:05.000\` \`${time}\`)${word.slice(3)}` };
  }
  if (word.endsWith('.Release.Revision')) {
    return { operand: other ? `(add1 ${word} | int)` : word };
  }
  const uuid = 'dddddddd-dddd-4ddd-addd-dddddddddddd'.replaceAll('d', other ? 'e' : 'd');
  return word === 'uuidv4' ? { operand: `(print \`${uuid}\`)` } : undefined;
}

/** Go gives the keys and the values of a map in any order. */
function orderedCall(word: string, other: boolean): Replacement | undefined {
  if (word === 'keys') {
    return { call: word, then: other ? 'sortAlpha | reverse | toStrings' : 'sortAlpha' };
  }
  const inOrder = 'set ($inOrder := dict) `in` | include `plumbline.values` | get $inOrder';
  const then = other ? `${inOrder} | reverse` : inOrder;
  return word === 'values' ? { call: 'list', then } : undefined;
}

/**
 * A template that gives the same text every time: what is random in it is replaced by stand-ins. `habits` is told what
 * it does. `knowsCluster` says that the API versions are marked.
 */
export function standInCalls(
  template: string,
  { chance = false, found, knowsCluster }: Variation & { knowsCluster: boolean },
  habits: Set<Habit>,
): string {
  if (!template.includes('{{') || !WORTH_READING.test(template)) {
    return template;
  }
  return rewriteCalls(template, (word, action) => {
    const random = action.includes('sortAlpha')
      ? chanceCall(word, chance)
      : (orderedCall(word, chance) ?? chanceCall(word, chance));
    if (random) {
      habits.add('chance');
      return random;
    }
    if (word === 'lookup') {
      habits.add('lookup');
      const answer = `toJson | trunc 0 | print \`${JSON.stringify(found)}\` | fromJson`;
      return found && { call: 'list', then: answer };
    }
    if (word.includes('.Capabilities')) {
      habits.add('capabilities');
    }
    if (word.endsWith('.Capabilities.APIVersions.Has')) {
      const marked = { call: 'list', then: `first | print \`${SERVED}\` | ${word}` };
      return knowsCluster ? marked : undefined;
    }
    if (word === 'tpl' || /\.Release\.Is(Install|Upgrade)$/.test(word)) {
      habits.add(word === 'tpl' ? word : 'upgrade');
    }
    return undefined;
  });
}
