apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-index
  labels: {{- include "search.labels" . | nindent 4 }}
data:
  schedule: {{ .Values.index.schedule | quote }}
