import { run } from '../process/run';
import { gitEnvironment } from '../git/gitEnvironment';
import { TestRepository } from '../git/TestRepository';

const APPS_A_TEAM = 10;
const OBJECTS_AN_APP = 4;
/** Spreads 300 pull requests over 20,000 apps, and 30 as thinly over 2,000. */
const STRIDE = 67;

/** The folder of the fleet's one cluster. */
export const ENTRY = 'clusters/prod';

/** A Flux Kustomization that reads the root's source. */
export const kustomization = (
  name: string,
  path: string,
) => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: { name: ${name}, namespace: flux-system }
spec:
  interval: 10m
  prune: true
  path: ./${path}
  sourceRef: { kind: GitRepository, name: flux-system }
`;

const workload = (app: string, version: number) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${app}
  labels: { backstage.io/kubernetes-id: ${app} }
spec:
  selector:
    matchLabels: { app: ${app} }
  template:
    metadata:
      labels: { app: ${app} }
    spec:
      serviceAccountName: ${app}
      containers:
        - name: server
          image: images.example.com/${app}:1.${version}.0
          envFrom:
            - configMapRef: { name: ${app} }
          resources:
            limits: { memory: 256Mi }
`;

const companions = (app: string) => `apiVersion: v1
kind: ServiceAccount
metadata: { name: ${app} }
---
apiVersion: v1
kind: Service
metadata: { name: ${app} }
spec:
  clusterIP: None
  selector: { app: ${app} }
  ports:
    - { name: http, port: 8000 }
`;

const base = (app: string) => `resources: [deployment.yaml, companions.yaml]
configMapGenerator:
  - name: ${app}
    literals: ['REGION=\${REGION}']
`;

const overlay = (team: string, apps: string[]) => `namespace: ${team}
resources:
${apps.map(app => `  - ../../apps/${app}\n`).join('')}components: [../../components/replicated]
labels:
  - pairs: { team: ${team} }
`;

const COMPONENT = `apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: { kind: Deployment }
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: each }
      spec: { replicas: 2 }
`;

/** A generated repository. Each team has a Kustomization of ten apps, each with a base of four objects. */
export class Fleet {
  static async generate(teams: number): Promise<Fleet> {
    const fleet = new Fleet(teams);
    const files: Record<string, string> = { 'components/replicated/kustomization.yaml': COMPONENT };
    for (const [team, apps] of Map.groupBy(fleet.apps, app => app.team)) {
      const names = apps.map(({ name }) => name);
      files[`${ENTRY}/${team}.yaml`] =
        `${kustomization(team, `teams/${team}`)}  postBuild:\n    substitute: { REGION: north }\n`;
      files[`teams/${team}/kustomization.yaml`] = overlay(team, names);
      for (const app of names) {
        files[`apps/${app}/kustomization.yaml`] = base(app);
        files[`apps/${app}/deployment.yaml`] = workload(app, 0);
        files[`apps/${app}/companions.yaml`] = companions(app);
      }
    }
    await fleet.#import([{ branch: 'main', files }]);
    return fleet;
  }

  readonly repository = new TestRepository();
  readonly apps: { name: string; team: string }[];
  readonly objects: number;
  #bumps = 0;

  private constructor(teams: number) {
    this.apps = Array.from({ length: teams * APPS_A_TEAM }, (_, at) => ({
      name: `app${at}`,
      team: `team${Math.floor(at / APPS_A_TEAM)}`,
    }));
    this.objects = teams + this.apps.length * OBJECTS_AN_APP;
  }

  /** Makes branches that each give one app a new image, and gives their names. With `branch`, commits on that one. */
  async bump(count: number, branch?: string): Promise<string[]> {
    const from = this.repository.git('rev-parse', 'main');
    const commits = Array.from({ length: count }, () => {
      const version = ++this.#bumps;
      const { name } = this.apps[(version * STRIDE) % this.apps.length];
      const files = { [`apps/${name}/deployment.yaml`]: workload(name, version) };
      return { branch: branch ?? `bump-${version}`, from, files };
    });
    await this.#import(commits);
    return commits.map(commit => commit.branch);
  }

  /** Fills the working tree, which only flux needs. */
  checkOut(): void {
    this.repository.git('reset', '--hard', 'main');
  }

  async #import(commits: { branch: string; from?: string; files: Record<string, string> }[]) {
    const input = commits.flatMap(({ branch, from, files }) => [
      `commit refs/heads/${branch}\ncommitter Benchmark <> 0 +0000\ndata 0\n`,
      from ? `from ${from}\n` : '',
      ...Object.entries(files).map(
        ([path, text]) => `M 644 inline ${path}\ndata ${text.length}\n${text}\n`,
      ),
    ]);
    await run('git', ['fast-import', '--quiet'], {
      cwd: this.repository.path,
      env: gitEnvironment(),
      input: input.join(''),
    });
  }
}
