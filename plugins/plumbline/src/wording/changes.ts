import { ChangeSummary } from '@plumbline/backstage-plugin-common';
import { Consequence, describeRef, FieldChange, isHidden } from '@plumbline/model';
import { subjectOf } from '../data/diffRows';
import { Translate } from '../translation';
import { isRepinned } from './images';
import { briefName, shortenPath } from './names';
import { describeReordering, isReordering } from './order';
import { Statement } from './statement';
import { isBlock, shortenDigests, sideBySide } from './values';

const LONGEST_BRIEF = 60;

/** A consequence in the engine's words, and in the tone of its severity. */
export function describeConsequence({ severity, message }: Consequence): Statement {
  const text = shortenDigests(message).replaceAll(' -> ', ' → ');
  return { tone: severity === 'info' ? 'plain' : severity, text };
}

function wordFor(t: Translate, { action, pruned }: ChangeSummary): string {
  if (action !== 'removed') {
    return t(`changes.verb.${action === 'added' || action === 'moved' ? action : 'modified'}`);
  }
  if (pruned === undefined) {
    return t('changes.verb.perhapsPruned');
  }
  return t(pruned ? 'changes.verb.pruned' : 'changes.verb.leftBehind');
}

/** What a change does to its object, as a verb. A removal or a move never looks harmless. */
export function verbOf(t: Translate, change: ChangeSummary): Statement {
  const has = (severity: string) => change.consequences.some(c => c.severity === severity);
  const deservesALook = has('warning') || ['removed', 'moved'].includes(change.action);
  const mildTone = deservesALook ? 'warning' : 'plain';
  return { tone: has('danger') ? 'danger' : mildTone, text: wordFor(t, change) };
}

function describeField(t: Translate, { path, before, after }: FieldChange): string {
  const field = shortenPath(path, 32);
  if (isReordering(before, after)) {
    return t('changes.brief.order', { field });
  }
  const values = sideBySide(t, before, after).join(' → ');
  const fits = !isBlock(before) && !isBlock(after) && values.length <= LONGEST_BRIEF;
  return fits && !(isHidden(before) && isHidden(after)) ? `${field} ${values}` : field;
}

/** A change in one line: `Changes Deployment cart: spec.replicas 2 → 3`. */
export function describeChange(t: Translate, change: ChangeSummary): Statement {
  const { tone, text: verb } = verbOf(t, change);
  const object = briefName(subjectOf(change));
  const [first, ...others] = change.fields;
  if (change.action === 'moved') {
    return { tone, text: t('changes.brief.move', { object, owner: describeRef(change.owner) }) };
  }
  if (!first) {
    return { tone, text: t('changes.brief.object', { verb, object }) };
  }
  const parts = { verb, object, field: describeField(t, first) };
  const text =
    others.length > 0
      ? t('changes.brief.fields', { ...parts, count: others.length })
      : t('changes.brief.field', parts);
  return { tone, text };
}

/** What a field's two values do not show by themselves. */
export function remarkOn(t: Translate, field: FieldChange): string | undefined {
  const { before, after } = field.template ?? field;
  return (
    (field.secretChanged && t('changes.remark.secretWithin')) ||
    (field.template && t('changes.remark.template')) ||
    describeReordering(t, before, after)?.words ||
    (isRepinned(before, after) && t('changes.remark.repinned')) ||
    (isHidden(before) && isHidden(after) && t('changes.remark.secret')) ||
    undefined
  );
}
