import { JsonObject } from '@plumbline/model';
import { BuildError } from './BuildError';
import { loadKustomization } from './config/loadKustomization';
import { BuildOutput, BuildRequest } from './contract';
import { errorProblem } from './session/problems';
import { Session } from './session/Session';
import { chooseSchema } from './target/enterFolder';
import { finish } from './target/finish';
import { Layer } from './target/Layer';

/** Does what `kustomize build --load-restrictor LoadRestrictionsNone` of kustomize 5.8.1 does, within a tree. */
export function build(request: BuildRequest): BuildOutput {
  let rewritten: JsonObject | undefined;
  const rewrite: BuildRequest['rewrite'] =
    request.rewrite && (written => (rewritten ??= request.rewrite?.(written) ?? {}));
  const session = new Session(request);
  try {
    return { ...buildFolder(session, request.directory, rewrite), problems: session.warnings };
  } catch (error) {
    // Only a traced build knows which line set the field at fault.
    if (error instanceof BuildError && error.field && !request.trace) {
      return build({ ...request, rewrite, trace: true });
    }
    return { objects: [], problems: [errorProblem(error), ...session.warnings] };
  }
}

function buildFolder(
  session: Session,
  folder: string,
  rewrite: BuildRequest['rewrite'],
): Omit<BuildOutput, 'problems'> {
  const kustomization = loadKustomization(
    session,
    session.files.directory('', `./${folder}`),
    rewrite,
  );
  chooseSchema(session, kustomization);
  const origin = kustomization.settings.buildMetadata?.length ? { path: '' } : undefined;
  const accumulated = new Layer(session, kustomization, origin).accumulate();
  return {
    objects: session.trail.afterwards(() => finish(accumulated, kustomization)),
    values: accumulated.resources.reduce((sum, { root }) => sum + root.size, 0),
  };
}
