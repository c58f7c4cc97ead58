import { OpaqueValue, Tracked, TrackedObject } from './OpaqueValue';
import { isTrackedObject, mapLeaves } from './tracked';

const SECRET_KIND = /^\s*(- +)?kind: *['"]?Secret['"]?\s*$/;
const DATA_KEY = /^[ \t]*(data|stringData):/m;

/** The Secret that comes out is hidden in its own right, so nothing need be hidden for repeating these. */
const hidden = (leaf: Tracked) =>
  leaf instanceof OpaqueValue || leaf === null
    ? leaf
    : new OpaqueValue(leaf as string, { secret: true, fragments: [] });

/** Hides the data of the Secrets that a ResourceSet's templates spell out. Any other object stays as it is. */
export function hideSecretTemplates(manifest: TrackedObject): TrackedObject {
  return manifest.kind === 'ResourceSet' && isTrackedObject(manifest.spec)
    ? { ...manifest, spec: inStep(manifest.spec) }
    : manifest;
}

/** A spec has the same templates as each of its steps. */
function inStep(step: Tracked): Tracked {
  if (!isTrackedObject(step)) {
    return step;
  }
  const { resources, resourcesTemplate: text, steps } = step;
  return {
    ...step,
    ...(Array.isArray(steps) && { steps: steps.map(inStep) }),
    ...(Array.isArray(resources) && { resources: resources.map(inResource) }),
    ...(typeof text === 'string' && spellsOutSecret(text) && { resourcesTemplate: hidden(text) }),
  };
}

function inResource(resource: Tracked): Tracked {
  if (!isTrackedObject(resource) || resource.kind !== 'Secret') {
    return resource;
  }
  const maps = ['data', 'stringData'].filter(field => field in resource);
  return {
    ...resource,
    ...Object.fromEntries(maps.map(field => [field, mapLeaves(resource[field], hidden)])),
  };
}

function spellsOutSecret(template: string): boolean {
  return template.split(/^---.*$/m).some(document => {
    const lines = document.split('\n').filter(line => line.trim());
    const indentOf = (line: string) => line.search(/[^\s-]/);
    const kinds = lines.filter(line => SECRET_KIND.test(line)).map(indentOf);
    return lines.some(line => DATA_KEY.test(line) && kinds.includes(indentOf(line)));
  });
}
