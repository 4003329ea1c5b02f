GOLANGCI_LINT_VERSION := v2.15.0
SQLC_VERSION := v1.31.1

# The property tests try the same cases on every run, unless this is 0.
export RAPID_SEED ?= 1

BENCH ?= .
BENCH_PACKAGES := ./internal/testing/bench ./store/checkpoint $(addprefix ./internal/service/,codes export proof raffle simulate webhook)
# Its players draw as fast as they can, which starves the servers of any package beside it.
CHAOS_PACKAGE := tombola/internal/testing/chaos
# These drive tombola from outside. Each tombola that they start has the race detector, which
# would find nothing of tombola's in the tests' own process. The slowest start first.
DRIVING_PACKAGES := $(addprefix tombola/internal/,http/play http/console \
	$(addprefix service/,admin draw award export block) cli testing/apptest/browser testing/upgrade)
# These share nothing between goroutines. The detector would only make them ten times as slow.
SEQUENTIAL_PACKAGES = $(shell go list ./scripts ./lottery/... ./internal/sheet/...)
# The others have the detector. Those that mostly wait start early, beside one that keeps the cores busy.
RACE_PACKAGES = $(addprefix tombola/,internal/service/audit store/ledger store/local internal/service/webhook internal/service/codes preheat) \
	$(filter-out $(CHAOS_PACKAGE) $(DRIVING_PACKAGES) $(SEQUENTIAL_PACKAGES),$(shell go list ./...))
# Every package whose tests start no tombola, and two that test it from end to end.
QUICK_PACKAGES = ./internal/service/draw ./internal/testing/upgrade \
	$(shell go list -f '{{.ImportPath}} {{.TestImports}} {{.XTestImports}}' ./... | awk '!/apptest/ { print $$1 }')
VERSION := $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS := linux_amd64 linux_arm64 darwin_amd64 darwin_arm64
BUILD = CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X tombola/internal/cli.version=$(VERSION)'
TEST := go test -tags prebuilt -vet=off -p 2 -timeout 30m
SHA256 = $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)

.PHONY: help run build test quick typecheck lint openapi generate chaos bench dist

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-9s %s\n", $$1, $$2 }' Makefile

run: ## Install what is missing, build, and run `tombola dev`
	@.ci/install redis postgres
	@$(MAKE) --no-print-directory build
	bin/tombola dev --config config.yaml

build: ## Build bin/tombola
	$(BUILD) -o bin/tombola .

# Each package has servers of its own. Those with the race detector wait more, so three run at a time.
# `make typecheck` does the vetting.
# With the tag, all packages start one tombola that is built here, and link none of their own.
# The race detector would sleep for a second at the end of each package.
test: ## Install what is missing, and run every test
	@.ci/install redis postgres pgbouncer chromium firefox cc npx
	go build -race -ldflags -w -o bin/test/tombola-race .
	$(TEST) $(CHAOS_PACKAGE)
	$(TEST) $(DRIVING_PACKAGES) $(SEQUENTIAL_PACKAGES)
	GORACE=atexit_sleep_ms=0 $(TEST) -race -p 3 $(RACE_PACKAGES)

quick: ## Test the rules, the parsers, draws and upgrades, without the race detector
	@.ci/install redis postgres npx
	go test -vet=off -p 3 -timeout 5m $(QUICK_PACKAGES)

typecheck: .ci/pages/node_modules ## Vet the Go code, and check the pages' types and the browsers that they need
	go vet ./...
	.ci/pages/node_modules/.bin/tsc --project internal/http/jsconfig.json
	node .ci/pages/check.js internal/http/play/source

lint: bin/golangci-lint ## Lint the code, its tests and the direction of imports
	@.ci/install luacheck
	bin/golangci-lint run ./...
	bin/golangci-lint run --build-tags prebuilt ./internal/testing/apptest
	luacheck --no-color --quiet scripts

openapi: ## Lint the OpenAPI document, and run a client that is generated from it; `make test` does too
	@.ci/install redis postgres npx
	go test -vet=off ./internal/http/api -run OpenAPI

generate: bin/sqlc ## Generate the ledger's Go code from its SQL
	bin/sqlc generate --file store/ledger/sqlc.yaml

chaos: ## Check the promises through a long run of faults
	@.ci/install redis postgres
	go test ./internal/testing/chaos -run Chaos -timeout 2h -chaos.full

bench: ## Run the end-to-end benchmarks; BENCH=pattern picks some
	@.ci/install redis postgres
	go test -p 1 -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 2h $(BENCH_PACKAGES)

dist: ## Make release archives and their checksums in dist/
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		name=tombola_$(VERSION)_$$platform; \
		GOOS=$${platform%_*} GOARCH=$${platform#*_} $(BUILD) -o dist/$$name/tombola .; \
		cp README.md CHANGELOG.md dist/$$name; \
		tar -C dist -czf dist/$$name.tar.gz $$name; \
		rm -r dist/$$name; \
	done
	cd dist && $(SHA256) *.tar.gz > checksums.txt

.ci/pages/node_modules: .ci/pages/package-lock.json
	@.ci/install npx
	cd .ci/pages && npm ci
	@touch $@

bin/golangci-lint:
	GOBIN="$(CURDIR)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

bin/sqlc:
	GOBIN="$(CURDIR)/bin" go install github.com/sqlc-dev/sqlc/cmd/sqlc@$(SQLC_VERSION)
