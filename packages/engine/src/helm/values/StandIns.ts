import { hash } from 'node:crypto';
import { Position } from '@plumbline/kustomize';
import { Json, JsonObject } from '@plumbline/model';
import { OpaqueValue, TrackedObject } from '../../secrets/OpaqueValue';
import { fingerprint, reveal, valueAt } from '../../secrets/tracked';
import { Variation } from '../Variation';
import { leavesOf, mapValues } from './leaves';

const VARIABLE = /\$\{[^}]*\}/g;
const FLAG_NAME = /(enabled?|disabled?|^create|^install)$/i;

const wordFor = (seed: string) => `x${hash('sha256', seed).slice(0, 11)}`;

/** What helm is given for the values that are secret or not known. */
export class StandIns {
  /** The variables that the words in an unvaried run stand for. */
  readonly typed = new Map<string, string>();
  readonly secrets: OpaqueValue[];
  /** The variations that would change a value. */
  readonly has: Record<
    'unknown' | 'unknownFlags' | 'unknownChoices' | 'secrets' | 'secretFlags',
    boolean
  >;

  constructor(
    private readonly values: TrackedObject,
    private readonly defaults: JsonObject,
  ) {
    const opaque = leavesOf(values).flatMap(({ leaf, at }) =>
      leaf instanceof OpaqueValue
        ? { leaf, at, isFlag: isFlag(this.#contentOf(leaf, at, {})) }
        : [],
    );
    const unknown = opaque.filter(({ leaf }) => leaf.unknown !== undefined);
    const secret = opaque.filter(({ leaf }) => leaf.secret);
    this.secrets = secret.map(({ leaf }) => leaf);
    this.has = {
      unknown: unknown.some(it => !it.isFlag),
      unknownFlags: unknown.some(it => it.isFlag),
      unknownChoices: unknown.some(({ leaf, at }) => this.#choiceFor(leaf, at)),
      secrets: secret.some(it => !it.isFlag),
      secretFlags: secret.some(it => it.isFlag),
    };
  }

  valuesFor(variation: Variation): JsonObject {
    const varied = mapValues(this.values, (leaf, at) => {
      if (!(leaf instanceof OpaqueValue)) {
        return leaf;
      }
      const content = this.#contentOf(leaf, at, variation);
      return leaf.secret ? this.#disguised(content, leaf, at, variation) : content;
    });
    return reveal(varied);
  }

  /** An unknown value gets the type that the chart seems to expect, and a content that changes whenever it does. */
  #contentOf(leaf: OpaqueValue, at: Position, { chance, flags, choices }: Variation): Json {
    const content = leaf.reveal();
    if (leaf.unknown === undefined) {
      return content;
    }
    const choice = choices && this.#choiceFor(leaf, at);
    if (choice) {
      return choice;
    }
    const text = String(content);
    const type = this.#typeOf(text, at);
    const seed = leaf.template === undefined ? fingerprint(leaf) : String(leaf.version);
    if (type === 'boolean') {
      return (text !== 'false') !== Boolean(flags);
    }
    if (type === 'number') {
      const likely = /^-?\d+$/.test(text)
        ? Number(text)
        : 2 + (parseInt(wordFor(seed + text).slice(1), 16) % 61);
      return chance ? likely * 2 + 1 : likely;
    }
    const word = (variable: string) => {
      const made = wordFor(JSON.stringify([seed, variable, chance]));
      this.typed.set(made, leaf.secret ? '(hidden)' : variable);
      // Whatever part of it a template keeps must differ.
      return chance ? `7${made}` : made;
    };
    if (text.search(VARIABLE) >= 0) {
      return text.replace(VARIABLE, word);
    }
    const isLikely = leaf.template !== undefined && typeof content === 'string';
    return isLikely && !chance ? text : word('(unknown)');
  }

  /** The chart's default for a text of which nothing is known. */
  #choiceFor(leaf: OpaqueValue, at: Position): string | undefined {
    const standard = valueAt(this.defaults, ...at);
    const isOpen = /^(\$\{[^}]*\}|ENC\[.*,type:str\]|)$/.test(String(leaf.reveal()));
    return isOpen && typeof standard === 'string' ? standard : undefined;
  }

  #typeOf(text: string, at: Position): string {
    const sops = /^ENC\[.*,type:(\w+)\]$/.exec(text)?.[1];
    if (sops) {
      return { bool: 'boolean', int: 'number', float: 'number' }[sops] ?? 'string';
    }
    const standard = valueAt(this.defaults, ...at) ?? (FLAG_NAME.test(String(at.at(-1))) || '');
    const mayBeAnything = /^(\$\{[^}]*\}|true|false|-?\d+|)$/.test(text);
    return mayBeAnything ? typeof standard : 'string';
  }

  /** Nothing of a secret is in its disguise, so whatever a run gives both with and without it does not tell the secret. */
  #disguised(content: Json, leaf: OpaqueValue, at: Position, { secrets }: Variation) {
    if (
      !secrets ||
      content === '' ||
      content === null ||
      isFlag(content) !== (secrets === 'flipped')
    ) {
      return content;
    }
    if (isFlag(content)) {
      return content === 0 ? 1 : !content;
    }
    if (secrets === 'omitted' || (secrets === 'defaulted' && valueAt(this.defaults, ...at))) {
      return undefined;
    }
    if (typeof content !== 'string') {
      return content === 13 ? 17 : 13;
    }
    const word = wordFor(JSON.stringify(at));
    const around = leaf.template?.replace(VARIABLE, word);
    return around?.includes(word) ? around : word;
  }
}

/** What a template branches on. Another one makes objects come and go, so these are varied apart from the rest. */
function isFlag(content: Json): boolean {
  return typeof content === 'boolean' || content === 0;
}
