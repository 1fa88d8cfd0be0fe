# The least that Plimsoll needs to watch a cluster and explain what it would do. It allows no write.
apiVersion: v1
kind: Namespace
metadata:
  name: plimsoll
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: plimsoll
  namespace: plimsoll
automountServiceAccountToken: false
---
# Kubernetes fills in the token and the cluster's certificate authority:
#   kubectl -n plimsoll get secret plimsoll -o jsonpath='{.data.token}' | base64 -d
apiVersion: v1
kind: Secret
metadata:
  name: plimsoll
  namespace: plimsoll
  annotations:
    kubernetes.io/service-account.name: plimsoll
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: plimsoll-observe
rules:
  - apiGroups: [""]
    resources: [nodes, pods]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources: [daemonsets]
    verbs: [list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list, watch]
  # A pod is moved only if the controller that would replace it still exists.
  - apiGroups: [""]
    resources: [replicationcontrollers]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources: [replicasets, statefulsets]
    verbs: [list, watch]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [list, watch]
  # Pod affinity selects namespaces by their labels.
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [list, watch]
  # Volumes decide which nodes a pod can use.
  - apiGroups: [""]
    resources: [persistentvolumeclaims, persistentvolumes]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses, csinodes, csidrivers, csistoragecapacities]
    verbs: [list, watch]
  # Only to say why a pod waits for a GPU that a DRA driver serves. Scaling works without it.
  - apiGroups: [resource.k8s.io]
    resources: [deviceclasses]
    verbs: [list, watch]
  # Only to say which pods start-first.yaml would move without an outage. Scaling works without them.
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [services]
    verbs: [list, watch]
  # To tell which pods Karpenter buys nodes for, if the cluster has it. Without this, its nodes are the only evidence.
  - apiGroups: [karpenter.sh]
    resources: [nodepools]
    verbs: [list, watch]
  # This namespace's UID identifies the cluster.
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: plimsoll-observe
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: plimsoll-observe
subjects:
  - kind: ServiceAccount
    name: plimsoll
    namespace: plimsoll
---
# Plimsoll leaves a group alone while Cluster Autoscaler's status says that it manages it.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: plimsoll-observe
  namespace: kube-system
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [cluster-autoscaler-status]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: plimsoll-observe
  namespace: kube-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: plimsoll-observe
subjects:
  - kind: ServiceAccount
    name: plimsoll
    namespace: plimsoll
