import { FieldDifference } from '../diff/diffFields';

const LABELS = ['helm.sh/chart', 'chart', 'app.kubernetes.io/version'];

/** Whether a difference is a new value of a label that tells a chart's version. One in a selector is more than that. */
export function isVersionLabel({ path, before, after }: FieldDifference): boolean {
  const [metadata, labels, key] = path.slice(-3);
  return (
    metadata === 'metadata' &&
    labels === 'labels' &&
    LABELS.includes(String(key)) &&
    before !== undefined &&
    after !== undefined
  );
}
