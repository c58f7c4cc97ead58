import { CopyTextButton } from '@backstage/core-components';
import { Flex, Text } from '@backstage/ui';
import { LinkedOrigin, ObjectSummary } from '@plumbline/backstage-plugin-common';
import { describeRef, formatFieldPath, locateField, parseFieldPath } from '@plumbline/model';
import { useMemo } from 'react';
import { useTranslate } from '../../translation';
import { toYaml } from '../../wording/values';
import { YamlLine, yamlLines } from '../../wording/yamlLines';
import { Inline } from '../display/layout';
import { OriginLink } from '../display/links';
import { Gone } from '../places/Gone';
import { useChoices } from '../places/useChoices';
import { FieldOrigins } from './FieldOrigins';
import { ManifestLines } from './ManifestLines';
import styles from './manifest.module.css';

/** The line of a field, however the URL spells its path. A list item has that of its first field. */
function lineAt(lines: YamlLine[], { manifest }: ObjectSummary, path: string) {
  try {
    const steps = locateField(manifest, parseFieldPath(path));
    const wanted = steps && formatFieldPath(steps);
    const isInItem = (position: string) => wanted?.endsWith(']') && position.startsWith(wanted);
    return lines.find(({ position }) => position === wanted || isInItem(position));
  } catch {
    return undefined;
  }
}

/** An object's rendered YAML. The field that the URL names shows the lines that set it. */
export function Manifest({ object, values }: { object: ObjectSummary; values?: LinkedOrigin }) {
  const { ref, owner, origin, manifest } = object;
  const t = useTranslate();
  const { chosen, choose } = useChoices('ownership');
  const lines = useMemo(() => yamlLines(t, manifest), [t, manifest]);
  const text = useMemo(() => toYaml(t, manifest), [t, manifest]);
  const field = chosen('field');
  const line = field ? lineAt(lines, object, field) : undefined;
  return (
    <Flex direction="column" gap="1">
      <Flex align="center" justify="between" gap="2">
        <Inline>
          {origin && (
            <Text>
              {t(`ownership.manifest.${owner.kind === 'HelmRelease' ? 'made' : 'declared'}`, {
                origin: <OriginLink origin={origin} />,
              })}
            </Text>
          )}
          <Text color="secondary">{t('ownership.manifest.hint')}</Text>
        </Inline>
        <div className={styles.copy}>
          <CopyTextButton text={text} aria-label={t('ownership.manifest.copy')} />
        </div>
      </Flex>
      {field && !line && (
        <Gone
          place="field"
          text={t('ownership.manifest.gone', {
            object: describeRef(ref),
            field,
            cluster: owner.cluster,
          })}
        />
      )}
      <ManifestLines
        label={t('ownership.manifest.label', { object: describeRef(ref) })}
        lines={lines}
        chosen={line}
        onChoose={next => choose({ field: next?.path })}
      >
        {line && <FieldOrigins key={line.path} object={object} line={line} values={values} />}
      </ManifestLines>
    </Flex>
  );
}
