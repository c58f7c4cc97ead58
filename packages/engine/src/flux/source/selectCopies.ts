import { posix } from 'node:path';
import picomatch from 'picomatch';
import { goGlob } from '../glob';
import { CopyOperation } from '../specs';
import { Artifact, childPath, pathsBelow, treePath } from './Artifact';

const IS_GLOB = /[*?[\]]/;
const TARBALL = /\.(tar\.gz|tgz)$/i;
const DOUBLESTAR = { dot: true, noextglob: true, nonegate: true };

/** A file or folder of a source, and where it goes. Excludes also match paths relative to `base`. */
export type Copy = { from: string; to: string; base: string };

/** What one operation of an ArtifactGenerator takes from its source. For an archive, `to` is the folder to unpack it in. */
export function selectCopies(
  { operation, source }: { operation: CopyOperation; source: Artifact },
  artifact: Artifact,
  refuse: (fault: string) => never,
): Copy[] {
  const isExcluded = excludes(operation);
  const extracts = operation.strategy === 'Extract';
  const pattern = operation.from.replace(/^[^/]*\//, '');
  const destination = treePath(operation.to.slice('@artifact/'.length));
  if (IS_GLOB.test(pattern)) {
    const found = (extracts ? deepMatches : globCopies)(pattern, source, destination);
    const matches = found.filter(match => !isExcluded(match));
    const isArchive = ({ from }: Copy) => TARBALL.test(from) && source.entry(from)?.type === 'file';
    return matches.length === 0
      ? refuse('matches no file. Correct its "from" or "exclude"')
      : matches.filter(match => !extracts || isArchive(match));
  }
  const from = treePath(pattern);
  const inside = treePath(destination, posix.basename(from));
  const type = source.entry(from)?.type;
  if (type === undefined) {
    refuse('names a path that the source does not have. Correct its "from"');
  }
  if (type === 'file' && isExcluded({ from, to: '', base: '' })) {
    return [];
  }
  if (extracts) {
    return type === 'file' && TARBALL.test(from)
      ? [{ from, to: destination, base: '' }]
      : refuse('is no .tar.gz or .tgz, so it cannot be extracted. Correct its "strategy"');
  }
  if (type === 'directory') {
    return [{ from, to: inside, base: from }];
  }
  const intoFolder =
    operation.to.endsWith('/') || artifact.entry(destination)?.type === 'directory';
  return [{ from, to: intoFolder ? inside : destination, base: '' }];
}

/** Whether an operation leaves a file or a folder out. */
export function excludes({ exclude = [] }: CopyOperation): (copy: Copy) => boolean {
  const tests = exclude
    .filter(Boolean)
    .map(pattern => picomatch(pattern, { ...DOUBLESTAR, basename: !pattern.includes('/') }));
  return ({ from, base }) =>
    tests.some(test => test(from) || (base !== '' && test(from.slice(base.length + 1))));
}

/** The folder before a pattern's first wildcard. */
function baseOf(pattern: string): string {
  const segments = pattern.split('/');
  const firstGlob = segments.findIndex(segment => IS_GLOB.test(segment));
  return segments.slice(0, firstGlob).join('/');
}

/** `**` matches one segment here, as `*` does; it reaches deeper only because a folder is copied whole. */
function globCopies(pattern: string, source: Artifact, destination: string): Copy[] {
  const base = baseOf(pattern);
  const matches = pattern
    .split('/')
    .map(goGlob)
    .reduce(
      (found, fits) =>
        found.flatMap(folder =>
          source
            .list(folder)
            .filter(fits)
            .map(name => childPath(folder, name)),
        ),
      [''],
    );
  const contentsOnly = pattern === `${base}/**`;
  return matches.map(from => ({
    from,
    to: treePath(destination, contentsOnly ? posix.basename(from) : from),
    base,
  }));
}

/** Only where archives are sought does `**` match any number of segments. */
function deepMatches(pattern: string, source: Artifact, to: string): Copy[] {
  const fits = picomatch(pattern, DOUBLESTAR);
  return pathsBelow(source, '').flatMap(from =>
    fits(from) ? { from, to, base: baseOf(pattern) } : [],
  );
}
