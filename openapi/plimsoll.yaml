openapi: 3.0.1
info:
  description: "Autoscales the nodes of many Kubernetes clusters. Bodies are JSON\
    \ or YAML, and so are responses, by the Accept header. Absent values are left\
    \ out, never null."
  title: Plimsoll
  version: v1
servers:
- url: /
security:
- token: []
tags:
- description: The clusters that are scaled or observed.
  name: Clusters
- description: "What the planner decided, and why. History outlives a cluster."
  name: Decisions
- description: The sets of like nodes that grow and shrink.
  name: NodeGroups
- description: "Whether each node stays, with all the reasons."
  name: Nodes
- description: "Grows and drains, with their steps."
  name: Operations
- description: "What is coming for unschedulable pods, or why each group cannot help."
  name: PendingPods
paths:
  /api/v1/clusters:
    get:
      operationId: listClusters
      parameters:
      - description: "Selects clusters by their labels, as kubectl does: `env=prod,tier\
          \ in (a,b),!canary`."
        in: query
        name: labelSelector
        required: false
        schema:
          type: string
      - description: The most items to return.
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 100
          maximum: 1000
          minimum: 1
      - description: The `nextCursor` of the page before.
        in: query
        name: cursor
        required: false
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageCluster"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List clusters, by name"
      tags:
      - Clusters
    post:
      description: "Answers 409 if the name is taken, or if the cluster is registered\
        \ under another name. A cluster that cannot be reached is registered, and\
        \ its conditions say why."
      operationId: createCluster
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Cluster"
          application/yaml:
            schema:
              $ref: "#/components/schemas/Cluster"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
          description: Created
          headers:
            ETag:
              description: "For If-Match. It covers the spec, not the status."
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Register a cluster
      tags:
      - Clusters
  /api/v1/clusters/{cluster}:
    delete:
      description: Running drains are rolled back. Machines and history stay.
      operationId: deleteCluster
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: Answer 412 unless the resource still has this ETag.
        in: header
        name: If-Match
        schema:
          type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Remove a cluster and its node groups
      tags:
      - Clusters
    get:
      operationId: getCluster
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
          description: OK
          headers:
            ETag:
              description: "For If-Match. It covers the spec, not the status."
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read a cluster
      tags:
      - Clusters
    patch:
      operationId: patchCluster
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: Answer 412 unless the resource still has this ETag.
        in: header
        name: If-Match
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
          application/merge-patch+json:
            schema:
              type: object
          application/yaml:
            schema:
              type: object
        description: "A JSON merge patch (RFC 7396) of a Cluster: null removes a field,\
          \ and lists are replaced whole."
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
          description: OK
          headers:
            ETag:
              description: "For If-Match. It covers the spec, not the status."
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Change some fields of a cluster
      tags:
      - Clusters
    put:
      operationId: putCluster
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: Answer 412 unless the resource still has this ETag.
        in: header
        name: If-Match
        schema:
          type: string
      - description: "With `*`, answer 412 if the resource exists."
        in: header
        name: If-None-Match
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Cluster"
          application/yaml:
            schema:
              $ref: "#/components/schemas/Cluster"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
          description: OK
          headers:
            ETag:
              description: "For If-Match. It covers the spec, not the status."
              schema:
                type: string
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
          description: Created
          headers:
            ETag:
              description: "For If-Match. It covers the spec, not the status."
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Register or replace a cluster
      tags:
      - Clusters
  /api/v1/clusters/{cluster}/node-groups:
    get:
      operationId: listNodeGroups
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The most items to return.
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 100
          maximum: 1000
          minimum: 1
      - description: The `nextCursor` of the page before.
        in: query
        name: cursor
        required: false
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageNodeGroup"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List a cluster's node groups, by name"
      tags:
      - NodeGroups
    post:
      description: Answers 409 if the name is taken.
      operationId: createNodeGroup
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NodeGroup"
          application/yaml:
            schema:
              $ref: "#/components/schemas/NodeGroup"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NodeGroup"
          description: Created
          headers:
            ETag:
              description: "For If-Match. It covers the spec, not the status."
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Register a node group
      tags:
      - NodeGroups
  /api/v1/clusters/{cluster}/node-groups/{group}:
    delete:
      description: Running drains are rolled back. Machines and history stay.
      operationId: deleteNodeGroup
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - in: path
        name: group
        required: true
        schema:
          type: string
      - description: Answer 412 unless the resource still has this ETag.
        in: header
        name: If-Match
        schema:
          type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Remove a node group
      tags:
      - NodeGroups
    get:
      operationId: getNodeGroup
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - in: path
        name: group
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NodeGroup"
          description: OK
          headers:
            ETag:
              description: "For If-Match. It covers the spec, not the status."
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read a node group
      tags:
      - NodeGroups
    patch:
      operationId: patchNodeGroup
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - in: path
        name: group
        required: true
        schema:
          type: string
      - description: Answer 412 unless the resource still has this ETag.
        in: header
        name: If-Match
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
          application/merge-patch+json:
            schema:
              type: object
          application/yaml:
            schema:
              type: object
        description: "A JSON merge patch (RFC 7396) of a NodeGroup: null removes a\
          \ field, and lists are replaced whole."
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NodeGroup"
          description: OK
          headers:
            ETag:
              description: "For If-Match. It covers the spec, not the status."
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Change some fields of a node group
      tags:
      - NodeGroups
    put:
      operationId: putNodeGroup
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - in: path
        name: group
        required: true
        schema:
          type: string
      - description: Answer 412 unless the resource still has this ETag.
        in: header
        name: If-Match
        schema:
          type: string
      - description: "With `*`, answer 412 if the resource exists."
        in: header
        name: If-None-Match
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NodeGroup"
          application/yaml:
            schema:
              $ref: "#/components/schemas/NodeGroup"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NodeGroup"
          description: OK
          headers:
            ETag:
              description: "For If-Match. It covers the spec, not the status."
              schema:
                type: string
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NodeGroup"
          description: Created
          headers:
            ETag:
              description: "For If-Match. It covers the spec, not the status."
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Register or replace a node group
      tags:
      - NodeGroups
  /api/v1/clusters/{cluster}/node-groups/{group}/backoff:
    delete:
      description: The group may try to grow again at once.
      operationId: clearNodeGroupBackoff
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - in: path
        name: group
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: End a node group's back-off
      tags:
      - NodeGroups
  /api/v1/clusters/{cluster}/nodes:
    get:
      operationId: listNodes
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: Only the nodes of this group.
        in: query
        name: nodeGroup
        required: false
        schema:
          type: string
      - description: Only nodes with this verdict.
        in: query
        name: verdict
        required: false
        schema:
          type: string
          description: "One of `NEEDED`, `BLOCKED`, `UNNEEDED`, `DRAINING`, `STARTING`,\
            \ `UNMANAGED`. More may be added."
      - description: Only nodes with a reason of this code.
        in: query
        name: code
        required: false
        schema:
          type: string
          description: "One of `SYSTEM_POD`, `NO_CONTROLLER`, `LOCAL_STORAGE`, `DO_NOT_EVICT`,\
            \ `DISRUPTION_BUDGET`, `MULTIPLE_DISRUPTION_BUDGETS`, `CANNOT_SIMULATE`,\
            \ `NO_ROOM_ELSEWHERE`, `MOVE_FAILED_BEFORE`, `ABOVE_THRESHOLD`, `AT_MIN_SIZE`,\
            \ `SCALE_DOWN_DISABLED`, `NOT_UNNEEDED_LONG_ENOUGH`, `RECENT_SCALE_UP`,\
            \ `DRAIN_LIMIT`, `DRAIN_ROLLED_BACK`, `WAITING_FOR_ROOM`, `NODE_STARTING`,\
            \ `NOT_IN_A_GROUP`, `ROOM_EXISTS`, `NODE_COMING`, `EXPENDABLE`, `NO_NODE_GROUPS`,\
            \ `INSUFFICIENT_RESOURCES`, `SELECTOR_MISMATCH`, `UNTOLERATED_TAINT`,\
            \ `HOST_PORT_TAKEN`, `POD_AFFINITY_UNMET`, `POD_ANTI_AFFINITY`, `TOPOLOGY_SPREAD`,\
            \ `AT_MAX_SIZE`, `LIMIT_REACHED`, `PRICE_UNKNOWN`, `NO_TEMPLATE`, `BACKED_OFF`,\
            \ `STOCK_OUT`, `QUOTA_EXCEEDED`, `CLOUD_ERROR`, `PROVISION_TIMEOUT`, `TEMPLATE_MISMATCH`,\
            \ `OBSERVE_MODE`, `OTHER_AUTOSCALER`, `DUPLICATE_CLUSTER`, `UNREACHABLE`,\
            \ `MISSING_PERMISSION`, `STALE_DATA`, `LISTING_FAILED`, `FOREIGN_GROUP`,\
            \ `BOUNDS_CONFLICT`, `CLUSTER_UNHEALTHY`, `PODS_PENDING`, `BELOW_MIN_SIZE`,\
            \ `ABOVE_MAX_SIZE`, `UNNEEDED`, `REQUESTED`, `NEVER_JOINED`, `LEFTOVER_TAINT`,\
            \ `SETTINGS_CHANGED`, `POD_ARRIVED`, `POD_STOPPING`, `EVICTION_REFUSED`,\
            \ `DRAIN_TIMEOUT`, `NODE_GONE`. More may be added."
      - description: Only nodes with a reason about something in this namespace.
        in: query
        name: namespace
        required: false
        schema:
          type: string
      - description: The most items to return.
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 100
          maximum: 1000
          minimum: 1
      - description: The `nextCursor` of the page before.
        in: query
        name: cursor
        required: false
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NodePage"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List a cluster's nodes with their verdicts, by name"
      tags:
      - Nodes
  /api/v1/clusters/{cluster}/nodes/{node}:
    get:
      operationId: getNode
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - in: path
        name: node
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Node"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read a node's verdict
      tags:
      - Nodes
  /api/v1/clusters/{cluster}/nodes/{node}/removal:
    post:
      description: "Follow the operation at `Location`: the planner admits it, or\
        \ cancels it with the reasons. Answers 409 if the node is in no group, its\
        \ group is only observed, or it already has a running operation."
      operationId: removeNode
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - in: path
        name: node
        required: true
        schema:
          type: string
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Operation"
          description: Accepted
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Ask for a node to be drained and removed
      tags:
      - Nodes
  /api/v1/clusters/{cluster}/pending-pods:
    get:
      operationId: listPendingPods
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The most items to return.
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 100
          maximum: 1000
          minimum: 1
      - description: The `nextCursor` of the page before.
        in: query
        name: cursor
        required: false
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PendingPodsPage"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List a cluster's unschedulable pods, by workload and shape"
      tags:
      - PendingPods
  /api/v1/decisions:
    get:
      description: "A decision concerns a node or group that its actions, its verdicts\
        \ or the subjects of its reasons name. The label selector reads the labels\
        \ that the cluster had at the time."
      operationId: listDecisions
      parameters:
      - description: "The cluster that has this name now or, if none has, the removed\
          \ ones that had it."
        in: query
        name: cluster
        required: false
        schema:
          type: string
      - description: "Exactly this cluster, also after its name has gone to another."
        in: query
        name: clusterId
        required: false
        schema:
          type: string
          format: uuid
      - description: Only those that concern this node group.
        in: query
        name: nodeGroup
        required: false
        schema:
          type: string
      - description: Only those that concern this node.
        in: query
        name: node
        required: false
        schema:
          type: string
      - description: Only those with an action of this type.
        in: query
        name: action
        required: false
        schema:
          type: string
          description: "One of `GROW`, `DRAIN`, `DELETE`, `CANCEL`, `RESTORE`. More\
            \ may be added."
      - description: Only those made at or after this time.
        in: query
        name: since
        required: false
        schema:
          type: string
          format: date-time
      - description: Only those made before this time.
        in: query
        name: until
        required: false
        schema:
          type: string
          format: date-time
      - description: "Selects clusters by their labels, as kubectl does: `env=prod,tier\
          \ in (a,b),!canary`."
        in: query
        name: labelSelector
        required: false
        schema:
          type: string
      - description: The most items to return.
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 100
          maximum: 1000
          minimum: 1
      - description: The `nextCursor` of the page before.
        in: query
        name: cursor
        required: false
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageDecision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List decisions, newest first"
      tags:
      - Decisions
  /api/v1/decisions/{id}:
    get:
      operationId: getDecision
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read a decision
      tags:
      - Decisions
  /api/v1/node-groups:
    get:
      operationId: listAllNodeGroups
      parameters:
      - description: "Selects clusters by their labels, as kubectl does: `env=prod,tier\
          \ in (a,b),!canary`."
        in: query
        name: labelSelector
        required: false
        schema:
          type: string
      - description: The most items to return.
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 100
          maximum: 1000
          minimum: 1
      - description: The `nextCursor` of the page before.
        in: query
        name: cursor
        required: false
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageNodeGroup"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List the node groups of all clusters, by cluster and name"
      tags:
      - NodeGroups
  /api/v1/operations:
    get:
      description: Times and the label selector refer to an operation's start.
      operationId: listOperations
      parameters:
      - description: "The cluster that has this name now or, if none has, the removed\
          \ ones that had it."
        in: query
        name: cluster
        required: false
        schema:
          type: string
      - description: "Exactly this cluster, also after its name has gone to another."
        in: query
        name: clusterId
        required: false
        schema:
          type: string
          format: uuid
      - description: Only those that concern this node group.
        in: query
        name: nodeGroup
        required: false
        schema:
          type: string
      - description: Only those that concern this node.
        in: query
        name: node
        required: false
        schema:
          type: string
      - description: Only those with an action of this type.
        in: query
        name: action
        required: false
        schema:
          type: string
          description: "One of `GROW`, `DRAIN`, `DELETE`, `CANCEL`, `RESTORE`. More\
            \ may be added."
      - description: Only those made at or after this time.
        in: query
        name: since
        required: false
        schema:
          type: string
          format: date-time
      - description: Only those made before this time.
        in: query
        name: until
        required: false
        schema:
          type: string
          format: date-time
      - description: Only those in this state.
        in: query
        name: state
        required: false
        schema:
          type: string
          description: "One of `RUNNING`, `SUCCEEDED`, `FAILED`, `CANCELLED`. More\
            \ may be added."
      - description: "Selects clusters by their labels, as kubectl does: `env=prod,tier\
          \ in (a,b),!canary`."
        in: query
        name: labelSelector
        required: false
        schema:
          type: string
      - description: The most items to return.
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 100
          maximum: 1000
          minimum: 1
      - description: The `nextCursor` of the page before.
        in: query
        name: cursor
        required: false
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOperation"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List operations, newest first"
      tags:
      - Operations
  /api/v1/operations/{id}:
    get:
      operationId: getOperation
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Operation"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read an operation
      tags:
      - Operations
  /api/v1/operations/{id}/cancellation:
    post:
      description: "A drain is rolled back, and a grow gives up what is unfilled.\
        \ Asking again changes nothing. Answers 409 once the operation has ended,\
        \ or the machine's deletion is committed."
      operationId: cancelOperation
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Operation"
          description: Accepted
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Call an operation off
      tags:
      - Operations
