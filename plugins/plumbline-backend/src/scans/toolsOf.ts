import { version } from '../../package.json';
import { Settings } from '../config/Settings';
import { findHelm } from '../worker/findHelm';

/** What every render depends on, whatever it renders. */
export function toolsOf({ limits }: Settings) {
  return { version, limits, helm: findHelm()?.stamp };
}
