import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { commentedClusters } from '../comments/commentedClusters';
import { readSettings } from '../config/readSettings';
import { GitHosts } from '../forges/GitHosts';
import { groupReaders } from '../scans/Readers';
import { admitSource } from './admitSource';

const FORGE = 'https://git.example.com';
const config = new ConfigReader({
  integrations: { gitea: [{ host: 'git.example.com', password: 'token' }] },
  plumbline: {
    clusters: { prod: { repository: 'git@git.example.com:acme/fleet.git', path: 'prod' } },
    catalog: { allow: [{ host: 'git.example.com', paths: ['/teams/'] }] },
    fetch: {
      allow: [
        { host: 'git.example.com', paths: ['/acme/pay', '/upstream/'] },
        { host: 'plain.example.com', username: 'me', password: 'word' },
      ],
    },
  },
});
const settings = readSettings(config, mockServices.logger.mock());
const hosts = new GitHosts(config);

const CLUSTER = { trusted: true };
const REGISTERED = { trusted: false };
const pull = (fork, ...merged) => ({ trusted: true, proposal: { fork, merged: new Set(merged) } });

describe('admitSource', () => {
  it.each([
    ['git@git.example.com:acme/pay.git', CLUSTER, { address: `${FORGE}/acme/pay` }],
    ['https://me@git.example.com/acme/pay/', pull(false), { address: `${FORGE}/acme/pay` }],
    [`${FORGE}/acme/pay`, pull(true, `${FORGE}/acme/pay`), { address: `${FORGE}/acme/pay` }],
    [`${FORGE}/acme/fleet`, CLUSTER, { address: 'git@git.example.com:acme/fleet.git' }],
    [`${FORGE}/teams/pay`, REGISTERED, { address: `${FORGE}/teams/pay` }],
    ['http://plain.example.com/a', CLUSTER, { address: 'http://plain.example.com/a' }],
    [
      'ssh://git@plain.example.com/a.git',
      CLUSTER,
      { address: 'https://plain.example.com/a.git', authorization: `Basic ${btoa('me:word')}` },
    ],
  ])('admits %s for %j', (address, client, source) => {
    expect(admitSource(address, client, { settings, hosts })).toEqual(source);
  });

  it.each([
    [`${FORGE}/acme/payroll`, CLUSTER],
    [`${FORGE}/upstream/../acme/payroll`, CLUSTER],
    [`${FORGE}/upstream/%2e%2e/acme/payroll`, CLUSTER],
    ['file:///srv/fleet', CLUSTER],
    [`${FORGE}/acme/fleet`, pull(false)],
    [`${FORGE}/acme/pay`, pull(true)],
    [`${FORGE}/acme/pay`, REGISTERED],
    [`${FORGE}/acme/fleet`, REGISTERED],
    ['https://plain.example.com/a', REGISTERED],
  ])('refuses %s for %j', (address, client) => {
    expect(admitSource(address, client, { settings, hosts }).problem.code).toBe(
      'fetch-not-allowed',
    );
  });
});

it("comments in the repositories of a cluster's own account, and in no other that it follows", () => {
  const sources = ['acme/pay', 'upstream/podinfo'].map(path => {
    const address = `${FORGE}/${path}`;
    return { cluster: 'prod', repository: address, address, branches: ['main'] };
  });

  expect(
    groupReaders(settings.clusters, sources, { settings, hosts }).map(readers => [
      readers.repository,
      commentedClusters(readers, hosts).length,
    ]),
  ).toEqual([
    [`${FORGE}/acme/fleet`, 1],
    [`${FORGE}/acme/pay`, 1],
    [`${FORGE}/upstream/podinfo`, 0],
  ]);
});
