const REFERENCES = ['$ref', '$dynamicRef', '$recursiveRef'];
/** helm has these built in. */
const KNOWN_DRAFT =
  /^https?:\/\/json-schema\.org\/(draft-0[467]\/|draft\/(2019-09|2020-12)\/)?schema#?$/;

/** Whether helm can check values against a schema without fetching an address or opening a file. */
export function isSelfContained(schema: string): boolean {
  let isIt = true;
  try {
    JSON.parse(schema, (key, value) => {
      if (typeof value === 'string' && (REFERENCES.includes(key) || key === '$schema')) {
        isIt &&= key === '$schema' ? KNOWN_DRAFT.test(value) : value.startsWith('#');
      }
      return value;
    });
    return isIt;
  } catch {
    return false;
  }
}
