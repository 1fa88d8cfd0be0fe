# Only for the kwok provider, which makes and deletes Node objects. Apply it on top of observe.yaml and act.yaml.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: plimsoll-kwok
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [create, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: plimsoll-kwok
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: plimsoll-kwok
subjects:
  - kind: ServiceAccount
    name: plimsoll
    namespace: plimsoll
