import { Position } from '@plumbline/kustomize';
import {
  FieldPath,
  formatFieldPath,
  JsonScalar,
  locateField,
  objectKey,
  Origin,
  OriginStep,
} from '@plumbline/model';
import { Declaration } from '../render/Declaration';
import { RenderedObject } from '../render/types';
import { TrackedObject } from '../secrets/OpaqueValue';
import { isSame, reveal, valueAt } from '../secrets/tracked';
import { FoundChart } from './chart/FoundChart';
import { Expansion } from './expandChart';
import { Installation } from './Installation';
import { PostRenderTrace } from './output/PostRenderTrace';
import { leavesOf } from './values/leaves';
import { likeliest, matchValues, Value } from './values/matchValues';
import { fileLayer, ValueLayer } from './values/ValueLayer';
import { mergeValues } from './values/valuesText';

const DEFAULT = 'chart default';
/** Of a map or a list. */
const MAX_FIELDS = 20;

type Render = {
  owner: Declaration;
  found: FoundChart;
  layers: ValueLayer[];
  installation: Installation;
  expansion: Expansion;
};

/** Says which values set the fields of one release's objects. helm does not tell, so they are found by their content. */
export class ValueOrigins {
  #effective?: TrackedObject;
  #values?: Value[];
  readonly #changed = new WeakMap<ValueOrigins, Value[]>();
  readonly #trace: PostRenderTrace;

  constructor(private readonly render: Render) {
    this.#trace = new PostRenderTrace(render.owner, render.installation, render.expansion);
  }

  /** The line that has the last word on a field. Without one: the template, if that is in Git, or else the HelmRelease. */
  originOf(object: RenderedObject, path?: FieldPath): Origin | undefined {
    const last = path && this.explain(object, path).findLast(step => step.origin)?.origin;
    const { owner, found, expansion } = this.render;
    const template = [...expansion.objects, ...expansion.hooks]
      .find(({ ref }) => objectKey(ref) === objectKey(object.ref))
      ?.template.replace(/^[^/]*\//, '');
    return last ?? (template ? found.originOfFile?.(template) : undefined) ?? owner.originOf();
  }

  explain(object: RenderedObject, path: FieldPath): OriginStep[] {
    const steps = this.#feeding(object, path, this.#all()).map(({ at }) => this.#stepOf(at));
    return [
      ...(steps.length > 0 ? steps : [{ by: DEFAULT }]),
      ...this.#trace.explain(object, path),
    ];
  }

  /** The line that makes a field differ from the `other` side of a diff. */
  causeOf(object: RenderedObject, path: FieldPath, other: ValueOrigins): Origin | undefined {
    const changed = this.#changedFrom(other);
    const steps = [
      ...this.#feeding(object, path, changed).map(({ at }) => this.#stepOf(at)),
      ...this.#trace.explain(object, path),
    ];
    const exact = steps.findLast(step => step.origin)?.origin;
    const [now, old] = [this.render.found, other.render.found];
    if (exact || now.chart.version !== old.chart.version) {
      return exact ?? now.origin();
    }
    // A value may work through a branch or a checksum, and be repeated nowhere.
    const [side, values] = changed.length > 0 ? [this, changed] : [other, other.#changedFrom(this)];
    const value = likeliest([object.ref.kind, object.ref.name, ...path], values);
    return (value && side.#stepOf(value.at).origin) ?? this.originOf(object);
  }

  #changedFrom(other: ValueOrigins): Value[] {
    const [here, there] = [this.#merged(), other.#merged()];
    const changed =
      this.#changed.get(other) ??
      this.#all().filter(({ at }) => !isSame(valueAt(here, ...at), valueAt(there, ...at)));
    this.#changed.set(other, changed);
    return changed;
  }

  #feeding({ ref, manifest }: RenderedObject, path: FieldPath, values: Value[]): Value[] {
    const position = locateField(manifest, path);
    const fields = position ? leavesOf({ field: valueAt(manifest, ...position)! }) : [];
    const fed = fields
      .slice(0, MAX_FIELDS)
      .flatMap(({ leaf, at }) =>
        matchValues(
          { objectName: ref.name, path: [...path, ...at.slice(1)], content: reveal(leaf) },
          values,
        ),
      );
    return [...new Set(fed)];
  }

  #stepOf(at: Position): OriginStep {
    const { found, layers, expansion } = this.render;
    const value = valueAt(this.#merged(), ...at);
    const layer = [...found.layers, ...layers].findLast(it =>
      isSame(valueAt(it.values, ...at), value),
    );
    const origin = layer?.originOf(at);
    if (layer && (origin || !found.layers.includes(layer))) {
      return { by: `value ${formatFieldPath(at)}`, origin };
    }
    const text = String(found.chart.files.get('values.yaml'));
    const own = fileLayer(expansion.defaults, text, () => found.originOfFile?.('values.yaml'));
    const inGit = own.originOf(at);
    return { by: DEFAULT, ...(inGit && { origin: inGit }) };
  }

  #merged(): TrackedObject {
    const { expansion, installation } = this.render;
    return (this.#effective ??= mergeValues(expansion.defaults, installation.values));
  }

  /** What the user set comes last. */
  #all(): Value[] {
    const isSet = ({ at }: Value) =>
      Number(valueAt(this.render.installation.values, ...at) !== undefined);
    return (this.#values ??= leavesOf(this.#merged())
      .map(({ leaf, at }) => ({ at, content: reveal(leaf) as JsonScalar }))
      .sort((a, b) => isSet(a) - isSet(b)));
  }
}
