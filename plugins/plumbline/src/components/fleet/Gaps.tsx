import { Listing } from '../../data/listAll';
import { useTranslate } from '../../translation';
import { Cause, causesOf } from '../../wording/fleet/causes';
import { Fold } from '../display/Fold';
import { Status } from '../display/Status';
import { Causes } from './Causes';

/** Says that a list may be short, and why: its problems or, where more is known, these `causes`. */
export function Gaps(props: {
  of: Omit<Listing<unknown>, 'items'>;
  causes?: Cause[];
  startsOpen?: boolean;
}) {
  const { complete, problems } = props.of;
  const t = useTranslate();
  const causes = (props.causes ?? causesOf(t, problems)).filter(({ tone }) => tone !== 'plain');
  if (causes.length === 0) {
    return !complete && <Status tone="unknown" text={t('fleet.states.incompleteAlone')} />;
  }
  const text = t('fleet.states.incomplete', { count: causes.length });
  return (
    <Fold startsOpen={props.startsOpen} title={<Status tone="unknown" text={text} />}>
      <Causes causes={causes} />
    </Fold>
  );
}
