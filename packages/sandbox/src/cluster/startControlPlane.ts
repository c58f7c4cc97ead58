import { join } from 'node:path';
import { freePort } from '../process/freePort';
import { run } from '../process/run';
import { Workspace } from '../process/Workspace';
import { applyInStages } from './applyInStages';
import { ControlPlane } from './ControlPlane';
import { writeCredentials } from './credentials';
import { Kubectl } from './Kubectl';
import { parseObjects } from './parseObjects';

/** What to start beside etcd and kube-apiserver. */
export type ControlPlaneOptions = {
  /** Also runs kube-controller-manager, which stamps objects, makes Pods and finishes deletions. */
  controllers?: boolean;
  /** True by default. */
  viewerReadsSecrets?: boolean;
};

/** Starts etcd and kube-apiserver on free ports of 127.0.0.1, and installs Flux's CRDs. */
export function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const { controllers = false, viewerReadsSecrets = true } = options;
  const workspace = new Workspace('cluster');
  return workspace.closeOnFailure(async () => {
    const etcd = await startEtcd(workspace);
    const port = await freePort();
    const url = `https://127.0.0.1:${port}`;
    const files = writeCredentials(workspace.path, url);
    const kubectl = new Kubectl(files.adminKubeconfig);

    const server = await workspace.startServer({
      name: 'kube-apiserver',
      program: 'kube-apiserver',
      args: [
        `--etcd-servers=${etcd}`,
        '--bind-address=127.0.0.1',
        `--secure-port=${port}`,
        // The endpoint reconciler refuses to advertise a loopback address.
        '--advertise-address=127.0.0.1',
        '--endpoint-reconciler-type=none',
        `--cert-dir=${workspace.path}`,
        `--token-auth-file=${files.tokens}`,
        '--anonymous-auth=false',
        '--authorization-mode=RBAC',
        `--service-account-issuer=${url}`,
        `--service-account-key-file=${files.signingKey}`,
        `--service-account-signing-key-file=${files.signingKey}`,
        '--service-cluster-ip-range=10.96.0.0/16',
      ],
      isReady: () => kubectl.run(['get', '--raw=/readyz']),
    });

    if (controllers) {
      await workspace.startServer({
        name: 'kube-controller-manager',
        program: 'kube-controller-manager',
        args: [
          `--kubeconfig=${files.adminKubeconfig}`,
          '--secure-port=0',
          '--leader-elect=false',
          `--root-ca-file=${files.certificate}`,
          `--service-account-private-key-file=${files.signingKey}`,
          `--flex-volume-plugin-dir=${join(workspace.path, 'volume-plugins')}`,
        ],
        isReady: () => kubectl.run(['get', 'serviceaccount/default', '--namespace=default']),
      });
    }

    const flux = parseObjects(await run('flux', ['install', '--export'], { env: kubectl.env }));
    await applyInStages(
      kubectl,
      flux.filter(({ kind }) => kind === 'Namespace' || kind === 'CustomResourceDefinition'),
    );

    const cluster = new ControlPlane(
      workspace,
      server,
      url,
      files.adminKubeconfig,
      files.viewerKubeconfig,
    );
    await cluster.letViewerRead({ secrets: viewerReadsSecrets });
    return cluster;
  });
}

async function startEtcd(workspace: Workspace): Promise<string> {
  const client = `http://127.0.0.1:${await freePort()}`;
  const peer = `http://127.0.0.1:${await freePort()}`;
  await workspace.startServer({
    name: 'etcd',
    program: 'etcd',
    args: [
      `--data-dir=${join(workspace.path, 'etcd')}`,
      `--listen-client-urls=${client}`,
      `--advertise-client-urls=${client}`,
      `--listen-peer-urls=${peer}`,
      `--initial-advertise-peer-urls=${peer}`,
      `--initial-cluster=default=${peer}`,
      '--unsafe-no-fsync',
    ],
    isReady: async () => (await fetch(`${client}/health`)).ok,
  });
  return client;
}
