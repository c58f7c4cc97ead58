import { BuildError, unlessRefused } from '../BuildError';
import { Kustomization } from '../config/loadKustomization';
import { at, Place, placedIn } from '../config/Place';
import { EMPTY_CONFIG, mergeConfigs, TransformerConfig } from '../fieldSpecs/TransformerConfig';
import { absorb, buildsOnAnother, findNamesakes } from '../generators/absorb';
import { Generated } from '../generators/generate';
import { loadInlineObjects, loadResourceFile } from '../resources/loadObjects';
import { Resource } from '../resources/Resource';
import { requireDistinct, ResourceSet } from '../resources/ResourceSet';
import { parseRepositoryAddress } from '../session/remote';
import { Scope, Session } from '../session/Session';
import { declareVar, mergeVars, Var } from '../steps/vars';
import { extendOrigin, fromPath, OriginPath } from './buildMetadata';
import { configure } from './configure';
import { enterFolder, Visit } from './enterFolder';
import { runGenerators } from './runGenerators';
import { runTransformers, runValidators } from './runTransformers';

/** What a kustomization hands to whatever includes it. */
export interface Accumulated {
  resources: readonly Resource[];
  config: TransformerConfig;
  vars: readonly Var[];
}

type PluginList = 'generators' | 'transformers' | 'validators';

const NOTHING: Accumulated = { resources: [], config: EMPTY_CONFIG, vars: [] };

/** One kustomization, at the place where it is included. */
export class Layer implements Scope {
  readonly directory: string;
  readonly isGeneric: boolean;

  constructor(
    readonly session: Session,
    readonly kustomization: Kustomization,
    readonly origin: OriginPath,
    /** The kustomizations that led here, and then this one. */
    private readonly chain: readonly Visit[] = [{ directory: kustomization.directory }],
  ) {
    this.directory = kustomization.directory;
    this.isGeneric = kustomization.isComponent;
  }

  /** Builds it. A component starts from what its parent has `given`. */
  accumulate(given = NOTHING): Accumulated {
    const { settings, place } = this.kustomization;
    let state = this.#include(given, [...this.#entries('resources'), ...this.#entries('bases')]);
    state = { ...state, config: configure(this.session, this.kustomization, state.config) };
    for (const generated of runGenerators(this)) {
      this.#refuseIfMadeByComponent(state, generated);
      state = { ...state, resources: absorb(state.resources, generated) };
    }
    state = this.#applyComponents(state);
    state = { ...state, resources: runTransformers(this, state) };
    runValidators(this, state.resources);
    for (const [entry, here] of placedIn(settings.vars, place, 'vars')) {
      const [declared, tie] = declareVar(entry, here);
      const vars = mergeVars(state.vars, [declared]);
      state = { ...state, resources: tie(state.resources), vars };
    }
    return state;
  }

  /** Each entry is a plugin's settings, or a file or kustomization that gives some. Those written out come first. */
  pluginConfigs(name: PluginList): readonly Resource[] {
    if (!this.kustomization.settings[name]) {
      return [];
    }
    const inline: Resource[] = [];
    const origin = extendOrigin(this.origin, this.kustomization.fileName);
    const paths = this.#entries(name).filter(([text, place]) => {
      const read = () => loadInlineObjects(this.session, text, place.source);
      const configs = /\n|: /.test(text) ? read() : unlessRefused(read);
      inline.push(...fromPath(configs ?? [], origin));
      return !configs;
    });
    return paths.length > 0 || inline.length > 0
      ? this.#include({ ...NOTHING, resources: requireDistinct(inline) }, paths).resources
      : [];
  }

  #entries(name: 'resources' | 'bases' | 'components' | PluginList): [string, Place][] {
    return placedIn(this.kustomization.settings[name], this.kustomization.place, name);
  }

  /** Adds files and bases. */
  #include(given: Accumulated, entries: [string, Place][]): Accumulated {
    const set = new ResourceSet(given.resources);
    let { config, vars } = given;
    for (const [reference, place] of entries) {
      const objects = at(place, () => loadResourceFile(this, reference));
      if (objects) {
        set.addAll(fromPath(objects, extendOrigin(this.origin, reference)));
      } else {
        const base = this.#enter(reference, place, NOTHING, 'base');
        set.addAll(base.resources);
        const earlier = config;
        config = at(place, () => mergeConfigs(earlier, base.config));
        vars = mergeVars(vars, base.vars);
      }
    }
    return { resources: set.resources, config, vars };
  }

  #enter(reference: string, place: Place, given: Accumulated, role: 'base' | 'component') {
    const address = parseRepositoryAddress(reference) && reference;
    const origin = extendOrigin(this.origin, reference);
    return this.session.trail.through(place.location, (): Accumulated => {
      const inner = enterFolder(this.session, this.chain, reference, role);
      const chain = [...this.chain, { directory: inner.directory, address }];
      return new Layer(this.session, inner, origin, chain).accumulate(given);
    });
  }

  /** The usual reason why a generator finds nothing to merge into gets an error of its own. */
  #refuseIfMadeByComponent(state: Accumulated, generated: Generated): void {
    if (!buildsOnAnother(generated) || findNamesakes(state.resources, generated).length > 0) {
      return;
    }
    const later = unlessRefused(() => this.#applyComponents(state));
    if (later && findNamesakes(later.resources, generated).length > 0) {
      throw new BuildError(
        'generator-before-component',
        `${generated.resource.describe()} comes from a component of this kustomization, and generators run before components. Move this generator into a component that is listed later, or into an overlay.`,
        generated.cause.at,
      );
    }
  }

  #applyComponents(given: Accumulated): Accumulated {
    return this.#entries('components').reduce((state, [reference, place]) => {
      const { resources, config, vars } = this.#enter(reference, place, state, 'component');
      // kustomize adds the result to an empty build, which drops field specs that narrower ones come before.
      const merged = at(place, () => mergeConfigs(EMPTY_CONFIG, config));
      return { resources: requireDistinct(resources), config: merged, vars };
    }, given);
  }
}
