import * as fc from 'fast-check';
import { Fields } from './Fields';
import { Scalar } from './nodes';

const key = fc.nat(40).map(String);
const edit = fc.tuple(fc.constantFrom('set', 'set', 'set', 'without', 'copy'), key);

describe('Fields', () => {
  it('holds what a Map would, with few entries and with many, and leaves its copies alone', () => {
    const holdsTheSame = fc.property(fc.array(edit, { maxLength: 120, size: 'max' }), edits => {
      let [fields, map] = [new Fields(), new Map()];
      const versions = [];
      edits.forEach(([operation, name], step) => {
        if (operation === 'set') {
          map.set(name, new Scalar(`${step}`, 'str'));
          fields.set(name, map.get(name));
        } else {
          versions.push([fields, map]);
          map = new Map([...map].filter(([other]) => operation === 'copy' || other !== name));
          fields = operation === 'copy' ? fields.copy() : fields.without(name);
        }
      });
      const names = edits.map(([, name]) => name);
      for (const [ours, model] of [...versions, [fields, map]]) {
        expect([...ours].map(([name]) => name)).toEqual([...model.keys()]);
        expect(names.filter(name => ours.get(name) !== model.get(name))).toEqual([]);
      }
    });

    fc.assert(holdsTheSame, { seed: 1, numRuns: 50 });
  });
});
