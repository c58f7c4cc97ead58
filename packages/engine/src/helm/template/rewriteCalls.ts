const TOKEN =
  /\s+|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|`[^`]*`|'\\?.'|\/\*[^]*?(?:\*\/|$)|-?\}\}|:?=|[\w$.]+|[^]/y;
const STARTS_A_COMMAND = /^(\{\{|-|\(|\||:?=|if|with|range)$/;
const ENDS_A_COMMAND = /^(\)|\||-?\}\})$/;

/** What takes the place of a word: an operand, or a function whose result goes on through `then`. */
export type Replacement = { operand: string } | { call: string; then: string };

/** Given a word of an action, and all the words of that action. */
type Rewrite = (word: string, action: readonly string[]) => Replacement | undefined;

/** Replaces words in the actions of a Go template. Strings and comments stay, and so does every line's number. */
export function rewriteCalls(template: string, rewrite: Rewrite): string {
  const parts: string[] = [];
  let done = 0;
  for (let start = template.indexOf('{{'); start >= 0; start = template.indexOf('{{', done)) {
    const tokens = actionAt(template, start);
    if (!tokens) {
      break;
    }
    parts.push(template.slice(done, start), rewriteAction(tokens, rewrite));
    done = start + tokens.join('').length;
  }
  return parts.join('') + template.slice(done);
}

function actionAt(template: string, start: number): string[] | undefined {
  const tokens = ['{{'];
  TOKEN.lastIndex = start + 2;
  for (let match = TOKEN.exec(template); match; match = TOKEN.exec(template)) {
    tokens.push(match[0]);
    if (/^-?\}\}$/.test(match[0])) {
      return tokens;
    }
  }
  return undefined;
}

function rewriteAction(tokens: string[], rewrite: Rewrite): string {
  /** For each open parenthesis, what is to follow the command that is being read. */
  const pending = [''];
  let previous = '';
  const rewritten = tokens.map((token, index) => {
    const isHead = STARTS_A_COMMAND.test(previous);
    previous = token.trim() || previous;
    if (token === '(') {
      pending.push('');
    } else if (ENDS_A_COMMAND.test(token)) {
      const then = pending.pop();
      pending.push(...(token === '|' ? [''] : []));
      return then ? ` | ${then} ${token}` : token;
    }
    // After a parenthesis comes a field of its value.
    const isWord = /^[\w$.]/.test(token) && tokens[index - 1] !== ')';
    const replacement = isWord ? rewrite(token, tokens) : undefined;
    if (replacement && 'operand' in replacement) {
      return replacement.operand;
    }
    if (replacement && isHead) {
      pending[pending.length - 1] = replacement.then;
      return replacement.call;
    }
    return token;
  });
  return rewritten.join('');
}
