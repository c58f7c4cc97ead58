import { Server } from '../process/Server';
import { waitFor } from '../process/waitFor';
import { Workspace } from '../process/Workspace';
import { CONTEXT } from './credentials';
import { Kubectl } from './Kubectl';
import { reconcile, ReconcileOptions } from './reconcile';
import { Reconciliation } from './Reconciliation';

/** A running API server with Flux's CRDs. It has no nodes, so no Pod ever starts. */
export class ControlPlane {
  /** The one context of both kubeconfigs. */
  readonly context = CONTEXT;
  private readonly admin: Kubectl;

  constructor(
    private readonly workspace: Workspace,
    /** kube-apiserver. */
    readonly server: Server,
    readonly url: string,
    /** The path of a kubeconfig that may do anything. */
    readonly adminKubeconfig: string,
    /** The path of a kubeconfig for the user `viewer`, who may only `get` and `list`. */
    readonly viewerKubeconfig: string,
  ) {
    this.admin = new Kubectl(adminKubeconfig);
  }

  /** Runs kubectl as the administrator, and gives its output. */
  kubectl(...args: string[]): Promise<string> {
    return this.admin.run(args);
  }

  /** Applies objects on the server, as the field manager named. */
  async apply(objects: object[], manager = 'sandbox'): Promise<void> {
    await this.admin.apply(objects, manager);
  }

  /**
   * Does once what Flux's controllers would: builds each Kustomization with `flux build`, applies it
   * as `kustomize-controller`, prunes, and writes its status and inventory. Then it installs or upgrades
   * each HelmRelease with helm, if its chart is in Git or on loopback. A build or release that fails is
   * a result, not an error. Unlike Flux, it takes no fields over from kubectl, checks no health,
   * corrects no release's drift, reads no `valuesFiles` and uninstalls nothing.
   */
  reconcile(options: ReconcileOptions): Promise<Reconciliation[]> {
    return reconcile(this.admin, options);
  }

  /** Lets the viewer read everything, or every kind that is served by now but for Secrets. */
  async letViewerRead({ secrets }: { secrets: boolean }): Promise<void> {
    const readable = secrets
      ? [{ apiGroups: ['*'], resources: ['*'] }]
      : await this.allButSecrets();
    const common = { apiVersion: 'rbac.authorization.k8s.io/v1', metadata: { name: 'viewer' } };
    await this.apply([
      {
        ...common,
        kind: 'ClusterRole',
        rules: readable.map(rule => ({ ...rule, verbs: ['get', 'list'] })),
      },
      {
        ...common,
        kind: 'ClusterRoleBinding',
        roleRef: { kind: 'ClusterRole', name: 'viewer' },
        subjects: [{ kind: 'User', name: 'viewer' }],
      },
    ]);

    const mayList = (resource: string) =>
      this.kubectl('auth', 'can-i', 'list', resource, '--as=viewer').then(Boolean, () => false);
    await waitFor(
      "the viewer's role",
      async () => (await mayList('configmaps')) && (await mayList('secrets')) === secrets,
    );
  }

  /** Stops the servers and removes their state. */
  stop(): Promise<void> {
    return this.workspace.close();
  }

  /** RBAC cannot say "except", so this names everything else. */
  private async allButSecrets() {
    const names = (await this.kubectl('api-resources', '--output=name')).trim().split('\n');
    const groups = names.filter(name => name.includes('.')).map(name => name.replace(/^.*?\./, ''));
    const core = names.filter(name => !name.includes('.') && name !== 'secrets');
    return [
      { apiGroups: [...new Set(groups)], resources: ['*'] },
      { apiGroups: [''], resources: core },
    ];
  }
}
