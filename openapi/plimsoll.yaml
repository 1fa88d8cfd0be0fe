openapi: 3.0.1
info:
  description: "Autoscales the nodes of many Kubernetes clusters. Bodies are JSON\
    \ or YAML, and so are responses, by the Accept header. Absent values are left\
    \ out, never null. Later versions add fields, and values to every `x-extensible-enum`,\
    \ so ignore those that you do not know."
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
- description: What your own token may do.
  name: Caller
- description: The credentials through which node groups are read and resized.
  name: CloudAccounts
- description: The clusters that are scaled or observed.
  name: Clusters
- description: "What the machines cost over a period, and who requested them."
  name: Costs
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
- description: "Another autoscaler's configuration, as Plimsoll would take it."
  name: Imports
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
- description: "Replacing a group's nodes, each by a new one."
  name: Rollouts
- description: "Sizes, pending pods and cost over time."
  name: Timeline
- description: "Who may do what, and to which clusters."
  name: Tokens
paths:
  /api/v1/audit-events:
    get:
      description: A scope applies to the labels at the time of the change. Needs
        the role `ADMIN`.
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
                $ref: "#/components/schemas/AuditEventPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List changes, newest first"
      tags:
      - AuditEvents
      x-role: ADMIN
  /api/v1/budgets:
    get:
      description: Needs the role `VIEWER`.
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
                $ref: "#/components/schemas/BudgetPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List budgets, by name"
      tags:
      - Budgets
      x-role: VIEWER
    post:
      description: It stops growth. It removes nothing that is over it. Needs the
        role `ADMIN`.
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
            examples:
              forATeam:
                value:
                  labelSelector: team=shop
                  maxNodes: 200
                  maxResources:
                    nvidia.com/gpu: "16"
                  name: shop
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
            Location:
              description: The new resource's path. Absent in a dry run.
              schema:
                type: string
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Set a budget
      tags:
      - Budgets
      x-codegen-request-body-name: body
      x-role: ADMIN
  /api/v1/budgets/{budget}:
    delete:
      description: Needs the role `ADMIN`.
      operationId: deleteBudget
      parameters:
      - description: The budget's name.
        in: path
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
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DryRun"
          description: The answer to a dry run
        "204":
          description: Removed
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Remove a budget
      tags:
      - Budgets
      x-role: ADMIN
    get:
      description: Needs the role `VIEWER`.
      operationId: getBudget
      parameters:
      - description: The budget's name.
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Read a budget
      tags:
      - Budgets
      x-role: VIEWER
    patch:
      description: Needs the role `ADMIN`.
      operationId: patchBudget
      parameters:
      - description: The budget's name.
        in: path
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
            examples:
              raiseACap:
                value:
                  maxNodes: 250
            schema:
              type: object
              additionalProperties: true
          application/merge-patch+json:
            schema:
              type: object
              additionalProperties: true
          application/yaml:
            schema:
              type: object
              additionalProperties: true
        description: "A JSON merge patch (RFC 7396) of a `Budget`: null removes a\
          \ field, and lists are replaced whole."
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Change some fields of a budget
      tags:
      - Budgets
      x-codegen-request-body-name: patch
      x-role: ADMIN
    put:
      description: Needs the role `ADMIN`.
      operationId: putBudget
      parameters:
      - description: The budget's name.
        in: path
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
            examples:
              forATeam:
                value:
                  labelSelector: team=shop
                  maxNodes: 200
                  maxResources:
                    nvidia.com/gpu: "16"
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
            Location:
              description: The new resource's path. Absent in a dry run.
              schema:
                type: string
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Set or replace a budget
      tags:
      - Budgets
      x-codegen-request-body-name: body
      x-role: ADMIN
  /api/v1/caller:
    get:
      description: "Any valid token may ask, so it also tests a token. Needs the role\
        \ `VIEWER`."
      operationId: getCaller
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Caller"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "Read your own name, role and scope"
      tags:
      - Caller
      x-role: VIEWER
  /api/v1/cloud-accounts:
    get:
      description: Needs the role `VIEWER`.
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
                $ref: "#/components/schemas/CloudAccountPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List cloud accounts, by name"
      tags:
      - CloudAccounts
      x-role: VIEWER
    post:
      description: The credentials are tried only in a dry run. Needs the role `OPERATOR`.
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
            examples:
              aws:
                value:
                  aws:
                    accessKeyId: AKIDEXAMPLE
                    region: eu-west-1
                    secretAccessKey: the-secret-key
                  name: main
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
            Location:
              description: The new resource's path. Absent in a dry run.
              schema:
                type: string
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Register a cloud account
      tags:
      - CloudAccounts
      x-codegen-request-body-name: body
      x-role: OPERATOR
  /api/v1/cloud-accounts/{account}:
    delete:
      description: Answers 409 while a cluster or node group uses it. Needs the role
        `OPERATOR`.
      operationId: deleteCloudAccount
      parameters:
      - description: The cloud account's name.
        in: path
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
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DryRun"
          description: The answer to a dry run
        "204":
          description: Removed
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Remove a cloud account
      tags:
      - CloudAccounts
      x-role: OPERATOR
    get:
      description: Needs the role `VIEWER`.
      operationId: getCloudAccount
      parameters:
      - description: The cloud account's name.
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Read a cloud account
      tags:
      - CloudAccounts
      x-role: VIEWER
    patch:
      description: Needs the role `OPERATOR`.
      operationId: patchCloudAccount
      parameters:
      - description: The cloud account's name.
        in: path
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
            examples:
              replaceTheKey:
                value:
                  aws:
                    accessKeyId: AKIDSECOND
                    secretAccessKey: the-second-secret-key
              stateADiscountAndAPrice:
                value:
                  prices:
                    discount: 27.5%
                    machineTypes:
                      m5.xlarge: 0.12
            schema:
              type: object
              additionalProperties: true
          application/merge-patch+json:
            schema:
              type: object
              additionalProperties: true
          application/yaml:
            schema:
              type: object
              additionalProperties: true
        description: "A JSON merge patch (RFC 7396) of a `CloudAccount`: null removes\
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Change some fields of a cloud account
      tags:
      - CloudAccounts
      x-codegen-request-body-name: patch
      x-role: OPERATOR
    put:
      description: New credentials are in use within seconds. Needs the role `OPERATOR`.
      operationId: putCloudAccount
      parameters:
      - description: The cloud account's name.
        in: path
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
            examples:
              aws:
                value:
                  aws:
                    accessKeyId: AKIDEXAMPLE
                    region: eu-west-1
                    secretAccessKey: the-secret-key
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
            Location:
              description: The new resource's path. Absent in a dry run.
              schema:
                type: string
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Register or replace a cloud account
      tags:
      - CloudAccounts
      x-codegen-request-body-name: body
      x-role: OPERATOR
  /api/v1/clusters:
    get:
      description: Needs the role `VIEWER`.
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
                $ref: "#/components/schemas/ClusterPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List clusters, by name"
      tags:
      - Clusters
      x-role: VIEWER
    post:
      description: "Answers 409 if the name is taken, or if the cluster is registered\
        \ under another name. A cluster that cannot be reached is registered, and\
        \ its conditions say why. Needs the role `OPERATOR`."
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
            examples:
              byKubeconfig:
                value:
                  connection:
                    kubeconfig: |
                      apiVersion: v1
                      kind: Config
                      clusters: [{name: prod, cluster: {server: "https://prod.invalid"}}]
                      users: [{name: plimsoll, user: {token: the-service-account-token}}]
                      contexts: [{name: prod, context: {cluster: prod, user: plimsoll}}]
                  labels:
                    env: prod
                  mode: OBSERVE
                  name: prod
                  policy:
                    scaleDown:
                      unneededFor: 5m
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
            Location:
              description: The new resource's path. Absent in a dry run.
              schema:
                type: string
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Register a cluster
      tags:
      - Clusters
      x-codegen-request-body-name: body
      x-role: OPERATOR
  /api/v1/clusters/{cluster}:
    delete:
      description: Running drains are rolled back. Machines and history stay. Needs
        the role `OPERATOR`.
      operationId: deleteCluster
      parameters:
      - description: The cluster's name.
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Remove a cluster and its node groups
      tags:
      - Clusters
      x-role: OPERATOR
    get:
      description: Needs the role `VIEWER`.
      operationId: getCluster
      parameters:
      - description: The cluster's name.
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Read a cluster
      tags:
      - Clusters
      x-role: VIEWER
    patch:
      description: Needs the role `OPERATOR`.
      operationId: patchCluster
      parameters:
      - description: The cluster's name.
        in: path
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
            examples:
              restoreADefault:
                value:
                  policy:
                    scaleDown:
                      unneededFor: null
              startScaling:
                value:
                  mode: ACTIVE
            schema:
              type: object
              additionalProperties: true
          application/merge-patch+json:
            schema:
              type: object
              additionalProperties: true
          application/yaml:
            schema:
              type: object
              additionalProperties: true
        description: "A JSON merge patch (RFC 7396) of a `Cluster`: null removes a\
          \ field, and lists are replaced whole."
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Change some fields of a cluster
      tags:
      - Clusters
      x-codegen-request-body-name: patch
      x-role: OPERATOR
    put:
      description: Needs the role `OPERATOR`.
      operationId: putCluster
      parameters:
      - description: The cluster's name.
        in: path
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
            examples:
              byKubeconfig:
                value:
                  connection:
                    kubeconfig: |
                      apiVersion: v1
                      kind: Config
                      clusters: [{name: prod, cluster: {server: "https://prod.invalid"}}]
                      users: [{name: plimsoll, user: {token: the-service-account-token}}]
                      contexts: [{name: prod, context: {cluster: prod, user: plimsoll}}]
                  labels:
                    env: prod
                  mode: OBSERVE
                  policy:
                    scaleDown:
                      unneededFor: 5m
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
            Location:
              description: The new resource's path. Absent in a dry run.
              schema:
                type: string
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Register or replace a cluster
      tags:
      - Clusters
      x-codegen-request-body-name: body
      x-role: OPERATOR
  /api/v1/clusters/{cluster}/discovered-node-groups:
    get:
      description: The clouds' answers are up to 30 seconds old. Needs the role `VIEWER`.
      operationId: listDiscoveredNodeGroups
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: "Asks only this cloud account. By default the cluster itself\
          \ is asked, and the accounts that it uses or, if it uses none, all."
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
                $ref: "#/components/schemas/DiscoveredNodeGroupPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List what the clouds have for a cluster, as bodies to send"
      tags:
      - NodeGroups
      x-role: VIEWER
  /api/v1/clusters/{cluster}/node-groups:
    get:
      description: Needs the role `VIEWER`.
      operationId: listNodeGroups
      parameters:
      - description: The cluster's name.
        in: path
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
                $ref: "#/components/schemas/NodeGroupPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List a cluster's node groups, by name"
      tags:
      - NodeGroups
      x-role: VIEWER
    post:
      description: Answers 409 if the name is taken. Needs the role `OPERATOR`.
      operationId: createNodeGroup
      parameters:
      - description: The cluster's name.
        in: path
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
            examples:
              aws:
                value:
                  hourlyPrice: 0.192
                  maxSize: 20
                  minSize: 1
                  name: workers
                  provider:
                    awsAsg:
                      account: main
                      name: workers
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
            Location:
              description: The new resource's path. Absent in a dry run.
              schema:
                type: string
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Register a node group
      tags:
      - NodeGroups
      x-codegen-request-body-name: body
      x-role: OPERATOR
  /api/v1/clusters/{cluster}/node-groups/{group}:
    delete:
      description: Running drains are rolled back. Machines and history stay. Needs
        the role `OPERATOR`.
      operationId: deleteNodeGroup
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The node group's name.
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Remove a node group
      tags:
      - NodeGroups
      x-role: OPERATOR
    get:
      description: Needs the role `VIEWER`.
      operationId: getNodeGroup
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The node group's name.
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Read a node group
      tags:
      - NodeGroups
      x-role: VIEWER
    patch:
      description: Needs the role `OPERATOR`.
      operationId: patchNodeGroup
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The node group's name.
        in: path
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
            examples:
              clearThePrice:
                value:
                  hourlyPrice: null
              lowerTheMaximum:
                value:
                  maxSize: 2
            schema:
              type: object
              additionalProperties: true
          application/merge-patch+json:
            schema:
              type: object
              additionalProperties: true
          application/yaml:
            schema:
              type: object
              additionalProperties: true
        description: "A JSON merge patch (RFC 7396) of a `NodeGroup`: null removes\
          \ a field, and lists are replaced whole."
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Change some fields of a node group
      tags:
      - NodeGroups
      x-codegen-request-body-name: patch
      x-role: OPERATOR
    put:
      description: Needs the role `OPERATOR`.
      operationId: putNodeGroup
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The node group's name.
        in: path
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
            examples:
              aws:
                value:
                  hourlyPrice: 0.192
                  maxSize: 20
                  minSize: 1
                  provider:
                    awsAsg:
                      account: main
                      name: workers
              kwok:
                value:
                  maxSize: 8
                  provider:
                    kwok: {}
                  template:
                    allocatable:
                      cpu: 7900m
                      memory: 30Gi
                      nvidia.com/gpu: "1"
                      pods: "110"
                    labels:
                      accel: l4
                    taints:
                    - effect: NoSchedule
                      key: gpu
                      value: "true"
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
            Location:
              description: The new resource's path. Absent in a dry run.
              schema:
                type: string
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Register or replace a node group
      tags:
      - NodeGroups
      x-codegen-request-body-name: body
      x-role: OPERATOR
  /api/v1/clusters/{cluster}/node-groups/{group}/backoff:
    delete:
      description: The group may try to grow again at once. Needs the role `OPERATOR`.
      operationId: clearNodeGroupBackoff
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The node group's name.
        in: path
        name: group
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: End a node group's back-off
      tags:
      - NodeGroups
      x-role: OPERATOR
  /api/v1/clusters/{cluster}/node-groups/{group}/rollouts:
    get:
      description: Needs the role `VIEWER`.
      operationId: listRollouts
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The node group's name.
        in: path
        name: group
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
                $ref: "#/components/schemas/RolloutPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List a node group's rollouts, newest first"
      tags:
      - Rollouts
      x-role: VIEWER
    post:
      description: "Each node gets a new one first. Follow the rollout at `Location`.\
        \ Answers 409 if the group is only observed, or already has an open rollout.\
        \ Needs the role `OPERATOR`."
      operationId: startRollout
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The node group's name.
        in: path
        name: group
        required: true
        schema:
          type: string
      - description: "Stores nothing, and answers with the nodes that it would replace,\
          \ in order, and what blocks them."
        in: query
        name: dryRun
        required: false
        schema:
          type: boolean
      requestBody:
        content:
          application/json:
            examples:
              oldNodes:
                value:
                  maxSurge: 2
                  olderThan: 30d
                  select: ALL
              outdatedNodes:
                value:
                  select: OUTDATED
            schema:
              $ref: "#/components/schemas/RolloutSpec"
          application/yaml:
            schema:
              $ref: "#/components/schemas/RolloutSpec"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rollout"
          description: The answer to a dry run
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rollout"
          description: Accepted
          headers:
            Location:
              description: The rollout's path.
              schema:
                type: string
              style: simple
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Replace a node group's nodes
      tags:
      - Rollouts
      x-codegen-request-body-name: body
      x-role: OPERATOR
  /api/v1/clusters/{cluster}/node-groups/{group}/rollouts/{id}:
    get:
      description: Needs the role `VIEWER`.
      operationId: getRollout
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The node group's name.
        in: path
        name: group
        required: true
        schema:
          type: string
      - description: "Its id, as the list gives it."
        in: path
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
                $ref: "#/components/schemas/Rollout"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "Read a rollout, with its nodes"
      tags:
      - Rollouts
      x-role: VIEWER
  /api/v1/clusters/{cluster}/node-groups/{group}/rollouts/{id}/cancellation:
    post:
      description: "Its drains are rolled back, and their new nodes are removed, or\
        \ left to scale-down if they run their pods. Nodes that it has replaced stay\
        \ so. Asking again changes nothing. Answers 409 once it has ended. Needs the\
        \ role `OPERATOR`."
      operationId: cancelRollout
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The node group's name.
        in: path
        name: group
        required: true
        schema:
          type: string
      - description: "Its id, as the list gives it."
        in: path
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
                $ref: "#/components/schemas/Rollout"
          description: Accepted
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Call a rollout off
      tags:
      - Rollouts
      x-role: OPERATOR
  /api/v1/clusters/{cluster}/node-groups/{group}/rollouts/{id}/pause:
    post:
      description: "The nodes that are under way are finished, and no other is begun.\
        \ Asking again changes nothing. Answers 409 once it has ended or is being\
        \ cancelled. Needs the role `OPERATOR`."
      operationId: pauseRollout
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The node group's name.
        in: path
        name: group
        required: true
        schema:
          type: string
      - description: "Its id, as the list gives it."
        in: path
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
                $ref: "#/components/schemas/Rollout"
          description: Accepted
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Pause a rollout
      tags:
      - Rollouts
      x-role: OPERATOR
  /api/v1/clusters/{cluster}/node-groups/{group}/rollouts/{id}/resume:
    post:
      description: Nodes that it had given up are tried again. Asking again changes
        nothing. Answers 409 once it has ended or is being cancelled. Needs the role
        `OPERATOR`.
      operationId: resumeRollout
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The node group's name.
        in: path
        name: group
        required: true
        schema:
          type: string
      - description: "Its id, as the list gives it."
        in: path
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
                $ref: "#/components/schemas/Rollout"
          description: Accepted
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Resume a paused or stopped rollout
      tags:
      - Rollouts
      x-role: OPERATOR
  /api/v1/clusters/{cluster}/nodes:
    get:
      description: Needs the role `VIEWER`.
      operationId: listNodes
      parameters:
      - description: The cluster's name.
        in: path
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
      - description: "Only nodes with this verdict. One of `NEEDED`, `BLOCKED`, `UNNEEDED`,\
          \ `DRAINING`, `STARTING`, `UNMANAGED`. More may be added."
        in: query
        name: verdict
        required: false
        schema:
          type: string
          x-extensible-enum:
          - NEEDED
          - BLOCKED
          - UNNEEDED
          - DRAINING
          - STARTING
          - UNMANAGED
      - description: "Only nodes whose `drift.state` is this. One of `CURRENT`, `OUTDATED`,\
          \ `UNKNOWN`. More may be added."
        in: query
        name: drift
        required: false
        schema:
          type: string
          x-extensible-enum:
          - CURRENT
          - OUTDATED
          - UNKNOWN
      - description: Only nodes with a reason of this code.
        in: query
        name: code
        required: false
        schema:
          $ref: "#/components/schemas/ReasonCode"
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List a cluster's nodes with their verdicts, by name"
      tags:
      - Nodes
      x-role: VIEWER
  /api/v1/clusters/{cluster}/nodes/{node}:
    get:
      description: Needs the role `VIEWER`.
      operationId: getNode
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The node's name in Kubernetes.
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Read a node's verdict
      tags:
      - Nodes
      x-role: VIEWER
  /api/v1/clusters/{cluster}/nodes/{node}/removal:
    post:
      description: "Follow the operation at `Location`: the planner buys room where\
        \ that is needed and admits it, or cancels it with the reasons. Answers 409\
        \ if the node is in no group, its group is only observed, or it already has\
        \ a running operation. Needs the role `OPERATOR`."
      operationId: removeNode
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: The node's name in Kubernetes.
        in: path
        name: node
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            examples:
              losingLocalData:
                value:
                  override:
                  - LOCAL_STORAGE
            schema:
              $ref: "#/components/schemas/RemovalRequest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/RemovalRequest"
        required: false
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Operation"
          description: Accepted
          headers:
            Location:
              description: The operation's path.
              schema:
                type: string
              style: simple
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Ask for a node to be drained and removed
      tags:
      - Nodes
      x-codegen-request-body-name: body
      x-role: OPERATOR
  /api/v1/clusters/{cluster}/pending-pods:
    get:
      description: Needs the role `VIEWER`.
      operationId: listPendingPods
      parameters:
      - description: The cluster's name.
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List a cluster's unschedulable pods, by workload and shape"
      tags:
      - PendingPods
      x-role: VIEWER
  /api/v1/clusters/{cluster}/recommendations:
    get:
      description: "Each is simulated on the latest snapshot, as if all timers had\
        \ run out. Nodes that would go anyway are not counted. Answers 409 until the\
        \ cluster has been read. Needs the role `VIEWER`."
      operationId: listRecommendations
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      - description: Searches only among changes that do none of these harms.
        in: query
        name: without
        required: false
        schema:
          type: array
          items:
            type: string
            x-extensible-enum:
            - DATA_LOSS
            - WORK_LOSS
            - POD_LOSS
            - POSSIBLE_POD_LOSS
            - DOWNTIME
            - WEAKER_PROTECTION
            - RESTART
            - LESS_SPARE_CAPACITY
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RecommendationList"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: List the changes that would free a cluster's nodes
      tags:
      - Recommendations
      x-role: VIEWER
  /api/v1/clusters/{cluster}/simulations:
    post:
      description: "Plans on the cluster's latest snapshot, and stores nothing. Answers\
        \ 409 if there is none yet. Needs the role `VIEWER`."
      operationId: simulateCluster
      parameters:
      - description: The cluster's name.
        in: path
        name: cluster
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            examples:
              addAWorkload:
                value:
                  workloads:
                  - manifest: |
                      apiVersion: v1
                      kind: Pod
                      metadata: {name: shop}
                      spec: {containers: [{name: app, image: shop, resources: {requests: {cpu: 500m}}}]}
                    replicas: 40
              loseAZone:
                value:
                  lostNodes:
                    labelSelector: topology.kubernetes.io/zone=b
              shrinkAGroup:
                value:
                  nodeGroups:
                  - maxSize: 2
                    name: web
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Simulate a change to a registered cluster
      tags:
      - Simulations
      x-codegen-request-body-name: body
      x-role: VIEWER
  /api/v1/clusters/{cluster}/timeline:
    get:
      description: "Without a step, there is a point for each change, beginning with\
        \ the one that was in force at since. Needs the role `VIEWER`."
      operationId: getTimeline
      parameters:
      - description: The cluster's name.
        in: path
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
                $ref: "#/components/schemas/TimelinePointPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "Read a cluster's timeline, oldest first"
      tags:
      - Timeline
      x-role: VIEWER
  /api/v1/costs:
    get:
      description: "Pods are charged for what they request, and the rest is idle.\
        \ Scopes and the label selector read the labels that a cluster had at the\
        \ time, and removed clusters count. Needs the role `VIEWER`."
      operationId: getCosts
      parameters:
      - description: "Inclusive: a date in UTC, or an RFC 3339 time. By default the\
          \ first of the month that `until` ends in. A time over 6 hours ago is moved\
          \ back to the hour, and one over 40 days ago to the day."
        in: query
        name: since
        required: false
        schema:
          type: string
      - description: "Exclusive, and otherwise like `since`. By default now."
        in: query
        name: until
        required: false
        schema:
          type: string
      - description: "`cluster` (the default), `nodeGroup`, `namespace` or `label:<key>`.\
          \ A label is the pod's, or else its namespace's, or else its cluster's."
        in: query
        name: groupBy
        required: false
        schema:
          type: string
      - description: "The length of each point of the series: `day` (the default),\
          \ `hour` within the last 40 days, or `minute` within the last 6 hours."
        in: query
        name: step
        required: false
        schema:
          type: string
      - description: "Only the clusters that had this name, also removed ones."
        in: query
        name: cluster
        required: false
        schema:
          type: string
      - description: Only this cluster.
        in: query
        name: clusterId
        required: false
        schema:
          type: string
          format: uuid
      - description: "How many decimals amounts of money have, from 0 to 6. By default\
          \ 6. The items add up at any number."
        in: query
        name: decimals
        required: false
        schema:
          type: integer
          format: int32
      - description: "`csv` answers with the items as CSV, as `Accept: text/csv` does.\
          \ `json` is the default."
        in: query
        name: format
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
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CostReport"
            text/csv:
              schema:
                type: string
                example: |
                  key,cost,idle,currency,since,until,estimatedShare,prepaidShare,complete
                  "prod",412.80,96.15,USD,2026-03-01T00:00:00Z,2026-04-01T00:00:00Z,0.000000,0.000000,true
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "Report costs over a period, by default the month so far"
      tags:
      - Costs
      x-role: VIEWER
  /api/v1/decisions:
    get:
      description: "A decision concerns a node or group that its actions, its verdicts\
        \ or the subjects of its reasons name. The label selector reads the labels\
        \ that the cluster had at the time. Needs the role `VIEWER`."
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
      - description: "Only those with an action of this type. One of `GROW`, `DRAIN`,\
          \ `DELETE`, `CANCEL`, `RESTORE`, `TRIM`, `PROTECT`, `UNPROTECT`, `EXTERNAL_RESIZE`,\
          \ `INTERRUPTION`. More may be added."
        in: query
        name: action
        required: false
        schema:
          type: string
          x-extensible-enum:
          - GROW
          - DRAIN
          - DELETE
          - CANCEL
          - RESTORE
          - TRIM
          - PROTECT
          - UNPROTECT
          - EXTERNAL_RESIZE
          - INTERRUPTION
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
                $ref: "#/components/schemas/DecisionPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List decisions, newest first"
      tags:
      - Decisions
      x-role: VIEWER
  /api/v1/decisions/{id}:
    get:
      description: Needs the role `VIEWER`.
      operationId: getDecision
      parameters:
      - description: "Its id, as the list gives it."
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Read a decision
      tags:
      - Decisions
      x-role: VIEWER
  /api/v1/decisions/{id}/replay:
    get:
      description: Answers 409 if the decision has no snapshot that can be read. Needs
        the role `VIEWER`.
      operationId: replayDecision
      parameters:
      - description: "Its id, as the list gives it."
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Make a decision again
      tags:
      - Decisions
      x-role: VIEWER
    post:
      description: Answers 409 if the decision has no snapshot that can be read. Needs
        the role `VIEWER`.
      operationId: replayDecisionUnderPolicy
      parameters:
      - description: "Its id, as the list gives it."
        in: path
        name: id
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            examples:
              waitLonger:
                value:
                  policy:
                    scaleDown:
                      unneededFor: 30m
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Make a decision again under another policy
      tags:
      - Decisions
      x-codegen-request-body-name: body
      x-role: VIEWER
  /api/v1/encryption-key:
    get:
      description: Needs the role `ADMIN`.
      operationId: getEncryptionKey
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EncryptionKeyStatus"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Read which encryption keys are needed
      tags:
      - EncryptionKey
      x-role: ADMIN
  /api/v1/encryption-key/rotation:
    post:
      description: "The new key is the first in PLIMSOLL_ENCRYPTION_KEY, or is generated\
        \ if the old one was. Answers 409 until every replica has it. Asking again\
        \ finishes an interrupted rotation. Needs the role `ADMIN`."
      operationId: rotateEncryptionKey
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EncryptionKeyStatus"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Encrypt all secrets with a new key
      tags:
      - EncryptionKey
      x-role: ADMIN
  /api/v1/events:
    get:
      description: "Server-sent events named `decision`, `step` and `rollout`. Any\
        \ replica resumes a stream, and answers 410 if the events behind that id are\
        \ no longer kept. Needs the role `VIEWER`."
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
                $ref: "#/components/schemas/StreamEvent"
          description: A stream that stays open
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "410":
          $ref: "#/components/responses/Gone"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Follow decisions and operations
      tags:
      - Events
      x-role: VIEWER
  /api/v1/fleet:
    get:
      description: "The totals cover every selected cluster, whichever page is asked\
        \ for. Needs the role `VIEWER`."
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Summarise the fleet
      tags:
      - Fleet
      x-role: VIEWER
  /api/v1/holds:
    get:
      description: Needs the role `VIEWER`.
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
                $ref: "#/components/schemas/HoldPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List holds, by name"
      tags:
      - Holds
      x-role: VIEWER
    post:
      description: "It takes effect within about a second, and rolls back running\
        \ drains. Needs the role `OPERATOR`."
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
            examples:
              duringAnIncident:
                value:
                  labelSelector: env=prod
                  name: registry-outage
                  reason: The image registry is down.
                  stops: REMOVAL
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
            Location:
              description: The new resource's path. Absent in a dry run.
              schema:
                type: string
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Set a hold
      tags:
      - Holds
      x-codegen-request-body-name: body
      x-role: OPERATOR
  /api/v1/holds/{hold}:
    delete:
      description: Needs the role `OPERATOR`.
      operationId: deleteHold
      parameters:
      - description: The hold's name.
        in: path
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
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DryRun"
          description: The answer to a dry run
        "204":
          description: Removed
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Remove a hold
      tags:
      - Holds
      x-role: OPERATOR
    get:
      description: Needs the role `VIEWER`.
      operationId: getHold
      parameters:
      - description: The hold's name.
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Read a hold
      tags:
      - Holds
      x-role: VIEWER
    patch:
      description: Needs the role `OPERATOR`.
      operationId: patchHold
      parameters:
      - description: The hold's name.
        in: path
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
            examples:
              stopGrowthToo:
                value:
                  stops: BOTH
            schema:
              type: object
              additionalProperties: true
          application/merge-patch+json:
            schema:
              type: object
              additionalProperties: true
          application/yaml:
            schema:
              type: object
              additionalProperties: true
        description: "A JSON merge patch (RFC 7396) of a `Hold`: null removes a field,\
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Change some fields of a hold
      tags:
      - Holds
      x-codegen-request-body-name: patch
      x-role: OPERATOR
    put:
      description: Needs the role `OPERATOR`.
      operationId: putHold
      parameters:
      - description: The hold's name.
        in: path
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
            examples:
              duringAnIncident:
                value:
                  labelSelector: env=prod
                  reason: The image registry is down.
                  stops: REMOVAL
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
            Location:
              description: The new resource's path. Absent in a dry run.
              schema:
                type: string
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Set or replace a hold
      tags:
      - Holds
      x-codegen-request-body-name: body
      x-role: OPERATOR
  /api/v1/imports/cluster-autoscaler:
    post:
      description: "Returns the policy, node groups and discovery rules to register,\
        \ and stores nothing. Needs the role `VIEWER`."
      operationId: importClusterAutoscaler
      parameters:
      - description: The cloud account that the groups and rules are to name.
        in: query
        name: account
        required: false
        schema:
          type: string
          default: main
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: "#/components/schemas/ImportForm"
        description: "Its Deployment among any other objects, in YAML or JSON, or\
          \ its arguments. The priority expander's ConfigMap may be among the objects,\
          \ or another file. One file alone may also be the whole body, under any\
          \ other media type."
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClusterAutoscalerImport"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Import Cluster Autoscaler's configuration
      tags:
      - Imports
      x-role: VIEWER
  /api/v1/node-groups:
    get:
      description: Needs the role `VIEWER`.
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
                $ref: "#/components/schemas/NodeGroupPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List the node groups of all clusters, by cluster and name"
      tags:
      - NodeGroups
      x-role: VIEWER
  /api/v1/operations:
    get:
      description: Times and the label selector refer to an operation's start. Needs
        the role `VIEWER`.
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
      - description: "Only those with an action of this type. One of `GROW`, `DRAIN`,\
          \ `DELETE`, `CANCEL`, `RESTORE`, `TRIM`, `PROTECT`, `UNPROTECT`, `EXTERNAL_RESIZE`,\
          \ `INTERRUPTION`. More may be added."
        in: query
        name: action
        required: false
        schema:
          type: string
          x-extensible-enum:
          - GROW
          - DRAIN
          - DELETE
          - CANCEL
          - RESTORE
          - TRIM
          - PROTECT
          - UNPROTECT
          - EXTERNAL_RESIZE
          - INTERRUPTION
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
      - description: "Only those in this state. One of `RUNNING`, `SUCCEEDED`, `FAILED`,\
          \ `CANCELLED`. More may be added."
        in: query
        name: state
        required: false
        schema:
          type: string
          x-extensible-enum:
          - RUNNING
          - SUCCEEDED
          - FAILED
          - CANCELLED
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
                $ref: "#/components/schemas/OperationPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List operations, newest first"
      tags:
      - Operations
      x-role: VIEWER
  /api/v1/operations/{id}:
    get:
      description: Needs the role `VIEWER`.
      operationId: getOperation
      parameters:
      - description: "Its id, as the list gives it."
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Read an operation
      tags:
      - Operations
      x-role: VIEWER
  /api/v1/operations/{id}/cancellation:
    post:
      description: "A drain is rolled back, and a grow gives up what is unfilled.\
        \ Asking again changes nothing. Answers 409 once the operation has ended,\
        \ or while the cloud may be deleting its machine. Needs the role `OPERATOR`."
      operationId: cancelOperation
      parameters:
      - description: "Its id, as the list gives it."
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Call an operation off
      tags:
      - Operations
      x-role: OPERATOR
  /api/v1/reasons:
    get:
      description: Needs the role `VIEWER`.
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
                $ref: "#/components/schemas/ReasonDefinitionPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List all reason codes by name, with their meanings and usual remedies"
      tags:
      - Reasons
      x-role: VIEWER
  /api/v1/simulations:
    post:
      description: "Needs no registration, and stores nothing. Needs the role `VIEWER`."
      operationId: simulateDump
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: "#/components/schemas/DumpForm"
        description: "What `kubectl get nodes,pods,pdb,deploy,svc,ds,rs,rc,sts,jobs,ns,pvc,pv,sc,csinodes,csidrivers,csistoragecapacities\
          \ -A -o json > dump.json` or `kubectl cluster-info dump -A` writes, in JSON\
          \ or YAML, gzipped or not. One file alone may also be the whole body, under\
          \ any other media type."
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Simulation"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Simulate a cluster from a dump
      tags:
      - Simulations
      x-role: VIEWER
  /api/v1/tokens:
    get:
      description: Needs the role `ADMIN`.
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
                $ref: "#/components/schemas/TokenPage"
          description: OK
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "List the tokens within your scope, by name"
      tags:
      - Tokens
      x-role: ADMIN
    post:
      description: "Answers 403 if its scope is wider than yours, and 409 if the name\
        \ is taken. Needs the role `ADMIN`."
      operationId: createToken
      requestBody:
        content:
          application/json:
            examples:
              forAPipeline:
                value:
                  name: shop-pipeline
                  role: OPERATOR
                  scope: team=shop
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
          headers:
            Location:
              description: The new resource's path. Absent in a dry run.
              schema:
                type: string
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/ContentTooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/UnprocessableContent"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Issue a token
      tags:
      - Tokens
      x-codegen-request-body-name: body
      x-role: ADMIN
  /api/v1/tokens/{token}:
    delete:
      description: Needs the role `ADMIN`.
      operationId: deleteToken
      parameters:
      - description: "The token's name, not its secret."
        in: path
        name: token
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: "Revoke a token, and all that were made with it"
      tags:
      - Tokens
      x-role: ADMIN
    get:
      description: Needs the role `ADMIN`.
      operationId: getToken
      parameters:
      - description: "The token's name, not its secret."
        in: path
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
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        default:
          $ref: "#/components/responses/OtherProblem"
      summary: Read what a token may do
      tags:
      - Tokens
      x-role: ADMIN
