# Optional, for Kubernetes 1.30 or later. It holds the `patch` on pods of start-first.yaml to what Plimsoll changes: the
# label pod-template-hash, its own two annotations, and whether an owner is the controller.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: plimsoll-start-first
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [UPDATE]
        resources: [pods]
  matchConditions:
    # Name your own user here if Plimsoll signs in through a cloud account.
    - name: only-plimsoll
      expression: request.userInfo.username == 'system:serviceaccount:plimsoll:plimsoll'
  variables:
    - name: labels
      expression: "[object, oldObject].map(pod, has(pod.metadata.labels) ? pod.metadata.labels : {})"
    - name: annotations
      expression: "[object, oldObject].map(pod, has(pod.metadata.annotations) ? pod.metadata.annotations : {})"
    - name: owners
      expression: "[object, oldObject].map(pod, has(pod.metadata.ownerReferences) ? pod.metadata.ownerReferences.map(owner, owner.uid) : [])"
    - name: finalizers
      expression: "[object, oldObject].map(pod, has(pod.metadata.finalizers) ? pod.metadata.finalizers : [])"
  validations:
    - expression: object.spec == oldObject.spec
      message: Plimsoll may not change a pod's spec.
    - expression: >-
        variables.labels.all(one, one.all(key, key == 'pod-template-hash'
          || variables.labels.all(other, key in other && other[key] == one[key])))
      message: Plimsoll may change no label but pod-template-hash.
    - expression: >-
        variables.annotations.all(one, one.all(key, key in ['plimsoll.io/detached-by', 'plimsoll.io/pod-template-hash']
          || variables.annotations.all(other, key in other && other[key] == one[key])))
      message: Plimsoll may change only its own annotations.
    - expression: variables.owners[0] == variables.owners[1] && variables.finalizers[0] == variables.finalizers[1]
      message: Plimsoll may not change a pod's owners or finalizers.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: plimsoll-start-first
spec:
  policyName: plimsoll-start-first
  validationActions: [Deny]
