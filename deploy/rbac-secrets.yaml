# Only for a connection with readSecrets: lets Plumbline compare Secrets, and read the variables, values
# and Helm releases that they hold.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: plumbline-secrets
rules:
  - apiGroups: ['']
    resources: [secrets]
    verbs: [get, list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: plumbline-secrets
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: plumbline-secrets
subjects:
  - kind: ServiceAccount
    name: plumbline
    namespace: flux-system
