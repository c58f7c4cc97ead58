import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { deployment } from './fleet';

/** The files of a chart whose one Deployment, `web`, has the chart's version as its tag. */
export const webChart = {
  'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'templates/deployment.yaml': deployment('web', '"web:{{ .Chart.Version }}"'),
};

/** A source in flux-system, as YAML. */
export const source = (kind, name, spec) => `
apiVersion: source.toolkit.fluxcd.io/v1
kind: ${kind}
metadata: { name: ${name}, namespace: flux-system }
spec: ${JSON.stringify({ interval: '1h', ...spec })}
`;

/** The HelmRelease `web` in shop, as YAML. */
export const webRelease = chart => `
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: { name: web, namespace: shop }
spec: ${JSON.stringify({ interval: '1h', chart: { spec: chart } })}
`;

/** Runs an action while a shell script is the first `helm` on PATH. The action is given the script's folder. */
export async function withHelm(script, action) {
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-path-'));
  const { PATH } = process.env;
  writeFileSync(join(folder, 'helm'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  process.env.PATH = folder + delimiter + PATH;
  try {
    await action(folder);
  } finally {
    process.env.PATH = PATH;
    rmSync(folder, { recursive: true });
  }
}
