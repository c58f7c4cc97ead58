import { File } from '../session/Files';
import { Session } from '../session/Session';
import { decodeText } from '../yaml/decodeText';
import { Node, NodeMap, Scalar } from '../yaml/nodes';
import { parseSettings, Settings } from '../yaml/yaml11';
import { FilePlace, Place } from './Place';

/** Reads a kustomization file, or another file of settings. Only its first document counts. */
export function readSettingsFile(session: Session, file: File): Settings & { place: Place } {
  const settings = session.files.parse(file, 'settings', bytes => {
    const parsed = parseSettings(decodeText(bytes), session.limits);
    return Object.assign(parsed, { repeatedLines: repeatedLinesIn(parsed.root) });
  });
  for (const line of settings.repeatedLines) {
    session.warn(
      'content-dropped',
      'This key comes twice in one map, and kustomize ignores what the earlier one says. Join the two.',
      file.source(line),
    );
  }
  if (settings.droppedLine) {
    session.warn(
      'content-dropped',
      'kustomize reads only the first document of this file, and ignores everything from here on. Move it into that document, or remove it.',
      file.source(settings.droppedLine),
    );
  }
  return { ...settings, place: new FilePlace(file.source, settings.root) };
}

function repeatedLinesIn(root: Node): number[] {
  const nodes = new Set([root]);
  const lines: number[] = [];
  for (const node of nodes) {
    if (node instanceof NodeMap) {
      node.odd?.repeats?.forEach(([, value]) => lines.push(value.line));
      node.fields.forEach(value => nodes.add(value));
    } else if (!(node instanceof Scalar)) {
      node.items.forEach(item => nodes.add(item));
    }
  }
  return lines;
}
