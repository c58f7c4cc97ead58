import { Text } from '@backstage/ui';
import { LinkedOrigin } from '@plumbline/backstage-plugin-common';
import { useTranslate } from '../../translation';
import { FileLink } from '../display/links';

/** Says that no value of the release gives a field, and where one would be set. */
export function ChartDefault({ values }: { values?: LinkedOrigin }) {
  const t = useTranslate();
  return (
    <Text color="secondary">
      {values
        ? t('ownership.keyValues.setIn', { file: <FileLink origin={values} /> })
        : t('ownership.keyValues.chartDefault')}
    </Text>
  );
}
