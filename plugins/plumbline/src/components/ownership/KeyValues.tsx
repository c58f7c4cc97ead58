import { Link, Text } from '@backstage/ui';
import { ClusterView } from '../../data/EntityView';
import { useTranslate } from '../../translation';
import {
  containerOf,
  describeReach,
  imageOfTag,
  labelOf,
  placeInValues,
} from '../../wording/keyValues';
import { describeLiveValue } from '../../wording/liveValues';
import { briefName, isSameOwner } from '../../wording/names';
import { Inline } from '../display/layout';
import { OriginLink } from '../display/links';
import { Rows } from '../display/Rows';
import { Status } from '../display/Status';
import { ShownValue } from '../display/values';
import { ChartDefault } from './ChartDefault';
import { NamedObject } from './namedObjects';
import { useObjectsHref } from './useObjectsHref';
import styles from './ownership.module.css';

/** The values that people often edit, each with the line that wins. */
export function KeyValues(props: {
  objects: NamedObject[];
  cluster: ClusterView;
  clusters: ClusterView[];
}) {
  const t = useTranslate();
  const { objects, cluster, clusters } = props;
  const objectsHref = useObjectsHref(cluster.name);
  const rows = objects.flatMap(object => {
    const { ref, name, owner, keyValues } = object;
    const containers = new Set(keyValues.flatMap(keyValue => containerOf(keyValue) ?? []));
    return keyValues.map(keyValue => ({
      ref,
      name,
      owner,
      keyValue,
      place: (containers.size > 1 && containerOf(keyValue)) || placeInValues(keyValue),
      image: imageOfTag(object, keyValue),
    }));
  });
  if (rows.length === 0) {
    return <Text color="secondary">{t('ownership.keyValues.none')}</Text>;
  }
  return (
    <Rows
      label={t('ownership.keyValues.label')}
      items={rows}
      step={12}
      keyOf={({ name, keyValue }) => `${name} ${keyValue.path}`}
    >
      {({ ref, name, owner, keyValue, place, image }) => {
        const live = describeLiveValue(t, cluster, ref, keyValue);
        const reach = describeReach(t, keyValue, cluster, clusters);
        const values = cluster.owners.find(it => isSameOwner(it.ref, owner))?.values;
        return (
          <div className={styles.keyValue}>
            <Inline>
              <Link
                href={objectsHref({ object: name, field: keyValue.path })}
                title={keyValue.path}
              >
                {labelOf(t, keyValue)}
              </Link>
              <Text variant="body-small" color="secondary">
                {[briefName(ref), place].filter(Boolean).join(', ')}
              </Text>
            </Inline>
            <Inline>
              {image && <Text color="secondary">{image}</Text>}
              <ShownValue value={keyValue.value} />
              {keyValue.resolved && (
                <Text color="secondary">
                  {t('ownership.keyValues.resolved', { version: keyValue.resolved })}
                </Text>
              )}
              {live && <Status {...live} />}
            </Inline>
            <Inline>
              {keyValue.chartDefault ? (
                <ChartDefault values={values} />
              ) : (
                <OriginLink origin={keyValue.origin} />
              )}
              {reach && <Status pill tone="plain" text={reach} />}
            </Inline>
          </div>
        );
      }}
    </Rows>
  );
}
