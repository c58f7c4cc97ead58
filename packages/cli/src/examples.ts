/** For the help of the program and of each command: what an example does, and its arguments. */
export const EXAMPLES = {
  plumbline: {
    'List the clusters of the repository that you are in': '',
    'See what your work changes, once rendered': 'diff --base main',
    'Find out who deploys a file': 'owners apps/base/cart/deployment.yaml',
    "See one command's flags and examples": 'drift --help',
  },
  build: { 'Build one overlay, without kustomize': 'build apps/prod/cart' },
  render: {
    'Every cluster of the working tree': 'render',
    'One cluster, as committed, for a script': 'render --entry clusters/prod --rev HEAD -o json',
    'With the charts of one registry': 'render --helm --allow ghcr.io/acme',
  },
  owners: {
    'Who deploys a file': 'owners apps/base/cart/deployment.yaml',
    'Who read it before the last commit': 'owners apps/base/cart/deployment.yaml --rev HEAD~1',
  },
  diff: {
    'What your work changes, committed or not': 'diff --base main',
    'A comment for a pull request': 'diff --base origin/main --head HEAD -o markdown',
    "In an app's own repository":
      'diff --base main --fleet https://git.example.com/acme/fleet --allow git.example.com/acme',
  },
  drift: {
    'One cluster': 'drift --entry clusters/prod --kubeconfig ~/.kube/config --context prod',
    'Without what is accepted or autoscaled':
      'drift --kubeconfig kubeconfig --baseline baseline.yaml --preset autoscalers',
  },
  explain: {
    'Which line sets an image':
      "explain Deployment/shop/cart 'spec.template.spec.containers[name=app].image'",
    'An object without a namespace': 'explain Namespace//shop metadata.labels',
  },
  verify: { 'Check Plumbline on your own repository': 'verify' },
};

/** The part of a help text that has the examples. */
export function examplesOf(command: keyof typeof EXAMPLES): string {
  const examples = Object.entries(EXAMPLES[command]).map(([purpose, args]) =>
    `  # ${purpose}\n  plumbline ${args}`.trimEnd(),
  );
  return `\nExamples:\n${examples.join('\n\n')}`;
}
