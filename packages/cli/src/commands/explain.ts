import { conceal, OwnershipIndex, ProblemError } from '@plumbline/engine';
import { describeOwner, describeValue, lines } from '@plumbline/engine/report';
import {
  describeRef,
  ExplainResult,
  FieldPath,
  formatFieldPath,
  locateField,
  ObjectRef,
  parseFieldPath,
  resultOf,
  Value,
} from '@plumbline/model';
import { didYouMean } from '../didYouMean';
import { Answer } from '../output/Answer';
import { Session } from '../session/Session';

type Explanation = ExplainResult['fields'][number];

/** `plumbline explain`: the files and lines that set a field, in order, for each owner that applies the object. */
export async function runExplain(
  session: Session,
  name: string,
  field: string,
  { rev }: { rev?: string },
): Promise<Answer<ExplainResult>> {
  const [ref, path] = [parseObject(name), parsePath(field)];
  const clusters = await session.render(rev);
  const fields = new OwnershipIndex(clusters).ownersOfObject(ref).map(({ owner, object }) => ({
    owner: owner.ref,
    object: object.ref,
    path: formatFieldPath(path),
    value: fieldOf(conceal(object.manifest), path),
    steps: owner.explain(object, path),
  }));
  const problems = clusters
    .flatMap(({ owners }) => owners.flatMap(owner => owner.problems))
    .filter(({ severity }) => severity === 'error');
  if (fields.length === 0) {
    const names = clusters
      .flatMap(({ owners }) => owners.flatMap(owner => owner.objects))
      .map(it => `${it.ref.kind}/${it.ref.namespace}/${it.unhashedName ?? it.ref.name}`);
    const fix = [didYouMean(name, names), session.helmNote().trim()].filter(Boolean).join(' ');
    problems.push({
      code: 'object-not-found',
      severity: 'error',
      message: `No owner renders ${describeRef(ref)}. ${fix || '"plumbline render" lists what they do.'}`,
    });
  }
  return {
    result: { ...resultOf(problems), fields },
    text: () => fields.map(one => explanationText(one, session.repository.url)).join('\n'),
  };
}

function parseObject(text: string): Omit<ObjectRef, 'group'> {
  const [, kind, namespace = '', name] = /^([^/]+)\/(?:([^/]*)\/)?([^/]+)$/.exec(text) ?? [];
  if (!name) {
    throw new ProblemError(
      'usage',
      `"${text}" does not name an object. Write it like Deployment/shop/cart or Namespace//shop.`,
    );
  }
  return { kind, namespace, name };
}

function parsePath(text: string): FieldPath {
  try {
    return parseFieldPath(text);
  } catch (error) {
    throw new ProblemError('usage', (error as SyntaxError).message);
  }
}

function fieldOf(manifest: Value, path: FieldPath): Value | undefined {
  return locateField(manifest, path)?.reduce<Value>(
    (here, step) => (here as Record<string, Value>)[step],
    manifest,
  );
}

function explanationText({ owner, object, path, value, steps }: Explanation, own: string): string {
  const places = steps.map(({ origin }) =>
    origin
      ? `${origin.repository === own ? '' : `${origin.repository} `}${origin.file}:${origin.line}`
      : '(in no file)',
  );
  const width = Math.max(...places.map(place => place.length));
  return lines([
    `${describeRef(object)}, deployed by ${describeOwner(owner)}`,
    `${path}: ${describeValue(value)}`,
    ...steps.map(
      ({ by, removed }, index) =>
        `  ${places[index].padEnd(width)}  ${by}${removed ? ' (removes it)' : ''}`,
    ),
  ]);
}
