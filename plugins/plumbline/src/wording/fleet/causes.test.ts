import { parse } from 'yaml';
import {
  cluster,
  listing,
  ownerRef,
  problem,
  ref,
  refusedChart,
  releaseRef,
  scan,
} from '../../__testUtils__/fixtures';
import { t } from '../../__testUtils__/translate';
import { causesOf, causesOfClusters } from './causes';

const unobserved = (name: string, detail: string, rest = {}) =>
  problem('Words that are not read.', {
    code: 'unobserved',
    cluster: name,
    unobserved: { reason: 'some-reason', count: 3, detail, ...rest },
  });
const noConnection = scan({ status: 'unavailable', cause: 'no connection' });

describe('the causes of what is not known', () => {
  it('are none for a fleet that is all seen', () => {
    expect(causesOfClusters(t, listing([cluster()]))).toEqual([]);
  });

  it('tell a host that is not allowed once, with one entry for all its charts', () => {
    const refused = [refusedChart('a'), refusedChart('b', '/acme/b/'), refusedChart('c', '/lab/')];
    const [cause, ...others] = causesOf(t, [...refused, refusedChart('a')]);

    expect(others).toEqual([]);
    expect(cause).toMatchObject({
      tone: 'unknown',
      text: 'charts.example.com is not allowed: 3 charts',
    });
    expect(parse(cause.fix.yaml).plumbline.fetch.allow).toEqual([
      { host: 'charts.example.com', paths: ['/acme/', '/lab/'] },
    ]);
  });

  it('offer the host alone where its whole is needed', () => {
    const [cause] = causesOf(t, [refusedChart('a'), refusedChart('b', '/')]);

    expect(parse(cause.fix.yaml).plumbline.fetch.allow).toEqual([{ host: 'charts.example.com' }]);
  });

  it('tell a missing helm once, wherever the releases are declared', () => {
    const missing = ['a', 'b'].map(name =>
      problem('helm is not installed.', {
        code: 'helm-missing',
        severity: 'warning',
        owner: releaseRef('prod', name),
        file: `${name}.yaml`,
      }),
    );

    expect(causesOf(t, missing)).toMatchObject([
      {
        tone: 'unknown',
        text: 'helm is not installed.',
        subjects: ['HelmRelease shop/a in prod', 'HelmRelease shop/b in prod'],
      },
    ]);
  });

  it('tell a failed render once, with all that it hides', () => {
    const problems = [
      problem('No such file.', { owner: ownerRef('prod') }),
      problem('No such file.', { owner: ownerRef('dev') }),
      unobserved('prod', 'Cannot render Kustomization shop/cart: No such file.'),
    ];
    expect(causesOf(t, problems)).toEqual([
      {
        tone: 'danger',
        text: 'No such file.',
        subjects: [
          'Kustomization shop/cart in prod',
          'Kustomization shop/cart in dev',
          '3 objects in prod',
        ],
      },
    ]);
  });

  it('offer a connection for each cluster that lacks one, unless an entity registered it', () => {
    const clusters = [
      cluster({ name: 'edge', drift: noConnection }),
      cluster({ name: 'default.pay', drift: noConnection, registeredBy: 'component:default/pay' }),
    ];
    const [cause, ...others] = causesOfClusters(t, listing(clusters));
    expect(others).toEqual([]);
    expect(cause.subjects).toEqual(['edge', 'default.pay']);
    expect(parse(cause.fix!.yaml).plumbline.clusters).toEqual({
      edge: { connection: { kubernetes: 'edge' } },
    });
  });

  it('offer readSecrets where Secrets are not read', () => {
    const [{ fix }] = causesOf(t, [
      unobserved('dev', 'Secrets are not read.', { needs: { readSecrets: true } }),
    ]);
    expect(parse(fix!.yaml).plumbline.clusters).toEqual({
      dev: { connection: { readSecrets: true } },
    });
  });

  it('offer the rule that the role of the connection lacks', () => {
    const needs = { apiGroup: '', resource: 'namespaces' };
    const [{ fix, subjects }] = causesOf(t, [
      unobserved('dev', 'May not list namespaces.', {
        needs,
        count: 1,
        object: ref('Namespace', 'shop', ''),
      }),
    ]);
    expect(subjects).toEqual(['Namespace shop in dev']);
    expect(parse(fix!.yaml)).toEqual([
      { apiGroups: [''], resources: ['namespaces'], verbs: ['get', 'list'] },
    ]);
  });

  it('offer no config that a quoted text brings along', () => {
    const rule = '{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}';
    const [{ fix }] = causesOf(t, [
      unobserved('dev', `Set readSecrets, or bind a Role with the rule ${rule}.`),
    ]);
    expect(fix).toBeUndefined();
  });

  it.each([
    [{ git: scan({ status: 'never' }) }, 'Waiting for the first scan of the repository.'],
    [
      { pullRequests: scan({ status: 'failed', cause: '502' }) },
      'Cannot read the pull requests: 502.',
    ],
    [{ drift: scan({ stale: true }) }, 'No drift scan has finished for three intervals.'],
    [
      { counts: { checkedObjects: 7 } },
      'Not checked: in Git, but not applied at the last drift scan.',
    ],
  ])('have words, and no config, for %j', (state, text) => {
    expect(causesOfClusters(t, listing([cluster(state)]))).toMatchObject([
      { text, fix: undefined },
    ]);
  });
});