components:
  schemas:
    Action:
      type: object
      description: One thing that the planner wanted done.
      properties:
        count:
          type: integer
          format: int32
          description: How many nodes are added or removed.
        machine:
          type: string
        node:
          type: string
        nodeGroup:
          type: string
        observedOnly:
          type: boolean
          description: "Whether it is what would have been done, and was not."
        operationId:
          type: string
          format: uuid
          description: "The operation that carries it out, or that it calls off."
        pods:
          type: array
          description: "Some of the pods that a grow is for, or that a drain will\
            \ move."
          items:
            $ref: "#/components/schemas/Subject"
        reasons:
          type: array
          items:
            $ref: "#/components/schemas/Reason"
        slice:
          type: string
        type:
          type: string
          description: "One of `GROW`, `DRAIN`, `DELETE`, `CANCEL`, `RESTORE`. More\
            \ may be added."
      required:
      - count
      - observedOnly
      - pods
      - reasons
      - type
    Backoff:
      type: object
      description: "A slice's rest after `failures` failed grows in a row. Without\
        \ `until`, it lasts until the group is changed or its back-off is cleared."
      properties:
        cause:
          $ref: "#/components/schemas/Reason"
        failures:
          type: integer
          format: int32
        since:
          type: string
          format: date-time
        until:
          type: string
          format: date-time
      required:
      - cause
      - failures
      - since
    BadField:
      type: object
      description: "One fault. `field` is a parameter, or a path such as `template.taints[0].effect`;\
        \ it is empty for the body as a whole."
      properties:
        field:
          type: string
        message:
          type: string
      required:
      - field
      - message
    Bounds:
      type: object
      description: The fewest and the most nodes of a whole group.
      properties:
        maxSize:
          type: integer
          format: int32
        minSize:
          type: integer
          format: int32
      required:
      - maxSize
      - minSize
    Cluster:
      type: object
      description: "A registered cluster: what was written, without defaults or secrets,\
        \ and its status."
      properties:
        connection:
          $ref: "#/components/schemas/ConnectionSpec"
        generation:
          type: integer
          format: int64
          description: Rises when the spec or a secret changes.
          readOnly: true
        id:
          type: string
          format: uuid
          description: "Never reused, unlike the name."
          readOnly: true
        labels:
          type: object
          additionalProperties:
            type: string
            description: For selecting clusters in fleet-wide lists.
          description: For selecting clusters in fleet-wide lists.
        mode:
          type: string
          description: "`OBSERVE` plans and explains, and writes nothing to cluster\
            \ or cloud; `ACTIVE` scales. Defaults to `OBSERVE` on creation, and is\
            \ required on replacement."
          enum:
          - OBSERVE
          - ACTIVE
        name:
          type: string
          description: "Up to 63 lower-case letters, digits or `-`. Required in a\
            \ POST, and always returned."
        policy:
          $ref: "#/components/schemas/PolicySpec"
        status:
          $ref: "#/components/schemas/ClusterStatus"
      required:
      - generation
      - id
      - status
    ClusterStatus:
      type: object
      description: What the service knows of a cluster.
      properties:
        conditions:
          type: array
          items:
            $ref: "#/components/schemas/Condition"
        connection:
          $ref: "#/components/schemas/ConnectionStatus"
        effectivePolicy:
          $ref: "#/components/schemas/PolicySpec"
        lastPlannedAt:
          type: string
          format: date-time
          description: When the last pass ran.
        observedGeneration:
          type: integer
          format: int64
          description: The generation that the last pass used; 0 before the first.
      readOnly: true
      required:
      - conditions
      - connection
      - effectivePolicy
      - observedGeneration
    Condition:
      type: object
      description: "A statement whose `status` is `True`, `False` or `Unknown`. `True`\
        \ is always the good state."
      properties:
        message:
          type: string
        reason:
          type: string
          description: "One of `SYSTEM_POD`, `NO_CONTROLLER`, `LOCAL_STORAGE`, `DO_NOT_EVICT`,\
            \ `DISRUPTION_BUDGET`, `MULTIPLE_DISRUPTION_BUDGETS`, `CANNOT_SIMULATE`,\
            \ `NO_ROOM_ELSEWHERE`, `MOVE_FAILED_BEFORE`, `ABOVE_THRESHOLD`, `AT_MIN_SIZE`,\
            \ `SCALE_DOWN_DISABLED`, `NOT_UNNEEDED_LONG_ENOUGH`, `RECENT_SCALE_UP`,\
            \ `DRAIN_LIMIT`, `DRAIN_ROLLED_BACK`, `WAITING_FOR_ROOM`, `NODE_STARTING`,\
            \ `NOT_IN_A_GROUP`, `ROOM_EXISTS`, `NODE_COMING`, `EXPENDABLE`, `NO_NODE_GROUPS`,\
            \ `INSUFFICIENT_RESOURCES`, `SELECTOR_MISMATCH`, `UNTOLERATED_TAINT`,\
            \ `HOST_PORT_TAKEN`, `POD_AFFINITY_UNMET`, `POD_ANTI_AFFINITY`, `TOPOLOGY_SPREAD`,\
            \ `AT_MAX_SIZE`, `LIMIT_REACHED`, `PRICE_UNKNOWN`, `NO_TEMPLATE`, `BACKED_OFF`,\
            \ `STOCK_OUT`, `QUOTA_EXCEEDED`, `CLOUD_ERROR`, `PROVISION_TIMEOUT`, `TEMPLATE_MISMATCH`,\
            \ `OBSERVE_MODE`, `OTHER_AUTOSCALER`, `DUPLICATE_CLUSTER`, `UNREACHABLE`,\
            \ `MISSING_PERMISSION`, `STALE_DATA`, `LISTING_FAILED`, `FOREIGN_GROUP`,\
            \ `BOUNDS_CONFLICT`, `CLUSTER_UNHEALTHY`, `PODS_PENDING`, `BELOW_MIN_SIZE`,\
            \ `ABOVE_MAX_SIZE`, `UNNEEDED`, `REQUESTED`, `NEVER_JOINED`, `LEFTOVER_TAINT`,\
            \ `SETTINGS_CHANGED`, `POD_ARRIVED`, `POD_STOPPING`, `EVICTION_REFUSED`,\
            \ `DRAIN_TIMEOUT`, `NODE_GONE`. More may be added."
        since:
          type: string
          format: date-time
        status:
          type: string
        type:
          type: string
      required:
      - message
      - since
      - status
      - type
    ConnectionSpec:
      type: object
      description: How to reach the cluster's API server. Required on creation.
      properties:
        context:
          type: string
          description: "The context to use. By default the file's `current-context`,\
            \ or its only one."
        kubeconfig:
          type: string
          format: password
          description: "The text of a kubeconfig file with embedded credentials. It\
            \ is never returned. If omitted, the stored one stays, unless `context`\
            \ or `proxyUrl` changes."
          writeOnly: true
        proxyUrl:
          type: string
          description: "A proxy for a private endpoint; overrides the file's `proxy-url`.\
            \ A password in it is never returned, and stays if the URL is sent back\
            \ as it was returned."
    ConnectionStatus:
      type: object
      description: What may be shown of the stored kubeconfig.
      properties:
        context:
          type: string
          description: The context in use.
        expiresAt:
          type: string
          format: date-time
          description: "When the credential ends, if it says."
        fingerprint:
          type: string
          description: A hash that tells credentials apart.
        server:
          type: string
          description: The address of the API server.
      required:
      - context
      - fingerprint
      - server
    Decision:
      type: object
      description: "A pass of the planner that acted, or changed its mind."
      properties:
        actions:
          type: array
          items:
            $ref: "#/components/schemas/Action"
        at:
          type: string
          format: date-time
        cluster:
          type: string
          description: The cluster's name at the time.
        clusterId:
          type: string
          format: uuid
        id:
          type: string
          format: uuid
        mode:
          type: string
          enum:
          - OBSERVE
          - ACTIVE
        nodes:
          type: array
          description: The verdicts that differ from those before.
          items:
            $ref: "#/components/schemas/NodeVerdict"
        pendingPods:
          type: array
          description: The pending pods whose outlook differs from that before.
          items:
            $ref: "#/components/schemas/PendingPods"
        reasons:
          type: array
          description: The reasons of node groups that are new with this decision.
          items:
            $ref: "#/components/schemas/Reason"
      required:
      - actions
      - at
      - cluster
      - clusterId
      - id
      - mode
      - nodes
      - pendingPods
      - reasons
    GroupPolicySpec:
      type: object
      description: The fields of the cluster's policy that a group may override. Each
        defaults to the cluster's.
      properties:
        scaleDown:
          $ref: "#/components/schemas/GroupScaleDownSpec"
        scaleUp:
          $ref: "#/components/schemas/GroupScaleUpSpec"
    GroupScaleDownSpec:
      type: object
      description: When the group's nodes go. See `ScaleDownSpec`.
      properties:
        delayAfterScaleUp:
          type: string
        drainTimeout:
          type: string
        enabled:
          type: boolean
        strandPods:
          type: boolean
        unneededFor:
          type: string
        unreadyFor:
          type: string
        utilizationThreshold:
          type: number
    GroupScaleUpSpec:
      type: object
      description: How the group grows. See `ScaleUpSpec`.
      properties:
        provisionTimeout:
          type: string
        startupTaints:
          type: array
          items:
            type: string
    KwokSettings:
      type: object
      description: "The kwok provider has no settings. Send `{}`."
    LimitsSpec:
      type: object
      description: Caps on the whole cluster. By default there are none.
      properties:
        maxHourlyCost:
          type: number
          description: "The most that the nodes may cost in an hour, by their groups'\
            \ `hourlyPrice`."
        maxNodes:
          type: integer
          format: int32
          description: The most nodes.
        maxResources:
          type: object
          additionalProperties:
            type: string
            description: "The most of each resource, as Kubernetes quantities."
          description: "The most of each resource, as Kubernetes quantities."
    Node:
      type: object
      description: "A node's verdict, with its age."
      properties:
        earliestRemovalAt:
          type: string
          format: date-time
        name:
          type: string
        nodeGroup:
          type: string
        observedAt:
          type: string
          format: date-time
          description: Until when the cluster was known to be watched. Absent if it
            has never been reached.
        operationId:
          type: string
          format: uuid
          description: The drain that is removing it.
        plannedAt:
          type: string
          format: date-time
          description: When this was worked out. Absent before the cluster's first
            pass.
        reasons:
          type: array
          items:
            $ref: "#/components/schemas/Reason"
        utilization:
          type: number
          format: double
        verdict:
          type: string
          description: "One of `NEEDED`, `BLOCKED`, `UNNEEDED`, `DRAINING`, `STARTING`,\
            \ `UNMANAGED`. More may be added."
      required:
      - name
      - reasons
      - utilization
      - verdict
    NodeGroup:
      type: object
      description: "A registered node group: what was written, without defaults, and\
        \ its status."
      properties:
        cluster:
          type: string
          description: The name of its cluster.
          readOnly: true
        generation:
          type: integer
          format: int64
          description: Rises when the spec changes.
          readOnly: true
        hourlyPrice:
          type: number
          description: "What one node costs. Without it, an estimate ranks the group."
        id:
          type: string
          format: uuid
          description: "Never reused, unlike the name."
          readOnly: true
        maxSize:
          type: integer
          format: int32
          description: The most nodes. Required unless the cloud has bounds of its
            own.
        minSize:
          type: integer
          format: int32
          description: "The fewest nodes. By default the cloud's, or else 0."
        mode:
          type: string
          description: "Overrides the cluster's mode, for a canary."
          enum:
          - OBSERVE
          - ACTIVE
        name:
          type: string
          description: "Up to 63 lower-case letters, digits or `-`. Required in a\
            \ POST, and always returned."
        policy:
          $ref: "#/components/schemas/GroupPolicySpec"
        priority:
          type: integer
          format: int32
          description: Groups with a higher priority grow first. Default 0.
        provider:
          $ref: "#/components/schemas/ProviderSpec"
        status:
          $ref: "#/components/schemas/NodeGroupStatus"
        template:
          $ref: "#/components/schemas/TemplateSpec"
      required:
      - cluster
      - generation
      - id
      - provider
      - status
    NodeGroupStatus:
      type: object
      description: A group as the last pass saw it. Bounds and sizes are absent until
        its cloud has shown them.
      properties:
        conditions:
          type: array
          description: "A pipeline can wait for `WithinBounds`, once `observedGeneration`\
            \ has caught up."
          items:
            $ref: "#/components/schemas/Condition"
        effectiveBounds:
          $ref: "#/components/schemas/Bounds"
        effectiveMode:
          type: string
          enum:
          - OBSERVE
          - ACTIVE
        effectivePolicy:
          $ref: "#/components/schemas/PolicySpec"
        observedGeneration:
          type: integer
          format: int64
          description: The generation that the last pass used; 0 before the first.
        reasons:
          type: array
          description: "What keeps the group out of its bounds, or stops or troubles\
            \ its scaling."
          items:
            $ref: "#/components/schemas/Reason"
        sizes:
          $ref: "#/components/schemas/Sizes"
        slices:
          type: array
          items:
            $ref: "#/components/schemas/SliceStatus"
      readOnly: true
      required:
      - conditions
      - effectiveMode
      - effectivePolicy
      - observedGeneration
      - reasons
      - slices
    NodePage:
      type: object
      description: One page of a cluster's nodes.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/NodeVerdict"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
        observedAt:
          type: string
          format: date-time
          description: Until when the cluster was known to be watched. Absent if it
            has never been reached.
        plannedAt:
          type: string
          format: date-time
          description: When this was worked out. Absent before the cluster's first
            pass.
      required:
      - items
    NodeTemplate:
      type: object
      description: What a new node is expected to look like.
      properties:
        allocatable:
          type: object
          additionalProperties:
            type: string
          description: Kubernetes quantities by resource name.
        labels:
          type: object
          additionalProperties:
            type: string
        taints:
          type: array
          items:
            $ref: "#/components/schemas/Taint"
      required:
      - allocatable
      - labels
    NodeVerdict:
      type: object
      description: "Whether a node stays, with all the reasons. `operationId` is the\
        \ drain that is removing it."
      properties:
        earliestRemovalAt:
          type: string
          format: date-time
        name:
          type: string
        nodeGroup:
          type: string
        operationId:
          type: string
          format: uuid
        reasons:
          type: array
          items:
            $ref: "#/components/schemas/Reason"
        utilization:
          type: number
          format: double
        verdict:
          type: string
          description: "One of `NEEDED`, `BLOCKED`, `UNNEEDED`, `DRAINING`, `STARTING`,\
            \ `UNMANAGED`. More may be added."
      required:
      - name
      - reasons
      - utilization
      - verdict
    Operation:
      type: object
      description: "An action being carried out, or one that was."
      properties:
        cancellation:
          type: array
          description: Why it was called off; empty if it was not.
          items:
            $ref: "#/components/schemas/Reason"
        cluster:
          type: string
          description: The cluster's name at the time.
        clusterId:
          type: string
          format: uuid
        count:
          type: integer
          format: int32
          description: How many nodes are added or removed.
        decisionId:
          type: string
          format: uuid
          description: The decision that started it. Absent until a requested removal
            is admitted.
        endedAt:
          type: string
          format: date-time
        id:
          type: string
          format: uuid
        machine:
          type: string
        node:
          type: string
        nodeGroup:
          type: string
        reasons:
          type: array
          description: Why it was started.
          items:
            $ref: "#/components/schemas/Reason"
        slice:
          type: string
        startedAt:
          type: string
          format: date-time
        state:
          type: string
          description: "One of `RUNNING`, `SUCCEEDED`, `FAILED`, `CANCELLED`. More\
            \ may be added."
        step:
          type: string
          description: "One of `REQUESTED`, `PLANNED`, `GROW_SENT`, `GROW_ACCEPTED`,\
            \ `GROW_REFUSED`, `PROVISIONING`, `CANCEL_SENT`, `CLOSED`, `EVICTING`,\
            \ `DRAINED`, `DELETE_SENT`, `DELETE_DUE`, `DELETE_ACCEPTED`, `ROLLING_BACK`,\
            \ `SUCCEEDED`, `FAILED`, `CANCELLED`. More may be added."
        steps:
          type: array
          description: Oldest first; the last is the current one.
          items:
            $ref: "#/components/schemas/StepRecord"
        type:
          type: string
          description: "One of `GROW`, `DRAIN`, `DELETE`, `CANCEL`, `RESTORE`. More\
            \ may be added."
        waitingFor:
          type: array
          description: Why it is not moving on.
          items:
            $ref: "#/components/schemas/Reason"
      required:
      - cancellation
      - cluster
      - clusterId
      - count
      - id
      - reasons
      - startedAt
      - state
      - step
      - steps
      - type
      - waitingFor
    PageCluster:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Cluster"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    PageDecision:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Decision"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    PageNodeGroup:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/NodeGroup"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    PageOperation:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Operation"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    PendingPods:
      type: object
      description: "Unschedulable pods of one workload and shape. `pods` names some\
        \ of them, and `unplaced` counts those with no node in sight."
      properties:
        count:
          type: integer
          format: int32
        pods:
          type: array
          items:
            type: string
        reasons:
          type: array
          items:
            $ref: "#/components/schemas/Reason"
        requests:
          type: object
          additionalProperties:
            type: string
          description: Kubernetes quantities by resource name.
        unplaced:
          type: integer
          format: int32
        workload:
          $ref: "#/components/schemas/Subject"
      required:
      - count
      - pods
      - reasons
      - requests
      - unplaced
      - workload
    PendingPodsPage:
      type: object
      description: One page of a cluster's unschedulable pods.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/PendingPods"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
        observedAt:
          type: string
          format: date-time
          description: Until when the cluster was known to be watched. Absent if it
            has never been reached.
        plannedAt:
          type: string
          format: date-time
          description: When this was worked out. Absent before the cluster's first
            pass.
      required:
      - items
    PolicySpec:
      type: object
      description: How a cluster is scaled. Durations are written as `90s` or `1h30m`.
      properties:
        equivalentSchedulers:
          type: array
          description: "Names of schedulers, beside the default one, that filter nodes\
            \ as it does."
          items:
            type: string
            description: "Names of schedulers, beside the default one, that filter\
              \ nodes as it does."
        limits:
          $ref: "#/components/schemas/LimitsSpec"
        scaleDown:
          $ref: "#/components/schemas/ScaleDownSpec"
        scaleUp:
          $ref: "#/components/schemas/ScaleUpSpec"
        scanInterval:
          type: string
          description: "The longest time between two passes, from `100ms` to `1m`.\
            \ Default `10s`."
    Problem:
      type: object
      description: "Why a request failed, as in RFC 9457."
      properties:
        detail:
          type: string
          description: "The cause, for people."
        errors:
          type: array
          description: "Every bad field, parameter or header."
          items:
            $ref: "#/components/schemas/BadField"
        instance:
          type: string
          description: The path that was requested.
        status:
          type: integer
          format: int32
        title:
          type: string
          description: The name of the HTTP status.
        type:
          type: string
      required:
      - detail
      - instance
      - status
      - title
      - type
    ProviderSpec:
      type: object
      description: "Where the group's machines are. Exactly one field is set, and\
        \ it cannot be changed later. `kwok` makes Node objects instead of machines,\
        \ for trials and tests."
      properties:
        kwok:
          $ref: "#/components/schemas/KwokSettings"
    Reason:
      type: object
      description: "One cause of a verdict or an action, with the actual names and\
        \ figures."
      properties:
        code:
          type: string
          description: "One of `SYSTEM_POD`, `NO_CONTROLLER`, `LOCAL_STORAGE`, `DO_NOT_EVICT`,\
            \ `DISRUPTION_BUDGET`, `MULTIPLE_DISRUPTION_BUDGETS`, `CANNOT_SIMULATE`,\
            \ `NO_ROOM_ELSEWHERE`, `MOVE_FAILED_BEFORE`, `ABOVE_THRESHOLD`, `AT_MIN_SIZE`,\
            \ `SCALE_DOWN_DISABLED`, `NOT_UNNEEDED_LONG_ENOUGH`, `RECENT_SCALE_UP`,\
            \ `DRAIN_LIMIT`, `DRAIN_ROLLED_BACK`, `WAITING_FOR_ROOM`, `NODE_STARTING`,\
            \ `NOT_IN_A_GROUP`, `ROOM_EXISTS`, `NODE_COMING`, `EXPENDABLE`, `NO_NODE_GROUPS`,\
            \ `INSUFFICIENT_RESOURCES`, `SELECTOR_MISMATCH`, `UNTOLERATED_TAINT`,\
            \ `HOST_PORT_TAKEN`, `POD_AFFINITY_UNMET`, `POD_ANTI_AFFINITY`, `TOPOLOGY_SPREAD`,\
            \ `AT_MAX_SIZE`, `LIMIT_REACHED`, `PRICE_UNKNOWN`, `NO_TEMPLATE`, `BACKED_OFF`,\
            \ `STOCK_OUT`, `QUOTA_EXCEEDED`, `CLOUD_ERROR`, `PROVISION_TIMEOUT`, `TEMPLATE_MISMATCH`,\
            \ `OBSERVE_MODE`, `OTHER_AUTOSCALER`, `DUPLICATE_CLUSTER`, `UNREACHABLE`,\
            \ `MISSING_PERMISSION`, `STALE_DATA`, `LISTING_FAILED`, `FOREIGN_GROUP`,\
            \ `BOUNDS_CONFLICT`, `CLUSTER_UNHEALTHY`, `PODS_PENDING`, `BELOW_MIN_SIZE`,\
            \ `ABOVE_MAX_SIZE`, `UNNEEDED`, `REQUESTED`, `NEVER_JOINED`, `LEFTOVER_TAINT`,\
            \ `SETTINGS_CHANGED`, `POD_ARRIVED`, `POD_STOPPING`, `EVICTION_REFUSED`,\
            \ `DRAIN_TIMEOUT`, `NODE_GONE`. More may be added."
        message:
          type: string
        remedy:
          $ref: "#/components/schemas/Remedy"
        subject:
          $ref: "#/components/schemas/Subject"
      required:
      - code
      - message
      - remedy
      - subject
    Remedy:
      type: object
      description: What would change the outcome. `manifest` is YAML for `kubectl
        apply`.
      properties:
        manifest:
          type: string
        summary:
          type: string
      required:
      - summary
    ScaleDownSpec:
      type: object
      description: "When nodes go, and how they are drained."
      properties:
        delayAfterScaleUp:
          type: string
          description: How long after a group grew its nodes stay. Default `10m`.
        drainTimeout:
          type: string
          description: After this a drain is rolled back. Default `15m`.
        enabled:
          type: boolean
          description: Whether unneeded nodes are removed. Default `true`.
        evictLocalStorage:
          type: boolean
          description: Whether pods that keep data on their node may move. Default
            `false`.
        maxParallelDrains:
          type: string
          description: "A count, or a share of the nodes that is rounded up. Default\
            \ `10%`."
        strandPods:
          type: boolean
          description: Whether a group above `maxSize` shrinks even if its pods have
            nowhere to go. Default `false`.
        systemPodsMovableAfter:
          type: string
          description: The age from which a kube-system pod without a PodDisruptionBudget
            may move. Default `1h`.
        unneededFor:
          type: string
          description: How long a ready node must have been unneeded. Default `10m`.
        unreadyFor:
          type: string
          description: The same for a node that is not ready. Default `20m`.
        utilizationThreshold:
          type: number
          description: "A node may go when its utilization is at or under this, from\
            \ 0 to 1. Default `0.8`."
    ScaleUpSpec:
      type: object
      description: How groups grow.
      properties:
        batchWindow:
          type: string
          description: "The quiet time that ends a batch of pending pods, at most\
            \ `1m`. Default `100ms`."
        initialBackoff:
          type: string
          description: The rest after a first failure to grow. Default `5m`.
        maxBackoff:
          type: string
          description: The longest rest after repeated failures. Default `30m`.
        provisionTimeout:
          type: string
          description: How long a new node may take to become usable. Default `15m`.
        startupTaints:
          type: array
          description: Keys of taints that mark a node as still starting.
          items:
            type: string
            description: Keys of taints that mark a node as still starting.
    Sizes:
      type: object
      description: "A group's machines, counted. `target` is what the cloud keeps\
        \ or has been asked for."
      properties:
        arriving:
          type: integer
          format: int32
        draining:
          type: integer
          format: int32
        ready:
          type: integer
          format: int32
        target:
          type: integer
          format: int32
        unready:
          type: integer
          format: int32
      required:
      - arriving
      - draining
      - ready
      - target
      - unready
    SliceStatus:
      type: object
      description: "A part of a group that is sized on its own. `overhead` is what\
        \ DaemonSets and static pods take of each new node, and `hourlyPrice` is of\
        \ one node."
      properties:
        backoff:
          $ref: "#/components/schemas/Backoff"
        hourlyPrice:
          type: number
        name:
          type: string
        overhead:
          type: object
          additionalProperties:
            type: string
          description: Kubernetes quantities by resource name.
        priceEstimated:
          type: boolean
        targetSize:
          type: integer
          format: int32
        template:
          $ref: "#/components/schemas/NodeTemplate"
      required:
      - hourlyPrice
      - name
      - overhead
      - priceEstimated
      - targetSize
      - template
    StepRecord:
      type: object
      description: "When an operation reached a step, and a sentence on what happened."
      properties:
        at:
          type: string
          format: date-time
        note:
          type: string
        step:
          type: string
          description: "One of `REQUESTED`, `PLANNED`, `GROW_SENT`, `GROW_ACCEPTED`,\
            \ `GROW_REFUSED`, `PROVISIONING`, `CANCEL_SENT`, `CLOSED`, `EVICTING`,\
            \ `DRAINED`, `DELETE_SENT`, `DELETE_DUE`, `DELETE_ACCEPTED`, `ROLLING_BACK`,\
            \ `SUCCEEDED`, `FAILED`, `CANCELLED`. More may be added."
      required:
      - at
      - note
      - step
    Subject:
      type: object
      description: The object that a reason is about.
      properties:
        kind:
          type: string
        name:
          type: string
        namespace:
          type: string
      required:
      - kind
      - name
    Taint:
      type: object
      description: A node's taint. One without a value has the empty one.
      properties:
        effect:
          type: string
        key:
          type: string
        value:
          type: string
      required:
      - effect
      - key
      - value
    TaintSpec:
      type: object
      description: A taint that new nodes carry.
      properties:
        effect:
          type: string
          description: "`NoSchedule`, `PreferNoSchedule` or `NoExecute`."
        key:
          type: string
        value:
          type: string
      required:
      - effect
      - key
    TemplateSpec:
      type: object
      description: What a new node looks like. What is left out is learnt from the
        group's nodes or its cloud.
      properties:
        allocatable:
          type: object
          additionalProperties:
            type: string
            description: Kubernetes quantities by resource name.
          description: Kubernetes quantities by resource name.
        labels:
          type: object
          additionalProperties:
            type: string
        taints:
          type: array
          description: An empty list says that there are none.
          items:
            $ref: "#/components/schemas/TaintSpec"
  securitySchemes:
    token:
      scheme: bearer
      type: http
