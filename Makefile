VERSION   ?= $(shell git describe --tags --always --dirty)
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64
BENCH     ?= .
SEEDS     ?= 1,2,3,4,5
FUZZTIME  ?= 30s
BUILD     := CGO_ENABLED=0 go build -trimpath -ldflags='-s -w'
PYTHON    := $(shell git ls-files '*.py')

.PHONY: build test race crash fuzz fixtures bench lint lint-go lint-workflows lint-typescript lint-python release notices clean

build:
	$(BUILD) -o sutradhar .

test:
	go test -timeout 30m ./...

# The race detector alone needs a C compiler.
race:
	go test -race -timeout 30m ./...

# The full crash harness. `make test` runs a short form.
crash:
	go test ./tests -count 1 -v -timeout 1h -run ByCrashes -args -crash $(SEEDS)

# Every fuzz target in turn, since Go takes one at a time.
fuzz:
	set -e; git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | while IFS=: read -r file target; do \
		go test ./$${file%/*} -run '^$$' -fuzz "^$${target#func }\$$" -fuzztime $(FUZZTIME); \
	done

# Records anew the histories and the database that later versions must still read.
fixtures:
	go test ./tests -count 1 -run 'SavedHistories|FirstSchema' -args -update

# One package at a time, so that benchmarks do not compete. Choose some with BENCH=regexp.
bench:
	go test -p 1 -run '^$$' -bench '$(BENCH)' -benchmem -timeout 2h ./...

lint: lint-go lint-workflows lint-typescript $(if $(PYTHON),lint-python)

lint-go:
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "run gofmt -w on:" $$unformatted; exit 1; }
	go vet ./...
	$(GOLANGCI_LINT) run

lint-workflows:
	$(WORKFLOWCHECK) -test=false -config tools/workflowcheck.yaml ./workflows/...

lint-typescript:
	for project in $$(git ls-files '*tsconfig.json'); do $(TSC) --project $$project || exit; done

lint-python: .venv/bin/mypy
	.venv/bin/ruff check $(PYTHON)
	.venv/bin/ruff format --check $(PYTHON)
	cd bench/peers && ../../.venv/bin/mypy --strict .

release:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		name=sutradhar-$(VERSION)-$$platform; \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} $(BUILD) -buildvcs=true -o dist/$$name/sutradhar .; \
		cp -R LICENSE README.md CHANGELOG.md docs dist/$$name; \
		$(MAKE) -s notices GOOS=$${platform%-*} > dist/$$name/NOTICES; \
		tar -C dist -czf dist/$$name.tar.gz $$name; \
		rm -r dist/$$name; \
	done
	cd dist && shasum -a 256 *.tar.gz > SHA256SUMS

# The licences of Go and of every module in the binary.
notices:
	@{ echo go $$(go env GOROOT); CGO_ENABLED=0 go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' . | sort -u; } | \
	while read -r module dir; do \
		printf '\n==== %s\n\n' $$module; \
		find "$$dir" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -exec cat {} +; \
	done

clean:
	rm -rf sutradhar dist .venv

include tools/tools.mk
