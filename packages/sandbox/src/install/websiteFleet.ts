/** The workload of the entity that every new app has in its catalog. */
export const website = (tag: string) => ({
  'apps/website/deployment.yaml': `apiVersion: apps/v1
kind: Deployment
metadata: { name: example-website, namespace: default }
spec:
  selector: { matchLabels: { app: website } }
  template:
    metadata: { labels: { app: website } }
    spec:
      containers: [{ name: app, image: 'website:${tag}' }]
`,
});

/** A fleet that deploys it at 1.4.2, with the Kustomization `sites`. */
export const WEBSITE_FLEET = {
  ...website('1.4.2'),
  'clusters/prod/sites.yaml': `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: { name: sites, namespace: flux-system }
spec:
  interval: 1h
  prune: true
  path: ./apps/website
  sourceRef: { kind: GitRepository, name: flux-system }
`,
};
