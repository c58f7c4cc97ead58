import { dirname, join } from 'node:path';
import { run } from '../process/run';

/** As much of a Kubernetes object as the sandbox looks at. */
export type KubernetesObject = {
  apiVersion: string;
  kind: string;
  metadata: {
    name: string;
    namespace?: string;
    generation?: number;
    labels?: object;
    finalizers?: string[];
  };
  [field: string]: unknown;
};

/** kubectl, with one kubeconfig. */
export class Kubectl {
  /** For any program that should reach the same cluster, and leave the user's home alone. */
  readonly env: NodeJS.ProcessEnv;

  constructor(readonly kubeconfig: string) {
    const home = dirname(kubeconfig);
    this.env = {
      PATH: process.env.PATH,
      HOME: home,
      KUBECONFIG: kubeconfig,
      KUBECACHEDIR: join(home, 'cache'),
    };
  }

  run(args: string[], input?: string): Promise<string> {
    return run('kubectl', args, { env: this.env, input });
  }

  /** An object, if the cluster holds it. */
  async find<Found = KubernetesObject>(
    type: string,
    { namespace = '', name }: { namespace?: string; name: string },
  ): Promise<Found | undefined> {
    const flags = [`--namespace=${namespace}`, '--ignore-not-found', '--output=json'];
    const text = await this.run(['get', `${type}/${name}`, ...flags]);
    return text ? JSON.parse(text) : undefined;
  }

  /** Applies on the server, forcing conflicts. Gives the objects as they were stored. */
  async apply(objects: object[], manager: string): Promise<KubernetesObject[]> {
    if (objects.length === 0) {
      return [];
    }
    const flags = ['--server-side', '--force-conflicts', `--field-manager=${manager}`];
    const stored = JSON.parse(
      await this.run(
        ['apply', ...flags, '--validate=false', '--output=json', '--filename=-'],
        JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects }),
      ),
    );
    return stored.kind === 'List' ? stored.items : [stored];
  }
}
