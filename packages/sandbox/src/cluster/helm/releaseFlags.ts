import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Kubectl } from '../Kubectl';
import { HelmRelease, originLabels } from './HelmRelease';

function write(file: string, content: string | object): string {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return file;
}

/** The flags that give helm a release's values, and the texts behind them. */
export async function valuesFlags(kubectl: Kubectl, release: HelmRelease, folder: string) {
  const { valuesFrom = [], values = {} } = release.spec;
  const inputs: { text: string; targetPath?: string }[] = [];
  for (const { kind, name, valuesKey = 'values.yaml', targetPath, optional } of valuesFrom) {
    const { namespace } = release.metadata;
    const holder = await kubectl.find<{ data?: Record<string, string> }>(kind, { namespace, name });
    const value = holder?.data?.[valuesKey];
    if (value !== undefined) {
      const text = kind === 'Secret' ? Buffer.from(value, 'base64').toString() : value;
      inputs.push({ text, targetPath });
    } else if (!optional) {
      throw new Error(`could not resolve ${kind} chart values reference '${namespace}/${name}'`);
    }
  }
  inputs.push({ text: JSON.stringify(values) });
  const flags = inputs.map(({ text, targetPath }, index) =>
    targetPath
      ? `--set=${targetPath}=${text}`
      : `--values=${write(join(folder, `values-${index}.yaml`), text)}`,
  );
  return { flags, inputs };
}

/** Installs helm-controller's post-renderers as a helm plugin that runs kustomize, and gives the flag that names it. */
export function postRendererFlag(release: HelmRelease, folder: string): string {
  const { postRenderers = [], commonMetadata = {} } = release.spec;
  const stamp = (kind: string, field: string, values: object) =>
    JSON.stringify({
      apiVersion: 'builtin',
      kind,
      metadata: { name: field },
      [field]: values,
      fieldSpecs: [{ path: `metadata/${field}`, create: true }],
    });
  const transformers = [
    stamp('LabelTransformer', 'labels', { ...commonMetadata.labels, ...originLabels(release) }),
    stamp('AnnotationsTransformer', 'annotations', { ...commonMetadata.annotations }),
  ];
  const layers = [...postRenderers.map(it => it.kustomize), { transformers }];
  layers.forEach((layer, index) => {
    const resources = [index === 0 ? 'rendered.yaml' : `../${index - 1}`];
    write(join(folder, `layers/${index}/kustomization.yaml`), { resources, ...layer });
  });

  const script = `cat > layers/0/rendered.yaml && kustomize build layers/${layers.length - 1}`;
  write(join(folder, 'plugins/flux/plugin.yaml'), {
    apiVersion: 'v1',
    type: 'postrenderer/v1',
    name: 'flux',
    version: '1.0.0',
    runtime: 'subprocess',
    runtimeConfig: { platformCommand: [{ command: 'sh', args: ['-c', script] }] },
  });
  return '--post-renderer=flux';
}
