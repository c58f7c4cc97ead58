import { spawnSync } from 'node:child_process';
import { packageChart } from '@plumbline/sandbox';
import { chartFiles } from '../__testUtils__/releases';
import { assign, assignmentsOf } from './assign';

let chart;
beforeAll(async () => {
  chart = await packageChart(chartFiles({ 'a.yaml': 'all: {{ toJson .Values }}' }));
});

function byHelm(flag, assignment) {
  const { stdout } = spawnSync('helm', ['template', chart, flag, assignment], { encoding: 'utf8' });
  const printed = /^all: (.*)/m.exec(stdout)?.[1];
  return printed && JSON.parse(printed);
}

function byUs(path, text) {
  const values = {};
  const isSet = assignmentsOf(path, text)?.every(({ at, value }) => assign(values, at, value));
  return isSet ? values : undefined;
}

describe('a targetPath', () => {
  it.each([
    ['a.b', 'TRUE'],
    ['a', '007'],
    ['a', '-5'],
    ['a', '1.5'],
    ['a', ''],
    ['a', 'x=y\n'],
    ['a', 'x,b.c=2'],
    ['a', 'x\\,y'],
    ['a', 'x,y'],
    ['a', '{1,,z},b=0'],
    ['a', '{"json": 1'],
    ['a[1][0].b\\.c', 'x'],
    ['a[x]', 'x'],
    ['a', '1,a.b=2'],
  ])('%s sets %j as helm --set does', (path, text) => {
    expect(byUs(path, text)).toEqual(byHelm('--set', `${path}=${text}`));
  });

  it('keeps text in quotes as text', () => {
    expect(byUs('a', '"12"')).toEqual({ a: '12' });
  });
});
