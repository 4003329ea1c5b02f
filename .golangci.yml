version: "2"

run:
  allow-serial-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofumpt, goimports]
  settings:
    gofumpt:
      module-path: tombola
    goimports:
      local-prefixes: [tombola]

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nilnesserr
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  exclusions:
    presets: [std-error-handling]
    rules:
      # Tests may import any package.
      - {path: _test\.go$, linters: [depguard]}

  settings:
    nolintlint:
      require-explanation: true
      require-specific: true

    # Imports point one way:
    #
    #   cli → app → api, web → features → preheat → journal → cache, ledger
    #
    # Each rule denies a layer all of tombola but what it allows. An entry is a
    # prefix, unless it ends in $.
    depguard:
      rules:
        leaves:
          files:
            - "**/lottery/*.go"
            - "**/scripts/*.go"
            - "**/store/local/*.go"
          deny:
            - {pkg: tombola/, desc: this package imports nothing of ours}
        scripts:
          files: [$all, "!**/store/cache/**"]
          deny:
            - {pkg: tombola/scripts, desc: only store/cache runs scripts}
        cache:
          files: ["**/store/cache/**"]
          list-mode: lax
          allow: [tombola/lottery$, tombola/scripts]
          deny: &upward
            - {pkg: tombola/, desc: "imports point one way, as .golangci.yml shows"}
        ledger:
          files: ["**/store/ledger/**"]
          list-mode: lax
          allow: [tombola/lottery$, tombola/store/ledger/]
          deny: *upward
        journal:
          files: ["**/store/journal/**"]
          list-mode: lax
          allow: [tombola/lottery$, tombola/store/cache, tombola/store/ledger]
          deny: *upward
        preheat:
          files: ["**/preheat/**"]
          list-mode: lax
          allow: [tombola/lottery$, tombola/store/]
          deny: *upward
        features:
          files: ["**/lottery/*/**", "!**/lottery/api/**", "!**/lottery/web/**"]
          deny:
            - {pkg: tombola/lottery/api, desc: a feature knows nothing of its routes}
            - {pkg: tombola/lottery/web, desc: a feature knows nothing of its pages}
            - {pkg: tombola/internal/, desc: a feature knows nothing of the wiring}
        routes:
          files: ["**/lottery/api/**", "**/lottery/web/**"]
          deny:
            - {pkg: tombola/internal/, desc: routes know nothing of the wiring}
        app:
          files: ["**/internal/app/**"]
          deny:
            - {pkg: tombola/internal/cli, desc: the commands call the app}
