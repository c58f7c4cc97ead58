import { buffer } from 'node:stream/consumers';
import { createGzip } from 'node:zlib';
import { JsonObject } from '@plumbline/model';
import { pack } from 'tar-stream';
import { mapValues } from '../values/leaves';
import { pathInOwnChart, withSuffix, withVersion } from '../chart/Chart';
import { HelmCommand, HelmResult } from '../HelmCommand';
import { Installation } from '../Installation';
import { StandIns } from '../values/StandIns';
import { printValues, valuesIn } from '../values/valuesText';
import { Variation } from '../Variation';
import { isSelfContained } from './isSelfContained';
import { PassedTexts } from './PassedTexts';
import { DEFINITIONS, Habit, SERVED, standInCalls } from './standInCalls';

/** Of `.Files`, these may go through `tpl`. */
const MAY_BE_A_TEMPLATE = /^(?!crds\/|Chart\.|README|.*\.md$)/;

/** Runs helm on one installation, in any variation. Two runs of one variation give the same text. */
export class ChartRuns {
  /** What the templates do. It is complete after the first run. */
  readonly habits = new Set<Habit>();
  readonly defaults: JsonObject;
  readonly standIns: StandIns;
  readonly #passed = new PassedTexts();

  constructor(
    private readonly installation: Installation,
    private readonly command: HelmCommand,
  ) {
    this.defaults = valuesIn(installation.chart.files.get('values.yaml')) ?? {};
    this.standIns = new StandIns(installation.values, this.defaults);
  }

  /** The texts that call `lookup`. */
  textsWithLookup(): string[] {
    const texts = [...this.installation.chart.files]
      .filter(([path]) => /^(templates\/|values\.yaml$)/.test(pathInOwnChart(path)))
      .map(([, content]) => String(content));
    return [...texts, printValues(this.standIns.valuesFor({ secrets: 'omitted' }))].filter(text =>
      /\blookup\b/.test(text),
    );
  }

  /** Without a variation, the values are validated and the CRDs are printed. */
  async run(variation?: Variation): Promise<HelmResult> {
    const result = await this.#runOnce(variation);
    return this.#passed.learnFrom(result.output ?? '') ? this.#runOnce(variation) : result;
  }

  async #runOnce(variation?: Variation): Promise<HelmResult> {
    const { name, namespace, capabilities, withCrds } = this.installation;
    const archive = await packed(this.#filesFor(variation));
    const values = this.#inValues(this.standIns.valuesFor(variation ?? {}), variation);
    const apiVersions = capabilities?.apiVersions.flatMap(it => [it, SERVED + it]) ?? [];
    return this.command.template(archive, printValues(values), [
      `--namespace=${namespace}`,
      ...(capabilities ? [`--kube-version=${capabilities.kubeVersion}`] : []),
      ...apiVersions.map(version => `-a=${version}`),
      ...(variation?.upgrade ? ['--is-upgrade'] : []),
      ...(withCrds && !variation ? ['--include-crds'] : []),
      '--',
      name,
    ]);
  }

  #filesFor(variation?: Variation): Map<string, Buffer> {
    const { chart, version } = this.installation;
    const files = new Map<string, Buffer>();
    // Templates come first, since they tell whether anything else is one.
    const isTemplate = ([path]: [string, Buffer]) => pathInOwnChart(path).startsWith('templates/');
    const all = [...chart.files];
    for (const [path, content] of [
      ...all.filter(isTemplate),
      ...all.filter(it => !isTemplate(it)),
    ]) {
      const prepared = this.#prepare(pathInOwnChart(path), content, variation);
      if (prepared) {
        files.set(path, prepared);
      }
    }
    files.set('templates/_plumbline.tpl', Buffer.from(DEFINITIONS));
    const suffix = variation?.chance ? 'ffffffffffff' : '000000000000';
    const given = version === 'unknown' ? withSuffix(chart.version, suffix) : version;
    return given === chart.version ? files : files.set('Chart.yaml', withVersion(chart, given));
  }

  #prepare(path: string, content: Buffer, variation?: Variation): Buffer | undefined {
    // Latin-1 keeps every byte.
    const edited = (edit: (text: string) => string) =>
      Buffer.from(edit(content.toString('latin1')), 'latin1');
    if (path === 'values.schema.json') {
      const { has } = this.standIns;
      const isFair =
        (!variation || variation.validates) && this.installation.validates && !has.unknown;
      // Printed again, so that helm sees no key twice where we saw it once.
      return isFair && isSelfContained(String(content))
        ? Buffer.from(JSON.stringify(JSON.parse(String(content))))
        : undefined;
    }
    if (path.startsWith('crds/')) {
      // helm's own comments tell which file a document is from.
      return edited(text => text.replace(/^# Source: /gm, '# '));
    }
    if (path === 'templates/NOTES.txt') {
      return edited(text => this.#inText(text, variation, new Set()));
    }
    if (path === 'values.yaml') {
      const values = this.habits.has('tpl') && content.includes('{{') && valuesIn(content);
      const printed = values && printValues(this.#inValues(values, variation));
      return printed && printed !== printValues(values) ? Buffer.from(printed) : content;
    }
    if (path.startsWith('templates/')) {
      return edited(text => this.#inText(text, variation));
    }
    return MAY_BE_A_TEMPLATE.test(path) ? edited(text => this.#inData(text, variation)) : content;
  }

  #inValues(values: JsonObject, variation?: Variation) {
    return mapValues(values, leaf =>
      typeof leaf === 'string' ? this.#inData(leaf, variation) : leaf,
    );
  }

  #inData(text: string, variation?: Variation): string {
    return this.habits.has('tpl')
      ? this.#passed.prepare(text, this.#inText(text, variation))
      : text;
  }

  #inText(text: string, variation?: Variation, habits = this.habits): string {
    const knowsCluster = this.installation.capabilities !== undefined;
    return standInCalls(text, { ...variation, knowsCluster }, habits);
  }
}

function packed(files: Map<string, Buffer>): Promise<Buffer> {
  const tar = pack();
  // helm keeps the order of an archive, and that of the CRDs follows it.
  for (const path of [...files.keys()].sort()) {
    tar.entry({ name: `chart/${path}` }, files.get(path)!);
  }
  tar.finalize();
  const gzip = createGzip({ level: 1 });
  tar.pipe(gzip);
  return buffer(gzip);
}
