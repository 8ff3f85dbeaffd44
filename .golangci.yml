version: "2"

run:
  timeout: 15m

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - nolintlint
    - revive
    - unconvert
    - wastedassign
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: blank-imports
        - name: context-keys-type
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: exported
          arguments: [disableStutteringCheck]
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
        - name: var-naming
    # Imports run one way: surfaces -> starter -> workflows -> activities -> internal.
    # A test may reach upward, to start what it needs.
    depguard:
      rules:
        nothing-below-imports-a-surface:
          files: ["**/starter/*.go", "**/worker/*.go", "**/workflows/*.go", "**/activities/*.go", &core "**/internal/**/*.go",
                  "!**/internal/{cli,api,console,mcp}/**", "!$test"]
          deny:
            - {pkg: github.com/sutradhar/sutradhar/internal/cli, desc: &one-way imports run one way}
            - {pkg: github.com/sutradhar/sutradhar/internal/api, desc: *one-way}
            - {pkg: github.com/sutradhar/sutradhar/internal/console, desc: *one-way}
            - {pkg: github.com/sutradhar/sutradhar/internal/mcp, desc: *one-way}
        only-surfaces-import-the-starter:
          files: ["**/workflows/*.go", "**/activities/*.go", *core, "!**/internal/{cli,api,console,mcp}/**", "!$test"]
          deny:
            - {pkg: github.com/sutradhar/sutradhar/starter, desc: *one-way}
            - {pkg: github.com/sutradhar/sutradhar/worker, desc: *one-way}
        activities-know-no-workflow:
          files: ["**/activities/*.go", *core, "!$test"]
          deny:
            - {pkg: github.com/sutradhar/sutradhar/workflows, desc: "only the starter and the worker name workflows"}
        internal-knows-no-activity:
          files: [*core, "!**/internal/cli/**", "!$test"]
          deny:
            - {pkg: github.com/sutradhar/sutradhar/activities, desc: *one-way}
        workflows-do-no-io:
          files: ["**/workflows/*.go", "!$test"]
          deny:
            - {pkg: github.com/jackc/pgx, desc: &replayed a workflow is replayed; do this in an activity}
            - {pkg: net, desc: *replayed}
            - {pkg: os, desc: *replayed}
  exclusions:
    rules:
      - linters: [errcheck]
        text: 'Error return value of `.*\.Close` is not checked'
      # Clean-up of temporary files, and rolling back a transaction that may have committed.
      - linters: [errcheck]
        source: 'defer (os\.Remove(All)?|\w+\.Rollback)\('

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