components:
  responses:
    BadRequest:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: "The request is wrong. `errors` lists the bad fields, parameters\
        \ or headers."
    Conflict:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: The present state does not allow this. `detail` says why.
    ContentTooLarge:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: The body is too large.
    Forbidden:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: The token's role or scope does not allow this.
    Gone:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: What was asked for is no longer kept.
    NotFound:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: There is no such resource in the token's scope.
    OtherProblem:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: Any other failure.
    PreconditionFailed:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: '`If-Match` or `If-None-Match` does not hold. Nothing was changed.'
    ServiceUnavailable:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: "The database is busy or unreachable, or the service is stopping.\
        \ Send it again."
    TooManyRequests:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: The caller or the service is too busy. Send it again after `Retry-After`.
      headers:
        Retry-After:
          description: How many seconds to wait.
          schema:
            type: integer
            format: int32
    Unauthorized:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: "The token is missing, unknown or expired."
    UnprocessableContent:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: "The request is well-formed, and beyond a limit."
    UnsupportedMediaType:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: The body's `Content-Type` or `Content-Encoding` is not read here.
  schemas:
    Action:
      type: object
      description: One thing that the planner wanted done.
      properties:
        costChange:
          allOf:
          - $ref: "#/components/schemas/CostChange"
          description: "Absent if it adds or removes no machine, or their price is\
            \ not known."
        count:
          type: integer
          format: int32
          description: How many nodes are added or removed.
        machine:
          type: string
          description: The id of the machine in its cloud.
        node:
          type: string
          description: The name of the node.
        nodeGroup:
          type: string
          description: The name of the node group.
        observedOnly:
          type: boolean
          description: "Whether it is only reported: what would have been done, or\
            \ what someone else did."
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
          description: "All the causes, not just the first."
          items:
            $ref: "#/components/schemas/Reason"
        resize:
          allOf:
          - $ref: "#/components/schemas/Resize"
          description: The sizes of an `EXTERNAL_RESIZE`.
        slice:
          type: string
          description: The name of the part of the group that is sized on its own.
        type:
          type: string
          description: "What is to be done. One of `GROW`, `DRAIN`, `DELETE`, `CANCEL`,\
            \ `RESTORE`, `TRIM`, `PROTECT`, `UNPROTECT`, `EXTERNAL_RESIZE`, `INTERRUPTION`.\
            \ More may be added."
          x-extensible-enum:
          - GROW
          - DRAIN
          - DELETE
          - CANCEL
          - RESTORE
          - TRIM
          - PROTECT
          - UNPROTECT
          - EXTERNAL_RESIZE
          - INTERRUPTION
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
        \ without secrets. The state of a cluster, group, cloud account, budget or\
        \ hold has its `id`, `generation` and `spec`."
      example:
        action: UPDATE
        actor: token:shop-pipeline
        after:
          generation: 4
          spec:
            maxSize: 20
        at: 2026-03-02T09:30:00Z
        before:
          generation: 3
          spec:
            maxSize: 10
        id: 1b8d3e75-a642-4f9c-83d1-5f0b7e2c9a46
        kind: NodeGroup
        name: prod/web
      properties:
        action:
          type: string
          description: "What was done to it. One of `CREATE`, `UPDATE`, `DELETE`.\
            \ More may be added."
          x-extensible-enum:
          - CREATE
          - UPDATE
          - DELETE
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
          description: When it happened.
        before:
          type: object
          description: Absent if it was created.
        id:
          type: string
          format: uuid
          description: Identifies it for good.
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
    AuditEventPage:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          description: The items on this page.
          items:
            $ref: "#/components/schemas/AuditEvent"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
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
        interruptionQueue:
          type: string
          description: "The URL of an SQS queue to which EventBridge sends EC2's interruption\
            \ events. Plimsoll deletes every message that it reads there. Without\
            \ one, it only polls."
          example: https://sqs.eu-west-1.amazonaws.com/123456789012/plimsoll
        region:
          type: string
          description: The region that the groups are in.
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
      required:
      - region
    AwsAsg:
      type: object
      description: An EC2 Auto Scaling group.
      properties:
        account:
          type: string
          description: The name of a cloud account for AWS.
        name:
          type: string
          description: The Auto Scaling group's name.
      required:
      - account
      - name
    AwsAssumeRole:
      type: object
      description: "A role to assume after signing in, usually in another account."
      properties:
        arn:
          type: string
          description: The role's ARN.
          example: arn:aws:iam::123456789012:role/plimsoll
        externalId:
          type: string
          description: The external id that the role's trust policy asks for.
      required:
      - arn
    AzureAccount:
      type: object
      description: "An Azure subscription, and a service principal that may scale\
        \ its scale sets."
      properties:
        authorityHost:
          type: string
          description: "The address of Microsoft Entra ID, if not `https://login.microsoftonline.com`."
        clientId:
          type: string
          description: The service principal's application id.
        clientSecret:
          type: string
          format: password
          description: The value of one of the service principal's client secrets.
          writeOnly: true
        endpoint:
          type: string
          description: "The address of Azure Resource Manager, if not `https://management.azure.com`."
        subscriptionId:
          type: string
          description: The subscription's id.
        tenantId:
          type: string
          description: The id or domain name of the service principal's Microsoft
            Entra tenant.
      required:
      - clientId
      - subscriptionId
      - tenantId
    AzureVmss:
      type: object
      description: "A virtual machine scale set in Uniform orchestration mode, such\
        \ as that of an AKS node pool."
      properties:
        account:
          type: string
          description: The name of a registered Azure account.
        name:
          type: string
          description: The scale set's name.
          example: aks-general-12345678-vmss
        resourceGroup:
          type: string
          description: "The scale set's resource group. For AKS, the cluster's node\
            \ resource group."
          example: MC_shop_prod_westeurope
      required:
      - account
      - name
      - resourceGroup
    Backoff:
      type: object
      description: A slice's rest after failed grows.
      properties:
        cause:
          $ref: "#/components/schemas/Reason"
        failures:
          type: integer
          format: int32
          description: How many grows in a row have failed.
        since:
          type: string
          format: date-time
          description: When the last one failed.
        until:
          type: string
          format: date-time
          description: "When the slice may grow again. If absent, once the group is\
            \ changed or its back-off is cleared."
      required:
      - cause
      - failures
      - since
    BadField:
      type: object
      description: One fault of a request.
      properties:
        field:
          type: string
          description: "A parameter, a header, or a path such as `template.taints[0].effect`.\
            \ Empty for the body as a whole."
        message:
          type: string
          description: "What is wrong, and often how to mend it."
      required:
      - field
      - message
    BlockedCost:
      type: object
      description: "What a node has cost in all the time that its verdict was `BLOCKED`.\
        \ Removing it might have saved less, since its pods need room too."
      properties:
        cost:
          type: number
          description: "Its whole price for that time, up to a minute ago."
        currency:
          type: string
          description: Of the cost.
        estimated:
          type: boolean
          description: Whether some of it is at an estimated price.
        hours:
          type: number
          description: For how long it was seen to be blocked.
      required:
      - cost
      - currency
      - estimated
      - hours
    Bounds:
      type: object
      description: The fewest and the most nodes of a whole group.
      properties:
        maxSize:
          type: integer
          format: int32
          description: The most nodes.
        minSize:
          type: integer
          format: int32
          description: The fewest nodes.
      required:
      - maxSize
      - minSize
    Budget:
      type: object
      description: "Caps on all the clusters that match a selector, together."
      example:
        generation: 1
        id: 6e92a0f4-8c3d-4b71-a5e6-2d7f9c1b0a83
        labelSelector: team=shop
        maxNodes: 200
        maxResources:
          nvidia.com/gpu: "16"
        name: shop
        status:
          clusterNames:
          - prod
          - staging
          hourlyCost: 11.9
          nodes: 41
          resources:
            cpu: "164"
            nvidia.com/gpu: "4"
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
            \ `hourlyPrice` or else their cloud account's prices."
        maxNodes:
          type: integer
          format: int32
          description: The most nodes.
        maxResources:
          type: object
          additionalProperties:
            type: string
          description: "The most of each resource, as Kubernetes quantities."
        name:
          type: string
          description: "Up to 63 lower-case letters, digits or `-`. Required in a\
            \ POST, and always returned."
        status:
          allOf:
          - $ref: "#/components/schemas/BudgetStatus"
          description: What the service knows of it. It is ignored in a write.
          readOnly: true
      required:
      - generation
      - id
      - status
    BudgetPage:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          description: The items on this page.
          items:
            $ref: "#/components/schemas/Budget"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    BudgetStatus:
      type: object
      description: "What its clusters use, with the nodes on their way."
      properties:
        clusterNames:
          type: array
          description: The clusters that its selector matches.
          items:
            type: string
            description: The clusters that its selector matches.
        hourlyCost:
          type: number
          description: "Of the groups that have an `hourlyPrice`, or a price from\
            \ their cloud account."
        nodes:
          type: integer
          format: int32
          description: How many nodes they have.
        resources:
          type: object
          additionalProperties:
            type: string
          description: "What those nodes have together, as Kubernetes quantities by\
            \ resource name."
        warnings:
          type: array
          description: Where the write will not have the effect that it seems to have.
            Only in the answer to a write or its dry run.
          items:
            type: string
            description: Where the write will not have the effect that it seems to
              have. Only in the answer to a write or its dry run.
      required:
      - clusterNames
      - hourlyCost
      - nodes
      - resources
    Caller:
      type: object
      description: "Who sent the request, and what it may do."
      example:
        expiresAt: 2026-05-31T08:00:00Z
        name: token:shop-pipeline
        role: OPERATOR
        scope: team=shop
      properties:
        expiresAt:
          type: string
          format: date-time
          description: When its token ends. Absent if it never does.
        name:
          type: string
          description: "As the audit trail has it: `admin`, `token:<name>` or `oidc:<user>`."
        role:
          type: string
          description: "What it may do. One of `VIEWER`, `OPERATOR`, `ADMIN`. More\
            \ may be added."
          x-extensible-enum:
          - VIEWER
          - OPERATOR
          - ADMIN
        scope:
          type: string
          description: "The clusters that exist for it, by their labels. Absent for\
            \ the whole fleet."
      required:
      - name
      - role
    CloudAccount:
      type: object
      description: "A registered cloud account: what was written, without defaults\
        \ or secrets, and its status."
      example:
        aws:
          accessKeyId: AKIDEXAMPLE
          region: eu-west-1
        generation: 1
        id: c07e5b93-2f18-46da-9b4c-81d0a6e3f725
        name: main
        status:
          fingerprint: hmac:5d1f0c7a9e3b24687c2e91b4d4a7f261
          priceFeeds:
          - currency: USD
            failures: 0
            fetchedAt: 2026-03-02T08:00:00Z
            name: on-demand
            nextFetchAt: 2026-03-02T20:00:00Z
            prices: 812
            region: eu-west-1
          pricesSetByTeam: false
      properties:
        aws:
          $ref: "#/components/schemas/AwsAccount"
        azure:
          $ref: "#/components/schemas/AzureAccount"
        callsPerSecond:
          type: integer
          format: int32
          description: "How many requests one replica may send in a second, for all\
            \ clusters together. The default depends on the cloud."
        certificateAuthority:
          type: string
          description: PEM certificates to trust in place of the public authorities.
        clusterApi:
          $ref: "#/components/schemas/ClusterApiAccount"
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
          description: "Whose it is: a token whose scope matches these sees the account,\
            \ and may use all that is in it."
        name:
          type: string
          description: "Up to 63 lower-case letters, digits or `-`. Required in a\
            \ POST, and always returned."
        openstack:
          $ref: "#/components/schemas/OpenstackAccount"
        prices:
          $ref: "#/components/schemas/PricesSpec"
        proxyUrl:
          type: string
          description: "An HTTP proxy for private endpoints. A password in it is never\
            \ returned, and stays if the URL is sent back as it was returned."
        sharedWith:
          type: array
          description: What other teams may use of it.
          items:
            $ref: "#/components/schemas/CloudAccountShareSpec"
        status:
          allOf:
          - $ref: "#/components/schemas/CloudAccountStatus"
          description: What the service knows of it. It is ignored in a write.
          readOnly: true
      required:
      - generation
      - id
      - status
    CloudAccountPage:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          description: The items on this page.
          items:
            $ref: "#/components/schemas/CloudAccount"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    CloudAccountShareSpec:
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
    CloudAccountStatus:
      type: object
      description: What the service knows of a cloud account.
      properties:
        dryRun:
          $ref: "#/components/schemas/DryRun"
        fingerprint:
          type: string
          description: A keyed hash that tells secrets apart. Absent if there are
            none.
        priceFeeds:
          type: array
          description: The lists of prices that it fetches. One appears when a cluster
            first needs it.
          items:
            $ref: "#/components/schemas/PriceFeed"
        pricesSetByTeam:
          type: boolean
          description: Whether a token that may not change the fleet's budgets has
            adjusted its prices or chosen their address. Budgets then do not rely
            on them.
      required:
      - priceFeeds
      - pricesSetByTeam
    Cluster:
      type: object
      description: "A registered cluster: what was written, without defaults or secrets,\
        \ and its status."
      example:
        generation: 2
        id: 3f2b8c1e-5d47-4a96-b0e3-7c9a1d6f2e58
        labels:
          env: prod
        mode: ACTIVE
        name: prod
        policy:
          scaleDown:
            unneededFor: 5m
        status:
          conditions:
          - message: The watches are current.
            since: 2026-03-02T08:00:00Z
            status: "True"
            type: Connected
          connection:
            context: prod
            server: https://prod.invalid
          effectivePolicy:
            scaleDown:
              unneededFor: 5m
          lastPlannedAt: 2026-03-02T09:30:00Z
          observedGeneration: 2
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
        mode:
          allOf:
          - $ref: "#/components/schemas/Mode"
          description: "`OBSERVE` plans and explains, and writes nothing to cluster\
            \ or cloud; `ACTIVE` scales. Defaults to `OBSERVE` on creation, and is\
            \ required on replacement."
        name:
          type: string
          description: "Up to 63 lower-case letters, digits or `-`. Required in a\
            \ POST, and always returned."
        policy:
          $ref: "#/components/schemas/PolicySpec"
        status:
          allOf:
          - $ref: "#/components/schemas/ClusterStatus"
          description: What the service knows of it. It is ignored in a write.
          readOnly: true
      required:
      - generation
      - id
      - status
    ClusterApiAccount:
      type: object
      description: A management cluster of Cluster API.
      properties:
        context:
          type: string
          description: "The context to use. By default the file's `current-context`,\
            \ or its only one."
        kubeconfig:
          type: string
          format: password
          description: "The text of a kubeconfig file with embedded credentials. Required\
            \ on creation, and when `context`, `proxyUrl` or `certificateAuthority`\
            \ changes."
          writeOnly: true
        namespaces:
          type: array
          description: "The only namespaces to use, for credentials that are bound\
            \ in those alone. By default all."
          items:
            type: string
            description: "The only namespaces to use, for credentials that are bound\
              \ in those alone. By default all."
    ClusterApiGroup:
      type: object
      description: A MachineDeployment or a MachinePool of Cluster API. Exactly one
        of the two is named. Its autoscaler annotations give the cloud's bounds.
      properties:
        account:
          type: string
          description: "The name of a cloud account for the management cluster. Left\
            \ out, the objects are in the cluster itself."
        machineDeployment:
          type: string
          description: The name of a MachineDeployment.
        machinePool:
          type: string
          description: The name of a MachinePool that has Machines.
        namespace:
          type: string
          description: The namespace of the objects.
      required:
      - namespace
    ClusterAutoscalerImport:
      type: object
      description: The registration that behaves most like a Cluster Autoscaler. Nothing
        of it is stored.
      example:
        discovery: []
        flags:
        - name: nodes
          outcome: CARRIED
          reason: Becomes node group workers.
        - name: scheduler-config-file
          outcome: NOT_CARRIED
          reason: Placement follows the default scheduler's filters.
        nodeGroups:
        - maxSize: 9
          minSize: 1
          name: workers
          provider:
            awsAsg:
              account: main
              name: workers
        policy:
          scaleDown:
            maxParallelDrains: "1"
            unneededFor: 10m
            utilizationThreshold: 0.5
          scanInterval: 10s
        variables:
        - name: GOMAXPROCS
          outcome: NEEDLESS
          reason: It tunes Cluster Autoscaler's own process or calls.
        warnings: []
      properties:
        discovery:
          type: array
          description: For the cluster.
          items:
            $ref: "#/components/schemas/DiscoveryRuleSpec"
        flags:
          type: array
          description: "What became of each flag, in the order given."
          items:
            $ref: "#/components/schemas/ImportedFlag"
        nodeGroups:
          type: array
          description: "The bodies to PUT, each under its `name`."
          items:
            $ref: "#/components/schemas/ImportedNodeGroup"
        policy:
          allOf:
          - $ref: "#/components/schemas/PolicySpec"
          description: For the cluster. Cluster Autoscaler's defaults are spelled
            out.
        variables:
          type: array
          description: The same for each variable of its environment.
          items:
            $ref: "#/components/schemas/ImportedFlag"
        warnings:
          type: array
          description: What else to look at before switching.
          items:
            type: string
            description: What else to look at before switching.
      required:
      - discovery
      - flags
      - nodeGroups
      - policy
      - variables
      - warnings
    ClusterPage:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          description: The items on this page.
          items:
            $ref: "#/components/schemas/Cluster"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    ClusterStatus:
      type: object
      description: What the service knows of a cluster.
      properties:
        conditions:
          type: array
          description: "Statements on its health, of which `True` is always the good\
            \ state."
          items:
            $ref: "#/components/schemas/Condition"
        connection:
          $ref: "#/components/schemas/ConnectionStatus"
        dryRun:
          $ref: "#/components/schemas/DryRun"
        effectivePolicy:
          $ref: "#/components/schemas/PolicySpec"
        evictionWindow:
          $ref: "#/components/schemas/EvictionWindowStatus"
        lastPlannedAt:
          type: string
          format: date-time
          description: When the last pass ran.
        observedGeneration:
          type: integer
          format: int64
          description: The generation that the last pass used; 0 before the first.
        warnings:
          type: array
          description: Where the write will not have the effect that it seems to have.
            Only in the answer to a write or its dry run.
          items:
            type: string
            description: Where the write will not have the effect that it seems to
              have. Only in the answer to a write or its dry run.
      required:
      - conditions
      - connection
      - effectivePolicy
      - observedGeneration
    Condition:
      type: object
      description: "A statement about a cluster or group, in the manner of Kubernetes."
      properties:
        message:
          type: string
          description: The same for people.
        reason:
          allOf:
          - $ref: "#/components/schemas/ReasonCode"
          description: "The code of the first cause, unless it is `True`."
        since:
          type: string
          format: date-time
          description: When `status` last changed.
        status:
          type: string
          description: "`True`, `False` or `Unknown`. `True` is always the good state."
        type:
          type: string
          description: "What is stated, such as `Connected` or `WithinBounds`. More\
            \ may be added."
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
          description: A keyed hash that tells credentials apart.
        server:
          type: string
          description: The address of the API server.
    Cost:
      type: object
      description: "What the machines of node groups cost, at their target sizes."
      properties:
        complete:
          type: boolean
          description: "False if it leaves out nodes, a group that is not listed,\
            \ or a cluster that has not been read. The true cost is then higher."
        currency:
          type: string
          description: The ISO 4217 code of the service's one currency.
        estimated:
          type: boolean
          description: "Whether it is inexact: a price is an estimate, or it is not\
            \ complete."
        hourly:
          type: number
          description: The amount for an hour.
        hourlyEstimated:
          type: number
          description: How much of hourly is estimated.
        unpricedNodes:
          type: integer
          format: int32
          description: "How many nodes it leaves out, because nothing tells what they\
            \ cost."
      required:
      - complete
      - currency
      - estimated
      - hourly
      - hourlyEstimated
      - unpricedNodes
    CostChange:
      type: object
      description: "What an action does to the hourly bill, at the prices of its decision.\
        \ Amounts are negative if the bill falls."
      properties:
        estimated:
          type: boolean
          description: Whether the price is an estimate.
        hourly:
          type: number
          description: "What it changed. It is 0 until its operation has succeeded,\
            \ and stays 0 if that fails or is rolled back, or if the action is only\
            \ observed."
        plannedHourly:
          type: number
          description: What it changes if it succeeds.
      required:
      - estimated
      - hourly
      - plannedHourly
    CostGap:
      type: object
      description: "A time in which a cluster was not observed, and so was not charged."
      properties:
        cause:
          type: string
          description: "`UNREADABLE` if the cluster could not be read, and `NOT_WATCHED`\
            \ if no replica was recording its costs. More may be added."
          x-extensible-enum:
          - UNREADABLE
          - NOT_WATCHED
        cluster:
          type: string
          description: The cluster's name at the time.
        since:
          type: string
          format: date-time
          description: "Its start, or that of the period."
        until:
          type: string
          format: date-time
          description: "Its end, or that of the period."
      required:
      - cause
      - cluster
      - since
      - until
    CostItem:
      type: object
      description: "What one cluster, group, namespace or value of a label cost."
      properties:
        clusters:
          type: integer
          format: int32
          description: "In how many clusters it had a cost, since equal names are\
            \ one item. Absent for `__idle__` and `__other__`."
        cost:
          type: number
          description: Its part of the total.
        idle:
          type: number
          description: The part of `cost` that no pod requested.
        key:
          type: string
          description: "Its name, or `__idle__` for what no pod requested, `__unlabelled__`\
            \ for pods without the label, `__unmanaged__` for nodes in no group, or\
            \ `__other__` for names that are not kept one by one."
      required:
      - cost
      - idle
      - key
    CostPoint:
      type: object
      description: "The cost of one day, hour or minute, as far as that lies in the\
        \ period."
      properties:
        at:
          type: string
          format: date-time
          description: "When the day, hour or minute begins, in UTC."
        cost:
          type: number
          description: Its part of the total.
        estimated:
          type: number
          description: The part of `cost` that is at estimated prices.
        idle:
          type: number
          description: The part of `cost` that no pod requested.
      required:
      - at
      - cost
      - estimated
      - idle
    CostReport:
      type: object
      description: What the selected clusters' machines cost in a period.
      example:
        blocked: 4.61
        complete: false
        currency: USD
        estimated: 0
        estimatedShare: 0
        gaps:
        - cause: UNREADABLE
          cluster: prod
          since: 2026-03-02T04:10:00Z
          until: 2026-03-02T04:15:00Z
        groupBy: label:team
        idle: 12.4
        items:
        - clusters: 2
          cost: 38.05
          idle: 0
          key: payments
        - cost: 12.4
          idle: 12.4
          key: __idle__
        - clusters: 2
          cost: 4.75
          idle: 0
          key: __unlabelled__
        labelKeysDropped: false
        nodeHours: 287.5
        observedSince: 2026-03-01T00:00:00Z
        observedUntil: 2026-03-03T00:00:00Z
        prepaidNodeHours: 0
        prepaidShare: 0
        series:
        - at: 2026-03-01T00:00:00Z
          cost: 27.65
          estimated: 0
          idle: 6.9
        - at: 2026-03-02T00:00:00Z
          cost: 27.55
          estimated: 0
          idle: 5.5
        since: 2026-03-01T00:00:00Z
        total: 55.2
        unobservedHours: 0.083333
        unpricedNodeHours: 0
        unpricedShare: 0
        until: 2026-03-03T00:00:00Z
      properties:
        blocked:
          type: number
          description: "The part of the total that is of nodes whose removal was blocked.\
            \ It is not a saving: their pods would need room elsewhere."
        complete:
          type: boolean
          description: "False if there are gaps or unpriced machines, or the period\
            \ has not ended, or its start has been deleted. The true cost is then\
            \ higher."
        currency:
          type: string
          description: Of all amounts.
        deletedBefore:
          type: string
          format: date-time
          description: The time before which costs have been deleted for their age.
            Absent unless the period begins earlier.
        estimated:
          type: number
          description: The part of the total that is at estimated prices.
        estimatedShare:
          type: number
          description: "`estimated` as a share of the total, from 0 to 1."
        gaps:
          type: array
          description: "The latest 100 times for which a cluster was not charged,\
            \ newest first."
          items:
            $ref: "#/components/schemas/CostGap"
        groupBy:
          type: string
          description: What the items are.
        idle:
          type: number
          description: The part of the total that no pod requested.
        items:
          type: array
          description: "Dearest first. Beyond the first 10,000 they are summed as\
            \ `__other__`."
          items:
            $ref: "#/components/schemas/CostItem"
        labelKeysDropped:
          type: boolean
          description: "Whether a cluster had more label keys than are kept, so that\
            \ some cost may be missing from this label's values. Absent unless the\
            \ items are by label."
        nodeHours:
          type: number
          description: "For how many hours machines ran, all together."
        observedSince:
          type: string
          format: date-time
          description: When the first cost in the period was recorded. Absent if none
            was.
        observedUntil:
          type: string
          format: date-time
          description: Until when the latest was recorded. Absent if none was.
        prepaidNodeHours:
          type: number
          description: "Those of `nodeHours` that the total leaves out, because they\
            \ were of prepaid nodes."
        prepaidShare:
          type: number
          description: "`prepaidNodeHours` as a share of `nodeHours`, from 0 to 1."
        series:
          type: array
          description: Oldest first. A step of which nothing was observed has no point.
          items:
            $ref: "#/components/schemas/CostPoint"
        since:
          type: string
          format: date-time
          description: "The start of the period that is covered, which is earlier\
            \ than was asked for if that is no longer kept so finely."
        total:
          type: number
          description: "The items add up to exactly this, and so does the series."
        unobservedHours:
          type: number
          description: "The length of all gaps together, in hours of one cluster."
        unpricedNodeHours:
          type: number
          description: "Those of them that the total leaves out, because no price\
            \ was known."
        unpricedShare:
          type: number
          description: "`unpricedNodeHours` as a share of `nodeHours`, from 0 to 1."
        until:
          type: string
          format: date-time
          description: "Its end, exclusive."
      required:
      - blocked
      - complete
      - currency
      - estimated
      - estimatedShare
      - gaps
      - groupBy
      - idle
      - items
      - nodeHours
      - prepaidNodeHours
      - prepaidShare
      - series
      - since
      - total
      - unobservedHours
      - unpricedNodeHours
      - unpricedShare
      - until
    CredentialCheck:
      type: object
      description: Whether the cloud accepts the credentials. Permissions are not
        checked.
      properties:
        identity:
          type: string
          description: Who the cloud says it is.
        message:
          type: string
          description: "Why not, in the cloud's words."
        works:
          type: boolean
          description: Whether signing in succeeded.
      required:
      - works
    Decision:
      type: object
      description: "A pass of the planner that acted, or changed its mind."
      example:
        actions:
        - count: 2
          nodeGroup: web
          observedOnly: false
          operationId: 5e0a9c37-d1f8-42b6-a794-6c3b8f2d0e15
          pods:
          - kind: Pod
            name: checkout-7d9f6-b2kqx
            namespace: shop
          reasons:
          - code: PODS_PENDING
            message: 2 pods of Deployment shop/checkout are waiting for a node.
            remedy:
              harms: []
              summary: None is needed.
            since: 2026-03-02T09:30:00Z
            subject:
              kind: Deployment
              name: checkout
              namespace: shop
          slice: workers
          type: GROW
        at: 2026-03-02T09:30:00Z
        cluster: prod
        clusterId: 3f2b8c1e-5d47-4a96-b0e3-7c9a1d6f2e58
        id: 82c6f0d9-47a1-4e3b-9c58-b3d5e1a7f042
        mode: ACTIVE
        nodes: []
        pendingPods:
        - count: 2
          pods:
          - checkout-7d9f6-b2kqx
          - checkout-7d9f6-m8wzt
          reasons:
          - code: PODS_PENDING
            message: 2 pods of Deployment shop/checkout are waiting for a node.
            remedy:
              harms: []
              summary: None is needed.
            since: 2026-03-02T09:30:00Z
            subject:
              kind: Deployment
              name: checkout
              namespace: shop
          requests:
            cpu: "2"
            memory: 4Gi
          unplaced: 0
          workload:
            kind: Deployment
            name: checkout
            namespace: shop
        reasons: []
      properties:
        actions:
          type: array
          description: "What is, or would be, done."
          items:
            $ref: "#/components/schemas/Action"
        at:
          type: string
          format: date-time
          description: When it happened.
        cluster:
          type: string
          description: The cluster's name at the time.
        clusterId:
          type: string
          format: uuid
          description: "The cluster's id. Unlike its name, it is never reused."
        id:
          type: string
          format: uuid
          description: Identifies it for good.
        mode:
          $ref: "#/components/schemas/Mode"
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
    DecisionPage:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          description: The items on this page.
          items:
            $ref: "#/components/schemas/Decision"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    DiscoveredNodeGroup:
      type: object
      description: "A group in a cloud account, or in the cluster itself."
      example:
        account: main
        body:
          name: workers
          provider:
            awsAsg:
              account: main
              name: workers
        cloudName: workers
        evidence:
        - The cloud marks it as a group of cluster prod.
        missing: []
        registered: false
        tags:
          kubernetes.io/cluster/prod: owned
      properties:
        account:
          type: string
          description: The cloud account that has it. Absent if it is in the cluster
            itself.
        body:
          $ref: "#/components/schemas/NodeGroupProposal"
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
        registered:
          type: boolean
          description: Whether a node group of any cluster stands for it already.
        registeredAs:
          allOf:
          - $ref: "#/components/schemas/NodeGroupReference"
          description: "That node group. Absent if there is none, or it is outside\
            \ your scope."
        tags:
          type: object
          additionalProperties:
            type: string
          description: "Its tags, labels or metadata there, as discovery rules see\
            \ them."
      required:
      - body
      - cloudName
      - evidence
      - missing
      - registered
      - tags
    DiscoveredNodeGroupPage:
      type: object
      description: One page of the groups that the clouds have for a cluster.
      properties:
        items:
          type: array
          description: The items on this page.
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
        headroom:
          $ref: "#/components/schemas/HeadroomSpec"
        hourlyPrice:
          type: number
          description: What one node costs in an hour.
        maxSize:
          type: integer
          format: int32
          description: The most nodes.
        minSize:
          type: integer
          format: int32
          description: The fewest nodes.
        mode:
          $ref: "#/components/schemas/Mode"
        policy:
          $ref: "#/components/schemas/NodeGroupPolicySpec"
        priority:
          type: integer
          format: int32
          description: Groups with a higher priority grow first.
        schedules:
          type: array
          description: "Bounds by calendar. Of those whose window is open, the first\
            \ applies."
          items:
            $ref: "#/components/schemas/ScheduleSpec"
        template:
          $ref: "#/components/schemas/NodeTemplateSpec"
    DiscoveryRuleSpec:
      type: object
      description: "Registers the groups of an account that match, and removes them\
        \ again when they no longer do."
      properties:
        account:
          type: string
          description: "The name of a cloud account. Left out, the rule looks for\
            \ Cluster API's groups in the cluster itself."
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
    Drift:
      type: object
      description: Whether a node's machine is what its group would launch now. Absent
        for a node that is in no group.
      properties:
        state:
          type: string
          description: "`UNKNOWN` where the provider cannot tell. Such a node is never\
            \ replaced for being outdated. One of `CURRENT`, `OUTDATED`, `UNKNOWN`.\
            \ More may be added."
          x-extensible-enum:
          - CURRENT
          - OUTDATED
          - UNKNOWN
        why:
          type: string
          description: "What differs, or why that cannot be told. Empty for a current\
            \ machine."
      required:
      - state
      - why
    DriftCounts:
      type: object
      description: "A group's nodes, counted by whether their machines are what it\
        \ would launch now."
      properties:
        current:
          type: integer
          format: int32
          description: Those that are.
        outdated:
          type: integer
          format: int32
          description: Those that are not.
        unknown:
          type: integer
          format: int32
          description: Those of which the provider cannot tell.
      required:
      - current
      - outdated
      - unknown
    DryRun:
      type: object
      description: "What a write would lead to; only in the answer to a dry run. `simulation`\
        \ is absent if there is no snapshot or nothing to plan, and `connection` unless\
        \ that is new or changed. `credentials` are a cloud account's."
      example:
        simulation:
          actions:
          - count: 2
            nodeGroup: web
            observedOnly: false
            pods:
            - kind: Pod
              name: checkout-7d9f6-b2kqx
              namespace: shop
            reasons:
            - code: PODS_PENDING
              message: 2 pods of Deployment shop/checkout are waiting for a node.
              remedy:
                harms: []
                summary: None is needed.
              since: 2026-03-02T09:30:00Z
              subject:
                kind: Deployment
                name: checkout
                namespace: shop
            slice: workers
            type: GROW
          nodeGroups:
          - added: 2
            effectiveBounds:
              maxSize: 20
              minSize: 1
            name: web
            reasons: []
            removed: 0
            sizes:
              arriving: 0
              draining: 0
              ready: 3
              target: 3
              unready: 0
            slices:
            - hourlyCost: 0.576
              hourlyPrice: 0.192
              name: workers
              overhead:
                cpu: 125m
                pods: "2"
              price:
                hourly: 0.192
                source: USER
              priceEstimated: false
              targetSize: 3
              template:
                allocatable:
                  cpu: 3920m
                  memory: 15Gi
                  pods: "58"
                labels:
                  kubernetes.io/arch: amd64
                taints: []
          nodes:
          - name: web-1
            nodeGroup: web
            reasons:
            - code: NO_CONTROLLER
              message: "Pod shop/debug has no controller, so nothing would recreate\
                \ it."
              remedy:
                command: kubectl annotate pod -n shop debug cluster-autoscaler.kubernetes.io/safe-to-evict=true
                harms:
                - POD_LOSS
                summary: Mark the pod safe to evict.
              since: 2026-03-02T08:00:00Z
              subject:
                kind: Pod
                name: debug
                namespace: shop
            utilization: 0.12
            verdict: BLOCKED
          pendingPods:
          - count: 2
            pods:
            - checkout-7d9f6-b2kqx
            - checkout-7d9f6-m8wzt
            reasons:
            - code: PODS_PENDING
              message: 2 pods of Deployment shop/checkout are waiting for a node.
              remedy:
                harms: []
                summary: None is needed.
              since: 2026-03-02T09:30:00Z
              subject:
                kind: Deployment
                name: checkout
                namespace: shop
            requests:
              cpu: "2"
              memory: 4Gi
            unplaced: 0
            workload:
              kind: Deployment
              name: checkout
              namespace: shop
          recommendations:
          - changes:
            - harms:
              - POD_LOSS
              mends:
              - NO_CONTROLLER
              subject:
                kind: Pod
                name: debug
                namespace: shop
              summary: Mark the pod safe to evict.
            commands:
            - kubectl annotate pod -n shop debug cluster-autoscaler.kubernetes.io/safe-to-evict=true
            harms:
            - POD_LOSS
            insteadOf: []
            newNodes: {}
            nodeCount: 1
            nodes:
            - web-1
            savings:
              currency: USD
              estimated: false
              hourly: 0.192
              monthly: 140.16
            summary: "1 change frees 1 node, about 140 USD a month."
          snapshotAt: 2026-03-02T09:30:00Z
          warnings: []
        warnings: []
      properties:
        connection:
          $ref: "#/components/schemas/ConnectionCheck"
        credentials:
          $ref: "#/components/schemas/CredentialCheck"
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
        allPods:
          type: boolean
          description: "True if the cluster has no other pods, though the dump seems\
            \ to lack some."
        dump:
          type: array
          description: The files of the dump.
          items:
            type: string
            format: binary
        nodeGroups:
          type: string
          description: "A list of node groups in JSON or YAML, each with its `name`.\
            \ None needs a `provider`."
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
          description: The name of a cloud account for AWS.
        name:
          type: string
          description: The cluster's name in EKS.
      required:
      - account
      - name
    EksNodeGroup:
      type: object
      description: An EKS managed node group.
      properties:
        account:
          type: string
          description: The name of a cloud account for AWS.
        cluster:
          type: string
          description: The cluster's name in EKS.
        name:
          type: string
          description: The node group's name in EKS.
      required:
      - account
      - cluster
      - name
    EncryptionKeyStatus:
      type: object
      description: Which keys the database needs. A key itself is never sent or returned.
      example:
        id: 7c2e91b4
        remaining: 0
        retiring: []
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
    EvictionWindowStatus:
      type: object
      description: Whether the policy's `evictionWindows` allow evictions now.
      properties:
        nextChangeAt:
          type: string
          format: date-time
          description: The next closing or opening. Absent if the windows cover the
            whole week.
        open:
          type: boolean
          description: Whether a window is open now.
      required:
      - open
    Fleet:
      type: object
      description: "Totals for all selected clusters, and one page of them."
      properties:
        clusters:
          type: integer
          format: int32
          description: How many clusters are selected.
        clustersByHealth:
          type: object
          additionalProperties:
            type: integer
            format: int32
          description: How many of them have each `health`.
        clustersByMode:
          type: object
          additionalProperties:
            type: integer
            format: int32
          description: How many of them are in each `mode`.
        items:
          type: array
          description: The items on this page.
          items:
            $ref: "#/components/schemas/FleetCluster"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
        oldestPlannedAt:
          type: string
          format: date-time
          description: When the oldest figures in the totals were worked out. Absent
            if there are none.
        totals:
          $ref: "#/components/schemas/FleetTotals"
        unreadClusters:
          type: integer
          format: int32
          description: How many clusters have never been read. The totals leave them
            out.
      required:
      - clusters
      - clustersByHealth
      - clustersByMode
      - items
      - totals
      - unreadClusters
    FleetCluster:
      type: object
      description: "One cluster, as of its latest pass."
      example:
        failingConditions: []
        failingNodeGroups: 0
        health: HEALTHY
        id: 3f2b8c1e-5d47-4a96-b0e3-7c9a1d6f2e58
        labels:
          env: prod
        mode: ACTIVE
        name: prod
        observedAt: 2026-03-02T09:30:00Z
        plannedAt: 2026-03-02T09:30:00Z
        totals:
          cost:
            complete: true
            currency: USD
            estimated: false
            hourly: 0.576
            hourlyEstimated: 0
            unpricedNodes: 0
          nodes: 3
          nodesByVerdict:
            BLOCKED: 1
            NEEDED: 2
          pendingPods: 2
          possibleSavings:
            blocked:
              complete: true
              currency: USD
              estimated: false
              hourly: 0.192
              hourlyEstimated: 0
              unpricedNodes: 0
            unneeded:
              complete: true
              currency: USD
              estimated: false
              hourly: 0
              hourlyEstimated: 0
              unpricedNodes: 0
          unplacedPods: 0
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
          description: "Its conditions, in a word. One of `NEW`, `STALE`, `DEGRADED`,\
            \ `HEALTHY`. More may be added."
          x-extensible-enum:
          - NEW
          - STALE
          - DEGRADED
          - HEALTHY
        id:
          type: string
          format: uuid
          description: Identifies it for good.
        labels:
          type: object
          additionalProperties:
            type: string
          description: Kubernetes-style labels.
        mode:
          $ref: "#/components/schemas/Mode"
        name:
          type: string
          description: The cluster's name.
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
        totals:
          allOf:
          - $ref: "#/components/schemas/FleetTotals"
          description: Absent until the cluster has been read.
      required:
      - failingConditions
      - failingNodeGroups
      - health
      - id
      - labels
      - mode
      - name
    FleetTotals:
      type: object
      description: "The figures of one cluster, or of several added up."
      properties:
        cost:
          $ref: "#/components/schemas/Cost"
        nodes:
          type: integer
          format: int32
          description: How many nodes there are.
        nodesByVerdict:
          type: object
          additionalProperties:
            type: integer
            format: int32
          description: How many of them have each `verdict`.
        pendingPods:
          type: integer
          format: int32
          description: How many pods are unschedulable.
        possibleSavings:
          $ref: "#/components/schemas/PossibleSavings"
        unplacedPods:
          type: integer
          format: int32
          description: The pending pods that have no node in sight.
      required:
      - cost
      - nodes
      - nodesByVerdict
      - pendingPods
      - possibleSavings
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
      required:
      - account
      - location
      - name
    GcpAccount:
      type: object
      description: "A Google Cloud project, and how to sign in to it."
      properties:
        endpoint:
          type: string
          description: "An address that serves the Compute Engine, GKE and Cloud Billing\
            \ APIs, instead of Google's own."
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
      required:
      - account
      - location
      - name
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
      required:
      - account
      - cluster
      - location
      - name
    HeadroomSpec:
      type: object
      description: "Room that the group keeps free, so that new pods start at once.\
        \ No pod is made to hold it."
      properties:
        requests:
          type: object
          additionalProperties:
            type: string
          description: "The size of one slot, as a pod's requests: Kubernetes quantities\
            \ by resource name."
        slots:
          type: integer
          format: int32
          description: "For how many pods, from 0 to 1000."
      required:
      - requests
      - slots
    HeadroomStatus:
      type: object
      description: "A group's free slots, counted up to the number that it is to keep."
      properties:
        arriving:
          type: integer
          format: int32
          description: Those on nodes that are on their way.
        free:
          type: integer
          format: int32
          description: "Those on usable nodes that stay, once waiting and moving pods\
            \ have their places."
        slots:
          type: integer
          format: int32
          description: How many it is to keep.
      required:
      - arriving
      - free
      - slots
    Hold:
      type: object
      description: An emergency stop for the clusters that match a selector.
      example:
        generation: 1
        id: d4a7f261-93be-4c08-b7f5-0e6c2a8d5193
        labelSelector: env=prod
        name: registry-outage
        reason: The image registry is down.
        status:
          active: true
          clusterNames:
          - prod
          - staging
          updatedBy: token:on-call
        stops: REMOVAL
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
          allOf:
          - $ref: "#/components/schemas/HoldStatus"
          description: What the service knows of it. It is ignored in a write.
          readOnly: true
        stops:
          type: string
          description: "`REMOVAL`, `GROWTH` or `BOTH`. Default `REMOVAL`. More may\
            \ be added."
          x-extensible-enum:
          - REMOVAL
          - GROWTH
          - BOTH
      required:
      - generation
      - id
      - reason
      - status
    HoldPage:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          description: The items on this page.
          items:
            $ref: "#/components/schemas/Hold"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    HoldStatus:
      type: object
      description: What a hold does now.
      properties:
        active:
          type: boolean
          description: False once it has expired.
        clusterNames:
          type: array
          description: "The clusters that its selector matches, and those that it\
            \ keeps although they were relabelled."
          items:
            type: string
            description: "The clusters that its selector matches, and those that it\
              \ keeps although they were relabelled."
        updatedBy:
          type: string
          description: Who last wrote it.
        warnings:
          type: array
          description: Where the write will not have the effect that it seems to have.
            Only in the answer to a write or its dry run.
          items:
            type: string
            description: Where the write will not have the effect that it seems to
              have. Only in the answer to a write or its dry run.
      required:
      - active
      - clusterNames
      - updatedBy
    ImportForm:
      type: object
      description: Several files that describe one Cluster Autoscaler.
      properties:
        file:
          type: array
          description: "Its manifest or its arguments, and the priority expander's\
            \ ConfigMap."
          items:
            type: string
            format: binary
      required:
      - file
    ImportedFlag:
      type: object
      description: One flag or variable. Its value is never repeated here.
      properties:
        name:
          type: string
          description: Without its dashes.
        outcome:
          type: string
          description: "How much of it the result keeps. One of `CARRIED`, `PARTLY_CARRIED`,\
            \ `NEEDLESS`, `NOT_CARRIED`, `UNKNOWN`. More may be added."
          x-extensible-enum:
          - CARRIED
          - PARTLY_CARRIED
          - NEEDLESS
          - NOT_CARRIED
          - UNKNOWN
        reason:
          type: string
          description: "Where it went, or why it did not."
      required:
      - name
      - outcome
      - reason
    ImportedNodeGroup:
      type: object
      description: A node group that a `--nodes` flag names.
      properties:
        headroom:
          $ref: "#/components/schemas/HeadroomSpec"
        hourlyPrice:
          type: number
          description: "What one node costs. Without it, its cloud account's price\
            \ applies, or else an estimate ranks the group."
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
          allOf:
          - $ref: "#/components/schemas/Mode"
          description: "Overrides the cluster's mode, for a canary."
        name:
          type: string
          description: As near to the cloud's name as a node group's can be.
        policy:
          $ref: "#/components/schemas/NodeGroupPolicySpec"
        prepaidNodes:
          type: integer
          format: int32
          description: "How many of its nodes are paid for already, by a reservation\
            \ or a commitment. They are used first and given up last. Default 0."
        priority:
          type: integer
          format: int32
          description: Groups with a higher priority grow first. Default 0.
        provider:
          $ref: "#/components/schemas/ProviderSpec"
        schedules:
          type: array
          description: "Bounds by calendar. Of those whose window is open, the first\
            \ applies."
          items:
            $ref: "#/components/schemas/ScheduleSpec"
        template:
          $ref: "#/components/schemas/NodeTemplateSpec"
      required:
      - name
      - provider
    InterruptionNotice:
      type: object
      description: "An announcement, by the cloud or by a taint or condition, that\
        \ a node will be taken away."
      properties:
        goesAt:
          type: string
          format: date-time
          description: The earliest time at which it goes. Absent if it may go at
            any moment.
        kind:
          type: string
          description: "Why it goes. One of `SPOT_INTERRUPTION`, `SHUTDOWN`, `SCHEDULED_EVENT`,\
            \ `REBALANCE_RECOMMENDATION`. More may be added."
          x-extensible-enum:
          - SPOT_INTERRUPTION
          - SHUTDOWN
          - SCHEDULED_EVENT
          - REBALANCE_RECOMMENDATION
        message:
          type: string
          description: "The cloud's own words, or the taint or condition."
        replacement:
          type: string
          description: "When its group launches another machine by itself. For a taint\
            \ or condition, `AFTERWARDS` is assumed. One of `AHEAD`, `AFTERWARDS`,\
            \ `NEVER`. More may be added."
          x-extensible-enum:
          - AHEAD
          - AFTERWARDS
          - NEVER
      required:
      - kind
      - message
      - replacement
    InterruptionsSpec:
      type: object
      description: What is done about nodes that their cloud is about to take away.
      properties:
        conditions:
          type: array
          description: "Types of node conditions that announce one while they are\
            \ `True`, beside the known ones. At most 50."
          items:
            type: string
            description: "Types of node conditions that announce one while they are\
              \ `True`, beside the known ones. At most 50."
        enabled:
          type: boolean
          description: Whether such nodes are replaced and drained. Default `true`.
        taints:
          type: array
          description: "Keys of taints that announce an interruption, beside the known\
            \ ones. At most 50."
          items:
            type: string
            description: "Keys of taints that announce an interruption, beside the\
              \ known ones. At most 50."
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
            \ `hourlyPrice` or else their cloud account's prices."
        maxNodes:
          type: integer
          format: int32
          description: The most nodes.
        maxResources:
          type: object
          additionalProperties:
            type: string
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
          description: The names of nodes.
          items:
            type: string
    Mode:
      type: string
      description: "`OBSERVE` plans and explains, and writes nothing to cluster or\
        \ cloud. `ACTIVE` scales."
      enum:
      - OBSERVE
      - ACTIVE
    Node:
      type: object
      description: "A node of a cluster, with its verdict. In a list, `plannedAt`\
        \ and `observedAt` are on the page instead."
      example:
        name: web-1
        nodeGroup: web
        observedAt: 2026-03-02T09:30:00Z
        plannedAt: 2026-03-02T09:30:00Z
        reasons:
        - code: NO_CONTROLLER
          message: "Pod shop/debug has no controller, so nothing would recreate it."
          remedy:
            command: kubectl annotate pod -n shop debug cluster-autoscaler.kubernetes.io/safe-to-evict=true
            harms:
            - POD_LOSS
            summary: Mark the pod safe to evict.
          since: 2026-03-02T08:00:00Z
          subject:
            kind: Pod
            name: debug
            namespace: shop
        utilization: 0.12
        verdict: BLOCKED
      properties:
        blockedCost:
          allOf:
          - $ref: "#/components/schemas/BlockedCost"
          description: Absent if it has never been blocked.
        drift:
          $ref: "#/components/schemas/Drift"
        earliestRemovalAt:
          type: string
          format: date-time
          description: "When an `UNNEEDED` node may go, if nothing changes."
        interruption:
          allOf:
          - $ref: "#/components/schemas/InterruptionNotice"
          description: Says that the cloud will take the node away. Absent if there
            is no such notice.
        name:
          type: string
          description: Its name in Kubernetes.
        nodeGroup:
          type: string
          description: The name of the node group.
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
        price:
          $ref: "#/components/schemas/NodePrice"
        reasons:
          type: array
          description: "All the causes, not just the first."
          items:
            $ref: "#/components/schemas/Reason"
        utilization:
          type: number
          format: double
          description: "The larger of the shares of CPU and memory that pods request,\
            \ or that of its GPUs if it has any. 1 is all."
        verdict:
          type: string
          description: "Whether the node stays. One of `NEEDED`, `BLOCKED`, `UNNEEDED`,\
            \ `DRAINING`, `STARTING`, `UNMANAGED`. More may be added."
          x-extensible-enum:
          - NEEDED
          - BLOCKED
          - UNNEEDED
          - DRAINING
          - STARTING
          - UNMANAGED
      required:
      - name
      - reasons
      - utilization
      - verdict
    NodeGroup:
      type: object
      description: "A registered node group: what was written, without defaults, and\
        \ its status."
      example:
        adopted: false
        cluster: prod
        generation: 1
        hourlyPrice: 0.192
        id: 9a41d7c2-0b6e-4f35-8d12-c5e7f3a9b604
        maxSize: 20
        minSize: 1
        name: web
        provider:
          awsAsg:
            account: main
            name: workers
        status:
          conditions:
          - message: It has 3 nodes.
            since: 2026-03-02T08:00:00Z
            status: "True"
            type: WithinBounds
          effectiveBounds:
            maxSize: 20
            minSize: 1
          effectiveMode: ACTIVE
          effectivePolicy:
            scaleDown:
              unneededFor: 5m
          observedGeneration: 1
          reasons: []
          sizes:
            arriving: 0
            draining: 0
            ready: 3
            target: 3
            unready: 0
          slices:
          - hourlyCost: 0.576
            hourlyPrice: 0.192
            name: workers
            overhead:
              cpu: 125m
              pods: "2"
            price:
              hourly: 0.192
              source: USER
            priceEstimated: false
            targetSize: 3
            template:
              allocatable:
                cpu: 3920m
                memory: 15Gi
                pods: "58"
              labels:
                kubernetes.io/arch: amd64
              taints: []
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
        headroom:
          $ref: "#/components/schemas/HeadroomSpec"
        hourlyPrice:
          type: number
          description: "What one node costs. Without it, its cloud account's price\
            \ applies, or else an estimate ranks the group."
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
          allOf:
          - $ref: "#/components/schemas/Mode"
          description: "Overrides the cluster's mode, for a canary."
        name:
          type: string
          description: "Up to 63 lower-case letters, digits or `-`. Required in a\
            \ POST, and always returned."
        policy:
          $ref: "#/components/schemas/NodeGroupPolicySpec"
        prepaidNodes:
          type: integer
          format: int32
          description: "How many of its nodes are paid for already, by a reservation\
            \ or a commitment. They are used first and given up last. Default 0."
        priority:
          type: integer
          format: int32
          description: Groups with a higher priority grow first. Default 0.
        provider:
          $ref: "#/components/schemas/ProviderSpec"
        schedules:
          type: array
          description: "Bounds by calendar. Of those whose window is open, the first\
            \ applies."
          items:
            $ref: "#/components/schemas/ScheduleSpec"
        status:
          allOf:
          - $ref: "#/components/schemas/NodeGroupStatus"
          description: What the service knows of it. It is ignored in a write.
          readOnly: true
        template:
          $ref: "#/components/schemas/NodeTemplateSpec"
      required:
      - adopted
      - cluster
      - generation
      - id
      - provider
      - status
    NodeGroupChange:
      type: object
      description: "The fields of a node group that planning reads. A new group needs\
        \ `maxSize`, and a `template` with `cpu` and `memory`."
      properties:
        headroom:
          $ref: "#/components/schemas/HeadroomSpec"
        hourlyPrice:
          type: number
          description: What one node costs in an hour.
        maxSize:
          type: integer
          format: int32
          description: The most nodes.
        minSize:
          type: integer
          format: int32
          description: The fewest nodes.
        name:
          type: string
          description: "A registered group to merge this into, or else a new one."
        policy:
          $ref: "#/components/schemas/NodeGroupPolicySpec"
        prepaidNodes:
          type: integer
          format: int32
          description: How many of its nodes are paid for already. They are used first
            and given up last.
        priority:
          type: integer
          format: int32
          description: Groups with a higher priority grow first.
        schedules:
          type: array
          description: "Bounds by calendar. Of those whose window is open, the first\
            \ applies."
          items:
            $ref: "#/components/schemas/ScheduleSpec"
        template:
          $ref: "#/components/schemas/NodeTemplateSpec"
      required:
      - name
    NodeGroupPage:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          description: The items on this page.
          items:
            $ref: "#/components/schemas/NodeGroup"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    NodeGroupPolicySpec:
      type: object
      description: The fields of the cluster's policy that a group may override. Each
        defaults to the cluster's.
      properties:
        rotation:
          $ref: "#/components/schemas/RotationSpec"
        scaleDown:
          $ref: "#/components/schemas/NodeGroupScaleDownSpec"
        scaleUp:
          $ref: "#/components/schemas/NodeGroupScaleUpSpec"
    NodeGroupProposal:
      type: object
      description: What to POST to the cluster's `node-groups`.
      properties:
        name:
          type: string
          description: "A name for the group, made from that in the cloud."
        provider:
          $ref: "#/components/schemas/ProviderSpec"
      required:
      - name
      - provider
    NodeGroupReference:
      type: object
      description: A registered node group.
      properties:
        cluster:
          type: string
          description: The name of its cluster.
        name:
          type: string
          description: Its own name.
      required:
      - cluster
      - name
    NodeGroupScaleDownSpec:
      type: object
      description: When the group's nodes go. See `ScaleDownSpec`.
      properties:
        delayAfterScaleUp:
          type: string
          description: How long after the group has grown none of its nodes is removed.
        drainTimeout:
          type: string
          description: How long a drain may take before it is rolled back.
        enabled:
          type: boolean
          description: Whether unneeded nodes are removed.
        replace:
          type: boolean
          description: Whether its nodes are replaced by cheaper ones.
        startFirst:
          type: boolean
          description: Whether a Deployment's new pod is started before the old one
            is evicted.
        strandPods:
          type: boolean
          description: Whether a group above its `maxSize` shrinks even if the pods
            have nowhere to go.
        unneededFor:
          type: string
          description: How long a node must be unneeded before it goes.
        unreadyFor:
          type: string
          description: How long a node must be unready before it goes.
        utilizationThreshold:
          type: number
          description: A node at or under this utilization may go. From 0 to 1.
    NodeGroupScaleUpSpec:
      type: object
      description: How the group grows. See `ScaleUpSpec`.
      properties:
        provisionTimeout:
          type: string
          description: How long a new node may take to become usable.
        startupTaints:
          type: array
          description: The keys of taints that a new node has until it is ready for
            pods.
          items:
            type: string
    NodeGroupSizes:
      type: object
      description: "A group's machines, counted."
      properties:
        arriving:
          type: integer
          format: int32
          description: "Asked for, and not usable yet."
        draining:
          type: integer
          format: int32
          description: Being emptied or deleted.
        ready:
          type: integer
          format: int32
          description: Usable nodes.
        target:
          type: integer
          format: int32
          description: What the cloud keeps or has been asked for.
        unready:
          type: integer
          format: int32
          description: "Nodes that are not ready, and no longer starting."
      required:
      - arriving
      - draining
      - ready
      - target
      - unready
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
        drift:
          $ref: "#/components/schemas/DriftCounts"
        dryRun:
          $ref: "#/components/schemas/DryRun"
        effectiveBounds:
          $ref: "#/components/schemas/Bounds"
        effectiveMode:
          $ref: "#/components/schemas/Mode"
        effectivePolicy:
          $ref: "#/components/schemas/PolicySpec"
        headroom:
          $ref: "#/components/schemas/HeadroomStatus"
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
        rollout:
          $ref: "#/components/schemas/RolloutStatus"
        schedule:
          $ref: "#/components/schemas/ScheduleStatus"
        sizes:
          $ref: "#/components/schemas/NodeGroupSizes"
        slices:
          type: array
          description: The parts of the group that are sized on their own. Most groups
            have one.
          items:
            $ref: "#/components/schemas/SliceStatus"
        warnings:
          type: array
          description: Where the write will not have the effect that it seems to have.
            Only in the answer to a write or its dry run.
          items:
            type: string
            description: Where the write will not have the effect that it seems to
              have. Only in the answer to a write or its dry run.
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
          description: The items on this page.
          items:
            $ref: "#/components/schemas/Node"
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
    NodePrice:
      type: object
      description: "What one node costs in an hour, in the service's currency."
      properties:
        fetchedAt:
          type: string
          format: date-time
          description: When the cloud last gave the price. Absent for the other sources.
        hourly:
          type: number
          description: The amount for an hour.
        source:
          type: string
          description: "`PREPAID`: one of the group's `prepaidNodes`, at 0. `USER`:\
            \ the group's `hourlyPrice`. `PRICE_LIST`: the account's `prices.machineTypes`.\
            \ `CLOUD`: the cloud's published price, less the account's discount. `ESTIMATE`:\
            \ a guess from CPU, memory and GPUs. More may be added."
          x-extensible-enum:
          - PREPAID
          - USER
          - PRICE_LIST
          - CLOUD
          - ESTIMATE
      required:
      - hourly
      - source
    NodeTemplate:
      type: object
      description: What a new node is expected to look like.
      properties:
        allocatable:
          type: object
          additionalProperties:
            type: string
          description: "What it offers to pods, as Kubernetes quantities by resource\
            \ name."
        labels:
          type: object
          additionalProperties:
            type: string
          description: Kubernetes-style labels.
        taints:
          type: array
          description: Its taints. Absent if they are not known.
          items:
            $ref: "#/components/schemas/Taint"
      required:
      - allocatable
      - labels
    NodeTemplateSpec:
      type: object
      description: What a new node looks like. What is left out is learnt from the
        group's nodes or its cloud.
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
          description: Kubernetes-style labels.
        taints:
          type: array
          description: An empty list says that there are none.
          items:
            $ref: "#/components/schemas/TaintSpec"
    NodeVerdict:
      type: object
      description: "Whether a node stays, with all the reasons."
      example:
        name: web-1
        nodeGroup: web
        reasons:
        - code: NO_CONTROLLER
          message: "Pod shop/debug has no controller, so nothing would recreate it."
          remedy:
            command: kubectl annotate pod -n shop debug cluster-autoscaler.kubernetes.io/safe-to-evict=true
            harms:
            - POD_LOSS
            summary: Mark the pod safe to evict.
          since: 2026-03-02T08:00:00Z
          subject:
            kind: Pod
            name: debug
            namespace: shop
        utilization: 0.12
        verdict: BLOCKED
      properties:
        drift:
          $ref: "#/components/schemas/Drift"
        earliestRemovalAt:
          type: string
          format: date-time
          description: "When an `UNNEEDED` node may go, if nothing changes."
        interruption:
          allOf:
          - $ref: "#/components/schemas/InterruptionNotice"
          description: Says that the cloud will take the node away. Absent if there
            is no such notice.
        name:
          type: string
          description: Its name in Kubernetes.
        nodeGroup:
          type: string
          description: The name of the node group.
        operationId:
          type: string
          format: uuid
          description: The drain that is removing it.
        price:
          $ref: "#/components/schemas/NodePrice"
        reasons:
          type: array
          description: "All the causes, not just the first."
          items:
            $ref: "#/components/schemas/Reason"
        utilization:
          type: number
          format: double
          description: "The larger of the shares of CPU and memory that pods request,\
            \ or that of its GPUs if it has any. 1 is all."
        verdict:
          type: string
          description: "Whether the node stays. One of `NEEDED`, `BLOCKED`, `UNNEEDED`,\
            \ `DRAINING`, `STARTING`, `UNMANAGED`. More may be added."
          x-extensible-enum:
          - NEEDED
          - BLOCKED
          - UNNEEDED
          - DRAINING
          - STARTING
          - UNMANAGED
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
      required:
      - authUrl
      - region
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
      required:
      - id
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
      required:
      - sizeGib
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
      required:
      - cluster
      - instanceGroup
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
      required:
      - network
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
          description: "The flavor of new servers. Required, but discovery may not\
            \ find it."
          example: m1.large
        image:
          type: string
          description: "The image that they boot. Required, but discovery may not\
            \ find it."
        keyName:
          type: string
          description: A key pair of the user that the account signs in as.
        kops:
          $ref: "#/components/schemas/OpenstackKops"
        metadata:
          type: object
          additionalProperties:
            type: string
          description: Their metadata. Cluster Autoscaler's label and taint keys are
            read from it.
        networks:
          type: array
          description: "Each new server gets a port on each of these. Required, but\
            \ discovery may find none."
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
      required:
      - account
    Operation:
      type: object
      description: "An action being carried out, or one that was."
      example:
        cancellationReasons: []
        cluster: prod
        clusterId: 3f2b8c1e-5d47-4a96-b0e3-7c9a1d6f2e58
        count: 2
        decisionId: 82c6f0d9-47a1-4e3b-9c58-b3d5e1a7f042
        id: 5e0a9c37-d1f8-42b6-a794-6c3b8f2d0e15
        nodeGroup: web
        reasons:
        - code: PODS_PENDING
          message: 2 pods of Deployment shop/checkout are waiting for a node.
          remedy:
            harms: []
            summary: None is needed.
          since: 2026-03-02T09:30:00Z
          subject:
            kind: Deployment
            name: checkout
            namespace: shop
        slice: workers
        startedAt: 2026-03-02T09:30:00Z
        state: RUNNING
        step: PLANNED
        steps:
        - at: 2026-03-02T09:30:00Z
          note: 2 pods of Deployment shop/checkout are waiting for a node.
          step: PLANNED
        type: GROW
        waitingFor: []
      properties:
        cancellationReasons:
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
          description: "The cluster's id. Unlike its name, it is never reused."
        costChange:
          allOf:
          - $ref: "#/components/schemas/CostChange"
          description: "Absent if it adds or removes no machine, or their price is\
            \ not known."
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
          description: Absent while it runs.
        id:
          type: string
          format: uuid
          description: Identifies it for good.
        machine:
          type: string
          description: The id of the machine in its cloud.
        node:
          type: string
          description: The name of the node.
        nodeGroup:
          type: string
          description: The name of the node group.
        override:
          type: array
          description: The codes of the blockers that a requested removal passes.
            Absent if there are none.
          items:
            $ref: "#/components/schemas/ReasonCode"
        reasons:
          type: array
          description: Why it was started.
          items:
            $ref: "#/components/schemas/Reason"
        slice:
          type: string
          description: The name of the part of the group that is sized on its own.
        startedAt:
          type: string
          format: date-time
          description: When it was planned or requested.
        state:
          type: string
          description: "Whether it goes on, or how it ended. One of `RUNNING`, `SUCCEEDED`,\
            \ `FAILED`, `CANCELLED`. More may be added."
          x-extensible-enum:
          - RUNNING
          - SUCCEEDED
          - FAILED
          - CANCELLED
        step:
          type: string
          description: "Where the operation stands. One of `REQUESTED`, `PLANNED`,\
            \ `GROW_SENT`, `GROW_ACCEPTED`, `GROW_REFUSED`, `PROVISIONING`, `CANCEL_SENT`,\
            \ `PROTECTION_SENT`, `AWAITING_JOBS`, `CLOSED`, `EVICTING`, `DRAINED`,\
            \ `DELETE_SENT`, `DELETE_DUE`, `DELETE_ACCEPTED`, `ROLLING_BACK`, `SUCCEEDED`,\
            \ `FAILED`, `CANCELLED`. More may be added."
          x-extensible-enum:
          - REQUESTED
          - PLANNED
          - GROW_SENT
          - GROW_ACCEPTED
          - GROW_REFUSED
          - PROVISIONING
          - CANCEL_SENT
          - PROTECTION_SENT
          - AWAITING_JOBS
          - CLOSED
          - EVICTING
          - DRAINED
          - DELETE_SENT
          - DELETE_DUE
          - DELETE_ACCEPTED
          - ROLLING_BACK
          - SUCCEEDED
          - FAILED
          - CANCELLED
        steps:
          type: array
          description: Oldest first; the last is the current one.
          items:
            $ref: "#/components/schemas/OperationStep"
        type:
          type: string
          description: "What it does. One of `GROW`, `DRAIN`, `DELETE`, `CANCEL`,\
            \ `RESTORE`, `TRIM`, `PROTECT`, `UNPROTECT`, `EXTERNAL_RESIZE`, `INTERRUPTION`.\
            \ More may be added."
          x-extensible-enum:
          - GROW
          - DRAIN
          - DELETE
          - CANCEL
          - RESTORE
          - TRIM
          - PROTECT
          - UNPROTECT
          - EXTERNAL_RESIZE
          - INTERRUPTION
        waitingFor:
          type: array
          description: Why it is not moving on.
          items:
            $ref: "#/components/schemas/Reason"
      required:
      - cancellationReasons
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
    OperationPage:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          description: The items on this page.
          items:
            $ref: "#/components/schemas/Operation"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    OperationStep:
      type: object
      description: When an operation reached a step.
      properties:
        at:
          type: string
          format: date-time
          description: When it happened.
        note:
          type: string
          description: A sentence on what happened.
        step:
          type: string
          description: "The step that it reached. One of `REQUESTED`, `PLANNED`, `GROW_SENT`,\
            \ `GROW_ACCEPTED`, `GROW_REFUSED`, `PROVISIONING`, `CANCEL_SENT`, `PROTECTION_SENT`,\
            \ `AWAITING_JOBS`, `CLOSED`, `EVICTING`, `DRAINED`, `DELETE_SENT`, `DELETE_DUE`,\
            \ `DELETE_ACCEPTED`, `ROLLING_BACK`, `SUCCEEDED`, `FAILED`, `CANCELLED`.\
            \ More may be added."
          x-extensible-enum:
          - REQUESTED
          - PLANNED
          - GROW_SENT
          - GROW_ACCEPTED
          - GROW_REFUSED
          - PROVISIONING
          - CANCEL_SENT
          - PROTECTION_SENT
          - AWAITING_JOBS
          - CLOSED
          - EVICTING
          - DRAINED
          - DELETE_SENT
          - DELETE_DUE
          - DELETE_ACCEPTED
          - ROLLING_BACK
          - SUCCEEDED
          - FAILED
          - CANCELLED
      required:
      - at
      - note
      - step
    PendingPods:
      type: object
      description: Unschedulable pods of one workload and shape.
      example:
        count: 2
        pods:
        - checkout-7d9f6-b2kqx
        - checkout-7d9f6-m8wzt
        reasons:
        - code: PODS_PENDING
          message: 2 pods of Deployment shop/checkout are waiting for a node.
          remedy:
            harms: []
            summary: None is needed.
          since: 2026-03-02T09:30:00Z
          subject:
            kind: Deployment
            name: checkout
            namespace: shop
        requests:
          cpu: "2"
          memory: 4Gi
        unplaced: 0
        workload:
          kind: Deployment
          name: checkout
          namespace: shop
      properties:
        count:
          type: integer
          format: int32
          description: How many there are.
        pods:
          type: array
          description: The names of some of them.
          items:
            type: string
        reasons:
          type: array
          description: "What is coming for them, or why each group cannot help."
          items:
            $ref: "#/components/schemas/Reason"
        requests:
          type: object
          additionalProperties:
            type: string
          description: "What one of them requests, as Kubernetes quantities by resource\
            \ name."
        unplaced:
          type: integer
          format: int32
          description: How many have no node in sight.
        workload:
          allOf:
          - $ref: "#/components/schemas/Subject"
          description: "Their controller, or the pod itself if it has none."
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
          description: The items on this page.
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
        interruptions:
          $ref: "#/components/schemas/InterruptionsSpec"
        limits:
          $ref: "#/components/schemas/LimitsSpec"
        repair:
          $ref: "#/components/schemas/RepairSpec"
        rotation:
          $ref: "#/components/schemas/RotationSpec"
        scaleDown:
          $ref: "#/components/schemas/ScaleDownSpec"
        scaleUp:
          $ref: "#/components/schemas/ScaleUpSpec"
        scanInterval:
          type: string
          description: "The longest time between two passes, from `100ms` to `1m`.\
            \ Default `10s`."
    PossibleSavings:
      type: object
      description: "What the nodes cost that could go, each at the average price in\
        \ its group."
      properties:
        blocked:
          allOf:
          - $ref: "#/components/schemas/Cost"
          description: "Of `BLOCKED` nodes, down to each group's minimum size. It\
            \ is an upper bound, as their pods may compete for the same room: a cluster's\
            \ recommendations are simulated."
        unneeded:
          allOf:
          - $ref: "#/components/schemas/Cost"
          description: "Of `UNNEEDED` nodes, which go by themselves where the mode\
            \ is `ACTIVE`."
      required:
      - blocked
      - unneeded
    PriceFeed:
      type: object
      description: One list of prices that the account fetches from its cloud.
      properties:
        currency:
          type: string
          description: The ISO 4217 code of the currency that the cloud gave them
            in.
        failures:
          type: integer
          format: int32
          description: How many fetches in a row have failed.
        fetchedAt:
          type: string
          format: date-time
          description: When a fetch last succeeded. Absent if none has.
        name:
          type: string
          description: "Which of the region's prices: `all`, `on-demand`, `on-demand-windows`\
            \ or `spot`."
        nextFetchAt:
          type: string
          format: date-time
          description: "When it is fetched next, if a cluster still needs it."
        prices:
          type: integer
          format: int32
          description: How many prices are kept.
        problem:
          type: string
          description: "Why the last fetch failed, or why its prices are not used.\
            \ Earlier prices stay in use after a failure."
        region:
          type: string
          description: The region that its prices are for.
      required:
      - failures
      - name
      - nextFetchAt
      - prices
      - region
    PricesSpec:
      type: object
      description: "How the account's machines are priced, where a group has no `hourlyPrice`."
      properties:
        discount:
          type: string
          description: "Taken off the cloud's on-demand prices, such as `27.5%`."
        endpoint:
          type: string
          description: "The address of the cloud's API for prices. By default the\
            \ account's own `endpoint`, and the cloud's only if it has none."
        exchangeRate:
          type: number
          description: "What a US dollar is in the service's currency; in AWS's Chinese\
            \ regions, a yuan. Without it nothing is converted, and prices in another\
            \ currency are not used."
        fetch:
          type: boolean
          description: Whether the cloud's published prices are fetched. Default `true`.
        machineTypes:
          type: object
          additionalProperties:
            type: number
          description: "What a node costs in an hour on demand, by machine type or\
            \ flavor. These come before the cloud's prices, and take no discount."
        spotDiscount:
          type: string
          description: Taken off the cloud's spot prices.
    Problem:
      type: object
      description: "Why a request failed, as in RFC 9457."
      example:
        detail: "hourlyPrize: Unknown field. Did you mean 'hourlyPrice'?"
        errors:
        - field: hourlyPrize
          message: Unknown field. Did you mean 'hourlyPrice'?
        instance: /api/v1/clusters/prod/node-groups/web
        status: 400
        title: Bad Request
        type: about:blank
      properties:
        detail:
          type: string
          description: "The cause, for people."
        errors:
          type: array
          description: "The bad fields, parameters or headers: the first 100."
          items:
            $ref: "#/components/schemas/BadField"
        instance:
          type: string
          description: The path that was requested.
        status:
          type: integer
          format: int32
          description: The HTTP status.
        title:
          type: string
          description: The name of the HTTP status.
        type:
          type: string
          description: "A URI for the kind of problem. With `about:blank`, the status\
            \ says it."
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
        azureVmss:
          $ref: "#/components/schemas/AzureVmss"
        clusterApi:
          $ref: "#/components/schemas/ClusterApiGroup"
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
      description: One cause of a verdict or an action.
      properties:
        code:
          $ref: "#/components/schemas/ReasonCode"
        message:
          type: string
          description: "The cause for people, with the actual names and figures."
        remedy:
          $ref: "#/components/schemas/Remedy"
        since:
          type: string
          format: date-time
          description: "When its code and subject first held for the node, pods, group\
            \ or operation without a break. An action's are dated by its decision,\
            \ and those that only a simulation finds by its snapshot."
        subject:
          $ref: "#/components/schemas/Subject"
      required:
      - code
      - message
      - remedy
      - subject
    ReasonCode:
      type: string
      description: "The kind of a reason, such as `SYSTEM_POD`. `GET /api/v1/reasons`\
        \ explains each. More may be added."
      x-extensible-enum:
      - SYSTEM_POD
      - NO_CONTROLLER
      - LOCAL_STORAGE
      - DO_NOT_EVICT
      - RUNNING_JOB
      - JOB_WOULD_FAIL
      - TOLERATES_DRAIN
      - LAST_READY_POD
      - CANNOT_START_FIRST
      - START_FIRST_NOT_PERMITTED
      - START_FIRST_UNCONFIRMED
      - START_FIRST_FAILED
      - LAST_IN_ZONE
      - DISRUPTION_BUDGET
      - MULTIPLE_DISRUPTION_BUDGETS
      - CANNOT_SIMULATE
      - NO_ROOM_ELSEWHERE
      - MOVE_FAILED_BEFORE
      - MOVED_TOO_OFTEN
      - ABOVE_THRESHOLD
      - MACHINE_LOCKED
      - AT_MIN_SIZE
      - HOLDS_HEADROOM
      - OUTSIDE_EVICTION_WINDOW
      - SCALE_DOWN_DISABLED
      - NOT_UNNEEDED_LONG_ENOUGH
      - RECENT_SCALE_UP
      - DRAIN_LIMIT_REACHED
      - DRAIN_ROLLED_BACK
      - WAITING_FOR_ROOM
      - REPLACEABLE
      - REPLACEMENT_FAILED
      - ROLLOUT_QUEUED
      - ROTATION_DUE
      - DRIFT_UNKNOWN
      - AWAITING_REPAIR
      - REPAIR_STOPPED
      - MARK_TOO_COMMON
      - NODE_STARTING
      - NOT_IN_A_GROUP
      - ROOM_EXISTS
      - SCALE_UP_SETTLING
      - NODE_COMING
      - EXPENDABLE
      - SCALE_UP_DELAYED
      - LEFT_TO_KARPENTER
      - NO_NODE_GROUPS
      - INSUFFICIENT_RESOURCES
      - SELECTOR_MISMATCH
      - UNTOLERATED_TAINT
      - HOST_PORT_TAKEN
      - POD_AFFINITY_UNMET
      - POD_ANTI_AFFINITY
      - TOPOLOGY_SPREAD
      - VOLUME_UNAVAILABLE
      - VOLUME_UNREACHABLE
      - VOLUME_LIMIT
      - AT_MAX_SIZE
      - AT_CLOUD_MAXIMUM
      - SURGE_LIMIT_REACHED
      - LIMIT_REACHED
      - BUDGET_REACHED
      - PRICE_UNKNOWN
      - NO_TEMPLATE
      - BACKED_OFF
      - STOCK_OUT
      - QUOTA_EXCEEDED
      - CLOUD_ERROR
      - PROVISION_TIMEOUT
      - NEW_NODES_CLOSED
      - TEMPLATE_MISMATCH
      - OBSERVE_MODE
      - REMOVAL_HELD
      - GROWTH_HELD
      - OTHER_AUTOSCALER
      - KARPENTER_OVERLAP
      - DUPLICATE_CLUSTER
      - DUPLICATE_GROUP
      - ZONE_REBALANCING
      - WEIGHTED_CAPACITY
      - UPGRADE_IN_PROGRESS
      - ROLLOUT_STOPPED
      - ROLLOUT_PAUSED
      - STALE_USER_DATA
      - CLOUD_SETTING
      - DISCOVERY_FAILED
      - CLOUD_PRICE_UNAVAILABLE
      - NOTICES_UNAVAILABLE
      - STATUS_NOT_WRITTEN
      - CLUSTER_UNREACHABLE
      - MISSING_PERMISSION
      - STALE_DATA
      - DUMP_LACKS_PODS
      - PLAN_CUT_SHORT
      - LISTING_FAILED
      - FOREIGN_GROUP
      - AMBIGUOUS_MACHINE
      - MACHINE_NOT_LISTED
      - BOUNDS_CONFLICT
      - CLUSTER_UNHEALTHY
      - PODS_PENDING
      - BELOW_MIN_SIZE
      - HEADROOM_SHORT
      - TEMPLATE_PROBE
      - ABOVE_MAX_SIZE
      - INTERRUPTED
      - INTERRUPTION_SCHEDULED
      - SURPLUS_REPLACEMENT
      - UNHEALTHY
      - UNNEEDED
      - REPLACEMENT
      - ROLLOUT
      - ROLLOUT_UNDONE
      - ROLLOUT_NODE_BROKEN
      - WAITING_FOR_JOBS
      - STARTING_PODS_FIRST
      - REQUESTED
      - NEVER_JOINED
      - MACHINES_UNPROTECTED
      - RESIZED_BY_OTHERS
      - LEFTOVER_TAINT
      - LEFTOVER_DETACHED_POD
      - SETTINGS_CHANGED
      - NOTICE_WITHDRAWN
      - NODE_RECOVERED
      - LEFT_TO_CLOUD
      - REOPENED_BY_OTHERS
      - POD_ARRIVED
      - REPLACEMENT_POD_STARTING
      - POD_STOPPING
      - AWAITING_PODS
      - NEW_NODE_FAILED
      - DELETION_DELAYED
      - EVICTION_REFUSED
      - DRAIN_TIMEOUT
      - ROOM_NOT_FOUND
      - JOB_WAIT_TIMEOUT
      - NODE_GONE
    ReasonDefinition:
      type: object
      description: "A reason code. A reason that is given has the actual figures,\
        \ and often a more exact remedy."
      example:
        category: EVICTION
        code: SYSTEM_POD
        meaning: A young kube-system pod has no PodDisruptionBudget.
        remedy: Give its workload a PodDisruptionBudget.
      properties:
        category:
          type: string
          description: "The question that it mainly answers. One of `EVICTION`, `NODE`,\
            \ `PENDING_POD`, `GROWTH`, `SAFEGUARD`, `ACTION`, `OPERATION`. More may\
            \ be added."
          x-extensible-enum:
          - EVICTION
          - NODE
          - PENDING_POD
          - GROWTH
          - SAFEGUARD
          - ACTION
          - OPERATION
        code:
          $ref: "#/components/schemas/ReasonCode"
        meaning:
          type: string
          description: What the code stands for.
        remedy:
          type: string
          description: What usually helps.
      required:
      - category
      - code
      - meaning
      - remedy
    ReasonDefinitionPage:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          description: The items on this page.
          items:
            $ref: "#/components/schemas/ReasonDefinition"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    Recommendation:
      type: object
      description: Changes that together free nodes.
      example:
        changes:
        - harms:
          - POD_LOSS
          mends:
          - NO_CONTROLLER
          subject:
            kind: Pod
            name: debug
            namespace: shop
          summary: Mark the pod safe to evict.
        commands:
        - kubectl annotate pod -n shop debug cluster-autoscaler.kubernetes.io/safe-to-evict=true
        harms:
        - POD_LOSS
        insteadOf: []
        newNodes: {}
        nodeCount: 1
        nodes:
        - web-1
        savings:
          currency: USD
          estimated: false
          hourly: 0.192
          monthly: 140.16
        summary: "1 change frees 1 node, about 140 USD a month."
      properties:
        changes:
          type: array
          description: What to change. All are needed.
          items:
            $ref: "#/components/schemas/RecommendedChange"
        commands:
          type: array
          description: "Lines for a POSIX shell that make the changes, in order."
          items:
            type: string
        harms:
          type: array
          description: "All that its changes give up, the worst first."
          items:
            type: string
            x-extensible-enum:
            - DATA_LOSS
            - WORK_LOSS
            - POD_LOSS
            - POSSIBLE_POD_LOSS
            - DOWNTIME
            - WEAKER_PROTECTION
            - RESTART
            - LESS_SPARE_CAPACITY
        insteadOf:
          type: array
          description: "Nodes that would go anyway, and then stay to take the others'\
            \ pods."
          items:
            type: string
        manifest:
          type: string
          description: YAML for `kubectl apply`.
        newNodes:
          type: object
          additionalProperties:
            type: integer
            format: int32
          description: "How many nodes each group buys to take the pods, in a replacement\
            \ or for a group above its maximum."
        nodeCount:
          type: integer
          format: int32
          description: How many more nodes go than would anyway.
        nodes:
          type: array
          description: The nodes that go.
          items:
            type: string
        policyPatch:
          type: string
          description: "The changes to the policy's lists, as the JSON body of a PATCH\
            \ of the cluster."
        savings:
          $ref: "#/components/schemas/Savings"
        summary:
          type: string
          description: The whole in a sentence.
      required:
      - changes
      - commands
      - harms
      - insteadOf
      - newNodes
      - nodeCount
      - nodes
      - savings
      - summary
    RecommendationList:
      type: object
      description: "Changes that would free nodes. Each was simulated on its own,\
        \ so their savings do not add up."
      properties:
        inconclusive:
          allOf:
          - $ref: "#/components/schemas/Reason"
          description: "Why nothing could be looked for: the snapshot is out of date.\
            \ Absent otherwise."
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
    RecommendedChange:
      type: object
      description: One change of a recommendation.
      properties:
        harms:
          type: array
          description: "What it gives up beyond an ordinary move of pods, the worst\
            \ first."
          items:
            type: string
            x-extensible-enum:
            - DATA_LOSS
            - WORK_LOSS
            - POD_LOSS
            - POSSIBLE_POD_LOSS
            - DOWNTIME
            - WEAKER_PROTECTION
            - RESTART
            - LESS_SPARE_CAPACITY
        mends:
          type: array
          description: The codes of the reasons that it mends.
          items:
            $ref: "#/components/schemas/ReasonCode"
        subject:
          $ref: "#/components/schemas/Subject"
        summary:
          type: string
          description: What to do.
      required:
      - harms
      - mends
      - subject
      - summary
    Remedy:
      type: object
      description: What would change the outcome.
      properties:
        command:
          type: string
          description: One line for a POSIX shell.
        harms:
          type: array
          description: "What its command or manifest gives up beyond an ordinary move\
            \ of pods, the worst first."
          items:
            type: string
            x-extensible-enum:
            - DATA_LOSS
            - WORK_LOSS
            - POD_LOSS
            - POSSIBLE_POD_LOSS
            - DOWNTIME
            - WEAKER_PROTECTION
            - RESTART
            - LESS_SPARE_CAPACITY
        manifest:
          type: string
          description: YAML for `kubectl apply`.
        summary:
          type: string
          description: What to do.
      required:
      - harms
      - summary
    RemovalRequest:
      type: object
      description: How a node is removed.
      properties:
        override:
          type: array
          description: "Codes of the blockers to pass, at the cost of the data, work\
            \ or pods that they protect: `DO_NOT_EVICT`, `NO_CONTROLLER`, `LOCAL_STORAGE`,\
            \ `SYSTEM_POD`, `RUNNING_JOB`, `JOB_WOULD_FAIL` or `NO_ROOM_ELSEWHERE`.\
            \ A PodDisruptionBudget is never passed."
          items:
            type: string
            description: "Codes of the blockers to pass, at the cost of the data,\
              \ work or pods that they protect: `DO_NOT_EVICT`, `NO_CONTROLLER`, `LOCAL_STORAGE`,\
              \ `SYSTEM_POD`, `RUNNING_JOB`, `JOB_WOULD_FAIL` or `NO_ROOM_ELSEWHERE`.\
              \ A PodDisruptionBudget is never passed."
    RepairConditionSpec:
      type: object
      description: A node condition that makes a node unhealthy.
      properties:
        after:
          type: string
          description: How long it must last before the node is replaced. Default
            `10m`.
        status:
          type: string
          description: "The status that is bad: `True`, `False` or `Unknown`. Default\
            \ `True`."
        type:
          type: string
          description: "The condition's type, such as `KernelDeadlock`."
      required:
      - type
    RepairSpec:
      type: object
      description: "Which nodes are replaced as unhealthy, beside those that have\
        \ been unready for `scaleDown.unreadyFor`."
      properties:
        conditions:
          type: array
          description: "Node conditions that make a node unhealthy, at most 50. By\
            \ default there are none."
          items:
            $ref: "#/components/schemas/RepairConditionSpec"
    Replay:
      type: object
      description: "A past decision, made again from the snapshot that it kept. Nothing\
        \ is carried out."
      example:
        actions:
        - count: 2
          nodeGroup: web
          observedOnly: false
          operationId: 5e0a9c37-d1f8-42b6-a794-6c3b8f2d0e15
          pods:
          - kind: Pod
            name: checkout-7d9f6-b2kqx
            namespace: shop
          reasons:
          - code: PODS_PENDING
            message: 2 pods of Deployment shop/checkout are waiting for a node.
            remedy:
              harms: []
              summary: None is needed.
            since: 2026-03-02T09:30:00Z
            subject:
              kind: Deployment
              name: checkout
              namespace: shop
          slice: workers
          type: GROW
        decisionId: 82c6f0d9-47a1-4e3b-9c58-b3d5e1a7f042
        effectivePolicy:
          scaleDown:
            unneededFor: 5m
        identical: true
        nodes:
        - name: web-1
          nodeGroup: web
          reasons:
          - code: NO_CONTROLLER
            message: "Pod shop/debug has no controller, so nothing would recreate\
              \ it."
            remedy:
              command: kubectl annotate pod -n shop debug cluster-autoscaler.kubernetes.io/safe-to-evict=true
              harms:
              - POD_LOSS
              summary: Mark the pod safe to evict.
            since: 2026-03-02T08:00:00Z
            subject:
              kind: Pod
              name: debug
              namespace: shop
          utilization: 0.12
          verdict: BLOCKED
        originalPlannerVersion: 1
        pendingPods:
        - count: 2
          pods:
          - checkout-7d9f6-b2kqx
          - checkout-7d9f6-m8wzt
          reasons:
          - code: PODS_PENDING
            message: 2 pods of Deployment shop/checkout are waiting for a node.
            remedy:
              harms: []
              summary: None is needed.
            since: 2026-03-02T09:30:00Z
            subject:
              kind: Deployment
              name: checkout
              namespace: shop
          requests:
            cpu: "2"
            memory: 4Gi
          unplaced: 0
          workload:
            kind: Deployment
            name: checkout
            namespace: shop
        plannerVersion: 1
        reasons: []
      properties:
        actions:
          type: array
          description: One that the decision also had names its operation.
          items:
            $ref: "#/components/schemas/Action"
        decisionId:
          type: string
          format: uuid
          description: The decision that was made again.
        effectivePolicy:
          allOf:
          - $ref: "#/components/schemas/PolicySpec"
          description: The cluster's policy in this replay.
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
          description: "All unschedulable pods, by workload and shape."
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
          allOf:
          - $ref: "#/components/schemas/PolicySpec"
          description: Merged into the policy that the cluster had then. A group keeps
            the values in which it differed.
    Resize:
      type: object
      description: A change of a slice's size that Plimsoll only watched.
      properties:
        fromSize:
          type: integer
          format: int32
          description: The size before.
        plimsollSize:
          type: integer
          format: int32
          description: "The size that Plimsoll would have given the slice, when it\
            \ last saw it at `fromSize`."
        toSize:
          type: integer
          format: int32
          description: The size after.
      required:
      - fromSize
      - plimsollSize
      - toSize
    Rollout:
      type: object
      description: "The replacement of some of a group's nodes, each by a new one."
      example:
        cluster: prod
        counts:
          blocked: 0
          replaced: 1
          skipped: 0
          total: 3
          underWay: 1
          waiting: 1
        id: 5c0e7a3d-92b1-4f68-a7d4-1e8b6c2f9035
        maxSurge: 1
        nodeGroup: web
        nodes:
        - name: web-1
          newNode: web-4
          reasons: []
          state: REPLACED
          zone: eu-west-1a
        - name: web-2
          newNode: web-5
          reasons: []
          state: DRAINING
          zone: eu-west-1b
        - name: web-3
          reasons: []
          state: WAITING
          zone: eu-west-1c
        olderThan: 0s
        reasons: []
        rotation: false
        select: OUTDATED
        startedAt: 2026-03-02T08:00:00Z
        state: RUNNING
        steps:
        - at: 2026-03-02T08:00:00Z
          note: The rollout was requested.
          state: RUNNING
        surplusNodes: []
      properties:
        cluster:
          type: string
          description: The cluster's name.
        counts:
          allOf:
          - $ref: "#/components/schemas/RolloutCounts"
          description: "Absent until its nodes have been selected, which the next\
            \ listing of the group brings about."
        endedAt:
          type: string
          format: date-time
          description: Absent while it is open.
        id:
          type: string
          format: uuid
          description: Identifies it for good.
        maxSurge:
          type: integer
          format: int32
          description: How many nodes are replaced at a time.
        nodeGroup:
          type: string
          description: The name of the node group.
        nodes:
          type: array
          description: "Its nodes, in the order in which they are tried. Absent in\
            \ a list."
          items:
            $ref: "#/components/schemas/RolloutNode"
        olderThan:
          type: string
          description: The least age of those nodes.
        reasons:
          type: array
          description: "Why it is stopped or paused, or why it stands still as a whole."
          items:
            $ref: "#/components/schemas/Reason"
        rotation:
          type: boolean
          description: "Whether `policy.rotation` started it. It then has no `select`,\
            \ `olderThan` or `maxSurge` of its own."
        select:
          type: string
          description: "Which nodes were asked for. One of `OUTDATED`, `ALL`. More\
            \ may be added."
          x-extensible-enum:
          - OUTDATED
          - ALL
        startedAt:
          type: string
          format: date-time
          description: When it was requested.
        state:
          type: string
          description: "Whether it goes on, or how it ended. One of `RUNNING`, `PAUSED`,\
            \ `STOPPED`, `CANCELLING`, `SUCCEEDED`, `INCOMPLETE`, `CANCELLED`. More\
            \ may be added."
          x-extensible-enum:
          - RUNNING
          - PAUSED
          - STOPPED
          - CANCELLING
          - SUCCEEDED
          - INCOMPLETE
          - CANCELLED
        steps:
          type: array
          description: Oldest first; the last is the current one.
          items:
            $ref: "#/components/schemas/RolloutStep"
        surplusNodes:
          type: array
          description: The names of nodes that it added and is removing again.
          items:
            type: string
            description: The names of nodes that it added and is removing again.
        warnings:
          type: array
          description: What a dry run had to assume. Only in the answer to one.
          items:
            type: string
            description: What a dry run had to assume. Only in the answer to one.
      required:
      - cluster
      - id
      - nodeGroup
      - reasons
      - rotation
      - startedAt
      - state
      - steps
      - surplusNodes
    RolloutCounts:
      type: object
      description: "A rollout's nodes, counted. The parts add up to `total`."
      properties:
        blocked:
          type: integer
          format: int32
          description: Those that something keeps from being replaced.
        replaced:
          type: integer
          format: int32
          description: "Those that have gone, each for a new node."
        skipped:
          type: integer
          format: int32
          description: "Those that went by other means, or no longer need replacing."
        total:
          type: integer
          format: int32
          description: All that it selected.
        underWay:
          type: integer
          format: int32
          description: "Those whose new node has been asked for, and that have not\
            \ gone yet."
        waiting:
          type: integer
          format: int32
          description: "Those that wait for their turn, or for an eviction window."
      required:
      - blocked
      - replaced
      - skipped
      - total
      - underWay
      - waiting
    RolloutEvent:
      type: object
      description: A rollout has reached a state.
      properties:
        at:
          type: string
          format: date-time
          description: When it happened.
        cluster:
          type: string
          description: The cluster's name when the rollout began.
        clusterId:
          type: string
          format: uuid
          description: "The cluster's id. Unlike its name, it is never reused."
        nodeGroup:
          type: string
          description: The name of the node group.
        note:
          type: string
          description: A sentence on what happened.
        rolloutId:
          type: string
          format: uuid
          description: The rollout that reached the state.
        state:
          type: string
          description: "The state that it reached. One of `RUNNING`, `PAUSED`, `STOPPED`,\
            \ `CANCELLING`, `SUCCEEDED`, `INCOMPLETE`, `CANCELLED`. More may be added."
          x-extensible-enum:
          - RUNNING
          - PAUSED
          - STOPPED
          - CANCELLING
          - SUCCEEDED
          - INCOMPLETE
          - CANCELLED
      required:
      - at
      - cluster
      - clusterId
      - nodeGroup
      - note
      - rolloutId
      - state
    RolloutNode:
      type: object
      description: A node that a rollout is to replace.
      properties:
        name:
          type: string
          description: Its name in Kubernetes.
        newNode:
          type: string
          description: "The node that takes its place, once that has joined."
        reasons:
          type: array
          description: The first five things that block or delay it.
          items:
            $ref: "#/components/schemas/Reason"
        state:
          type: string
          description: "How far its replacement has got. One of `WAITING`, `BLOCKED`,\
            \ `PROVISIONING`, `DRAINING`, `DELETING`, `REPLACED`, `SKIPPED`. More\
            \ may be added."
          x-extensible-enum:
          - WAITING
          - BLOCKED
          - PROVISIONING
          - DRAINING
          - DELETING
          - REPLACED
          - SKIPPED
        zone:
          type: string
          description: "Its zone, if it has one."
      required:
      - name
      - reasons
      - state
    RolloutPage:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          description: The items on this page.
          items:
            $ref: "#/components/schemas/Rollout"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    RolloutSpec:
      type: object
      description: Which nodes a rollout replaces. A node must meet both `select`
        and `olderThan`.
      properties:
        maxSurge:
          type: integer
          format: int32
          description: "How many nodes are replaced at a time, and by how many the\
            \ group may exceed its `maxSize`. From 1 to 100. Default 1."
        olderThan:
          type: string
          description: "Only nodes of at least this age, such as `30d` or `12h`. By\
            \ default any age."
        select:
          type: string
          description: "`OUTDATED` takes the nodes that the cloud shows as outdated,\
            \ and never those of which that is unknown. Default `OUTDATED`. One of\
            \ `OUTDATED`, `ALL`. More may be added."
          x-extensible-enum:
          - OUTDATED
          - ALL
    RolloutStatus:
      type: object
      description: "A group's open rollout, in brief. Absent if it has none."
      properties:
        counts:
          $ref: "#/components/schemas/RolloutCounts"
        id:
          type: string
          format: uuid
          description: Identifies it for good.
        state:
          type: string
          description: "Whether it goes on. One of `RUNNING`, `PAUSED`, `STOPPED`,\
            \ `CANCELLING`, `SUCCEEDED`, `INCOMPLETE`, `CANCELLED`. More may be added."
          x-extensible-enum:
          - RUNNING
          - PAUSED
          - STOPPED
          - CANCELLING
          - SUCCEEDED
          - INCOMPLETE
          - CANCELLED
      required:
      - counts
      - id
      - state
    RolloutStep:
      type: object
      description: When a rollout reached a state.
      properties:
        at:
          type: string
          format: date-time
          description: When it happened.
        note:
          type: string
          description: A sentence on what happened.
        state:
          type: string
          description: "The state that it reached. One of `RUNNING`, `PAUSED`, `STOPPED`,\
            \ `CANCELLING`, `SUCCEEDED`, `INCOMPLETE`, `CANCELLED`. More may be added."
          x-extensible-enum:
          - RUNNING
          - PAUSED
          - STOPPED
          - CANCELLING
          - SUCCEEDED
          - INCOMPLETE
          - CANCELLED
      required:
      - at
      - note
      - state
    RotationSpec:
      type: object
      description: "Which nodes are replaced unasked, by rollouts that Plimsoll starts.\
        \ Off by default."
      properties:
        maxAge:
          type: string
          description: "The age by which a node is due, such as `30d`. Each is due\
            \ up to a tenth earlier, so that nodes of one age do not go together.\
            \ Default `0s`, for never."
        maxSurge:
          type: integer
          format: int32
          description: "How many nodes of a group are replaced at a time, from 1 to\
            \ 100. Default 1."
        outdated:
          type: boolean
          description: Whether nodes are replaced once the cloud shows them as outdated.
            Default `false`.
    Savings:
      type: object
      description: What the freed nodes cost.
      properties:
        currency:
          type: string
          description: The ISO 4217 code of the service's one currency.
        estimated:
          type: boolean
          description: Whether the price of one of them is an estimate.
        hourly:
          type: number
          description: The amount for an hour.
        monthly:
          type: number
          description: The amount for 730 hours.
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
        disposableVolumes:
          type: array
          description: "Names of `emptyDir` volumes whose data may be lost. Those\
            \ of well-known sidecars, and those at scratch paths such as `/tmp`, need\
            \ not be listed."
          items:
            type: string
            description: "Names of `emptyDir` volumes whose data may be lost. Those\
              \ of well-known sidecars, and those at scratch paths such as `/tmp`,\
              \ need not be listed."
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
        evictionWindows:
          type: array
          description: "Pods are evicted only while one of these is open. With none,\
            \ which is the default, at any time."
          items:
            $ref: "#/components/schemas/WindowSpec"
        jobPods:
          type: array
          description: "Label selectors for bare pods that are jobs: they are waited\
            \ for, and not evicted. A list replaces the default, which has well-known\
            \ CI and workflow runners; the entry `defaults` keeps those."
          items:
            type: string
            description: "Label selectors for bare pods that are jobs: they are waited\
              \ for, and not evicted. A list replaces the default, which has well-known\
              \ CI and workflow runners; the entry `defaults` keeps those."
        maxMovesPerHour:
          type: integer
          format: int32
          description: "How many pods of a workload are moved to save money in an\
            \ hour, for each of its replicas. Default `2`."
        maxParallelDrains:
          type: string
          description: "A count, or a share of the nodes that is rounded up. Default\
            \ `10%`."
        mayEmptyZones:
          type: boolean
          description: Whether saving money may take a workload out of a zone that
            it is spread over. Default `false`.
        minSavings:
          type: string
          description: The share of the old nodes' price that a replacement must save.
            Default `10%`.
        recreatingOwners:
          type: array
          description: "Kinds of custom controller that recreate their pods, as `Kind.group`,\
            \ `Kind` or `*`. A list replaces the default, which has Strimzi's, CloudNativePG's\
            \ and OpenKruise's; the entry `defaults` keeps those."
          items:
            type: string
            description: "Kinds of custom controller that recreate their pods, as\
              \ `Kind.group`, `Kind` or `*`. A list replaces the default, which has\
              \ Strimzi's, CloudNativePG's and OpenKruise's; the entry `defaults`\
              \ keeps those."
        replace:
          type: boolean
          description: Whether nodes are replaced by cheaper ones. Both groups need
            a price that is no estimate. Default `false`.
        startFirst:
          type: boolean
          description: "Whether a Deployment's new pod is started before the old one\
            \ is evicted, where that avoids an outage or opens a PodDisruptionBudget.\
            \ It needs the role `plimsoll-start-first`. Default `true`."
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
        waitForJobs:
          type: string
          description: "How long a spare node stays closed for the jobs on it to end.\
            \ After that, a Job's pod is evicted if the Job can retry it. `0s` waits\
            \ for none. Default `1h`."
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
        waitForKarpenter:
          type: string
          description: How long a pending pod that Karpenter may buy a node for is
            left to it. With `0s` both may buy. Default `5m`.
    Scenario:
      type: object
      description: "What to suppose of a registered cluster. With no field, it is\
        \ simulated as it is."
      properties:
        interruptedNodes:
          type: array
          description: "Names of nodes that their cloud is about to take away. They\
            \ are replaced and drained, as at a spot notice."
          items:
            type: string
            description: "Names of nodes that their cloud is about to take away. They\
              \ are replaced and drained, as at a spot notice."
        lostNodes:
          $ref: "#/components/schemas/LostNodes"
        nodeGroups:
          type: array
          description: Groups to change or to add. The others stay as they are.
          items:
            $ref: "#/components/schemas/NodeGroupChange"
        policy:
          allOf:
          - $ref: "#/components/schemas/PolicySpec"
          description: Merged into the cluster's policy.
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
    ScheduleSpec:
      type: object
      description: Bounds that take the place of the group's own while a window is
        open. At least one is required.
      properties:
        maxSize:
          type: integer
          format: int32
          description: The most nodes. By default the group's.
        minSize:
          type: integer
          format: int32
          description: The fewest nodes. By default the group's.
        name:
          type: string
          description: What status and reasons call it.
        window:
          $ref: "#/components/schemas/WindowSpec"
      required:
      - name
      - window
    ScheduleStatus:
      type: object
      description: Where a group stands in its schedules.
      properties:
        inForce:
          type: string
          description: The name of the schedule that applies. Absent while the group's
            own bounds do.
        next:
          type: string
          description: The schedule that applies from `nextChangeAt`. Absent for the
            group's own bounds.
        nextBounds:
          $ref: "#/components/schemas/Bounds"
        nextChangeAt:
          type: string
          format: date-time
          description: When another applies. Absent if one applies all week.
    SimulatedNodeGroup:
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
        headroom:
          $ref: "#/components/schemas/HeadroomStatus"
        name:
          type: string
          description: The group's name.
        reasons:
          type: array
          description: "All the causes, not just the first."
          items:
            $ref: "#/components/schemas/Reason"
        removed:
          type: integer
          format: int32
          description: How many nodes would go.
        schedule:
          $ref: "#/components/schemas/ScheduleStatus"
        sizes:
          $ref: "#/components/schemas/NodeGroupSizes"
        slices:
          type: array
          description: The parts of the group that are sized on their own. Most groups
            have one.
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
      example:
        actions:
        - count: 2
          nodeGroup: web
          observedOnly: false
          pods:
          - kind: Pod
            name: checkout-7d9f6-b2kqx
            namespace: shop
          reasons:
          - code: PODS_PENDING
            message: 2 pods of Deployment shop/checkout are waiting for a node.
            remedy:
              harms: []
              summary: None is needed.
            since: 2026-03-02T09:30:00Z
            subject:
              kind: Deployment
              name: checkout
              namespace: shop
          slice: workers
          type: GROW
        nodeGroups:
        - added: 2
          effectiveBounds:
            maxSize: 20
            minSize: 1
          name: web
          reasons: []
          removed: 0
          sizes:
            arriving: 0
            draining: 0
            ready: 3
            target: 3
            unready: 0
          slices:
          - hourlyCost: 0.576
            hourlyPrice: 0.192
            name: workers
            overhead:
              cpu: 125m
              pods: "2"
            price:
              hourly: 0.192
              source: USER
            priceEstimated: false
            targetSize: 3
            template:
              allocatable:
                cpu: 3920m
                memory: 15Gi
                pods: "58"
              labels:
                kubernetes.io/arch: amd64
              taints: []
        nodes:
        - name: web-1
          nodeGroup: web
          reasons:
          - code: NO_CONTROLLER
            message: "Pod shop/debug has no controller, so nothing would recreate\
              \ it."
            remedy:
              command: kubectl annotate pod -n shop debug cluster-autoscaler.kubernetes.io/safe-to-evict=true
              harms:
              - POD_LOSS
              summary: Mark the pod safe to evict.
            since: 2026-03-02T08:00:00Z
            subject:
              kind: Pod
              name: debug
              namespace: shop
          utilization: 0.12
          verdict: BLOCKED
        pendingPods:
        - count: 2
          pods:
          - checkout-7d9f6-b2kqx
          - checkout-7d9f6-m8wzt
          reasons:
          - code: PODS_PENDING
            message: 2 pods of Deployment shop/checkout are waiting for a node.
            remedy:
              harms: []
              summary: None is needed.
            since: 2026-03-02T09:30:00Z
            subject:
              kind: Deployment
              name: checkout
              namespace: shop
          requests:
            cpu: "2"
            memory: 4Gi
          unplaced: 0
          workload:
            kind: Deployment
            name: checkout
            namespace: shop
        recommendations:
        - changes:
          - harms:
            - POD_LOSS
            mends:
            - NO_CONTROLLER
            subject:
              kind: Pod
              name: debug
              namespace: shop
            summary: Mark the pod safe to evict.
          commands:
          - kubectl annotate pod -n shop debug cluster-autoscaler.kubernetes.io/safe-to-evict=true
          harms:
          - POD_LOSS
          insteadOf: []
          newNodes: {}
          nodeCount: 1
          nodes:
          - web-1
          savings:
            currency: USD
            estimated: false
            hourly: 0.192
            monthly: 140.16
          summary: "1 change frees 1 node, about 140 USD a month."
        snapshotAt: 2026-03-02T09:30:00Z
        warnings: []
      properties:
        actions:
          type: array
          description: "What is, or would be, done."
          items:
            $ref: "#/components/schemas/Action"
        inconclusive:
          allOf:
          - $ref: "#/components/schemas/Reason"
          description: "Why it cannot tell which nodes would go: the dump lacks pods,\
            \ or the snapshot is out of date. No node is then `UNNEEDED`, and nothing\
            \ is recommended. Absent otherwise."
        nodeGroups:
          type: array
          description: "Each group's bounds and sizes, and how they would change."
          items:
            $ref: "#/components/schemas/SimulatedNodeGroup"
        nodes:
          type: array
          description: A node that would go is `UNNEEDED`.
          items:
            $ref: "#/components/schemas/NodeVerdict"
        pendingPods:
          type: array
          description: "Unschedulable pods, by workload and shape."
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
    SliceStatus:
      type: object
      description: A part of a group that is sized on its own.
      properties:
        backoff:
          $ref: "#/components/schemas/Backoff"
        hourlyCost:
          type: number
          description: "What its target size costs in an hour, with each node at its\
            \ own price."
        hourlyPrice:
          type: number
          description: What its next node is expected to cost in an hour.
        name:
          type: string
          description: Its name within the group.
        overhead:
          type: object
          additionalProperties:
            type: string
          description: "What DaemonSets and static pods take of each new node, as\
            \ Kubernetes quantities by resource name."
        price:
          $ref: "#/components/schemas/NodePrice"
        priceEstimated:
          type: boolean
          description: "Whether the price is an estimate, because neither the group\
            \ nor its account has one."
        targetSize:
          type: integer
          format: int32
          description: How many machines the cloud keeps or has been asked for.
        template:
          $ref: "#/components/schemas/NodeTemplate"
      required:
      - hourlyPrice
      - name
      - overhead
      - priceEstimated
      - targetSize
      - template
    StepEvent:
      type: object
      description: An operation has reached a step.
      properties:
        at:
          type: string
          format: date-time
          description: When it happened.
        cluster:
          type: string
          description: The cluster's name at the time.
        clusterId:
          type: string
          format: uuid
          description: "The cluster's id. Unlike its name, it is never reused."
        decisionId:
          type: string
          format: uuid
          description: The decision that started the operation. Absent until a requested
            removal is admitted.
        node:
          type: string
          description: The name of the node.
        nodeGroup:
          type: string
          description: The name of the node group.
        note:
          type: string
          description: A sentence on what happened.
        operationId:
          type: string
          format: uuid
          description: The operation that reached the step.
        step:
          type: string
          description: "The step that the operation reached. One of `REQUESTED`, `PLANNED`,\
            \ `GROW_SENT`, `GROW_ACCEPTED`, `GROW_REFUSED`, `PROVISIONING`, `CANCEL_SENT`,\
            \ `PROTECTION_SENT`, `AWAITING_JOBS`, `CLOSED`, `EVICTING`, `DRAINED`,\
            \ `DELETE_SENT`, `DELETE_DUE`, `DELETE_ACCEPTED`, `ROLLING_BACK`, `SUCCEEDED`,\
            \ `FAILED`, `CANCELLED`. More may be added."
          x-extensible-enum:
          - REQUESTED
          - PLANNED
          - GROW_SENT
          - GROW_ACCEPTED
          - GROW_REFUSED
          - PROVISIONING
          - CANCEL_SENT
          - PROTECTION_SENT
          - AWAITING_JOBS
          - CLOSED
          - EVICTING
          - DRAINED
          - DELETE_SENT
          - DELETE_DUE
          - DELETE_ACCEPTED
          - ROLLING_BACK
          - SUCCEEDED
          - FAILED
          - CANCELLED
        type:
          type: string
          description: "What the operation does. One of `GROW`, `DRAIN`, `DELETE`,\
            \ `CANCEL`, `RESTORE`, `TRIM`, `PROTECT`, `UNPROTECT`, `EXTERNAL_RESIZE`,\
            \ `INTERRUPTION`. More may be added."
          x-extensible-enum:
          - GROW
          - DRAIN
          - DELETE
          - CANCEL
          - RESTORE
          - TRIM
          - PROTECT
          - UNPROTECT
          - EXTERNAL_RESIZE
          - INTERRUPTION
      required:
      - at
      - cluster
      - clusterId
      - note
      - operationId
      - step
      - type
    StreamEvent:
      type: object
      description: The data of a server-sent event. The field that the event is named
        for is set.
      example:
        decision:
          actions:
          - count: 2
            nodeGroup: web
            observedOnly: false
            operationId: 5e0a9c37-d1f8-42b6-a794-6c3b8f2d0e15
            pods:
            - kind: Pod
              name: checkout-7d9f6-b2kqx
              namespace: shop
            reasons:
            - code: PODS_PENDING
              message: 2 pods of Deployment shop/checkout are waiting for a node.
              remedy:
                harms: []
                summary: None is needed.
              since: 2026-03-02T09:30:00Z
              subject:
                kind: Deployment
                name: checkout
                namespace: shop
            slice: workers
            type: GROW
          at: 2026-03-02T09:30:00Z
          cluster: prod
          clusterId: 3f2b8c1e-5d47-4a96-b0e3-7c9a1d6f2e58
          id: 82c6f0d9-47a1-4e3b-9c58-b3d5e1a7f042
          mode: ACTIVE
          nodes: []
          pendingPods:
          - count: 2
            pods:
            - checkout-7d9f6-b2kqx
            - checkout-7d9f6-m8wzt
            reasons:
            - code: PODS_PENDING
              message: 2 pods of Deployment shop/checkout are waiting for a node.
              remedy:
                harms: []
                summary: None is needed.
              since: 2026-03-02T09:30:00Z
              subject:
                kind: Deployment
                name: checkout
                namespace: shop
            requests:
              cpu: "2"
              memory: 4Gi
            unplaced: 0
            workload:
              kind: Deployment
              name: checkout
              namespace: shop
          reasons: []
      properties:
        decision:
          $ref: "#/components/schemas/Decision"
        rollout:
          $ref: "#/components/schemas/RolloutEvent"
        step:
          $ref: "#/components/schemas/StepEvent"
    Subject:
      type: object
      description: The object that a reason is about.
      properties:
        kind:
          type: string
          description: "Such as `Pod`, `Deployment`, `Node`, `NodeGroup` or `Cluster`.\
            \ More may be added."
        name:
          type: string
          description: Its name.
        namespace:
          type: string
          description: Absent if its kind has none.
      required:
      - kind
      - name
    Taint:
      type: object
      description: A node's taint.
      properties:
        effect:
          type: string
          description: "`NoSchedule`, `PreferNoSchedule` or `NoExecute`."
        key:
          type: string
          description: Its key.
        value:
          type: string
          description: Empty if it has none.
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
          description: Its key.
        value:
          type: string
          description: By default the empty one.
      required:
      - effect
      - key
    TimelineNodeGroup:
      type: object
      description: One node group at a point of a timeline.
      properties:
        cost:
          $ref: "#/components/schemas/Cost"
        name:
          type: string
          description: The group's name.
        sizes:
          $ref: "#/components/schemas/NodeGroupSizes"
      required:
      - cost
      - name
      - sizes
    TimelinePoint:
      type: object
      description: A cluster's figures at one time.
      example:
        at: 2026-03-02T09:30:00Z
        connected: true
        cost:
          complete: true
          currency: USD
          estimated: false
          hourly: 0.576
          hourlyEstimated: 0
          unpricedNodes: 0
        nodeGroups:
        - cost:
            complete: true
            currency: USD
            estimated: false
            hourly: 0.576
            hourlyEstimated: 0
            unpricedNodes: 0
          name: web
          sizes:
            arriving: 0
            draining: 0
            ready: 3
            target: 3
            unready: 0
        nodes: 3
        pendingPods: 2
        unplacedPods: 0
      properties:
        at:
          type: string
          format: date-time
          description: The time that the figures are of.
        connected:
          type: boolean
          description: False while the figures are only what was last seen.
        cost:
          $ref: "#/components/schemas/Cost"
        nodeGroups:
          type: array
          description: Those that their cloud had shown.
          items:
            $ref: "#/components/schemas/TimelineNodeGroup"
        nodes:
          type: integer
          format: int32
          description: Also those in no registered group.
        pendingPods:
          type: integer
          format: int32
          description: How many pods were unschedulable.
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
    TimelinePointPage:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          description: The items on this page.
          items:
            $ref: "#/components/schemas/TimelinePoint"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    Token:
      type: object
      description: A bearer token for this API. It cannot be changed.
      example:
        createdAt: 2026-03-02T08:00:00Z
        createdBy: admin
        expiresAt: 2026-05-31T08:00:00Z
        name: shop-pipeline
        role: OPERATOR
        scope: team=shop
      properties:
        createdAt:
          type: string
          format: date-time
          description: When it was issued.
          readOnly: true
        createdBy:
          type: string
          description: Who issued it.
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
            \ `ADMIN` also manages tokens and reads the audit trail. More may be added."
          x-extensible-enum:
          - VIEWER
          - OPERATOR
          - ADMIN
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
    TokenPage:
      type: object
      description: One page of a list.
      properties:
        items:
          type: array
          description: The items on this page.
          items:
            $ref: "#/components/schemas/Token"
        nextCursor:
          type: string
          description: Send it as `cursor` for the next page. Absent on the last page.
      required:
      - items
    WindowSpec:
      type: object
      description: "A stretch of time that comes back every week, by the wall clock\
        \ of a time zone."
      properties:
        days:
          type: array
          description: "The days on which it opens: names such as `Mon` or `Monday`,\
            \ or ranges such as `Mon-Fri`. By default all."
          items:
            type: string
            description: "The days on which it opens: names such as `Mon` or `Monday`,\
              \ or ranges such as `Mon-Fri`. By default all."
        from:
          type: string
          description: "When it opens, such as `08:00`. Default `00:00`."
        timeZone:
          type: string
          description: "An IANA name, such as `Europe/Berlin` or `UTC`."
        to:
          type: string
          description: "When it closes: on the next day, if this is before `from`.\
            \ Default `24:00`."
      required:
      - timeZone
  securitySchemes:
    token:
      scheme: bearer
      type: http
