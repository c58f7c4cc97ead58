import { verifyClusters } from '@plumbline/engine';
import { count, describeOwner, describeValue, lines } from '@plumbline/engine/report';
import { Limits } from '@plumbline/kustomize';
import { describeRef, Mismatch, VerifyResult } from '@plumbline/model';
import { version } from '../../package.json';
import { Answer } from '../output/Answer';
import { Session } from '../session/Session';

/** `plumbline verify`: our output beside that of the installed kustomize and flux. */
export async function runVerify(
  session: Session,
  { rev, limit }: { rev?: string; limit?: Partial<Limits> },
): Promise<Answer<VerifyResult>> {
  const clusters = await session.render(rev);
  const result = await session.progress.during('Building with kustomize and flux', () =>
    verifyClusters(clusters, limit),
  );
  return { result, text: () => verificationText(result), found: result.mismatches.length > 0 };
}

function verificationText({ complete, versions, compared, mismatches }: VerifyResult): string {
  const heading = `plumbline ${version}, kustomize ${versions.kustomize}, flux ${versions.flux}`;
  if (mismatches.length === 0) {
    const doubt = complete ? '' : 'Incomplete: see the errors. ';
    return lines([heading, `${doubt}No difference in ${count(compared, 'Kustomization')}.`]);
  }
  return lines([
    heading,
    `${mismatches.length} of ${count(compared, 'Kustomization')} came out differently. The first, for a bug report (secrets are hidden):`,
    '',
    ...mismatchLines(mismatches[0]),
  ]);
}

function mismatchLines({
  tool,
  owner,
  folder,
  what,
  object,
  path,
  ours,
  theirs,
}: Mismatch): string[] {
  const summary = {
    refusal: `plumbline ${ours} it, and ${tool} ${theirs} it`,
    'missing-object': `only ${tool} renders this object`,
    'extra-object': 'only plumbline renders this object',
    order: `${tool} puts this object elsewhere in the output`,
    field: 'a field differs',
  }[what];
  const rows = [
    ['owner', describeOwner(owner)],
    ['folder', folder || '.'],
    ['against', `${tool} build`],
    ['fault', summary],
    ...(object ? [['object', describeRef(object)]] : []),
    ...(path === undefined
      ? []
      : [
          ['field', path],
          ['plumbline', describeValue(ours)],
          [tool, describeValue(theirs)],
        ]),
  ];
  return rows.map(([label, text]) => `  ${label.padEnd(10)} ${text}`);
}
