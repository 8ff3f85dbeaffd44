# The checkers, pinned here so that the product's go.mod does not carry them.
# Each is fetched on first use and cached.
GOLANGCI_LINT ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2
WORKFLOWCHECK ?= go run go.temporal.io/sdk/contrib/tools/workflowcheck@v0.6.0
TSC           ?= npx --yes --package typescript@5.9.3 tsc

# The peers' packages are there for their type declarations.
.venv/bin/mypy: tools/requirements.txt bench/peers/requirements.txt
	python3 -m venv .venv
	.venv/bin/pip install --quiet $(addprefix --requirement ,$^)
	touch $@
