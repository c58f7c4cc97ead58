import { Flex, Link, Text } from '@backstage/ui';
import { describeRef } from '@plumbline/model';
import { DiffRow, originsOf, subjectOf } from '../../data/diffRows';
import { Translate, useTranslate } from '../../translation';
import { verbOf } from '../../wording/changes';
import { listOf, someOf } from '../../wording/statement';
import { Fold } from '../display/Fold';
import { Inline } from '../display/layout';
import { OriginLinks } from '../display/links';
import { Status } from '../display/Status';
import { PlaceParam } from '../places/places';
import { useScrollTarget } from '../places/useScrollTarget';
import { ChangeBody } from './ChangeBody';
import styles from './changes.module.css';

const MOST_CLUSTERS = 8;

function describeScope(t: Translate, row: DiffRow): string {
  const clusters = someOf(t, row.clusters, MOST_CLUSTERS);
  if (!row.change.previousName) {
    return t('changes.scope', { clusters });
  }
  const followers = listOf(t, row.followers.map(describeRef));
  return row.followers.length > 0
    ? t('changes.row.followed', { clusters, followers, count: row.followers.length })
    : t('changes.row.rehashed', { clusters });
}

/** What happens to one object, in every cluster where the same happens. */
export function ChangeRow(props: {
  row: DiffRow;
  href: string;
  /** The param that names this row, while one does. */
  namedBy?: PlaceParam;
  asYaml: boolean;
  isSplit: boolean;
}) {
  const { row, href, namedBy, asYaml, isSplit } = props;
  const ref = useScrollTarget(namedBy);
  const t = useTranslate();
  const { change } = row;
  const { object, fields, previousName, previousOwner, owner } = change;
  if (row.relabelled && change.chart) {
    const { name, previousVersion = '', version } = change.chart;
    const count = row.relabelled.length;
    return (
      <Text as="p" color="secondary" title={row.relabelled.map(describeRef).join(', ')}>
        {t('changes.chart.labels', { name, previousVersion, version, count })}{' '}
        {describeScope(t, row)}
      </Text>
    );
  }
  return (
    <Flex
      ref={ref}
      direction="column"
      gap="2"
      className={styles.row}
      aria-current={namedBy && true}
    >
      <Inline>
        <Status pill {...verbOf(t, change)} />
        <Link href={href} weight="bold" standalone>
          {describeRef(subjectOf(change))}
        </Link>
        <Text
          color="secondary"
          title={
            previousName &&
            t('changes.row.renaming', {
              cluster: owner.cluster,
              before: previousName,
              after: object.name,
            })
          }
        >
          {describeScope(t, row)}
        </Text>
        {previousOwner && (
          <Text>
            {t('changes.row.move', {
              before: describeRef(previousOwner),
              after: describeRef(owner),
            })}
          </Text>
        )}
        {fields.length === 0 && <OriginLinks origins={originsOf(row)} />}
      </Inline>
      {row.clusters.length > MOST_CLUSTERS && (
        <Fold title={t('changes.row.clusters', { count: row.clusters.length })}>
          <Text color="secondary">{listOf(t, row.clusters)}</Text>
        </Fold>
      )}
      <ChangeBody row={row} asYaml={asYaml} isSplit={isSplit} />
    </Flex>
  );
}
