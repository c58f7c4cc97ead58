import { Text } from '@backstage/ui';
import { describeRef } from '@plumbline/model';
import { ClusterView } from '../../data/EntityView';
import { useTranslate } from '../../translation';
import { isSameOwner } from '../../wording/names';
import { because } from '../../wording/statement';
import { Status } from '../display/Status';
import { Gone } from '../places/Gone';
import { PagedRows } from '../places/PagedRows';
import { PlaceFold } from '../places/PlaceFold';
import { useChoices } from '../places/useChoices';
import { useDraft } from '../places/useDraft';
import { useSearch } from '../places/useSearch';
import { Manifest } from './Manifest';
import { NamedObject } from './namedObjects';
import styles from '../places/places.module.css';

/** The entity's objects. The one that the URL names is open, with its rendered YAML. */
export function Objects(props: { objects: NamedObject[]; cluster: ClusterView }) {
  const { objects } = props;
  const { name: cluster, owners } = props.cluster;
  const t = useTranslate();
  const { chosen, choose } = useChoices('ownership');
  const draft = useDraft(chosen('search') ?? '', words =>
    choose({ cluster, search: words || undefined }, { replace: true }),
  );
  const search = useSearch(objects, t('ownership.objects.search'), draft);
  const open = chosen('object');
  return (
    <>
      {search.field && (
        <div className={styles.controls}>
          {search.field} {search.note}
        </div>
      )}
      {open && !objects.some(({ name }) => name === open) && (
        <Gone
          place={chosen('field') ? 'field' : 'object'}
          text={t('ownership.objects.gone', { name: open, cluster })}
        />
      )}
      {objects.length === 0 && <Text color="secondary">{t('ownership.objects.none')}</Text>}
      <PagedRows
        key={search.query}
        label={t('ownership.objects.label')}
        items={search.found}
        current={open}
      >
        {object => (
          <PlaceFold
            place="object"
            title={
              <>
                <span>{describeRef(object.ref)}</span>
                {object.owner.kind === 'HelmRelease' && (
                  <Text variant="body-small" color="secondary">
                    {t('ownership.objects.ofChart', { release: object.owner.name })}
                  </Text>
                )}
                {object.unobserved && (
                  <Status
                    tone="unknown"
                    text={because(t('ownership.objects.notChecked'), object.unobserved.detail)}
                  />
                )}
              </>
            }
            isOpen={object.name === open}
            onToggle={isOpen =>
              choose({
                cluster,
                view: 'objects',
                search: search.query || undefined,
                object: isOpen ? object.name : undefined,
                field: undefined,
              })
            }
          >
            <Manifest
              object={object}
              values={owners.find(({ ref }) => isSameOwner(ref, object.owner))?.values}
            />
          </PlaceFold>
        )}
      </PagedRows>
    </>
  );
}
