import { Flex, Text } from '@backstage/ui';
import { useTranslate } from '../../translation';
import { Copyable } from './Copyable';
import { Code } from './values';

const SMALLEST_CONFIG = `plumbline:
  clusters:
    prod:
      repository: https://git.example.com/acme/fleet
      path: clusters/prod`;

/** Says that there is no cluster, with the configuration to start from. */
export function NotConfigured() {
  const t = useTranslate();
  return (
    <Flex direction="column" gap="2">
      <Text>{t('common.notConfigured.title')}</Text>
      <Text color="secondary">
        {t('common.notConfigured.guide', { file: <Code>app-config.yaml</Code> })}
      </Text>
      <Copyable text={SMALLEST_CONFIG} label={t('common.notConfigured.copy')} />
      <Text color="secondary">
        {t('common.notConfigured.manual', { file: <Code>docs/configuration.md</Code> })}
      </Text>
    </Flex>
  );
}
