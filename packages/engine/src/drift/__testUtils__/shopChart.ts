/** A chart with what real ones have: a password, a checksum of it, a random value, a hook and a CRD. */
export const shopChart = {
  'Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0',
  'values.yaml': 'replicas: 1\nmode: plain\ndb: {phrase: none}',
  'crds/widgets.yaml': `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`,
  'templates/all.yaml': `
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
  labels: {helm.sh/chart: "shop-{{ .Chart.Version | replace "+" "_" }}"}
spec:
  replicas: {{ .Values.replicas }}
  selector: {matchLabels: {app: {{ .Release.Name }} }}
  template:
    metadata:
      labels: {app: {{ .Release.Name }} }
      annotations: {roll: {{ randAlphaNum 12 | quote }} }
    spec:
      containers:
        - name: app
          image: registry.invalid/shop:{{ .Chart.Version | replace "+" "_" }}
          env:
            - {name: MODE, value: {{ .Values.mode | quote }} }
            - {name: PLAIN, value: "db/{{ .Values.db.phrase }}" }
            - {name: PACKED, value: {{ .Values.db.phrase | b64enc | quote }} }
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}-hook, annotations: {helm.sh/hook: pre-install}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-gone
  annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}
{{- if .Values.extra }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}-extra, annotations: {helm.sh/resource-policy: keep}}
{{- end }}
`,
};
