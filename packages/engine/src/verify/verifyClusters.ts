import { build, BuildCache, BuildRequest, Limits } from '@plumbline/kustomize';
import {
  JsonObject,
  Mismatch,
  Problem,
  resultOf,
  stringifyJson,
  VerifyResult,
} from '@plumbline/model';
import { isKind, KUSTOMIZATION } from '../flux/kinds';
import { withTextLabels } from '../flux/labels';
import { kustomizationFileOf } from '../flux/scanFolder';
import { treePath } from '../flux/source/Artifact';
import { ClusterRender, OwnerRender } from '../render/types';
import { markSecrets } from '../secrets/markSecrets';
import { OpaqueValue } from '../secrets/OpaqueValue';
import { isEncrypted, withoutSopsLines } from '../secrets/sops';
import { opaqueParts, reveal, textAt, valueAt } from '../secrets/tracked';
import { firstDisagreement } from './firstDisagreement';
import { Files, RealTools } from './RealTools';

/** On these the real tools would fetch, read outside the copy, or run away. */
const NOT_FOR_THE_REAL_TOOLS = new Set(['unsupported', 'outside-root', 'limit-exceeded', 'cycle']);

/** Builds each owner again with the installed kustomize and flux, and compares. `limits` are those of the render. */
export async function verifyClusters(
  clusters: readonly ClusterRender[],
  limits?: Partial<Limits>,
): Promise<VerifyResult> {
  const tools = new RealTools();
  try {
    const versions = await tools.versions();
    const owners = clusters.flatMap(cluster => cluster.owners);
    const comparable = new Set(
      owners.filter(
        owner =>
          owner.inputs &&
          !whyNotVerified(owner) &&
          !owner.problems.some(({ code }) => NOT_FOR_THE_REAL_TOOLS.has(code)),
      ),
    );
    const cache = new BuildCache();
    const mismatches: Mismatch[] = [];
    for (const owner of comparable) {
      mismatches.push(...(await verifyOwner(owner, tools, { cache, limits })));
    }
    // That the tools refuse an owner too leaves its objects, and the owners below it, uncompared.
    const problems = owners
      .filter(owner => !comparable.has(owner) || owner.status === 'failed')
      .flatMap(owner => [...owner.problems, ...notVerified(owner)]);
    return { ...resultOf(problems), versions, compared: comparable.size, mismatches };
  } finally {
    tools.close();
  }
}

function whyNotVerified({ ref, inputs }: OwnerRender): string | undefined {
  if (!isKind(ref, KUSTOMIZATION)) {
    return `neither kustomize nor flux builds a ${ref.kind}`;
  }
  return inputs?.artifact.mount && 'the real tools would fetch its remote bases and files';
}

function notVerified(owner: OwnerRender): Problem[] {
  const reason = owner.status !== 'external' && whyNotVerified(owner);
  const message = `It is not compared, as ${reason}.`;
  return reason ? [{ code: 'not-verified', severity: 'warning', message, owner: owner.ref }] : [];
}

async function verifyOwner(
  owner: OwnerRender,
  tools: RealTools,
  options: Pick<BuildRequest, 'cache' | 'limits'>,
): Promise<Mismatch[]> {
  const { artifact, variables } = owner.inputs as NonNullable<OwnerRender['inputs']>;
  const directory = treePath(textAt(owner.manifest, 'spec', 'path') ?? '');
  const subject = { owner: owner.ref, folder: directory };

  if (kustomizationFileOf(artifact, directory)) {
    const built = build({ tree: artifact, directory, ...options });
    const ours = resultOf(built.problems).complete
      ? built.objects.map(object => markSecrets(object.manifest, object.secretCopies))
      : undefined;
    const disagreement = firstDisagreement(ours, await tools.kustomize(artifact, directory), {
      ordered: true,
    });
    if (disagreement) {
      return [{ tool: 'kustomize', ...subject, ...disagreement }];
    }
  }
  const secretValues = (variables?.entries() ?? []).flatMap(([, { secret, value }]) =>
    secret && value ? [value] : [],
  );
  const secrets = [
    ...opaqueParts(owner.manifest),
    ...secretValues.map(value => new OpaqueValue(value, { secret: true })),
  ];
  const ours =
    owner.status === 'failed' ? undefined : owner.objects.map(({ manifest }) => manifest);
  const compareIn = async (files: Files) => {
    const name = textAt(owner.manifest, 'metadata', 'name') ?? '';
    const theirs = await tools.flux(files, directory, name, forDryRun(owner));
    return firstDisagreement(
      ours?.map(withTextLabels),
      theirs?.map(object => reveal(withTextLabels(object))),
      { secrets: secrets.filter(part => part.secret) },
    );
  };
  const first = await compareIn(artifact);
  const mayBeSops = first && opaqueParts(ours ?? []).some(isEncrypted);
  const disagreement = mayBeSops ? await compareIn(asDecrypted(artifact)) : first;
  return disagreement ? [{ tool: 'flux', ...subject, ...disagreement }] : [];
}

/** `flux build` does not decrypt, so it takes the lines that SOPS keeps in an env file for keys. The controller never sees them. */
function asDecrypted(artifact: Files): Files {
  return {
    entry: path => artifact.entry(path),
    list: path => artifact.list(path),
    read: path => withoutSopsLines(artifact.read(path)),
  };
}

/** A dry run skips `substituteFrom`, so its variables are given inline. One of our own makes sure that it substitutes. */
function forDryRun({ manifest, inputs, objects }: OwnerRender): JsonObject {
  const owner = reveal(manifest);
  if (!inputs?.variables) {
    return owner;
  }
  const { variables } = inputs;
  const names = [...variables.entries().map(([name]) => name), ...namesLeftIn(objects)];
  const values = names.flatMap(name => {
    const variable = variables.get(name);
    return variable ? [[name, variable.value ?? `unknown-${name}`]] : [];
  });
  const postBuild = { substitute: Object.fromEntries([['_PLUMBLINE_VERIFY', ''], ...values]) };
  return {
    ...owner,
    spec: { ...(reveal(valueAt(manifest, 'spec') ?? {}) as JsonObject), postBuild },
  };
}

/** A variable that is not known stays in our objects as it was written. */
function namesLeftIn(objects: OwnerRender['objects']): string[] {
  const text = stringifyJson(objects.map(({ manifest }) => reveal(manifest)));
  return [...new Set(text.match(/(?<=\$\{#?)[A-Za-z_]\w*/g))];
}
