import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parseYaml11 } from '@plumbline/kustomize';
import { isJsonObject, JsonObject, stringifyJson } from '@plumbline/model';
import { Artifact, childPath } from '../flux/source/Artifact';
import { ProblemError } from '../ProblemError';

/** As much of an artifact as a copy needs. */
export type Files = Pick<Artifact, 'entry' | 'list' | 'read'>;

const TIMEOUT_MS = 300_000;
/** The tools only get what we built within the limits, and flux adds labels to that. */
const UNLIMITED = { depth: Infinity, values: Infinity };

/** The installed `kustomize` and `flux`, run on copies of artifacts in a temporary folder. */
export class RealTools {
  readonly #scratch = mkdtempSync(join(tmpdir(), 'plumbline-verify-'));
  readonly #copies = new Map<Files, string>();

  async versions(): Promise<{ kustomize: string; flux: string }> {
    const version = async (tool: string, ...args: string[]) =>
      /\d+\.\d+\.\d+\S*/.exec((await this.#run(tool, args)) ?? '')?.[0] ?? 'unknown';
    return {
      kustomize: await version('kustomize', 'version'),
      flux: await version('flux', '--version'),
    };
  }

  /** `kustomize build` of a folder, or `undefined` when it refuses. */
  async kustomize(artifact: Files, directory: string): Promise<JsonObject[] | undefined> {
    const args = ['build', '--load-restrictor', 'LoadRestrictionsNone', `./${directory}`];
    return objectsIn(await this.#run('kustomize', args, this.#copyOf(artifact)));
  }

  /** `flux build` of a Kustomization, or `undefined` when it refuses. It writes into the copy, so run one at a time. */
  async flux(
    artifact: Files,
    directory: string,
    name: string,
    owner: JsonObject,
  ): Promise<JsonObject[] | undefined> {
    const file = join(this.#scratch, 'owner.yaml');
    writeFileSync(file, `---\n${stringifyJson(owner)}`);
    const namespace = isJsonObject(owner.metadata) ? owner.metadata.namespace : undefined;
    const flags = [
      '--dry-run',
      `--path=./${directory}`,
      `--kustomization-file=${file}`,
      `--namespace=${namespace ?? 'flux-system'}`,
    ];
    return objectsIn(
      await this.#run(
        'flux',
        ['build', 'kustomization', ...flags, '--', name],
        this.#copyOf(artifact),
      ),
    );
  }

  close(): void {
    rmSync(this.#scratch, { recursive: true, force: true });
  }

  #copyOf(artifact: Files): string {
    const root = this.#copies.get(artifact) ?? join(this.#scratch, String(this.#copies.size));
    const write = (path: string): void => {
      if (artifact.entry(path)?.type === 'file') {
        writeFileSync(join(root, path), artifact.read(path));
        return;
      }
      mkdirSync(join(root, path));
      artifact.list(path).forEach(name => write(childPath(path, name)));
    };
    if (!this.#copies.has(artifact)) {
      write('');
      this.#copies.set(artifact, root);
    }
    return root;
  }

  /** What a tool says when it fails may quote a secret, so it is dropped. */
  async #run(tool: string, args: string[], cwd?: string): Promise<string | undefined> {
    // With no protocol allowed, git cannot fetch a remote base.
    const env = { PATH: process.env.PATH, KUBECONFIG: devNull, GIT_ALLOW_PROTOCOL: 'none' };
    try {
      return (
        await promisify(execFile)(tool, args, {
          cwd,
          env,
          maxBuffer: Infinity,
          timeout: TIMEOUT_MS,
        })
      ).stdout;
    } catch (error) {
      const { code } = error as { code?: number | string };
      if (typeof code === 'number') {
        return undefined;
      }
      throw new ProblemError(
        'tool-failed',
        code === 'ENOENT'
          ? `${tool} is not on PATH. Install it.`
          : `${tool} gave no answer (${code ?? 'timed out'}).`,
      );
    }
  }
}

/** Both tools indent every line of an object's text values, so a separator at the margin is always one. */
function objectsIn(output: string | undefined): JsonObject[] | undefined {
  return output
    ?.split(/^---\n/m)
    .map(text => parseYaml11(text, UNLIMITED))
    .filter(isJsonObject);
}
