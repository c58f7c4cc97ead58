import { Text } from '@backstage/ui';
import { ClusterSummary, EntityMatch } from '@plumbline/backstage-plugin-common';
import { describeRef } from '@plumbline/model';
import { Fragment } from 'react';
import { useTranslate } from '../../translation';
import { listOf } from '../../wording/statement';
import { Code } from '../display/values';

type Match = Extract<EntityMatch, { status: 'matched' }>;

/** The API names no more objects than this. */
const MOST_OBJECTS = 3;

function Codes({ texts }: { texts: string[] }) {
  return [...new Set(texts)].map((text, index) => (
    <Fragment key={text}>
      {index > 0 && ', '}
      <Code>{text}</Code>
    </Fragment>
  ));
}

function Brief({ by, matches }: { by: Match['by']; matches: Match[] }) {
  const t = useTranslate();
  const names = by === 'parts' ? [] : matches.flatMap(match => Object.keys(match.annotations));
  return (
    <Text as="p" variant="body-small" color="secondary">
      <span>{t(`common.match.by.${by}`)}</span> <Codes texts={names} />
    </Text>
  );
}

function InFull({ by, matches }: { by: Match['by']; matches: Match[] }) {
  const t = useTranslate();
  const lines = matches
    .flatMap(match => Object.entries(match.annotations))
    .map(([name, value]) => `${name}: ${value}`);
  const names = new Set(matches.flatMap(match => match.objects.map(describeRef)));
  const isCut = matches.some(match => match.objects.length >= MOST_OBJECTS);
  const objects = listOf(t, [...names, ...(isCut ? [t('common.match.perhapsOthers')] : [])]);
  const annotations = <Codes texts={lines} />;
  const hasOwnWords = by === 'parts' || by === 'registration';
  if (!hasOwnWords && names.size === 0) {
    return <Brief by={by} matches={matches} />;
  }
  return (
    <Text as="p" color="secondary">
      {hasOwnWords && t(`common.match.why.${by}`)}
      {by === 'name' && t('common.match.why.name', { objects })}
      {(by === 'annotation' || by === 'kubernetes-annotation') &&
        t(`common.match.why.${by}`, { annotations, objects })}
    </Text>
  );
}

/** Why an entity has its objects in these clusters: the rule, the annotations and, unless `brief`, what they select. */
export function MatchReason({ clusters, brief }: { clusters: ClusterSummary[]; brief?: boolean }) {
  const matches = clusters.flatMap(({ match }) => (match?.status === 'matched' ? match : []));
  const Reason = brief ? Brief : InFull;
  return [...new Set(matches.map(({ by }) => by))].map(by => (
    <Reason key={by} by={by} matches={matches.filter(match => match.by === by)} />
  ));
}
