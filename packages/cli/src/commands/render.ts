import { conceal, withTextLabels } from '@plumbline/engine';
import { describeOwner, toYamlStream } from '@plumbline/engine/report';
import { RenderResult, resultOf } from '@plumbline/model';
import { Answer } from '../output/Answer';
import { Session } from '../session/Session';

/** `plumbline render`: every owner and its objects. */
export async function runRender(
  session: Session,
  { rev }: { rev?: string },
): Promise<Answer<RenderResult>> {
  const rendered = (await session.render(rev)).flatMap(cluster => cluster.owners);
  const owners = rendered.map(({ ref, status, objects }) => ({
    ref,
    status,
    objects: objects.map(({ manifest }) => conceal(withTextLabels(manifest))),
  }));
  return {
    result: { ...resultOf(rendered.flatMap(owner => owner.problems)), owners },
    text: () =>
      owners
        .map(
          ({ ref, status, objects }) =>
            `# ${describeOwner(ref)}: ${status}\n${toYamlStream(objects)}`,
        )
        .join('---\n'),
  };
}
