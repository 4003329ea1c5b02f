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

    # Each folder is a floor, and imports only those below it:
    #
    #   cli → app → config, metrics → http → service → sheet, preheat → journal → checkpoint → cache, ledger → scripts, lottery
    #
    # Each rule denies a floor all of tombola but what it allows.
    depguard:
      rules:
        lottery:
          files: ["**/lottery/**"]
          list-mode: lax
          allow: [tombola/lottery]
          deny: &upward
            - {pkg: tombola/, desc: "a floor imports only those below it, as .golangci.yml shows"}
        no-io:
          files: ["**/lottery/**"]
          list-mode: lax
          allow: [net/url]
          deny:
            - {pkg: os, desc: &no-io lottery has no I/O}
            - {pkg: net, desc: *no-io}
            - {pkg: syscall, desc: *no-io}
            - {pkg: database/, desc: *no-io}
            - {pkg: github.com/jackc, desc: *no-io}
            - {pkg: github.com/redis, desc: *no-io}
        leaves:
          files: ["**/scripts/**", "**/store/local/**"]
          deny: *upward
        scripts:
          files: [$all, "!**/store/cache/**"]
          deny:
            - {pkg: tombola/scripts, desc: only store/cache runs scripts}
        cache:
          files: ["**/store/cache/**"]
          list-mode: lax
          allow: [tombola/lottery, tombola/scripts]
          deny: *upward
        ledger:
          files: ["**/store/ledger/**"]
          list-mode: lax
          allow: [tombola/lottery, tombola/store/ledger/]
          deny: *upward
        checkpoint:
          files: ["**/store/checkpoint/**"]
          list-mode: lax
          allow: [tombola/lottery, tombola/store/cache, tombola/store/ledger]
          deny: *upward
        journal:
          files: ["**/store/journal/**"]
          list-mode: lax
          allow: [tombola/lottery, tombola/store/cache, tombola/store/checkpoint, tombola/store/ledger]
          deny: *upward
        preheat:
          files: ["**/preheat/**"]
          list-mode: lax
          allow: [tombola/lottery, tombola/store/]
          deny: *upward
        sheet:
          files: ["**/internal/sheet/**"]
          list-mode: lax
          allow: [tombola/lottery, tombola/internal/sheet]
          deny: *upward
        service:
          files: ["**/internal/service/**"]
          list-mode: lax
          allow: [tombola/lottery, tombola/store/, tombola/preheat, tombola/internal/sheet, tombola/internal/service/]
          deny: *upward
        http:
          files: ["**/internal/http/**"]
          list-mode: lax
          allow: [tombola/lottery, tombola/internal/sheet, tombola/internal/service/, tombola/internal/http/]
          deny: *upward
        settings:
          files: ["**/internal/config/**", "**/internal/metrics/**"]
          list-mode: lax
          allow: [tombola/lottery, tombola/store/, tombola/internal/service/, tombola/internal/http/]
          deny: *upward
        app:
          files: ["**/internal/app/**"]
          deny:
            - {pkg: tombola/internal/cli, desc: the commands call the app}
        unplaced:
          files:
            - "**/{store,internal}/**"
            - "!**/store/{cache,checkpoint,journal,ledger,local}/**"
            - "!**/internal/{app,cli,config,http,metrics,service,sheet,testing}/**"
          deny:
            - {pkg: tombola/, desc: a new folder needs a floor in .golangci.yml}
        product:
          files: [$all, "!**/internal/testing/**"]
          deny:
            - {pkg: tombola/internal/testing, desc: only tests use the test tools}
