import { useEntity } from '@backstage/plugin-catalog-react';
import { Flex, Text } from '@backstage/ui';
import { plumblineAnnotations, rollsUp } from '@plumbline/backstage-plugin-common';
import { EntityView, isMatched } from '../../data/EntityView';
import { useTranslate } from '../../translation';
import { describeAbsences } from '../../wording/matches';
import { untold } from '../../wording/problems';
import { Copyable } from '../display/Copyable';
import { Notes } from '../display/Status';

/** Problems that belong to no one cluster. One entry of an annotation may be wrong while others match. */
const MISTAKES = ['invalid-config', 'bad-annotation', 'not-registered'];
const EXAMPLE = `${plumblineAnnotations.objects}: Deployment/NAMESPACE/NAME`;

/** Why the entity is not shown in a cluster, with the annotations that would select it. */
export function Absences({ view }: { view: EntityView }) {
  const t = useTranslate();
  const { entity } = useEntity();
  const clusters = view.clusters.items;
  const sought = { name: entity.metadata.name, rollsUp: rollsUp(entity) };
  const absences = describeAbsences(t, clusters, sought);
  const mistakes = view.clusters.problems.filter(({ code }) => MISTAKES.includes(code));
  const statements = [...absences, ...untold(mistakes, absences)];
  const offers = [...new Set(absences.flatMap(({ annotations }) => annotations ?? []))];
  const notFound = !clusters.some(isMatched) && clusters.some(c => c.match?.status === 'none');
  const lines = offers.length === 0 && notFound && !sought.rollsUp ? [EXAMPLE] : offers;
  if (statements.length === 0) {
    return null;
  }
  return (
    <Flex direction="column" gap="2">
      <Notes statements={statements} />
      {lines.length > 0 && <Text color="secondary">{t('common.match.offer')}</Text>}
      {lines.map(line => (
        <Copyable key={line} text={line} label={t('common.match.copy', { annotation: line })} />
      ))}
    </Flex>
  );
}
