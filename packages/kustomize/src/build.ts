import { JsonObject } from '@plumbline/model';
import { BuildError } from './BuildError';
import { loadKustomization } from './config/loadKustomization';
import { BuildOutput, BuildRequest, BuiltObject } from './contract';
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
    const objects = buildFolder(session, request.directory, rewrite);
    return { objects, problems: session.warnings };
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
): BuiltObject[] {
  const kustomization = loadKustomization(
    session,
    session.files.directory('', `./${folder}`),
    rewrite,
  );
  chooseSchema(session, kustomization);
  const origin = kustomization.settings.buildMetadata?.length ? { path: '' } : undefined;
  const accumulated = new Layer(session, kustomization, origin).accumulate();
  return session.trail.afterwards(() => finish(accumulated, kustomization));
}
