import { version } from '../../package.json';
import { Settings } from '../config/Settings';
import { findHelm } from '../worker/findHelm';

/** What every render depends on, whatever it renders. */
export function toolsOf({ limits, helmSeconds }: Settings) {
  return { version, limits, helmSeconds, helm: findHelm()?.stamp };
}
