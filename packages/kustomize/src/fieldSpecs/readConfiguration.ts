import { BuildError } from '../BuildError';
import { placed } from '../config/Place';
import { readSettingsFile } from '../config/readSettingsFile';
import { fieldSpecs, gvkFields } from '../config/settings';
import { listOf, readShape, record } from '../config/shapes';
import { File } from '../session/Files';
import { Session } from '../session/Session';
import { Node, NodeList, NodeMap } from '../yaml/nodes';
import { readFieldSpecs } from './FieldSpec';
import { SPEC_LISTS, SpecList, TransformerConfig, transformerConfig } from './TransformerConfig';

const lists = Object.fromEntries(SPEC_LISTS.map(list => [list, fieldSpecs]));
const configuration = record({
  ...(lists as Record<SpecList, typeof fieldSpecs>),
  nameReference: listOf(record({ ...gvkFields, fieldSpecs })),
});

/** Reads a file that `configurations` names. */
export function readConfiguration(session: Session, file: File): TransformerConfig {
  const { value, root, place } = readSettingsFile(session, file);
  const repeat = findRepeat(root);
  if (repeat) {
    const message = 'This key comes twice in one map. Remove one of them.';
    throw new BuildError('invalid-yaml', message, file.source(repeat.line));
  }
  const written = readShape(
    configuration,
    value,
    { ignoresUnknownKeys: false, coerces: true },
    place,
  );
  const references = placed(written.nameReference, place.at('nameReference')).map(
    ([{ group = '', version = '', kind = '', fieldSpecs: referrers }, entry]) => ({
      group,
      version,
      kind,
      referrers: readFieldSpecs(referrers, entry.at('fieldSpecs')),
    }),
  );
  return transformerConfig(list => readFieldSpecs(written[list], place.at(list)), references);
}

function findRepeat(node: Node): Node | undefined {
  if (node instanceof NodeMap) {
    return node.odd?.repeats?.[0][1] ?? node.fields.values().map(findRepeat).find(Boolean);
  }
  return node instanceof NodeList ? node.items.map(findRepeat).find(Boolean) : undefined;
}
