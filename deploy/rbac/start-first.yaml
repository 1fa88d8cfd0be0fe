# What Plimsoll needs on top of act.yaml to start a Deployment's new pod before it evicts the old one. It takes the label
# pod-template-hash off the old pod, and puts it back if the drain is rolled back.
#
# RBAC cannot hold `patch` to a pod's metadata. On Kubernetes 1.30 or later, start-first-policy.yaml does.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: plimsoll-start-first
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, patch]
  # A Deployment's strategy says whether an extra pod may run.
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [list, watch]
  # A Service that selects on that label would lose the old pod.
  - apiGroups: [""]
    resources: [services]
    verbs: [list, watch]
  # To find out that it has this role. Most clusters grant that to every user.
  - apiGroups: [authorization.k8s.io]
    resources: [selfsubjectaccessreviews]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: plimsoll-start-first
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: plimsoll-start-first
subjects:
  - kind: ServiceAccount
    name: plimsoll
    namespace: plimsoll
