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
- description: Who changed what.
  name: AuditEvents
- description: "Caps on nodes, resources or cost that clusters share."
  name: Budgets
- description: The credentials through which node groups are read and resized.
  name: CloudAccounts
- description: The clusters that are scaled or observed.
  name: Clusters
- description: "What the planner decided, and why. History outlives a cluster."
  name: Decisions
- description: The key under which credentials are stored.
  name: EncryptionKey
- description: "Decisions and the steps of operations, as they happen."
  name: Events
- description: All clusters at a glance.
  name: Fleet
- description: "Emergency stops for removal, growth or both."
  name: Holds
- description: The sets of like nodes that grow and shrink.
  name: NodeGroups
- description: "Whether each node stays, with all the reasons."
  name: Nodes
- description: "Grows and drains, with their steps."
  name: Operations
- description: "What is coming for unschedulable pods, or why each group cannot help."
  name: PendingPods
- description: The catalogue of reason codes.
  name: Reasons
- description: "Changes that would free nodes, with what each saves."
  name: Recommendations
- description: "Sizes, pending pods and cost over time."
  name: Timeline
- description: "Who may do what, and to which clusters."
  name: Tokens
paths:
  /api/v1/audit-events:
    get:
      description: A scope applies to the labels at the time of the change.
      operationId: listAuditEvents
      parameters:
      - description: Only changes by this actor.
        in: query
        name: actor
        required: false
        schema:
          type: string
      - description: Only changes to this kind of thing.
        in: query
        name: kind
        required: false
        schema:
          type: string
      - description: Only changes to things of this name.
        in: query
        name: name
        required: false
        schema:
          type: string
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
                $ref: "#/components/schemas/PageAuditEvent"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List changes, newest first"
      tags:
      - AuditEvents
      x-role: ADMIN
  /api/v1/budgets:
    get:
      operationId: listBudgets
      parameters:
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
                $ref: "#/components/schemas/PageBudget"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List budgets, by name"
      tags:
      - Budgets
      x-role: VIEWER
    post:
      description: It stops growth. It removes nothing that is over it.
      operationId: createBudget
      parameters:
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Budget"
          application/yaml:
            schema:
              $ref: "#/components/schemas/Budget"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Budget"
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
      summary: Set a budget
      tags:
      - Budgets
      x-role: ADMIN
  /api/v1/budgets/{budget}:
    delete:
      operationId: deleteBudget
      parameters:
      - in: path
        name: budget
        required: true
        schema:
          type: string
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
      summary: Remove a budget
      tags:
      - Budgets
      x-role: ADMIN
    get:
      operationId: getBudget
      parameters:
      - in: path
        name: budget
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Budget"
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
      summary: Read a budget
      tags:
      - Budgets
      x-role: VIEWER
    patch:
      operationId: patchBudget
      parameters:
      - in: path
        name: budget
        required: true
        schema:
          type: string
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
        description: "A JSON merge patch (RFC 7396) of a Budget: null removes a field,\
          \ and lists are replaced whole."
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Budget"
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
      summary: Change some fields of a budget
      tags:
      - Budgets
      x-role: ADMIN
    put:
      operationId: putBudget
      parameters:
      - in: path
        name: budget
        required: true
        schema:
          type: string
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
              $ref: "#/components/schemas/Budget"
          application/yaml:
            schema:
              $ref: "#/components/schemas/Budget"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Budget"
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
                $ref: "#/components/schemas/Budget"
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
      summary: Set or replace a budget
      tags:
      - Budgets
      x-role: ADMIN
  /api/v1/cloud-accounts:
    get:
      operationId: listCloudAccounts
      parameters:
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
                $ref: "#/components/schemas/PageCloudAccount"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List cloud accounts, by name"
      tags:
      - CloudAccounts
      x-role: VIEWER
    post:
      description: The credentials are tried only in a dry run.
      operationId: createCloudAccount
      parameters:
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CloudAccount"
          application/yaml:
            schema:
              $ref: "#/components/schemas/CloudAccount"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CloudAccount"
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
      summary: Register a cloud account
      tags:
      - CloudAccounts
      x-role: OPERATOR
  /api/v1/cloud-accounts/{account}:
    delete:
      description: Answers 409 while a cluster or node group uses it.
      operationId: deleteCloudAccount
      parameters:
      - in: path
        name: account
        required: true
        schema:
          type: string
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
      summary: Remove a cloud account
      tags:
      - CloudAccounts
      x-role: OPERATOR
    get:
      operationId: getCloudAccount
      parameters:
      - in: path
        name: account
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CloudAccount"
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
      summary: Read a cloud account
      tags:
      - CloudAccounts
      x-role: VIEWER
    patch:
      operationId: patchCloudAccount
      parameters:
      - in: path
        name: account
        required: true
        schema:
          type: string
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
        description: "A JSON merge patch (RFC 7396) of a CloudAccount: null removes\
          \ a field, and lists are replaced whole."
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CloudAccount"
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
      summary: Change some fields of a cloud account
      tags:
      - CloudAccounts
      x-role: OPERATOR
    put:
      description: New credentials are in use within seconds.
      operationId: putCloudAccount
      parameters:
      - in: path
        name: account
        required: true
        schema:
          type: string
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
              $ref: "#/components/schemas/CloudAccount"
          application/yaml:
            schema:
              $ref: "#/components/schemas/CloudAccount"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CloudAccount"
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
                $ref: "#/components/schemas/CloudAccount"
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
      summary: Register or replace a cloud account
      tags:
      - CloudAccounts
      x-role: OPERATOR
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
      x-role: VIEWER
    post:
      description: "Answers 409 if the name is taken, or if the cluster is registered\
        \ under another name. A cluster that cannot be reached is registered, and\
        \ its conditions say why."
      operationId: createCluster
      parameters:
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
      x-role: OPERATOR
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
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
      - description: Answer 412 unless the resource still has this ETag.
        in: header
        name: If-Match
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DryRun"
          description: The answer to a dry run
        "204":
          description: Removed
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Remove a cluster and its node groups
      tags:
      - Clusters
      x-role: OPERATOR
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
      x-role: VIEWER
    patch:
      operationId: patchCluster
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
      x-role: OPERATOR
    put:
      operationId: putCluster
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
      x-role: OPERATOR
  /api/v1/clusters/{cluster}/discovered-node-groups:
    get:
      description: The clouds' answers are up to 30 seconds old.
      operationId: listDiscoveredNodeGroups
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: "Asks only this cloud account. By default those that the cluster\
          \ uses or, if it uses none, all."
        in: query
        name: account
        required: false
        schema:
          type: string
      - description: Also lists the groups that nothing ties to this cluster.
        in: query
        name: all
        required: false
        schema:
          type: boolean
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
                $ref: "#/components/schemas/DiscoveredPage"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List what the clouds have for a cluster, as bodies to send"
      tags:
      - NodeGroups
      x-role: VIEWER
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
      x-role: VIEWER
    post:
      description: Answers 409 if the name is taken.
      operationId: createNodeGroup
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
      x-role: OPERATOR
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
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
      - description: Answer 412 unless the resource still has this ETag.
        in: header
        name: If-Match
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DryRun"
          description: The answer to a dry run
        "204":
          description: Removed
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Remove a node group
      tags:
      - NodeGroups
      x-role: OPERATOR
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
      x-role: VIEWER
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
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
      x-role: OPERATOR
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
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
      x-role: OPERATOR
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
      x-role: OPERATOR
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
            \ `VOLUME_UNAVAILABLE`, `VOLUME_UNREACHABLE`, `VOLUME_LIMIT`, `AT_MAX_SIZE`,\
            \ `LIMIT_REACHED`, `BUDGET_REACHED`, `PRICE_UNKNOWN`, `NO_TEMPLATE`, `BACKED_OFF`,\
            \ `STOCK_OUT`, `QUOTA_EXCEEDED`, `CLOUD_ERROR`, `PROVISION_TIMEOUT`, `TEMPLATE_MISMATCH`,\
            \ `OBSERVE_MODE`, `REMOVAL_HELD`, `GROWTH_HELD`, `OTHER_AUTOSCALER`, `DUPLICATE_CLUSTER`,\
            \ `DUPLICATE_GROUP`, `ZONE_REBALANCING`, `WEIGHTED_CAPACITY`, `UPGRADE_IN_PROGRESS`,\
            \ `STALE_USER_DATA`, `CLOUD_SETTING`, `DISCOVERY_FAILED`, `UNREACHABLE`,\
            \ `MISSING_PERMISSION`, `STALE_DATA`, `LISTING_FAILED`, `FOREIGN_GROUP`,\
            \ `BOUNDS_CONFLICT`, `CLUSTER_UNHEALTHY`, `PODS_PENDING`, `BELOW_MIN_SIZE`,\
            \ `ABOVE_MAX_SIZE`, `UNNEEDED`, `REQUESTED`, `NEVER_JOINED`, `UNPROTECTED`,\
            \ `LEFTOVER_TAINT`, `SETTINGS_CHANGED`, `POD_ARRIVED`, `POD_STOPPING`,\
            \ `EVICTION_REFUSED`, `DRAIN_TIMEOUT`, `NODE_GONE`. More may be added."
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
      x-role: VIEWER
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
      x-role: VIEWER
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
      x-role: OPERATOR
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
      x-role: VIEWER
  /api/v1/clusters/{cluster}/recommendations:
    get:
      description: "Each is simulated on the latest snapshot, as if all timers had\
        \ run out. Nodes that would go anyway are not counted. Answers 409 until the\
        \ cluster has been read, and 429 after waiting 30 seconds for other such requests."
      operationId: listRecommendations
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
                $ref: "#/components/schemas/RecommendationList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: List the changes that would free a cluster's nodes
      tags:
      - Recommendations
      x-role: VIEWER
  /api/v1/clusters/{cluster}/simulations:
    post:
      description: "Plans on the cluster's latest snapshot, and stores nothing. Answers\
        \ 409 if there is none yet."
      operationId: simulateCluster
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
              $ref: "#/components/schemas/Scenario"
          application/yaml:
            schema:
              $ref: "#/components/schemas/Scenario"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Simulation"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Simulate a change to a registered cluster
      tags:
      - Simulations
      x-role: VIEWER
  /api/v1/clusters/{cluster}/timeline:
    get:
      description: "Without a step, there is a point for each change, beginning with\
        \ the one that was in force at since."
      operationId: getTimeline
      parameters:
      - in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: Inclusive. By default 24 hours before until.
        in: query
        name: since
        required: false
        schema:
          type: string
          format: date-time
      - description: Exclusive. By default now.
        in: query
        name: until
        required: false
        schema:
          type: string
          format: date-time
      - description: "Whole seconds, such as `5m`. Gives a point for each step, not\
          \ for each change."
        in: query
        name: step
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
                $ref: "#/components/schemas/PageTimelinePoint"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "Read a cluster's timeline, oldest first"
      tags:
      - Timeline
      x-role: VIEWER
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
          description: "One of `GROW`, `DRAIN`, `DELETE`, `CANCEL`, `RESTORE`, `TRIM`,\
            \ `PROTECT`, `UNPROTECT`. More may be added."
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
      x-role: VIEWER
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
      x-role: VIEWER
  /api/v1/decisions/{id}/replay:
    get:
      description: Answers 409 if the decision has no snapshot that can be read.
      operationId: replayDecision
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
                $ref: "#/components/schemas/Replay"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Make a decision again
      tags:
      - Decisions
      x-role: VIEWER
    post:
      description: Answers 409 if the decision has no snapshot that can be read.
      operationId: replayDecisionUnderPolicy
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReplayRequest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/ReplayRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Replay"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Make a decision again under another policy
      tags:
      - Decisions
      x-role: VIEWER
  /api/v1/encryption-key:
    get:
      operationId: getEncryptionKey
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EncryptionKeyStatus"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read which encryption keys are needed
      tags:
      - EncryptionKey
      x-role: ADMIN
  /api/v1/encryption-key/rotation:
    post:
      description: "The new key is the first in PLIMSOLL_ENCRYPTION_KEY, or is generated\
        \ if the old one was. Answers 409 until every replica has it. Asking again\
        \ finishes an interrupted rotation."
      operationId: rotateEncryptionKey
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EncryptionKeyStatus"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Encrypt all secrets with a new key
      tags:
      - EncryptionKey
      x-role: ADMIN
  /api/v1/events:
    get:
      description: "Server-sent events named `decision` and `step`. Any replica resumes\
        \ a stream, and answers 410 if the events behind that id are no longer kept."
      operationId: followEvents
      parameters:
      - description: Only those of a cluster with this name.
        in: query
        name: cluster
        required: false
        schema:
          type: string
      - description: "Selects clusters by their labels, as kubectl does: `env=prod,tier\
          \ in (a,b),!canary`."
        in: query
        name: labelSelector
        required: false
        schema:
          type: string
      - description: "The last id that was received. Without it, the stream begins\
          \ now."
        in: header
        name: Last-Event-ID
        required: false
        schema:
          type: string
      responses:
        "200":
          content:
            text/event-stream:
              schema:
                $ref: "#/components/schemas/Event"
          description: A stream that stays open
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Follow decisions and operations
      tags:
      - Events
      x-role: VIEWER
  /api/v1/fleet:
    get:
      description: "The totals cover every selected cluster, whichever page is asked\
        \ for."
      operationId: getFleet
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
                $ref: "#/components/schemas/Fleet"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Summarise the fleet
      tags:
      - Fleet
      x-role: VIEWER
  /api/v1/holds:
    get:
      operationId: listHolds
      parameters:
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
                $ref: "#/components/schemas/PageHold"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List holds, by name"
      tags:
      - Holds
      x-role: VIEWER
    post:
      description: "It takes effect within about a second, and rolls back running\
        \ drains."
      operationId: createHold
      parameters:
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Hold"
          application/yaml:
            schema:
              $ref: "#/components/schemas/Hold"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Hold"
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
      summary: Set a hold
      tags:
      - Holds
      x-role: OPERATOR
  /api/v1/holds/{hold}:
    delete:
      operationId: deleteHold
      parameters:
      - in: path
        name: hold
        required: true
        schema:
          type: string
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
      summary: Remove a hold
      tags:
      - Holds
      x-role: OPERATOR
    get:
      operationId: getHold
      parameters:
      - in: path
        name: hold
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Hold"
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
      summary: Read a hold
      tags:
      - Holds
      x-role: VIEWER
    patch:
      operationId: patchHold
      parameters:
      - in: path
        name: hold
        required: true
        schema:
          type: string
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
        description: "A JSON merge patch (RFC 7396) of a Hold: null removes a field,\
          \ and lists are replaced whole."
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Hold"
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
      summary: Change some fields of a hold
      tags:
      - Holds
      x-role: OPERATOR
    put:
      operationId: putHold
      parameters:
      - in: path
        name: hold
        required: true
        schema:
          type: string
      - description: "Checks the write as usual, and stores nothing. For a cluster\
          \ or group it says what the planner would then do, and for a cloud account\
          \ whether the credentials work."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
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
              $ref: "#/components/schemas/Hold"
          application/yaml:
            schema:
              $ref: "#/components/schemas/Hold"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Hold"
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
                $ref: "#/components/schemas/Hold"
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
      summary: Set or replace a hold
      tags:
      - Holds
      x-role: OPERATOR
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
      x-role: VIEWER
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
          description: "One of `GROW`, `DRAIN`, `DELETE`, `CANCEL`, `RESTORE`, `TRIM`,\
            \ `PROTECT`, `UNPROTECT`. More may be added."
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
      x-role: VIEWER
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
      x-role: VIEWER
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
      x-role: OPERATOR
  /api/v1/reasons:
    get:
      operationId: listReasons
      parameters:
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
                $ref: "#/components/schemas/PageReasonEntry"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List all reason codes by name, with their meanings and usual remedies"
      tags:
      - Reasons
      x-role: VIEWER
  /api/v1/simulations:
    post:
      description: "Needs no registration, and stores nothing."
      operationId: simulateDump
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: "#/components/schemas/DumpForm"
        description: "What `kubectl get nodes,pods,pdb,ds,rs,rc,sts,jobs,ns,pvc,pv,sc,csinodes,csidrivers,csistoragecapacities\
          \ -A -o json > dump.json` or `kubectl cluster-info dump -A` writes, in JSON\
          \ or YAML, gzipped or not, under any media type."
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Simulation"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Simulate a cluster from a dump
      tags:
      - Simulations
      x-role: VIEWER
  /api/v1/tokens:
    get:
      operationId: listTokens
      parameters:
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
                $ref: "#/components/schemas/PageToken"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "List the tokens within your scope, by name"
      tags:
      - Tokens
      x-role: ADMIN
    post:
      description: "Answers 403 if its scope is wider than yours, and 409 if the name\
        \ is taken."
      operationId: createToken
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Token"
          application/yaml:
            schema:
              $ref: "#/components/schemas/Token"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Token"
          description: Created
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Issue a token
      tags:
      - Tokens
      x-role: ADMIN
  /api/v1/tokens/{token}:
    delete:
      operationId: deleteToken
      parameters:
      - in: path
        name: token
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
      summary: "Revoke a token, and all that were made with it"
      tags:
      - Tokens
      x-role: ADMIN
    get:
      operationId: getToken
      parameters:
      - in: path
        name: token
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Token"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read what a token may do
      tags:
      - Tokens
      x-role: ADMIN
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
          description: "One of `GROW`, `DRAIN`, `DELETE`, `CANCEL`, `RESTORE`, `TRIM`,\
            \ `PROTECT`, `UNPROTECT`. More may be added."
      required:
      - count
      - observedOnly
      - pods
      - reasons
      - type
    AddedWorkload:
      type: object
      description: "Workloads to run, as they would be given to `kubectl apply`."
      properties:
        manifest:
          type: string
          description: "The text of a YAML or JSON file with Deployments, StatefulSets,\
            \ ReplicaSets, Jobs, CronJobs or Pods."
        namespace:
          type: string
          description: For objects that name none. Default `default`.
        replicas:
          type: integer
          format: int32
          description: How many pods each of them runs. By default what the manifest
            says.
      required:
      - manifest
    AuditEvent:
      type: object
      description: "One change: who made it, when, and the state before and after,\
        \ without secrets."
      properties:
        action:
          type: string
          description: "One of `CREATE`, `UPDATE`, `DELETE`. More may be added."
        actor:
          type: string
          description: "`admin`, `token:<name>`, `oidc:<user>`, or `plimsoll` for\
            \ what the service did by itself."
        after:
          type: object
          description: Absent if it was deleted.
        at:
          type: string
          format: date-time
        before:
          type: object
          description: Absent if it was created.
        id:
          type: string
          format: uuid
        kind:
          type: string
          description: "What was changed, such as `Cluster`, `NodeGroup` or `Token`.\
            \ More may be added."
        name:
          type: string
          description: "Its name; within a cluster, `cluster/name`."
      required:
      - action
      - actor
      - at
      - id
      - kind
      - name
    AwsAccount:
      type: object
      description: "One AWS account in one region. Give an access key, or set hostIdentity."
      properties:
        accessKeyId:
          type: string
          description: The id of an access key.
        assumeRole:
          $ref: "#/components/schemas/AwsAssumeRole"
        endpoint:
          type: string
          description: "One address to call for all of AWS's services, in place of\
            \ the region's own."
        hostIdentity:
          type: boolean
          description: Sign in as the machine or pod that Plimsoll runs in. The operator
            must have allowed it.
        region:
          type: string
          description: Required. The region that the groups are in.
          example: eu-west-1
        secretAccessKey:
          type: string
          format: password
          description: The access key's secret.
          writeOnly: true
        sessionToken:
          type: string
          format: password
          description: Needed if the access key is a temporary one.
          writeOnly: true
    AwsAsg:
      type: object
      description: An EC2 Auto Scaling group.
      properties:
        account:
          type: string
          description: Required. The name of a cloud account for AWS.
        name:
          type: string
          description: Required. The Auto Scaling group's name.
    AwsAssumeRole:
      type: object
      description: "A role to assume after signing in, usually in another account."
      properties:
        arn:
          type: string
          description: Required.
          example: arn:aws:iam::123456789012:role/plimsoll
        externalId:
          type: string
          description: The external id that the role's trust policy asks for.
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
    Budget:
      type: object
      description: "Caps on all the clusters that match a selector, together."
      properties:
        generation:
          type: integer
          format: int64
          description: Rises when the spec changes.
          readOnly: true
        id:
          type: string
          format: uuid
          description: "Never reused, unlike the name."
          readOnly: true
        labelSelector:
          type: string
          description: "The clusters that share it, by their labels, in kubectl's\
            \ syntax. By default all."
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
        name:
          type: string
          description: "Up to 63 lower-case letters, digits or `-`. Required in a\
            \ POST, and always returned."
        status:
          $ref: "#/components/schemas/BudgetStatus"
      required:
      - generation
      - id
      - status
    BudgetStatus:
      type: object
      description: "What its clusters use, with the nodes on their way."
      properties:
        clusters:
          type: integer
          format: int64
          description: How many clusters are counted.
        hourlyCost:
          type: number
          description: Of the groups that have an `hourlyPrice`.
        nodes:
          type: integer
          format: int32
        resources:
          type: object
          additionalProperties:
            type: string
          description: Kubernetes quantities by resource name.
      readOnly: true
      required:
      - clusters
      - hourlyCost
      - nodes
      - resources
    Change:
      type: object
      description: "One change, with the codes of the reasons that it mends."
      properties:
        mends:
          type: array
          items:
            type: string
            description: "One of `SYSTEM_POD`, `NO_CONTROLLER`, `LOCAL_STORAGE`, `DO_NOT_EVICT`,\
              \ `DISRUPTION_BUDGET`, `MULTIPLE_DISRUPTION_BUDGETS`, `CANNOT_SIMULATE`,\
              \ `NO_ROOM_ELSEWHERE`, `MOVE_FAILED_BEFORE`, `ABOVE_THRESHOLD`, `AT_MIN_SIZE`,\
              \ `SCALE_DOWN_DISABLED`, `NOT_UNNEEDED_LONG_ENOUGH`, `RECENT_SCALE_UP`,\
              \ `DRAIN_LIMIT`, `DRAIN_ROLLED_BACK`, `WAITING_FOR_ROOM`, `NODE_STARTING`,\
              \ `NOT_IN_A_GROUP`, `ROOM_EXISTS`, `NODE_COMING`, `EXPENDABLE`, `NO_NODE_GROUPS`,\
              \ `INSUFFICIENT_RESOURCES`, `SELECTOR_MISMATCH`, `UNTOLERATED_TAINT`,\
              \ `HOST_PORT_TAKEN`, `POD_AFFINITY_UNMET`, `POD_ANTI_AFFINITY`, `TOPOLOGY_SPREAD`,\
              \ `VOLUME_UNAVAILABLE`, `VOLUME_UNREACHABLE`, `VOLUME_LIMIT`, `AT_MAX_SIZE`,\
              \ `LIMIT_REACHED`, `BUDGET_REACHED`, `PRICE_UNKNOWN`, `NO_TEMPLATE`,\
              \ `BACKED_OFF`, `STOCK_OUT`, `QUOTA_EXCEEDED`, `CLOUD_ERROR`, `PROVISION_TIMEOUT`,\
              \ `TEMPLATE_MISMATCH`, `OBSERVE_MODE`, `REMOVAL_HELD`, `GROWTH_HELD`,\
              \ `OTHER_AUTOSCALER`, `DUPLICATE_CLUSTER`, `DUPLICATE_GROUP`, `ZONE_REBALANCING`,\
              \ `WEIGHTED_CAPACITY`, `UPGRADE_IN_PROGRESS`, `STALE_USER_DATA`, `CLOUD_SETTING`,\
              \ `DISCOVERY_FAILED`, `UNREACHABLE`, `MISSING_PERMISSION`, `STALE_DATA`,\
              \ `LISTING_FAILED`, `FOREIGN_GROUP`, `BOUNDS_CONFLICT`, `CLUSTER_UNHEALTHY`,\
              \ `PODS_PENDING`, `BELOW_MIN_SIZE`, `ABOVE_MAX_SIZE`, `UNNEEDED`, `REQUESTED`,\
              \ `NEVER_JOINED`, `UNPROTECTED`, `LEFTOVER_TAINT`, `SETTINGS_CHANGED`,\
              \ `POD_ARRIVED`, `POD_STOPPING`, `EVICTION_REFUSED`, `DRAIN_TIMEOUT`,\
              \ `NODE_GONE`. More may be added."
        subject:
          $ref: "#/components/schemas/Subject"
        summary:
          type: string
      required:
      - mends
      - subject
      - summary
    CloudAccount:
      type: object
      description: "A registered cloud account: what was written, without defaults\
        \ or secrets, and its status."
      properties:
        aws:
          $ref: "#/components/schemas/AwsAccount"
        callsPerSecond:
          type: integer
          format: int32
          description: "How many requests one replica may send in a second, for all\
            \ clusters together. The default depends on the cloud."
        certificateAuthority:
          type: string
          description: PEM certificates to trust in place of the public authorities.
        gcp:
          $ref: "#/components/schemas/GcpAccount"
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
            description: "Whose it is: a token whose scope matches these sees the\
              \ account, and may use all that is in it."
          description: "Whose it is: a token whose scope matches these sees the account,\
            \ and may use all that is in it."
        name:
          type: string
          description: "Up to 63 lower-case letters, digits or `-`. Required in a\
            \ POST, and always returned."
        openstack:
          $ref: "#/components/schemas/OpenstackAccount"
        proxyUrl:
          type: string
          description: "An HTTP proxy for private endpoints. A password in it is never\
            \ returned, and stays if the URL is sent back as it was returned."
        sharedWith:
          type: array
          description: What other teams may use of it.
          items:
            $ref: "#/components/schemas/ShareSpec"
        status:
          $ref: "#/components/schemas/CloudAccountStatus"
      required:
      - generation
      - id
      - status
    CloudAccountStatus:
      type: object
      description: What the service knows of a cloud account.
      properties:
        dryRun:
          $ref: "#/components/schemas/CredentialCheck"
        fingerprint:
          type: string
          description: A keyed hash that tells secrets apart. Absent if there are
            none.
      readOnly: true
    Cluster:
      type: object
      description: "A registered cluster: what was written, without defaults or secrets,\
        \ and its status."
      properties:
        connection:
          $ref: "#/components/schemas/ConnectionSpec"
        discovery:
          type: array
          description: Rules that register and remove node groups by themselves. The
            first that matches a group applies.
          items:
            $ref: "#/components/schemas/DiscoveryRuleSpec"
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
            description: "Scopes, budgets, holds and fleet-wide lists select clusters\
              \ by these."
          description: "Scopes, budgets, holds and fleet-wide lists select clusters\
            \ by these."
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
        dryRun:
          $ref: "#/components/schemas/DryRun"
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
            \ `VOLUME_UNAVAILABLE`, `VOLUME_UNREACHABLE`, `VOLUME_LIMIT`, `AT_MAX_SIZE`,\
            \ `LIMIT_REACHED`, `BUDGET_REACHED`, `PRICE_UNKNOWN`, `NO_TEMPLATE`, `BACKED_OFF`,\
            \ `STOCK_OUT`, `QUOTA_EXCEEDED`, `CLOUD_ERROR`, `PROVISION_TIMEOUT`, `TEMPLATE_MISMATCH`,\
            \ `OBSERVE_MODE`, `REMOVAL_HELD`, `GROWTH_HELD`, `OTHER_AUTOSCALER`, `DUPLICATE_CLUSTER`,\
            \ `DUPLICATE_GROUP`, `ZONE_REBALANCING`, `WEIGHTED_CAPACITY`, `UPGRADE_IN_PROGRESS`,\
            \ `STALE_USER_DATA`, `CLOUD_SETTING`, `DISCOVERY_FAILED`, `UNREACHABLE`,\
            \ `MISSING_PERMISSION`, `STALE_DATA`, `LISTING_FAILED`, `FOREIGN_GROUP`,\
            \ `BOUNDS_CONFLICT`, `CLUSTER_UNHEALTHY`, `PODS_PENDING`, `BELOW_MIN_SIZE`,\
            \ `ABOVE_MAX_SIZE`, `UNNEEDED`, `REQUESTED`, `NEVER_JOINED`, `UNPROTECTED`,\
            \ `LEFTOVER_TAINT`, `SETTINGS_CHANGED`, `POD_ARRIVED`, `POD_STOPPING`,\
            \ `EVICTION_REFUSED`, `DRAIN_TIMEOUT`, `NODE_GONE`. More may be added."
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
    ConnectionCheck:
      type: object
      description: "Whether a connection works. It was tried just now, and nothing\
        \ was changed through it."
      properties:
        canDrain:
          type: boolean
          description: "Whether it may also taint nodes and evict pods, as `ACTIVE`\
            \ needs."
        canObserve:
          type: boolean
          description: Whether it reaches the cluster and may read all that planning
            needs.
        reasons:
          type: array
          description: "Why not: the cause of the failure, or each missing permission."
          items:
            $ref: "#/components/schemas/Reason"
      required:
      - canDrain
      - canObserve
      - reasons
    ConnectionSpec:
      type: object
      description: "How to reach the cluster's API server. One of `kubeconfig`, `eks`\
        \ and `gke` is required on creation."
      properties:
        context:
          type: string
          description: "The context to use. By default the file's `current-context`,\
            \ or its only one."
        eks:
          $ref: "#/components/schemas/EksCluster"
        gke:
          $ref: "#/components/schemas/GkeCluster"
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
      description: What may be shown of the stored kubeconfig. Empty for a cluster
        that is reached through its cloud.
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
    Cost:
      type: object
      description: "What the machines of node groups cost, at their target sizes."
      properties:
        currency:
          type: string
        estimated:
          type: boolean
          description: "Whether some of it is an estimate, because a group has no\
            \ hourlyPrice."
        hourly:
          type: number
        hourlyEstimated:
          type: number
          description: How much of hourly is estimated.
      required:
      - currency
      - estimated
      - hourly
      - hourlyEstimated
    CredentialCheck:
      type: object
      description: Whether the cloud accepts the credentials; only in the answer to
        a dry run. Permissions are not checked.
      properties:
        identity:
          type: string
          description: Who the cloud says it is.
        message:
          type: string
          description: "Why not, in the cloud's words."
        works:
          type: boolean
      required:
      - works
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
    DiscoveredBody:
      type: object
      description: What to POST to the cluster's `node-groups`.
      properties:
        name:
          type: string
        provider:
          $ref: "#/components/schemas/ProviderSpec"
      required:
      - name
      - provider
    DiscoveredNodeGroup:
      type: object
      description: A group in a cloud account.
      properties:
        account:
          type: string
        body:
          $ref: "#/components/schemas/DiscoveredBody"
        cloudName:
          type: string
          description: Its name in the cloud.
        evidence:
          type: array
          description: Why it is taken to be this cluster's. Empty if it is not.
          items:
            type: string
            description: Why it is taken to be this cluster's. Empty if it is not.
        missing:
          type: array
          description: The fields to add to the body first.
          items:
            type: string
            description: The fields to add to the body first.
        registeredAs:
          type: string
          description: "If it is registered, `cluster/group` or `(outside your scope)`."
        tags:
          type: object
          additionalProperties:
            type: string
            description: "Its tags, labels or metadata there, as discovery rules see\
              \ them."
          description: "Its tags, labels or metadata there, as discovery rules see\
            \ them."
      required:
      - account
      - body
      - cloudName
      - evidence
      - missing
      - tags
    DiscoveredPage:
      type: object
      description: One page of the groups that the clouds have for a cluster.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/DiscoveredNodeGroup"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
        warnings:
          type: array
          description: "The accounts that could not be read, and why."
          items:
            type: string
            description: "The accounts that could not be read, and why."
      required:
      - items
      - warnings
    DiscoveryDefaultsSpec:
      type: object
      description: The fields of each group that the rule registers.
      properties:
        hourlyPrice:
          type: number
        maxSize:
          type: integer
          format: int32
        minSize:
          type: integer
          format: int32
        mode:
          type: string
          enum:
          - OBSERVE
          - ACTIVE
        policy:
          $ref: "#/components/schemas/GroupPolicySpec"
        priority:
          type: integer
          format: int32
        template:
          $ref: "#/components/schemas/TemplateSpec"
    DiscoveryRuleSpec:
      type: object
      description: "Registers the groups of an account that match, and removes them\
        \ again when they no longer do."
      properties:
        account:
          type: string
          description: The name of a cloud account.
        defaults:
          $ref: "#/components/schemas/DiscoveryDefaultsSpec"
        namePattern:
          type: string
          description: "Its name in the cloud must match this, in which `*` stands\
            \ for any text."
        tags:
          type: object
          additionalProperties:
            type: string
            description: "A group must have all these tags, labels or metadata. The\
              \ value `*` matches any."
          description: "A group must have all these tags, labels or metadata. The\
            \ value `*` matches any."
      required:
      - account
    DryRun:
      type: object
      description: "What a write would lead to; only in the answer to a dry run. `simulation`\
        \ is absent if there is no snapshot or nothing to plan, and `connection` unless\
        \ that is new or changed."
      properties:
        connection:
          $ref: "#/components/schemas/ConnectionCheck"
        simulation:
          $ref: "#/components/schemas/Simulation"
        warnings:
          type: array
          description: "What could not be found out, and why."
          items:
            type: string
            description: "What could not be found out, and why."
      required:
      - warnings
    DumpForm:
      type: object
      description: "Several files of one dump, with what a dump does not say."
      properties:
        dump:
          type: array
          items:
            type: string
            format: binary
        nodeGroups:
          type: string
          description: "A list of node groups in JSON or YAML, each with its `name`.\
            \ None needs a `provider`. The part may also be named `groups`."
        policy:
          type: string
          description: "A cluster's `policy`, in JSON or YAML."
      required:
      - dump
    EksCluster:
      type: object
      description: An EKS cluster. Its address and short-lived tokens come from the
        cloud account.
      properties:
        account:
          type: string
          description: Required. The name of a cloud account for AWS.
        name:
          type: string
          description: Required. The cluster's name in EKS.
    EksNodeGroup:
      type: object
      description: An EKS managed node group.
      properties:
        account:
          type: string
          description: Required. The name of a cloud account for AWS.
        cluster:
          type: string
          description: Required. The cluster's name in EKS.
        name:
          type: string
          description: Required. The node group's name in EKS.
    EncryptionKeyStatus:
      type: object
      description: Which keys the database needs. A key itself is never sent or returned.
      properties:
        id:
          type: string
          description: The id of the key that encrypts.
        remaining:
          type: integer
          format: int32
          description: How many secrets are still encrypted with those.
        retiring:
          type: array
          description: The ids of earlier keys that are still needed. Empty unless
            a rotation is unfinished.
          items:
            type: string
            description: The ids of earlier keys that are still needed. Empty unless
              a rotation is unfinished.
      required:
      - id
      - remaining
      - retiring
    Event:
      type: object
      description: The data of a server-sent event. The field that the event is named
        for is set.
      properties:
        decision:
          $ref: "#/components/schemas/Decision"
        step:
          $ref: "#/components/schemas/OperationStep"
    Fleet:
      type: object
      description: "Totals for all selected clusters, and one page of them."
      properties:
        clusters:
          type: integer
          format: int32
        clustersByHealth:
          type: object
          additionalProperties:
            type: integer
            format: int64
        clustersByMode:
          type: object
          additionalProperties:
            type: integer
            format: int64
        items:
          type: array
          items:
            $ref: "#/components/schemas/FleetCluster"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
        oldestPlannedAt:
          type: string
          format: date-time
          description: The age of the oldest figures in the totals. Absent if there
            are none.
        tally:
          $ref: "#/components/schemas/FleetTally"
      required:
      - clusters
      - clustersByHealth
      - clustersByMode
      - items
      - tally
    FleetCluster:
      type: object
      description: "One cluster, as of its latest pass."
      properties:
        failingConditions:
          type: array
          description: The types of its conditions that are not true.
          items:
            type: string
            description: The types of its conditions that are not true.
        failingNodeGroups:
          type: integer
          format: int32
          description: How many of its groups have a condition that is not true.
        health:
          type: string
          description: "One of `NEW`, `STALE`, `DEGRADED`, `HEALTHY`. More may be\
            \ added."
        id:
          type: string
          format: uuid
        labels:
          type: object
          additionalProperties:
            type: string
        mode:
          type: string
          enum:
          - OBSERVE
          - ACTIVE
        name:
          type: string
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
        tally:
          $ref: "#/components/schemas/FleetTally"
      required:
      - failingConditions
      - failingNodeGroups
      - health
      - id
      - labels
      - mode
      - name
    FleetTally:
      type: object
      description: "The figures of one cluster, or of several added up."
      properties:
        cost:
          $ref: "#/components/schemas/Cost"
        nodes:
          type: integer
          format: int64
        nodesByVerdict:
          type: object
          additionalProperties:
            type: integer
            format: int64
        pendingPods:
          type: integer
          format: int64
        unplacedPods:
          type: integer
          format: int64
          description: The pending pods that have no node in sight.
      required:
      - cost
      - nodes
      - nodesByVerdict
      - pendingPods
      - unplacedPods
    GceMig:
      type: object
      description: "A managed instance group of Compute Engine, zonal or regional."
      properties:
        account:
          type: string
          description: The name of a registered Google Cloud account.
        location:
          type: string
          description: "The group's zone, or its region if it is regional."
          example: europe-west1-b
        name:
          type: string
          description: The group's name in Compute Engine.
    GcpAccount:
      type: object
      description: "A Google Cloud project, and how to sign in to it."
      properties:
        endpoint:
          type: string
          description: "An address that serves both the Compute Engine and the GKE\
            \ API, instead of Google's own."
        hostIdentity:
          type: boolean
          description: "Sign in as the service account of the machine or pod that\
            \ Plimsoll runs on, if its operator allows that."
        project:
          type: string
          description: "The project's id. By default, the one that the key belongs\
            \ to."
          example: shop-prod
        serviceAccountKey:
          type: string
          format: password
          description: The text of a service account's JSON key file.
          writeOnly: true
    GkeCluster:
      type: object
      description: "A GKE cluster, whose address, certificate authority and tokens\
        \ come from Google."
      properties:
        account:
          type: string
          description: The name of a registered Google Cloud account.
        location:
          type: string
          description: "The cluster's zone, or its region if it is regional."
          example: europe-west1
        name:
          type: string
          description: The cluster's name in GKE.
    GkeNodePool:
      type: object
      description: A node pool of a GKE Standard cluster. Its sizes and bounds are
        totals over its zones.
      properties:
        account:
          type: string
          description: The name of a registered Google Cloud account.
        cluster:
          type: string
          description: The cluster's name in GKE.
        location:
          type: string
          description: "The cluster's zone, or its region if it is regional."
          example: europe-west1
        name:
          type: string
          description: The pool's name in GKE.
    GroupChange:
      type: object
      description: "The fields of a node group that planning reads. A new group needs\
        \ `maxSize`, and a `template` with `cpu` and `memory`."
      properties:
        hourlyPrice:
          type: number
        maxSize:
          type: integer
          format: int32
        minSize:
          type: integer
          format: int32
        policy:
          $ref: "#/components/schemas/GroupPolicySpec"
        priority:
          type: integer
          format: int32
        template:
          $ref: "#/components/schemas/TemplateSpec"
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
    Hold:
      type: object
      description: An emergency stop for the clusters that match a selector.
      properties:
        expiresAt:
          type: string
          format: date-time
          description: An RFC 3339 time. By default it stands until it is removed.
        generation:
          type: integer
          format: int64
          description: Rises when the spec changes.
          readOnly: true
        id:
          type: string
          format: uuid
          description: "Never reused, unlike the name."
          readOnly: true
        labelSelector:
          type: string
          description: "The clusters that it stops, by their labels, in kubectl's\
            \ syntax. By default all."
        name:
          type: string
          description: "Up to 63 lower-case letters, digits or `-`. Required in a\
            \ POST, and always returned."
        reason:
          type: string
          description: Why. Every node and pod that it affects shows this.
        status:
          $ref: "#/components/schemas/HoldStatus"
        stops:
          type: string
          description: "`REMOVAL`, `GROWTH` or `BOTH`. Default `REMOVAL`."
      required:
      - generation
      - id
      - reason
      - status
    HoldStatus:
      type: object
      description: What a hold does now.
      properties:
        active:
          type: boolean
          description: False once it has expired.
        author:
          type: string
          description: Who last wrote it.
        clusters:
          type: integer
          format: int64
          description: How many clusters its selector matches.
      readOnly: true
      required:
      - active
      - author
      - clusters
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
    LostNodes:
      type: object
      description: "Nodes that vanish with their machines. Their pods wait for a node,\
        \ if they have a controller."
      properties:
        labelSelector:
          type: string
          description: "As kubectl takes it: `topology.kubernetes.io/zone=b`. No node\
            \ that matches can be bought either."
        names:
          type: array
          items:
            type: string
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
        adopted:
          type: boolean
          description: "Whether a discovery rule registered it, and will change or\
            \ remove it. A write that changes it takes it over."
          readOnly: true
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
      - adopted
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
        dryRun:
          $ref: "#/components/schemas/DryRun"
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
    OpenstackAccount:
      type: object
      description: "One project in one region. It signs in with an `applicationCredential`,\
        \ or with a `username` and `password`."
      properties:
        applicationCredential:
          $ref: "#/components/schemas/OpenstackApplicationCredential"
        authUrl:
          type: string
          description: Keystone's address.
          example: https://keystone.example.com:5000/v3
        endpointInterface:
          type: string
          description: "Which of the catalog's endpoints to call: `public` (the default),\
            \ `internal` or `admin`."
        password:
          type: string
          format: password
          description: The user's password.
          writeOnly: true
        projectDomainName:
          type: string
          description: "The domain of `projectName`. Left out, it is the user's."
        projectId:
          type: string
          description: "The project to sign in to with a password, by id."
        projectName:
          type: string
          description: "The project to sign in to with a password, by name."
        region:
          type: string
          description: "The region, as Keystone's catalog names it."
          example: RegionOne
        userDomainName:
          type: string
          description: "The user's domain. Left out, it is Keystone's default domain."
        username:
          type: string
          description: A user with the `member` role in the project.
    OpenstackApplicationCredential:
      type: object
      description: A Keystone application credential. It brings its own project.
      properties:
        id:
          type: string
          description: "Its id, not its name."
        secret:
          type: string
          format: password
          description: Its secret.
          writeOnly: true
    OpenstackBootVolume:
      type: object
      description: "Boots from a new volume, which is deleted with its server."
      properties:
        sizeGib:
          type: integer
          format: int32
          description: Its size in GiB.
        type:
          type: string
          description: "Its volume type. Left out, it is the cloud's default."
    OpenstackKops:
      type: object
      description: "A kOps instance group, whose servers are known by their metadata."
      properties:
        cluster:
          type: string
          description: The cluster's name in kOps.
          example: prod.k8s.local
        instanceGroup:
          type: string
          description: The instance group's name.
          example: nodes-nova
    OpenstackNetwork:
      type: object
      description: A port of each new server.
      properties:
        allowedAddressPairs:
          type: array
          description: "Other addresses or CIDRs that it may send from, such as the\
            \ pods'."
          items:
            type: string
            description: "Other addresses or CIDRs that it may send from, such as\
              \ the pods'."
        floatingNetwork:
          type: string
          description: An external network from which it gets a floating IP.
        network:
          type: string
          description: The port's network.
        subnet:
          type: string
          description: "The subnet of its address. Left out, Neutron chooses."
    OpenstackServers:
      type: object
      description: "Nova servers. The members are those of a `kops` instance group,\
        \ or else those of `serverGroup`. The other fields say what to launch, and\
        \ may be changed. Things are given by name or by id."
      properties:
        account:
          type: string
          description: The name of an OpenStack cloud account.
        availabilityZone:
          type: string
          description: "Their availability zone. Left out, Nova chooses."
        bootVolume:
          $ref: "#/components/schemas/OpenstackBootVolume"
        configDrive:
          type: boolean
          description: Whether they get a config drive.
        flavor:
          type: string
          description: The flavor of new servers.
          example: m1.large
        image:
          type: string
          description: The image that they boot.
        keyName:
          type: string
          description: A key pair of the user that the account signs in as.
        kops:
          $ref: "#/components/schemas/OpenstackKops"
        metadata:
          type: object
          additionalProperties:
            type: string
            description: Their metadata. Cluster Autoscaler's label and taint keys
              are read from it.
          description: Their metadata. Cluster Autoscaler's label and taint keys are
            read from it.
        networks:
          type: array
          description: Each new server gets a port on each of these.
          items:
            $ref: "#/components/schemas/OpenstackNetwork"
        securityGroups:
          type: array
          description: "The ports' security groups. Left out, they get the project's\
            \ default group."
          items:
            type: string
            description: "The ports' security groups. Left out, they get the project's\
              \ default group."
        serverGroup:
          type: string
          description: "The server group that new servers join. Without `kops`, all\
            \ its servers are members."
        userData:
          type: string
          format: password
          description: "What makes a new server join the cluster, as plain text, not\
            \ base64."
          writeOnly: true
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
            \ `GROW_REFUSED`, `PROVISIONING`, `CANCEL_SENT`, `PROTECTION_SENT`, `CLOSED`,\
            \ `EVICTING`, `DRAINED`, `DELETE_SENT`, `DELETE_DUE`, `DELETE_ACCEPTED`,\
            \ `ROLLING_BACK`, `SUCCEEDED`, `FAILED`, `CANCELLED`. More may be added."
        steps:
          type: array
          description: Oldest first; the last is the current one.
          items:
            $ref: "#/components/schemas/StepRecord"
        type:
          type: string
          description: "One of `GROW`, `DRAIN`, `DELETE`, `CANCEL`, `RESTORE`, `TRIM`,\
            \ `PROTECT`, `UNPROTECT`. More may be added."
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
    OperationStep:
      type: object
      description: An operation has reached a step.
      properties:
        at:
          type: string
          format: date-time
        cluster:
          type: string
        clusterId:
          type: string
          format: uuid
        decisionId:
          type: string
          format: uuid
        node:
          type: string
        nodeGroup:
          type: string
        note:
          type: string
        operationId:
          type: string
          format: uuid
        step:
          type: string
          description: "One of `REQUESTED`, `PLANNED`, `GROW_SENT`, `GROW_ACCEPTED`,\
            \ `GROW_REFUSED`, `PROVISIONING`, `CANCEL_SENT`, `PROTECTION_SENT`, `CLOSED`,\
            \ `EVICTING`, `DRAINED`, `DELETE_SENT`, `DELETE_DUE`, `DELETE_ACCEPTED`,\
            \ `ROLLING_BACK`, `SUCCEEDED`, `FAILED`, `CANCELLED`. More may be added."
        type:
          type: string
          description: "One of `GROW`, `DRAIN`, `DELETE`, `CANCEL`, `RESTORE`, `TRIM`,\
            \ `PROTECT`, `UNPROTECT`. More may be added."
      required:
      - at
      - cluster
      - clusterId
      - note
      - operationId
      - step
      - type
    PageAuditEvent:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/AuditEvent"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    PageBudget:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Budget"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    PageCloudAccount:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/CloudAccount"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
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
    PageHold:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Hold"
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
    PageReasonEntry:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/ReasonEntry"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    PageTimelinePoint:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/TimelinePoint"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    PageToken:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Token"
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
        \ it cannot later be made to name other machines. `kwok` makes Node objects\
        \ instead of machines, for trials and tests."
      properties:
        awsAsg:
          $ref: "#/components/schemas/AwsAsg"
        eksNodeGroup:
          $ref: "#/components/schemas/EksNodeGroup"
        gceMig:
          $ref: "#/components/schemas/GceMig"
        gkeNodePool:
          $ref: "#/components/schemas/GkeNodePool"
        kwok:
          $ref: "#/components/schemas/KwokSettings"
        openstackServers:
          $ref: "#/components/schemas/OpenstackServers"
    Reason:
      type: object
      description: "One cause of a verdict or an action, with the actual names and\
        \ figures. `since` is when its code and subject first held for the node, pods\
        \ or group without a break. An action's are dated by its decision, and those\
        \ that only a simulation finds by its snapshot."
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
            \ `VOLUME_UNAVAILABLE`, `VOLUME_UNREACHABLE`, `VOLUME_LIMIT`, `AT_MAX_SIZE`,\
            \ `LIMIT_REACHED`, `BUDGET_REACHED`, `PRICE_UNKNOWN`, `NO_TEMPLATE`, `BACKED_OFF`,\
            \ `STOCK_OUT`, `QUOTA_EXCEEDED`, `CLOUD_ERROR`, `PROVISION_TIMEOUT`, `TEMPLATE_MISMATCH`,\
            \ `OBSERVE_MODE`, `REMOVAL_HELD`, `GROWTH_HELD`, `OTHER_AUTOSCALER`, `DUPLICATE_CLUSTER`,\
            \ `DUPLICATE_GROUP`, `ZONE_REBALANCING`, `WEIGHTED_CAPACITY`, `UPGRADE_IN_PROGRESS`,\
            \ `STALE_USER_DATA`, `CLOUD_SETTING`, `DISCOVERY_FAILED`, `UNREACHABLE`,\
            \ `MISSING_PERMISSION`, `STALE_DATA`, `LISTING_FAILED`, `FOREIGN_GROUP`,\
            \ `BOUNDS_CONFLICT`, `CLUSTER_UNHEALTHY`, `PODS_PENDING`, `BELOW_MIN_SIZE`,\
            \ `ABOVE_MAX_SIZE`, `UNNEEDED`, `REQUESTED`, `NEVER_JOINED`, `UNPROTECTED`,\
            \ `LEFTOVER_TAINT`, `SETTINGS_CHANGED`, `POD_ARRIVED`, `POD_STOPPING`,\
            \ `EVICTION_REFUSED`, `DRAIN_TIMEOUT`, `NODE_GONE`. More may be added."
        message:
          type: string
        remedy:
          $ref: "#/components/schemas/Remedy"
        since:
          type: string
          format: date-time
        subject:
          $ref: "#/components/schemas/Subject"
      required:
      - code
      - message
      - remedy
      - subject
    ReasonEntry:
      type: object
      description: "A reason code. A reason that is given has the actual figures,\
        \ and often a more exact remedy."
      properties:
        category:
          type: string
          description: "One of `EVICTION`, `NODE`, `PENDING_POD`, `GROWTH`, `SAFEGUARD`,\
            \ `ACTION`, `OPERATION`. More may be added."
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
            \ `VOLUME_UNAVAILABLE`, `VOLUME_UNREACHABLE`, `VOLUME_LIMIT`, `AT_MAX_SIZE`,\
            \ `LIMIT_REACHED`, `BUDGET_REACHED`, `PRICE_UNKNOWN`, `NO_TEMPLATE`, `BACKED_OFF`,\
            \ `STOCK_OUT`, `QUOTA_EXCEEDED`, `CLOUD_ERROR`, `PROVISION_TIMEOUT`, `TEMPLATE_MISMATCH`,\
            \ `OBSERVE_MODE`, `REMOVAL_HELD`, `GROWTH_HELD`, `OTHER_AUTOSCALER`, `DUPLICATE_CLUSTER`,\
            \ `DUPLICATE_GROUP`, `ZONE_REBALANCING`, `WEIGHTED_CAPACITY`, `UPGRADE_IN_PROGRESS`,\
            \ `STALE_USER_DATA`, `CLOUD_SETTING`, `DISCOVERY_FAILED`, `UNREACHABLE`,\
            \ `MISSING_PERMISSION`, `STALE_DATA`, `LISTING_FAILED`, `FOREIGN_GROUP`,\
            \ `BOUNDS_CONFLICT`, `CLUSTER_UNHEALTHY`, `PODS_PENDING`, `BELOW_MIN_SIZE`,\
            \ `ABOVE_MAX_SIZE`, `UNNEEDED`, `REQUESTED`, `NEVER_JOINED`, `UNPROTECTED`,\
            \ `LEFTOVER_TAINT`, `SETTINGS_CHANGED`, `POD_ARRIVED`, `POD_STOPPING`,\
            \ `EVICTION_REFUSED`, `DRAIN_TIMEOUT`, `NODE_GONE`. More may be added."
        meaning:
          type: string
        remedy:
          type: string
      required:
      - category
      - code
      - meaning
      - remedy
    Recommendation:
      type: object
      description: "Changes that together free `nodeCount` more nodes than would go\
        \ anyway: `nodes` go, and those in `insteadOf` stay to take their pods. `manifest`\
        \ is for `kubectl apply`, and `commands` are for a POSIX shell, in order."
      properties:
        changes:
          type: array
          items:
            $ref: "#/components/schemas/Change"
        commands:
          type: array
          items:
            type: string
        insteadOf:
          type: array
          items:
            type: string
        manifest:
          type: string
        nodeCount:
          type: integer
          format: int32
        nodes:
          type: array
          items:
            type: string
        savings:
          $ref: "#/components/schemas/Savings"
        summary:
          type: string
      required:
      - changes
      - commands
      - insteadOf
      - nodeCount
      - nodes
      - savings
      - summary
    RecommendationList:
      type: object
      description: "Changes that would free nodes. Each was simulated on its own,\
        \ so their savings do not add up."
      properties:
        items:
          type: array
          description: The greatest savings first. There are too few to need pages.
          items:
            $ref: "#/components/schemas/Recommendation"
        snapshotAt:
          type: string
          format: date-time
          description: The moment of the snapshot that was simulated.
        untried:
          type: integer
          format: int32
          description: "Above 0 if the search was cut short: how many sets of changes\
            \ were not simulated."
        warnings:
          type: array
          description: What may make the answer wrong or incomplete.
          items:
            type: string
            description: What may make the answer wrong or incomplete.
      required:
      - items
      - snapshotAt
      - untried
      - warnings
    Remedy:
      type: object
      description: "What would change the outcome. `manifest` is YAML for `kubectl\
        \ apply`, and `command` is one line for a POSIX shell."
      properties:
        command:
          type: string
        manifest:
          type: string
        summary:
          type: string
      required:
      - summary
    Replay:
      type: object
      description: "A past decision, made again from the snapshot that it kept. Nothing\
        \ is carried out."
      properties:
        actions:
          type: array
          description: One that the decision also had names its operation.
          items:
            $ref: "#/components/schemas/Action"
        decisionId:
          type: string
          format: uuid
        effectivePolicy:
          $ref: "#/components/schemas/PolicySpec"
        identical:
          type: boolean
          description: "Whether the actions, verdicts and reasons were compared with\
            \ the decision's and found the same."
        nodes:
          type: array
          description: "All verdicts, where the decision lists only those that changed."
          items:
            $ref: "#/components/schemas/NodeVerdict"
        originalPlannerVersion:
          type: integer
          format: int32
          description: The version that made the decision.
        pendingPods:
          type: array
          items:
            $ref: "#/components/schemas/PendingPods"
        plannerVersion:
          type: integer
          format: int32
          description: The version of the planner that made this replay.
        reasons:
          type: array
          description: The reasons of all node groups.
          items:
            $ref: "#/components/schemas/Reason"
      required:
      - actions
      - decisionId
      - effectivePolicy
      - identical
      - nodes
      - originalPlannerVersion
      - pendingPods
      - plannerVersion
      - reasons
    ReplayRequest:
      type: object
      description: What to change before a decision is made again.
      properties:
        policy:
          $ref: "#/components/schemas/PolicySpec"
    Savings:
      type: object
      description: What the freed nodes cost. A month is 730 hours. It is `estimated`
        if one of their groups has no `hourlyPrice`.
      properties:
        currency:
          type: string
        estimated:
          type: boolean
        hourly:
          type: number
        monthly:
          type: number
      required:
      - currency
      - estimated
      - hourly
      - monthly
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
    Scenario:
      type: object
      description: "What to suppose of a registered cluster. With no field, it is\
        \ simulated as it is."
      properties:
        lostNodes:
          $ref: "#/components/schemas/LostNodes"
        nodeGroups:
          type: object
          additionalProperties:
            $ref: "#/components/schemas/GroupChange"
          description: "By name. Each is merged into the registered group of that\
            \ name, or else is a new group."
        policy:
          $ref: "#/components/schemas/PolicySpec"
        removedNodeGroups:
          type: array
          description: "Groups that are no longer registered. Their nodes stay, unmanaged."
          items:
            type: string
            description: "Groups that are no longer registered. Their nodes stay,\
              \ unmanaged."
        workloads:
          type: array
          description: They run beside all that is there.
          items:
            $ref: "#/components/schemas/AddedWorkload"
    ShareSpec:
      type: object
      description: "Lets another team use some of what is in an account, without seeing\
        \ the account."
      properties:
        names:
          type: array
          description: "The groups and managed clusters that it may use, by their\
            \ names in the cloud. `*` stands for any text."
          items:
            type: string
            description: "The groups and managed clusters that it may use, by their\
              \ names in the cloud. `*` stands for any text."
        scope:
          type: string
          description: "The team's clusters, written as its tokens' scope is: `team=a`."
      required:
      - names
      - scope
    SimulatedGroup:
      type: object
      description: A node group in a simulation. Bounds and sizes are absent if its
        cloud has not shown them.
      properties:
        added:
          type: integer
          format: int32
          description: How many nodes would be bought.
        effectiveBounds:
          $ref: "#/components/schemas/Bounds"
        name:
          type: string
        reasons:
          type: array
          items:
            $ref: "#/components/schemas/Reason"
        removed:
          type: integer
          format: int32
          description: How many nodes would go.
        sizes:
          $ref: "#/components/schemas/Sizes"
        slices:
          type: array
          items:
            $ref: "#/components/schemas/SliceStatus"
      required:
      - added
      - name
      - reasons
      - removed
      - slices
    Simulation:
      type: object
      description: "What the planner would do once all timers had run out, whatever\
        \ the mode."
      properties:
        actions:
          type: array
          items:
            $ref: "#/components/schemas/Action"
        nodeGroups:
          type: array
          items:
            $ref: "#/components/schemas/SimulatedGroup"
        nodes:
          type: array
          description: A node that would go is `UNNEEDED`.
          items:
            $ref: "#/components/schemas/NodeVerdict"
        pendingPods:
          type: array
          items:
            $ref: "#/components/schemas/PendingPods"
        recommendations:
          type: array
          description: Changes that would free more nodes. `warnings` says if the
            search was cut short.
          items:
            $ref: "#/components/schemas/Recommendation"
        snapshotAt:
          type: string
          format: date-time
          description: The moment of the snapshot that was simulated.
        warnings:
          type: array
          description: "What had to be assumed, and what may make the answer wrong."
          items:
            type: string
            description: "What had to be assumed, and what may make the answer wrong."
      required:
      - actions
      - nodeGroups
      - nodes
      - pendingPods
      - recommendations
      - snapshotAt
      - warnings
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
            \ `GROW_REFUSED`, `PROVISIONING`, `CANCEL_SENT`, `PROTECTION_SENT`, `CLOSED`,\
            \ `EVICTING`, `DRAINED`, `DELETE_SENT`, `DELETE_DUE`, `DELETE_ACCEPTED`,\
            \ `ROLLING_BACK`, `SUCCEEDED`, `FAILED`, `CANCELLED`. More may be added."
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
    TimelineGroup:
      type: object
      description: Those that their cloud had shown.
      properties:
        cost:
          $ref: "#/components/schemas/Cost"
        name:
          type: string
        sizes:
          $ref: "#/components/schemas/Sizes"
      required:
      - cost
      - name
      - sizes
    TimelinePoint:
      type: object
      description: A cluster's figures at one time.
      properties:
        at:
          type: string
          format: date-time
        connected:
          type: boolean
          description: False while the figures are only what was last seen.
        cost:
          $ref: "#/components/schemas/Cost"
        nodeGroups:
          type: array
          description: Those that their cloud had shown.
          items:
            $ref: "#/components/schemas/TimelineGroup"
        nodes:
          type: integer
          format: int32
          description: Also those in no registered group.
        pendingPods:
          type: integer
          format: int32
        unplacedPods:
          type: integer
          format: int32
          description: The pending pods that have no node in sight.
      required:
      - at
      - connected
      - cost
      - nodeGroups
      - nodes
      - pendingPods
      - unplacedPods
    Token:
      type: object
      description: A bearer token for this API. It cannot be changed.
      properties:
        createdAt:
          type: string
          format: date-time
          readOnly: true
        createdBy:
          type: string
          readOnly: true
        expiresAt:
          type: string
          format: date-time
          description: "By default in 90 days, or as late as its maker may if that\
            \ is sooner. Always returned."
        name:
          type: string
          description: "Up to 63 lower-case letters, digits or `-`."
        role:
          type: string
          description: "`VIEWER` reads and simulates, `OPERATOR` also changes, and\
            \ `ADMIN` also manages tokens and reads the audit trail."
        scope:
          type: string
          description: "The clusters that exist for it, by their labels: `team=a,env\
            \ in (dev,test)`. By default its maker's scope. Absent for the whole fleet."
        secret:
          type: string
          description: "What to send after `Bearer`. It is in the answer to the POST,\
            \ and never again."
          readOnly: true
      required:
      - createdAt
      - createdBy
      - name
      - role
  securitySchemes:
    token:
      scheme: bearer
      type: http
