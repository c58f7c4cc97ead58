import { refOf } from '../../render/objectRef';
import { OpaqueValue } from '../../secrets/OpaqueValue';
import { conceal } from '../../secrets/tracked';
import { ReleasedSecrets } from './ReleasedSecrets';

const HIDDEN = { $hidden: true };

/** The `data` of a released object as it may be shown, given the values then and now, and what a render gives. */
function shown(data, { then, now = {}, twin }) {
  const render = {
    ref: { name: 'web', namespace: 'shop' },
    manifest: {},
    objects: [],
    release: { values: now },
  };
  const stored = { values: then, chartText: 'host: db.{{ .Values.zone }} size: 2' };
  const secrets = new ReleasedSecrets(stored, render, ['web', 'shop']);
  return conceal(secrets.mark({ kind: 'Widget', data }, twin && { data: twin }, 'released')).data;
}

describe('the secrets of a stored release', () => {
  it('are only what looks like a credential, while all its values are in the open', () => {
    const values = { zone: 'north' };

    expect(shown({ host: 'anything', password: 'x' }, { then: values, now: values })).toEqual({
      host: 'anything',
      password: HIDDEN,
    });
  });

  it('are the copies, encodings and keys of a value that is no longer in the open', () => {
    const data = {
      host: 'db.north',
      copy: 'db.OPEN-SESAME',
      sum: '9f86d0',
      by: { 'open-sesame': 2 },
    };

    expect(
      shown(data, { then: { zone: 'north', word: 'open-sesame' }, now: { zone: 'north' } }),
    ).toEqual({ host: 'db.north', copy: HIDDEN, sum: HIDDEN, by: HIDDEN });
  });

  it('leave the rest of a name to be seen', () => {
    const render = { ref: { name: 'web', namespace: 'shop' }, manifest: {}, objects: [] };
    const secrets = new ReleasedSecrets({ values: { user: 'alice' }, chartText: '' }, render, []);
    const nameOf = name => refOf(secrets.mark({ metadata: { name } }, undefined, 'released')).name;

    expect(['web-headless', 'web-alice'].map(nameOf)).toEqual(['web-headless', 'web-(hidden)']);
  });

  it('are those of the render, and what it does not know', () => {
    const twin = { open: 'sesame', random: new OpaqueValue('', { unknown: 'random' }) };
    const word = new OpaqueValue('sesame', { secret: true });

    expect(
      shown({ open: 'sesame', random: 'db' }, { then: { word: 'sesame' }, now: { word }, twin }),
    ).toEqual({ open: 'sesame', random: HIDDEN });
  });
});
